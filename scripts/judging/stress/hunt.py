"""Try a program on generated cases until one fails, and make that one as small as can be."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Callable, NamedTuple

from ..cases.case import Case
from ..errors import JudgeError
from ..running.supervise import Program
from ..trials.trial import Rules, Trial, attempt
from ..verdict import Judgement, Verdict
from .generators import HookGenerator, Oracle, ProgramGenerator


class Round(NamedTuple):
    title: str
    generator: HookGenerator | ProgramGenerator
    oracle: Oracle

    def case(self, data: bytes) -> Case:
        return Case(data, self.oracle(data))


def hunt(
    program: Program, round_: Round, seeds: range, rules: Rules, progress: Callable[[str], None]
) -> Iterator[tuple[int, Trial, str]]:
    """Yield each seed and its trial. A failure comes last, with what was done to make it small."""
    for index, seed in enumerate(seeds):
        progress(f"{round_.title}: {index + 1} of {len(seeds)}")
        try:
            case = round_.case(round_.generator.input(seed))
        except JudgeError as error:
            yield seed, Trial(Judgement(Verdict.JE, str(error))), ""
            return
        trial = attempt(program, case, rules)
        if trial.passed or trial.judgement.verdict is Verdict.JE:
            yield seed, trial, ""
        else:
            progress(f"seed {seed} fails; looking for a smaller failure")
            yield _reduce(program, round_, seeds[index:], rules, trial)
        if not trial.passed:
            return


def _reduce(
    program: Program, round_: Round, seeds: range, rules: Rules, failure: Trial
) -> tuple[int, Trial, str]:
    def fails_alike(data: bytes) -> bool:
        nonlocal failure
        try:
            trial = attempt(program, round_.case(data), rules)
        except JudgeError:  # The oracle's trouble with another input must not lose this failure.
            return False
        if trial.judgement.verdict is failure.judgement.verdict:
            failure = trial
        return failure is trial

    seed, how = round_.generator.reduce(seeds, fails_alike)
    return seed, failure, how
