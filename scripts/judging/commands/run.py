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
from ..running.run import ending
from ..running.scratch import scratch_file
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
    relay = _SignalRelay()
    process = start(program, _LIMITS, stdin)
    relay.connect(process.pid)
    _, status, used = os.wait4(process.pid, 0)
    code = process.returncode = os.waitstatus_to_exitcode(status)

    peak = used.ru_maxrss * memory.MAXRSS_UNIT
    size = f"{peak / memory.MB:.1f} MB" if peak > floor else f"under {floor / memory.MB:.0f} MB"
    figures = f"{milliseconds(used.ru_utime + used.ru_stime)}, memory {size}, {ending(code)}"
    remark("; ".join([figures, *hints.on_a_signal(program, code, _LIMITS)]))
    return code if code >= 0 else 128 - code


class _SignalRelay:
    """From now on a signal to end is the program's to obey, and we go on waiting for it."""

    def __init__(self) -> None:
        self._pid = 0
        self._early: list[int] = []
        for number in QUITTING:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._pass_on)

    def connect(self, pid: int) -> None:
        self._pid = pid
        for number in self._early:
            os.kill(pid, number)

    def _pass_on(self, number: int, _frame: object) -> None:
        if not self._pid:
            self._early.append(number)
        elif number in (signal.SIGINT, signal.SIGQUIT) and _has_the_keyboard():
            pass  # The terminal has sent it to the program too.
        else:
            with suppress(ProcessLookupError):
                os.kill(self._pid, number)


def _has_the_keyboard() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False
