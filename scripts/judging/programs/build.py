"""Build a solution as a judge would: a lone copy, with bare rustc."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import ROOT
from ..errors import CompileError, JudgeError

PROFILES = {
    "release": ("--edition=2021", "-O"),
    "checked": ("--edition=2021", "-O", "-Cdebug-assertions=on", "-Coverflow-checks=on"),
}


def rustc(*arguments: str, folder: Path | None = None) -> str:
    """Run the compiler that RUSTC names, and return what it prints."""
    import subprocess  # Slow to import, and most runs build nothing.

    compiler = os.environ.get("RUSTC") or "rustc"
    if os.sep in compiler:
        compiler = os.path.abspath(compiler)
    try:
        done = subprocess.run([compiler, *arguments], cwd=folder, capture_output=True, check=False)
    except OSError as error:
        raise JudgeError(f"cannot run the compiler {compiler}: {error.strerror}") from error
    if done.returncode == 0:
        return done.stdout.decode(errors="replace")
    message = done.stderr.decode(errors="replace").strip()
    if arguments == ("--version",):
        raise JudgeError(f"the compiler {compiler} does not work: {message}")
    rustc("--version")  # A broken compiler is not the solution's fault.
    raise CompileError(message)


def compile_alone(source: Path, code: bytes, flags: Sequence[str], binary: Path) -> None:
    """The copy keeps the source's path, so that messages point at the real file."""
    binary.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=binary.parent) as scratch:
        relative = source.relative_to(ROOT)
        copy = scratch / relative
        copy.parent.mkdir(parents=True)
        copy.write_bytes(code)
        rustc(*flags, str(relative), "-o", "binary", folder=Path(scratch))
        Path(scratch, "binary").replace(binary)


def build(source: Path, profile: str = "release") -> Path:
    """Return a current binary. Staleness goes by content, since file times can lie."""
    binary = ROOT / "target" / "judge" / profile / source.stem
    stamp = binary.with_name(f"{binary.name}.stamp")
    code = source.read_bytes()

    def fingerprint() -> bytes:
        built = binary.stat()
        recipe = (os.environ.get("RUSTC"), PROFILES[profile], built.st_size, built.st_mtime_ns)
        return repr(recipe).encode() + code

    if not (binary.exists() and stamp.exists() and stamp.read_bytes() == fingerprint()):
        compile_alone(source, code, PROFILES[profile], binary)
        stamp.write_bytes(fingerprint())
    return binary
