"""Judge a program on one case."""

from __future__ import annotations

from typing import Callable, NamedTuple

from ..cases.case import Case
from ..cases.find import Entry
from ..checkers import Checker
from ..errors import JudgeError, explain
from ..running.limits import Limits
from ..running.run import Run, run
from ..running.supervise import Program
from ..verdict import Judgement, Verdict


class Rules(NamedTuple):
    limits: Limits
    checker: Checker
    outside_bounds: Callable[[bytes], str]


class Trial(NamedTuple):
    judgement: Judgement
    case: Case | None = None  # Both are None if the case could not be read.
    run: Run | None = None

    @property
    def passed(self) -> bool:
        return self.judgement.verdict is Verdict.AC


def attempt(program: Program, case: Case, rules: Rules) -> Trial:
    ran = run(program, case.input, rules.limits)
    try:
        judgement = ran.fault or rules.checker(case, ran.output)
    except (JudgeError, OSError) as error:
        judgement = Judgement(Verdict.JE, explain(error))
    if judgement.verdict is not Verdict.AC:
        judgement = judgement.noting(rules.outside_bounds(case.input))
    elif ran.errors:
        from ..running.diagnostics import sanitizer_note

        judgement = judgement.noting(sanitizer_note(ran.errors))
    return Trial(judgement, case, ran)


def read_and_attempt(program: Program, entry: Entry, rules: Rules) -> Trial:
    try:
        case = entry.read()
    except (JudgeError, OSError) as error:
        return Trial(Judgement(Verdict.JE, explain(error)))
    return attempt(program, case, rules)
