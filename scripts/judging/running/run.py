"""Run a program on an input, and say which limit it broke, if any. For workers only."""

from __future__ import annotations

import os
import re
import resource
import signal
from collections.abc import Container, Sequence
from typing import IO, NamedTuple

from ..errors import JudgeError
from ..verdict import Judgement, Verdict
from .diagnostics import crash, in_one_line, last_words, sanitizer_finding
from .launch import Program
from .limits import Limits
from .memory import MB
from .scratch import blaming_the_disk, contents, scratch_file
from .watch import Child, Watch


class Run(NamedTuple):
    fault: Judgement | None  # None if the program ended well.
    code: int = 0
    seconds: float = 0  # Of CPU time.
    peak: int = 0  # In bytes; 0 if it could not be measured.
    output: bytes = b""  # Of a flood only the start, like the next.
    errors: bytes = b""
    leftovers: Sequence[str] = ()  # The files that it made in a folder of its own.
    note: str = ""


def run(program: Program, stdin: IO[bytes], limits: Limits, folder: str | None = None) -> Run:
    # Files, not pipes: the system then stops a flood, and a child that lingers blocks nothing.
    with scratch_file() as stdout, scratch_file() as stderr, Watch() as watch:
        streams = [file.fileno() for file in (stdin, stdout, stderr)]
        child = watch.add(Child(program, streams, limits, folder))
        while child.code is None:
            elapsed = watch.wait()
            if elapsed and not child.wants_a_core():
                child.idle += elapsed
            if elapsed and child.breach():
                watch.stop(child)
        ran = outcome_of(child, contents(stdout, limits), contents(stderr, limits))
        with blaming_the_disk():
            # If we cannot write, the program may not have been able to: its output proves nothing.
            os.pwrite(stdout.fileno(), b"\0", len(ran.output) + 4096)
        return ran


def outcome_of(child: Child, output: bytes, errors: bytes) -> Run:
    assert child.code is not None
    usage = child.usage()
    fault = child.breach()
    if child.code and not fault:
        finding = in_one_line(sanitizer_finding(errors[-MB:]))
        fault = Judgement(Verdict.RTE, finding or ending(child.code))
    if fault and ran_out_of_heap(child.program, errors):
        fault = child.limits.out_of_memory()
    if fault and fault.verdict in (Verdict.RTE, Verdict.MLE):
        fault = fault.noting(_outer_limit(child.limits))
    return Run(fault, child.code, usage.cpu, usage.peak, output, errors)


def ending(code: int) -> str:
    if code >= 0:
        return f"exit code {code}"
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    return f"killed by {name} ({signal.strsignal(-code)})"


def ran_out_of_heap(program: Program, errors: bytes) -> bool:
    return bool(program.out_of_memory and re.search(program.out_of_memory, errors))


def _outer_limit(limits: Limits) -> str:
    address_space = resource.getrlimit(resource.RLIMIT_AS)[0]
    if address_space == resource.RLIM_INFINITY:
        return ""
    return (
        f"an outer `ulimit -v` allows {address_space // MB} MB, and each thread reserves a stack "
        f"of {limits.stack // MB} MB from that: threads may fail to start until you lift it"
    )


class Helper(NamedTuple):
    """A program that works for the jury. Whatever goes wrong with it is a judge error."""

    role: str
    program: Program
    limits: Limits

    def call(self, *arguments: str) -> bytes:
        """What it prints, given these and no input."""
        with scratch_file() as stdin:
            ran = run(self.program.given(*arguments), stdin, self.limits)
        self.require_result(ran)
        return ran.output

    def require_result(self, ran: Run, codes: Container[int] = ()) -> None:
        """`codes` are the exit codes, beside 0, by which it may give a result."""
        if not ran.fault:
            return
        # Python and Java exit with 1 on an uncaught exception too.
        if ran.fault.verdict is Verdict.RTE and ran.code in codes and not crash(ran.errors):
            return
        said = in_one_line(last_words(ran.errors))
        failure = f"{self.role} failed ({ran.fault.reason}): {said}".removesuffix(": ")
        raise JudgeError("; ".join([failure, *ran.fault.notes]))
