"""Decide whether an output is right."""

from __future__ import annotations

from .cases import normalise
from .difference import first_difference
from .errors import JudgeError, WrongAnswer, explain
from .problem import Problem
from .tokens import Tokens


def compare(
    problem: Problem, case: bytes, output: bytes, answer: bytes, exact: bool = False
) -> tuple[str, str]:
    """Return AC, WA or JE, and the reason. `case` is normalised; `answer` is as it was stored."""
    try:
        if not exact:
            stored, answer = answer, normalise(answer, "answer")
            if output == stored:
                output = answer
            if problem.check:
                _run_checker(problem, case, output, answer)
                return "AC", ""
    except WrongAnswer as error:
        return "WA", str(error)
    except JudgeError as error:
        return "JE", str(error)
    if difference := first_difference(answer, output, exact):
        return "WA", difference.summary
    same_lines = output == answer or _lines(output) == _lines(answer)
    return "AC", "" if same_lines else "same tokens, but line breaks differ"


def _run_checker(problem: Problem, case: bytes, output: bytes, answer: bytes) -> None:
    assert problem.check
    tokens = Tokens(output, "output")
    try:
        returned = problem.check(Tokens(case, "input"), tokens, Tokens(answer, "answer"))
    except (WrongAnswer, JudgeError):
        raise
    except (Exception, SystemExit) as error:
        raise JudgeError(f"the checker crashed: {explain(error)}") from error
    if returned is not None:
        raise JudgeError(f"the checker returned {returned!r}: it must reject or return None")
    tokens.end()


def _lines(data: bytes) -> bytes:
    return data.translate(None, b" \t\r\v\f").rstrip()
