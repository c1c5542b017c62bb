"""How judges build and start each language."""

from __future__ import annotations

from typing import NamedTuple


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    compiler: str
    # {source} is the file to build, and {out} an empty folder. If the compiler lists the files that
    # it read in {out}/program.d, as a rule for make, a change to any of them means a rebuild.
    arguments: tuple[str, ...]
    smallest: str  # A program that any working compiler builds.
    compiler_variable: str = ""
    # rustup picks a toolchain by the working directory: make that the same for every call.
    works_beside_source: bool = False


def rust(*flags: str) -> Language:
    outputs = ("--crate-name=program", "--emit=link,dep-info", "--out-dir={out}")
    arguments = (*flags, *outputs, "--remap-path-prefix={out}/=", "{source}")
    return Language((".rs",), "rustc", arguments, "fn main() {}", "RUSTC", works_beside_source=True)


_RUST_FLAGS = ("--edition=2021", "-Copt-level=3", "--cfg=ONLINE_JUDGE")
RUST = rust(*_RUST_FLAGS)
CHECKED_RUST = rust(*_RUST_FLAGS, "-Cdebug-assertions=on", "-Coverflow-checks=on")
