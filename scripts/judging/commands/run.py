"""The `run` command: build a source and run it as the shell would, with its named files."""

from __future__ import annotations

import os
import shutil
import signal
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from resource import struct_rusage
from tempfile import TemporaryFile, gettempdir, mkdtemp
from typing import IO

from ..building.build import Build
from ..building.programs import from_source
from ..cases.case import Case
from ..cases.find import split_at_archive
from ..cases.folder import read_file, refuse_if_huge
from ..errors import CompileError, JudgeError, writing_in
from ..kept_answers import CURRENT_FOLDER, answers_kept
from ..packages.cases import is_jurys_file
from ..packages.disk import Disk
from ..plan.plan import make_plan
from ..report.report import Report
from ..rules import DEFAULT_MEGABYTES, Rules
from ..running.folders import remove_tree
from ..running.limits import INSTALLED_MEMORY, MB, Limits, describe_exit
from ..running.process import start
from ..running.procfs import MAXRSS_UNIT, MemoryFloor
from ..running.waiting import signal_pipe
from ..running.worker import QUIT_SIGNALS, handle_quit_signals
from ..terminal import milliseconds, remark
from ..text import short_path
from ..verdicts import hints
from .options import Options

# A virtual machine needs a size for its heap, so give it all of the machine's memory.
_LIMITS = Limits(0, INSTALLED_MEMORY / MB, stack_megabytes=DEFAULT_MEGABYTES)


def main(options: Options) -> int:
    if options.case_names:
        options = options._replace(input=_input_called(options))
    assert options.source
    is_jurys = bool(options.input and is_jurys_file(Disk(), options.input))
    places = [Path(options.input)] if options.input and is_jurys else []
    rules = make_plan(options.problem, options.source, places, options.rules).suites[0].rules
    with ExitStack() as files:
        stdin = _open(options.input, is_jurys, files) if options.input else None
        try:
            build = from_source(options.source, _LIMITS, rules.mode)
        except CompileError as error:
            with redirect_stdout(sys.stderr):  # Standard output is the program's alone.
                report = Report()
                report.begin(options.source)
                report.compile_error(error)
            return 1
        # Where the judge takes either, what is typed at a terminal goes straight to the program.
        is_typed = not stdin and sys.stdin.isatty()
        if not rules.files.names or (is_typed and not (rules.input_file or rules.output_file)):
            files.enter_context(answers_kept([CURRENT_FOLDER]))
            return _run(build, stdin, rules)
        directory = Path(mkdtemp(prefix="judge-"))
        files.callback(remove_tree, str(directory))
        if rules.files.input:
            path = directory / rules.files.input
            if is_typed:
                remark(f"type what {path.name} is to hold, then press Ctrl-D")
            _copy(stdin or sys.stdin.buffer, path)
            stdin = files.enter_context(open(os.devnull if rules.input_file else path, "rb"))
        return _run(build, stdin, rules, directory)


def _input_called(options: Options) -> str:
    plan = make_plan(options.problem, options.source, (), options.rules, options.case_names)
    paths = [short_path(case.path) for suite in plan.suites for case in suite.cases]
    if len(paths) != 1:
        raise JudgeError(
            f"expected one input, and {options.case_names[0]} is {' and '.join(paths)}"
        )
    return paths[0]


def _copy(stream: IO[bytes], path: Path) -> None:
    """The stream may be a pipe that never ends."""
    with writing_in(path.parent), open(path, "wb") as file:
        while chunk := os.read(stream.fileno(), MB):
            refuse_if_huge("the input", file.tell() + len(chunk))
            file.write(chunk)


def _open(path: str, is_jurys: bool, files: ExitStack) -> IO[bytes]:
    """A saved file reaches the program as it would in `test`. A pipe or a device is left alone."""
    if os.path.exists(path) and not os.path.isfile(path):
        return files.enter_context(open(path, "rb"))
    archive, member = split_at_archive(path)
    data = Disk().archive(archive).read(member) if archive else read_file(path)
    with writing_in(gettempdir()):
        file = files.enter_context(TemporaryFile())  # noqa: SIM115
        file.write(Case(data, is_jurys=is_jurys).input)
        file.seek(0)
    return file


def _run(build: Build, stdin: IO[bytes] | None, rules: Rules, directory: Path | None = None) -> int:
    floor = MemoryFloor().lower()
    signals = signal_pipe()
    handle_quit_signals(lambda *_: None)
    process = start(build.program, _LIMITS, stdin=stdin, cwd=directory)
    status, used = _wait_for(process.pid, signals)
    code = process.returncode = os.waitstatus_to_exitcode(status)
    if directory and rules.files.output:
        _show(directory / rules.files.output, is_expected=bool(rules.output_file))

    peak = used.ru_maxrss * MAXRSS_UNIT
    size = f"{peak / MB:.1f} MB" if peak > floor else f"under {floor / MB:.0f} MB"
    figures = f"{milliseconds(used.ru_utime + used.ru_stime)}, memory {size}, {describe_exit(code)}"
    notes = [build.note, build.advice if code else "", *hints.on_a_signal(build, code, _LIMITS)]
    remark("; ".join(filter(None, [figures, *notes])))
    return code if code >= 0 else 128 - code


def _show(output: Path, is_expected: bool) -> None:
    """Its bytes are the program's output, so they go out as they are."""
    if output.is_file():
        with open(output, "rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    elif is_expected:
        remark(f"it made no {output.name}, in which the judge expects the output")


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
