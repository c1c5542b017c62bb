"""Try a program on one case."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .cases import Case, normalise
from .compare import compare
from .errors import JudgeError, explain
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
    verdict, reason = ran.verdict, ran.reason
    if not verdict:
        verdict, reason = compare(problem, case, ran.output, answer, exact)
    return Trial(verdict, reason, ran, case, answer, exact)


def try_case(problem: Problem, command: Sequence[str], case: Case, exact: bool = False) -> Trial:
    try:
        data, answer = case.read()
        data = normalise(data, "input")
    except (JudgeError, OSError) as error:
        return Trial("JE", explain(error))
    return attempt(problem, command, data, answer, exact)
