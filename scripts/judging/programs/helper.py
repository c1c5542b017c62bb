"""Run a program that works for the jury. Whatever goes wrong with it is a judge error."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from ..errors import JudgeError
from ..verdict import Verdict
from .diagnostics import crash, in_one_line, last_words
from .limits import Limits
from .named import from_either
from .program import Program
from .run import Run, run


class Helper(NamedTuple):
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


def helper(role: str, text: str, limits: Limits) -> Helper:
    """`text` is a source file or a command, and `limits` are the contestant's."""
    generous = limits.for_helpers()
    return Helper(role, from_either(role, text, generous), generous)
