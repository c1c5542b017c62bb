"""Judge an output by a problem's own `check` hook."""

from __future__ import annotations

from functools import partial

from ..cases.case import Case
from ..errors import JudgeError, WrongAnswer, explain
from ..problem import Check, Problem
from ..tokens import Tokens
from ..verdict import Judgement, Verdict
from . import Checker
from .compare import by_tokens, respelled


def checker_of(problem: Problem) -> Checker:
    return partial(_by_hook, problem.check) if problem.check else by_tokens


def _by_hook(check: Check, case: Case, output: bytes) -> Judgement:
    tokens = Tokens(respelled(case, output), "output")
    try:
        returned = check(Tokens(case.input, "input"), tokens, Tokens(case.answer, "answer"))
        if returned is not None:
            raise JudgeError(f"the checker returned {returned!r}: it must reject or return None")
        tokens.end()
    except WrongAnswer as error:
        return Judgement(Verdict.WA, str(error))
    except JudgeError:
        raise
    except (Exception, SystemExit) as error:
        raise JudgeError(f"the checker crashed: {explain(error)}") from error
    return Judgement(Verdict.AC)
