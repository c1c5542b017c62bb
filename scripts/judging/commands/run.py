"""The `run` command: build a source and run it here, as the shell would."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import ExitStack, redirect_stdout
from resource import struct_rusage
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
from ..running.waiting import signal_pipe
from ..running.worker import QUIT_SIGNALS, handle_quit_signals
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
    signals = signal_pipe()
    handle_quit_signals(lambda *_: None)
    process = start(build.program, _LIMITS, stdin=stdin)
    status, used = _wait_for(process.pid, signals)
    code = process.returncode = os.waitstatus_to_exitcode(status)

    peak = used.ru_maxrss * MAXRSS_UNIT
    size = f"{peak / MB:.1f} MB" if peak > floor else f"under {floor / MB:.0f} MB"
    figures = f"{milliseconds(used.ru_utime + used.ru_stime)}, memory {size}, {describe_exit(code)}"
    remark("; ".join([figures, *hints.on_a_signal(build, code, _LIMITS)]))
    return code if code >= 0 else 128 - code


def _wait_for(pid: int, signals: int) -> tuple[int, struct_rusage]:
    """Meanwhile, pass Ctrl-C and its like on to the program. A signal handler could not do that,
    since it may run after the program has been reaped."""
    while True:
        ended, status, used = os.wait4(pid, os.WNOHANG)
        if ended:
            return status, used
        (number,) = os.read(signals, 1)
        # The terminal sends the keyboard's signals to the program too.
        has_arrived = number in (signal.SIGINT, signal.SIGQUIT) and _has_the_keyboard()
        if number in QUIT_SIGNALS and not has_arrived:
            os.kill(pid, number)


def _has_the_keyboard() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False
