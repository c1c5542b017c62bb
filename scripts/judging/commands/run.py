"""The `run` command: build a source and run it here, as the shell would."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import ExitStack, redirect_stdout, suppress
from tempfile import TemporaryFile, gettempdir

from ..building.build import Build
from ..building.programs import from_source
from ..building.runtimes import Mode
from ..cases.case import Case
from ..cases.find import split_at_archive
from ..cases.folder import read_file
from ..errors import CompileError, writing_in
from ..lookup.disk import Disk
from ..lookup.paths import is_jurys_file
from ..report.report import Report
from ..rules import DEFAULT_MEGABYTES
from ..running.limits import INSTALLED_MEMORY, MB, Limits, describe_exit
from ..running.process import start
from ..running.procfs import MAXRSS_UNIT, MemoryFloor
from ..running.worker import handle_quit_signals
from ..terminal import milliseconds, remark
from ..verdicts import hints
from .options import Options

# A virtual machine needs a size for its heap, so give it all of the machine's memory.
_LIMITS = Limits(0, INSTALLED_MEMORY / MB, stack_megabytes=DEFAULT_MEGABYTES)


def main(options: Options) -> int:
    assert options.source
    with ExitStack() as files:
        stdin = _open(options.input, files) if options.input else None
        try:
            mode = Mode.DEBUG if options.debug else Mode.ONLINE_JUDGE
            build = from_source(options.source, _LIMITS, mode)
        except CompileError as error:
            with redirect_stdout(sys.stderr):  # Standard output is the program's alone.
                report = Report()
                report.begin(options.source)
                report.compile_error(error)
            return 1
        return _run(build, stdin)


def _open(path: str, files: ExitStack) -> int:
    """A saved file reaches the program as it would in `test`. A pipe or a device is left alone."""
    if os.path.exists(path) and not os.path.isfile(path):
        return files.enter_context(open(path, "rb")).fileno()
    disk, (archive, member) = Disk(), split_at_archive(path)
    data = disk.archive(archive).read(member) if archive else read_file(path)
    with writing_in(gettempdir()):
        file = files.enter_context(TemporaryFile())  # noqa: SIM115
        file.write(Case(data, is_jurys=is_jurys_file(disk, path)).input)
        file.seek(0)
    return file.fileno()


def _run(build: Build, stdin: int | None) -> int:
    floor = MemoryFloor().lower()
    relay = _SignalRelay()
    process = start(build.program, _LIMITS, stdin=stdin)
    relay.connect(process.pid)
    _, status, used = os.wait4(process.pid, 0)
    code = process.returncode = os.waitstatus_to_exitcode(status)

    peak = used.ru_maxrss * MAXRSS_UNIT
    size = f"{peak / MB:.1f} MB" if peak > floor else f"under {floor / MB:.0f} MB"
    figures = f"{milliseconds(used.ru_utime + used.ru_stime)}, memory {size}, {describe_exit(code)}"
    remark("; ".join([figures, *hints.on_a_signal(build, code, _LIMITS)]))
    return code if code >= 0 else 128 - code


class _SignalRelay:
    """Passes Ctrl-C and its like on to the program, while the script goes on waiting for it."""

    def __init__(self) -> None:
        self._pid = 0
        self._early: list[int] = []
        handle_quit_signals(self._pass_on)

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
