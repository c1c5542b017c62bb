"""Judge many cases side by side, and run one again where that tells more."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Callable

from ..cases.case import Case
from ..errors import JudgeError
from ..rules import DEFAULT_SECONDS
from ..running.sandbox import Sandbox
from ..running.worker import Pool, WorkerDied
from .decide import DEADLOCK, FLOOD, Result, Verdict
from .judge import CaseResult, Judge


def judge_all(
    judge: Judge, pool: Pool, load: Callable[[Sandbox, int], Case], count: int, keep_texts: bool
) -> Iterator[CaseResult]:
    """Yield the results of cases 0 to `count - 1` in order. Only an AC may lose its texts."""

    def work(sandbox: Sandbox, number: int) -> CaseResult:
        judged = judge.judge(sandbox, lambda: load(sandbox, number))
        needs_texts = keep_texts or judged.result.verdict is not Verdict.AC
        return judged if needs_texts else judged.without_texts()

    # Other runs can slow a program. Rerun each TLE alone, until one rerun confirms a TLE.
    reruns_tle = min(pool.jobs, count) > 1
    for number, judged in enumerate(pool.map(work, count)):
        try:
            if isinstance(judged, WorkerDied):
                raise judged
            if reruns_tle and judged.result.verdict is Verdict.TLE:
                judged = pool.run_alone(partial(work, number=number))
                reruns_tle = judged.result.verdict is not Verdict.TLE
        except WorkerDied as error:
            judged = CaseResult(Result(Verdict.JE, str(error)))
        yield judged


def investigate(judge: Judge, pool: Pool, judged: CaseResult) -> CaseResult:
    """Add what a second run shows. That run never changes the verdict."""
    with suppress(JudgeError):
        if judge.interactor and judged.case:
            return pool.run_alone(partial(_with_exchange, judge, judged))
        if judged.test and judged.test.input and judged.test.number > 1:
            return pool.run_alone(partial(_with_test_alone, judge, judged))
    return judged


def _with_exchange(judge: Judge, judged: CaseResult, sandbox: Sandbox) -> CaseResult:
    """Recording slows both sides down, which is why the first run does not record."""
    from ..running.pipes import Transcript  # Loaded only when needed, for a quick start.

    result, case = judged.result, judged.case
    assert case
    if result.verdict is not Verdict.TLE:
        seconds = 3 * (judge.rules.time_limit or DEFAULT_SECONDS)
        judge = judge._replace(rules=judge.rules._replace(time_limit=seconds))
    was_stuck = bool({DEADLOCK, FLOOD} & {result.reason, *result.notes})
    transcript = Transcript(stops_when_stuck=was_stuck)
    second = judge.judge(sandbox, lambda: case, transcript).result.verdict
    if second is not result.verdict and not was_stuck:
        note = f"the exchange shown is that of a second run, which got {second.name}"
        judged = judged._replace(rerun_note=note)
    return judged._replace(exchange=transcript.text())


def _with_test_alone(judge: Judge, judged: CaseResult, sandbox: Sandbox) -> CaseResult:
    assert judged.test and judged.case
    alone = judge.judge(sandbox, partial(judged.test.alone, judged.case))
    if not alone.passed:
        return judged
    note = "it passes alone, and fails only after an earlier test, so state is probably not reset"
    return judged._replace(rerun_note=note)
