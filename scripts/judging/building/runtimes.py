"""How a finished build is started, so that the limits mean what they mean at a judge."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from ..running.launch import Program
from ..running.limits import Limits

# By a symbol of each sanitizer: what it needs for itself, for each byte of the program's.
_SANITIZERS = {b"__asan_init": 0.5, b"__msan_init": 2, b"__tsan_init": 5}
_SANITIZER_MB = 64
# No judge minds a leak. Freed memory is held back to catch its later use, by default 256 MB of it.
_ASAN_OPTIONS = "detect_leaks=0:quarantine_size_mb=16"


class Mode(Enum):
    ONLINE_JUDGE = auto()  # As at the judges that define that name.


class Build(NamedTuple):
    out: Path
    source: Path
    compiler: Sequence[str]
    mode: Mode


def binary(build: Build, limits: Limits) -> Program:
    return Program([str(build.out / "program")])


def c_binary(build: Build, limits: Limits) -> Program:
    return sanitizers_allowed_for(binary(build, limits), limits)


def sanitizers_allowed_for(program: Program, limits: Limits) -> Program:
    """A sanitizer's memory is not the program's."""
    image = b""
    with suppress(OSError):  # Starting it will give the better message.
        image = Path(program.command[0]).read_bytes()
    shares = [share for symbol, share in _SANITIZERS.items() if symbol in image]
    if not shares:
        return program
    return program._replace(
        environment={"ASAN_OPTIONS": _before_the_users("ASAN_OPTIONS", _ASAN_OPTIONS)},
        runtime_megabytes=_SANITIZER_MB + max(shares) * limits.megabytes,
    )


def python(build: Build, limits: Limits) -> Program:
    environment = {}
    if os.environ.get("PYTHONPATH"):  # The program starts in another folder than the user is in.
        folders = os.environ["PYTHONPATH"].split(os.pathsep)
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, folders))
    return Program([*build.compiler, "-B", str(build.out / "program.pyc")], environment)


def _before_the_users(variable: str, ours: str, separator: str = ":") -> str:
    """Of two options for one thing, the later wins."""
    return separator.join(filter(None, [ours, os.environ.get(variable)]))
