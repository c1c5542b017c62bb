"""How a finished build is started, so that the limits mean what they mean at a judge."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from ..errors import JudgeError
from ..running.launch import Program, granted_stack
from ..running.limits import Limits
from ..running.memory import MB

# macOS lets us lift no stack at run time, so there programs are linked with a large one.
LINKED_STACK = 256 * MB if sys.platform == "darwin" else 0
# Allowed beyond the limit, for each virtual machine itself and its youngest garbage.
_NODE_MB, _MONO_MB = 64, 32
# By a symbol of each sanitizer: what it needs for itself, for each byte of the program's.
_SANITIZERS = {b"__asan_init": 0.5, b"__msan_init": 2, b"__tsan_init": 5}
_SANITIZER_MB = 64
# No judge minds a leak. Freed memory is held back to catch its later use, by default 256 MB of it.
_ASAN_OPTIONS = "detect_leaks=0:quarantine_size_mb=16"


class Mode(Enum):
    ONLINE_JUDGE = auto()  # As at the judges that define that name.
    PLAIN = auto()  # As at Kattis, which does not.
    DEBUG = auto()  # With checks, and LOCAL defined.


class Build(NamedTuple):
    out: Path
    source: Path
    compiler: Sequence[str]
    mode: Mode


def binary(build: Build, limits: Limits) -> Program:
    return Program([str(build.out / "program")], linked_stack=LINKED_STACK)


def c_binary(build: Build, limits: Limits) -> Program:
    program = sanitizers_allowed_for(binary(build, limits), limits)
    if build.mode is not Mode.DEBUG:
        return program._replace(can_be_debugged=True)
    # A failed check of the library's aborts or traps. Only a stack trace leads to the user's line.
    traces = "handle_abort=1:handle_sigill=1:handle_sigtrap=1"
    environment = {
        "ASAN_OPTIONS": _before_the_users("ASAN_OPTIONS", f"{_ASAN_OPTIONS}:{traces}"),
        "UBSAN_OPTIONS": _before_the_users("UBSAN_OPTIONS", "print_stacktrace=1"),
    }
    return program._replace(environment=environment)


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
    # PyPy would size its nursery by the processor's cache, and let garbage reach eight times that.
    environment = {"PYPY_GC_NURSERY": "2MB", "PYPY_GC_MAX_DELTA": f"{limits.megabytes / 8:.0f}MB"}
    if os.environ.get("PYTHONPATH"):  # The program starts in another folder than the user is in.
        folders = os.environ["PYTHONPATH"].split(os.pathsep)
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, folders))
    return Program([*build.compiler, "-B", str(build.out / "program.pyc")], environment)


def go(build: Build, limits: Limits) -> Program:
    # The collector works harder as memory nears this, in place of letting the heap double.
    target = f"{max(0.85 * limits.megabytes, 1):.0f}MiB"
    return Program([str(build.out / "program")], {"GOMEMLIMIT": target})


def node(build: Build, limits: Limits) -> Program:
    heap = max(round(limits.megabytes), 16)
    flags = [f"--max-old-space-size={heap}", "--max-semi-space-size=8"]
    # In kilobytes. Stopping short of the real end gives an error with a line, and no SIGSEGV.
    flags.append(f"--stack-size={int(0.9 * granted_stack(limits)) // 1024}")
    command = [*build.compiler, *flags, str(next(build.out.glob("*.js")))]
    # Or a package.json in some folder above would decide whether `require` exists.
    if not (build.out / "package.json").exists():
        (build.out / "package.json").write_text("{}")
    return Program(command, runtime_megabytes=_NODE_MB, out_of_memory=b"heap out of memory")


def mono(build: Build, limits: Limits) -> Program:
    launcher = shutil.which("mono")
    if not launcher:
        raise JudgeError("cannot run mono: it is not installed")
    # Optimised code would blame another line than the one that threw.
    flags = ["--debug", "--optimize=-all"] if build.mode is Mode.DEBUG else []
    # Past this size it collects often, in place of letting the heap grow by a third.
    heap = f"soft-heap-limit={max(round(limits.megabytes / 2), 16)}m"
    return Program(
        [launcher, *flags, str(build.out / "program.exe")],
        {"MONO_GC_PARAMS": _before_the_users("MONO_GC_PARAMS", heap, ",")},
        runtime_megabytes=_MONO_MB,
        out_of_memory=b"OutOfMemoryException|Garbage collector could not allocate",
    )


def _before_the_users(variable: str, ours: str, separator: str = ":") -> str:
    """Of two options for one thing, the later wins."""
    return separator.join(filter(None, [ours, os.environ.get(variable)]))
