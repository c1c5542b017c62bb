"""Try a program on one case."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .compare import compare
from .problem import Problem
from .run import Run, run


class Trial(NamedTuple):
    verdict: str
    reason: str
    run: Run | None = None  # None if the program was never started.
    case: bytes = b""
    answer: bytes = b""
    exact: bool = False


def attempt(
    problem: Problem, command: Sequence[str], case: bytes, answer: bytes, exact: bool = False
) -> Trial:
    ran = run(command, case, problem.time_limit, problem.memory_limit)
    if ran.verdict:
        return Trial(ran.verdict, ran.reason, ran, case, answer, exact)
    verdict, reason = compare(problem, case, ran.output, answer, exact)
    return Trial(verdict, reason, ran, case, answer, exact)
