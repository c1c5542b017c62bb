"""Run a program that works for the jury. Whatever goes wrong with it is a judge error."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from ..errors import JudgeError
from ..text import decode
from .diagnostics import crash, last_words
from .limits import Limits
from .run import Program, Run, run


class Helper(NamedTuple):
    role: str
    program: Program
    limits: Limits

    def call(self, *arguments: str, data: bytes = b"", codes: Container[int] = ()) -> Run:
        """`codes` are the exit codes, beside 0, by which it may give a result."""
        program = self.program._replace(command=[*self.program.command, *arguments])
        ran = run(program, data, self.limits)
        # Python and Java exit with 1 on an uncaught exception too.
        if ran.fault and (ran.code not in codes or crash(ran.errors)):
            said = " ".join(decode(b" ".join(last_words(ran.errors))).split())
            raise JudgeError(f"{self.role} failed ({ran.fault.reason}): {said}".removesuffix(": "))
        return ran
