"""Judge many cases side by side."""

from collections.abc import Iterator
from functools import partial
from typing import Callable

from ..cases.case import Case
from ..running.runner import Runner
from ..running.worker import Pool, WorkerDied
from .decide import Result, Verdict
from .judge import CaseResult, Judge


def judge_all(
    judge: Judge, pool: Pool, load: Callable[[Runner, int], Case], count: int, keep_texts: bool
) -> Iterator[CaseResult]:
    """Yield the results of cases 0 to `count - 1` in order. Only an AC may lose its texts."""

    def work(runner: Runner, number: int) -> CaseResult:
        judged = judge.judge(runner, lambda: load(runner, number))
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
