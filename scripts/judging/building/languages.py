"""How judges build and start each language."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Callable, NamedTuple

from ..running.launch import Program
from ..running.limits import Limits
from . import java


def _start_binary(out: Path, source: Path, limits: Limits) -> Program:
    # A sanitizer would fail a program for memory that it never freed. No judge does.
    options = f"detect_leaks=0:{os.environ.get('ASAN_OPTIONS', '')}"
    return Program([str(out / "program")], environment={"ASAN_OPTIONS": options})


def _start_python(out: Path, source: Path, limits: Limits) -> Program:
    path = os.pathsep.join(filter(None, [str(source.parent), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-B", str(out / "program.pyc")]
    return Program(command, environment={"PYTHONPATH": path})


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    compiler: str
    # {source} is the file to build, {beside} its folder and {out} an empty one. The files that the
    # compiler lists in {out}/program.d, as a rule for make, are watched for changes.
    arguments: tuple[str, ...]
    smallest: str = ""  # A program that any working compiler builds.
    compiler_variable: str = ""
    flags_variable: str = ""  # Its flags come last, and so win.
    start: Callable[[Path, Path, Limits], Program] = _start_binary
    # From the source's contents to the name and contents of a copy to build in its place.
    copy: Callable[[bytes], tuple[str, bytes]] | None = None
    # rustup picks a toolchain by the working directory: make that the same for every call.
    works_beside_source: bool = False


def rust(*flags: str) -> Language:
    outputs = ("--crate-name=program", "--emit=link,dep-info", "--out-dir={out}")
    arguments = (*flags, *outputs, "--remap-path-prefix={out}/=", "{source}")
    return Language((".rs",), "rustc", arguments, "fn main() {}", "RUSTC", works_beside_source=True)


_RUST = ("--edition=2021", "-Copt-level=3", "--cfg=ONLINE_JUDGE")
RUST = rust(*_RUST)
CHECKED_RUST = rust(*_RUST, "-Cdebug-assertions=on", "-Coverflow-checks=on")

# Not -static, which works neither on macOS nor with sanitizers.
_GCC = ("-g", "-O2", "-DONLINE_JUDGE", "-idirafter", "{beside}", "-MD", "-MF", "{out}/program.d")
_GCC_FILES = ("{source}", "-xnone", "-o", "{out}/program", "-lm")
_MAIN = "int main(void) { return 0; }\n"
_PY_COMPILE = "import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))"

LANGUAGES = (
    RUST,
    Language(
        (".cpp", ".cc", ".cxx", ".c++", ".C"),
        "g++",
        (*_GCC, "-std=gnu++2b", "-xc++", *_GCC_FILES),  # More compilers know 2b than 23.
        _MAIN,
        "CXX",
        "CXXFLAGS",
    ),
    Language((".c",), "gcc", (*_GCC, "-std=gnu17", "-xc", *_GCC_FILES), _MAIN, "CC", "CFLAGS"),
    Language(
        (".py",),
        sys.executable,
        ("-I", "-S", "-c", _PY_COMPILE, "{source}", "{out}/program.pyc"),
        start=_start_python,
    ),
    Language(
        (".java",),
        "javac",
        ("-encoding", "UTF-8", "-cp", "{out}", "-d", "{out}", "{source}"),
        start=java.start,
        copy=java.as_javac_wants,
    ),
)


def language_of(path: str) -> Language | None:
    suffix = os.path.splitext(path)[1]
    known = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
    return known.get(suffix) or known.get(suffix.lower())
