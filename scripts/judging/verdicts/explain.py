"""Pick the results that are explained in full, and run those again where that tells more."""

from __future__ import annotations

import re
import time
from contextlib import suppress
from functools import partial

from ..cases.case import Case
from ..checkers import Outcome
from ..checkers.compare import compare
from ..diagnostics import crash_in, last_lines
from ..errors import JudgeError
from ..rules import DEFAULT_SECONDS
from ..running.limits import limits_of
from ..running.runner import Runner
from ..running.worker import Pool
from ..text import decode
from .decide import DEADLOCK, FLOOD, Verdict
from .judge import CaseResult, FailingTest, Judge

SEARCH_SECONDS = 1.0  # For all the runs that look for the failing test among many.
_RIGHT_ALONE = "alone, this test passes: look for state that is not reset, or for unread input"


class Explainer:
    """One command has one. Its further runs never change a verdict."""

    def __init__(self, verbose: bool = False) -> None:
        self.verbose = verbose
        self._judge: Judge | None = None
        self._kinds: set[object] = set()  # Of the failures that this judge has had explained.
        self._has_seen_a_wa = False

    def examine(self, judge: Judge, pool: Pool, judged: CaseResult) -> CaseResult:
        if not self._deserves_more_than_a_line(judge, judged):
            return judged
        judged = judged._replace(is_explained=True)
        is_first_wa = judged.result.verdict is Verdict.WA and not self._has_seen_a_wa
        self._has_seen_a_wa |= is_first_wa
        with suppress(JudgeError):
            if judge.interactor and judged.case:
                exchange, note = pool.run_alone(partial(_exchange, judge, judged))
                return judged._replace(exchange=exchange, result=judged.result.noting(note))
            if is_first_wa and judged.result.mismatch:
                test = pool.run_alone(partial(_failing_test, judge, judged))
                note = _RIGHT_ALONE if test and test.is_right_alone else ""
                return judged._replace(test=test, result=judged.result.noting(note))
        return judged

    def _deserves_more_than_a_line(self, judge: Judge, judged: CaseResult) -> bool:
        """The first failure of each kind does, and so does a case that is run for its output."""
        case, only_ran = judged.case, judged.result.verdict is Verdict.RAN and not judge.interactor
        if self.verbose or (case and not case.has_answer and (case.missing_answer or only_ran)):
            return True
        if judged.passed:
            return False
        if judge is not self._judge:
            self._judge, self._kinds = judge, set()
        kind = _kind_of(judged)
        is_new = kind not in self._kinds
        self._kinds.add(kind)
        return is_new


def _kind_of(judged: CaseResult) -> object:
    """What failures with one cause have in common: where they crash, or their words less values."""
    result, run = judged.result, judged.run
    crash = crash_in(run.errors) if run else None
    places = re.findall(rb"\S+:\d+|\S+, line \d+", b"\n".join(crash)) if crash else []
    said = [] if places and result.verdict is Verdict.RTE else [result.reason]
    if run and not crash and result.verdict is Verdict.RTE:
        said += map(decode, last_lines(run.errors)[-1:])
    words = re.sub(r'"[^"]*"|-?\d+', "", " ".join([*said, *result.notes]))
    return result.verdict, words, tuple(places)


def _exchange(judge: Judge, judged: CaseResult, runner: Runner) -> tuple[bytes, str]:
    """Also returns a note. Recording slows both sides down, so the first run does not record."""
    from ..running.pipes import Transcript  # Loaded only when needed, for a quick start.

    result, case = judged.result, judged.case
    assert case
    if result.verdict is not Verdict.TLE:
        seconds = 3 * (judge.rules.time_limit or DEFAULT_SECONDS)
        judge = judge._replace(rules=judge.rules._replace(time_limit=seconds))
    was_stuck = bool({DEADLOCK, FLOOD} & {result.reason, *result.notes})
    transcript = Transcript(stops_when_stuck=was_stuck)
    second = judge.judge(runner, lambda: case, transcript).result.verdict
    if second is result.verdict or was_stuck:
        return transcript.text(), ""
    return transcript.text(), f"the exchange shown is that of a second run, which got {second.name}"


def _failing_test(judge: Judge, judged: CaseResult, runner: Runner) -> FailingTest | None:
    from .multitest import failing_test  # Loaded only when needed, for a quick start.

    case, mismatch = judged.case, judged.result.mismatch
    assert case and mismatch and judged.run
    program, rules = judge.build.program.given(*case.program_arguments), judge.rules
    deadline = time.monotonic() + SEARCH_SECONDS

    def run(count: int, tests: memoryview) -> bytes | None:
        if time.monotonic() > deadline:
            return None
        with runner.scratch_file(b"%d\n" % count + tests) as stdin:
            limits = limits_of(rules)._replace(
                seconds=deadline - time.monotonic(), wall_multiplier=1
            )
            ran = runner.run(program, limits, stdin, rules.files, case.attachments)
        return None if ran.failure else ran.output

    def matches(answer: bytes, output: bytes) -> bool:
        part = Case(b"", answer)
        part.validator_arguments = case.validator_arguments
        return compare(part, output, rules.comparison).outcome is Outcome.RIGHT

    return failing_test(case.input, judged.run.output, mismatch, run, matches)
