"""Run a program on an input, and say which limit it broke, if any."""

from __future__ import annotations

import os
import signal
from functools import partial
from tempfile import TemporaryFile, gettempdir
from typing import NamedTuple

from ..verdict import Judgement, Verdict
from .limits import OUTPUT_LIMIT, Limits
from .memory import MB
from .program import Program
from .supervise import supervise

_unbuffered = partial(TemporaryFile, buffering=0)


class Run(NamedTuple):
    fault: Judgement | None  # None if the program ended well.
    code: int = 0
    seconds: float = 0  # Of CPU time.
    peak: int = 0  # In bytes; 0 if it could not be measured.
    output: bytes = b""  # Of a flood only the start, like the next.
    errors: bytes = b""


def run(program: Program, data: bytes, limits: Limits) -> Run:
    # Files, not pipes: the system then stops a flood, and a child that lingers blocks nothing.
    try:
        with TemporaryFile() as stdin, _unbuffered() as stdout, _unbuffered() as stderr:
            stdin.write(data)
            stdin.seek(0)
            files = [stdin.fileno(), stdout.fileno(), stderr.fileno()]
            code, usage = supervise(program, files, limits)
            output, errors = map(_contents, files[1:], (usage.printed, usage.logged))
            if code and program.out_of_memory and program.out_of_memory in errors:
                fault: Judgement | None = limits.out_of_memory()
            else:
                fault = limits.breach(usage, program.runtime_megabytes) or _crash(code)
            if max(usage.printed, usage.logged) <= OUTPUT_LIMIT:
                # If this write fails, so may the program's have, and its output proves nothing.
                os.pwrite(files[1], b"\0", usage.printed + 4096)
    except OSError as error:
        return Run(Judgement(Verdict.JE, f"cannot write in {gettempdir()}: {error.strerror}"))
    return Run(fault, code, usage.cpu, usage.peak, output, errors)


def _contents(file: int, size: int) -> bytes:
    return os.pread(file, size if size <= OUTPUT_LIMIT else MB, 0) if size else b""


def _crash(code: int) -> Judgement | None:
    if code >= 0:
        return Judgement(Verdict.RTE, f"exit code {code}") if code else None
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    return Judgement(Verdict.RTE, f"killed by {name} ({signal.strsignal(-code)})")
