"""The `run` command: build a source and run it here, as the shell would."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import ExitStack, redirect_stdout, suppress
from pathlib import Path

from ..building.programs import from_source
from ..building.runtimes import Mode
from ..cases.case import Case
from ..cases.find import in_archive
from ..cases.folder import read_file
from ..errors import CompileError
from ..problem import Problem
from ..report import Report
from ..report.terminal import milliseconds, remark
from ..running import memory
from ..running.launch import Program, start
from ..running.limits import Limits
from ..running.run import ending, scratch_file
from ..running.signals import QUITTING
from ..trials import hints
from .options import Options

# A virtual machine wants a size for its heap. All the machine's memory is as good as no limit.
_LIMITS = Limits(0, memory.INSTALLED / memory.MB, stack_megabytes=Problem("").memory_limit)


def main(options: Options) -> int:
    assert options.source
    with ExitStack() as files:
        stdin = _open(options.input, files) if options.input else None
        try:
            mode = Mode.DEBUG if options.debug else Mode.ONLINE_JUDGE
            program = from_source(options.source, _LIMITS, mode)
        except CompileError as error:
            with redirect_stdout(sys.stderr):  # Standard output is the program's alone.
                report = Report()
                report.begin(options.source)
                report.compile_error(error)
            return 1
        return _run(program, stdin)


def _open(path: str, files: ExitStack) -> int:
    """A saved file reaches the program as it would in `test`. A pipe or a device is left alone."""
    if os.path.exists(path) and not os.path.isfile(path):
        return files.enter_context(open(path, "rb")).fileno()
    archive, member = in_archive(Path(path)) or (None, "")
    data = archive.read(member) if archive else read_file(path)
    return files.enter_context(scratch_file(Case(data).input)).fileno()


def _run(program: Program, stdin: int | None) -> int:
    floor = memory.lowered_floor()
    process = start(program, _LIMITS, stdin)
    for number in QUITTING:
        signal.signal(number, lambda received, _: _pass_on(received, process.pid))
    _, status, used = os.wait4(process.pid, 0)
    code = process.returncode = os.waitstatus_to_exitcode(status)

    peak = used.ru_maxrss * memory.MAXRSS_UNIT
    size = f"{peak / memory.MB:.1f} MB" if peak > floor else f"under {floor / memory.MB:.0f} MB"
    figures = f"{milliseconds(used.ru_utime + used.ru_stime)}, memory {size}, {ending(code)}"
    remark("; ".join([figures, *hints.on_a_signal(program, code, _LIMITS)]))
    return code if code >= 0 else 128 - code


def _pass_on(number: int, pid: int) -> None:
    """The keyboard's signals have reached the program already. Others were sent to us alone."""
    if number in (signal.SIGINT, signal.SIGQUIT) and _has_the_keyboard():
        return
    with suppress(ProcessLookupError):
        os.kill(pid, number)


def _has_the_keyboard() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False
