"""How a finished build is started, so that the limits mean what they mean at a judge."""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from mmap import PROT_READ, mmap
from pathlib import Path
from typing import NamedTuple

from ..errors import JudgeError
from ..rules import Mode
from ..running.limits import MB, Limits
from ..running.process import Program

# macOS cannot raise the stack limit at run time, so programs are linked with a large stack.
LINKED_STACK = 256 * MB if sys.platform == "darwin" else 0
# Allowed beyond the limit, for each virtual machine itself and its young generation.
_NODE_MB, _MONO_MB = 64, 32
# A symbol that shows each sanitizer, and the bytes that it adds to each byte of the program's.
_SANITIZERS = {b"__asan_init": 0.5, b"__msan_init": 2, b"__tsan_init": 5}
_SANITIZER_MB = 64
# Judges allow leaks. The quarantine holds freed memory, and is 256 MB by default.
_ASAN_OPTIONS = "detect_leaks=0:quarantine_size_mb=16"


class Compiled(NamedTuple):
    out: Path
    source: Path
    compiler: Sequence[str]
    mode: Mode


def binary(compiled: Compiled, limits: Limits) -> Program:
    return Program([str(compiled.out / "program")])


def c_binary(compiled: Compiled, limits: Limits) -> Program:
    program = sanitizers_allowed_for(binary(compiled, limits), limits)
    if not compiled.mode.is_debug:
        return program
    # A failed bounds check aborts or traps, and only a stack trace shows the user's line.
    traces = "handle_abort=1:handle_sigill=1:handle_sigtrap=1"
    environment = {
        "ASAN_OPTIONS": f"{_ASAN_OPTIONS}:{traces}",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    return program._replace(environment=environment)


def sanitizers_allowed_for(program: Program, limits: Limits) -> Program:
    """If the binary has a sanitizer, allow the memory that this needs on top of the limit."""
    shares = []
    with suppress(OSError, ValueError):  # Starting it will give the better message.
        shares = _sanitizer_shares(program.command[0])
    if not shares:
        return program
    return program._replace(
        environment={"ASAN_OPTIONS": _ASAN_OPTIONS},
        runtime_megabytes=_SANITIZER_MB + max(shares) * limits.megabytes,
    )


def _sanitizer_shares(binary: str) -> list[float]:
    # A binary may have several megabytes, and copying them would take longer than the search.
    with open(binary, "rb") as file, mmap(file.fileno(), 0, prot=PROT_READ) as image:
        if image.find(b"san_init") < 0:  # One search is enough to rule out all three.
            return []
        return [share for symbol, share in _SANITIZERS.items() if image.find(symbol) >= 0]


def python(compiled: Compiled, limits: Limits) -> Program:
    # PyPy would size its nursery by the processor's cache, and let garbage reach eight times that.
    environment = {"PYPY_GC_NURSERY": "2MB", "PYPY_GC_MAX_DELTA": f"{limits.megabytes / 8:.0f}MB"}
    if os.environ.get("PYTHONPATH"):  # The program starts in another folder than the user is in.
        folders = os.environ["PYTHONPATH"].split(os.pathsep)
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, folders))
    return Program([*compiled.compiler, "-B", str(compiled.out / "program.pyc")], environment)


def go(compiled: Compiled, limits: Limits) -> Program:
    # The collector works harder as memory nears this, in place of letting the heap double.
    target = f"{max(0.85 * limits.megabytes, 1):.0f}MiB"
    return Program([str(compiled.out / "program")], {"GOMEMLIMIT": target})


def node(compiled: Compiled, limits: Limits) -> Program:
    heap = max(round(limits.megabytes), 16)
    flags = [f"--max-old-space-size={heap}", "--max-semi-space-size=8"]
    # Stopping short of the stack's real end gives an error with a line, and no SIGSEGV.
    stack = int(0.9 * min(limits.granted_stack, 2**31))  # Node overflows at 2^31 bytes.
    flags.append(f"--stack-size={stack // 1024}")
    command = [*compiled.compiler, *flags, str(next(compiled.out.glob("*.js")))]
    # Or a package.json in some folder above would decide whether `require` exists.
    if not (compiled.out / "package.json").exists():
        (compiled.out / "package.json").write_text("{}")
    return Program(command, runtime_megabytes=_NODE_MB)


def mono(compiled: Compiled, limits: Limits) -> Program:
    launcher = shutil.which("mono")
    if not launcher:
        raise JudgeError("cannot run mono: it is not installed")
    # Optimised code would blame another line than the one that threw.
    flags = ["--debug", "--optimize=-all"] if compiled.mode.is_debug else []
    # Past this size it collects often, in place of letting the heap grow by a third.
    heap = f"soft-heap-limit={max(round(limits.megabytes / 2), 16)}m"
    command = [launcher, *flags, str(compiled.out / "program.exe")]
    return Program(command, {"MONO_GC_PARAMS": heap}, runtime_megabytes=_MONO_MB)
