"""Run a program on an input, and say which limit it broke, if any."""

from __future__ import annotations

import os
import signal
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import cache
from tempfile import TemporaryFile, gettempdir
from typing import NamedTuple

from ..errors import JudgeError
from ..verdict import Judgement, Verdict
from .diagnostics import crash, in_one_line, last_words
from .limits import OUTPUT_LIMIT, Limits
from .memory import MB
from .supervise import Program, supervise


class Run(NamedTuple):
    fault: Judgement | None  # None if the program ended well.
    code: int = 0
    seconds: float = 0  # Of CPU time.
    peak: int = 0  # In bytes; 0 if it could not be measured.
    output: bytes = b""  # Of a flood only the start, like the next.
    errors: bytes = b""


def run(program: Program, data: bytes, limits: Limits) -> Run:
    try:
        with _standard_files(data) as files:
            code, usage = supervise(program, files, limits)
            output, errors = map(_contents, files[1:], (usage.printed, usage.logged))
            if max(usage.printed, usage.logged) <= OUTPUT_LIMIT:
                # If this write fails, so may the program's have, and its output proves nothing.
                os.pwrite(files[1], b"\0", usage.printed + 4096)
    except OSError as error:
        return Run(Judgement(Verdict.JE, f"cannot write in {gettempdir()}: {error.strerror}"))
    fault = limits.breach(usage, program.runtime_megabytes) or _crash(code)
    if code and program.out_of_memory and program.out_of_memory in errors:
        fault = limits.out_of_memory()
    return Run(fault, code, usage.cpu, usage.peak, output, errors)


@contextmanager
def _standard_files(data: bytes) -> Iterator[list[int]]:
    """Files, not pipes: the system then stops a flood, and a child that lingers blocks nothing."""
    files = _scratch_files()
    try:
        written = 0
        while written < len(data):
            written += os.pwrite(files[0], memoryview(data)[written:], written)
        yield files
    finally:
        for file in files:
            if os.lseek(file, 0, os.SEEK_END):
                os.ftruncate(file, 0)
                os.lseek(file, 0, os.SEEK_SET)


@cache
def _scratch_files() -> list[int]:
    """Made once: three new files would take a sixth of a small case's time."""
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        return [os.dup(file.fileno()) for file in (stdin, stdout, stderr)]


def _contents(file: int, size: int) -> bytes:
    return os.pread(file, size if size <= OUTPUT_LIMIT else MB, 0) if size else b""


def _crash(code: int) -> Judgement | None:
    if code >= 0:
        return Judgement(Verdict.RTE, f"exit code {code}") if code else None
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    return Judgement(Verdict.RTE, f"killed by {name} ({signal.strsignal(-code)})")


class Helper(NamedTuple):
    """A program that works for the jury. Whatever goes wrong with it is a judge error."""

    role: str
    program: Program
    limits: Limits

    def call(self, *arguments: str, data: bytes = b"", codes: Container[int] = ()) -> Run:
        """`codes` are the exit codes, beside 0, by which it may give a result."""
        program = self.program._replace(command=[*self.program.command, *arguments])
        ran = run(program, data, self.limits)
        # Python and Java exit with 1 on an uncaught exception too.
        if ran.fault and (
            ran.fault.verdict is not Verdict.RTE or ran.code not in codes or crash(ran.errors)
        ):
            said = in_one_line(last_words(ran.errors))
            raise JudgeError(f"{self.role} failed ({ran.fault.reason}): {said}".removesuffix(": "))
        return ran
