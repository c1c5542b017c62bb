"""Try a program on generated cases until one fails, and make that one as small as can be."""

from __future__ import annotations

from typing import NamedTuple

from ..cases.case import Case
from ..errors import JudgeError
from ..running.launch import Program
from ..running.worker import in_worker
from ..trials.pool import Pool
from ..trials.trial import Rules, Trial, attempt
from ..verdict import Verdict
from .generators import HookGenerator, Oracle, ProgramGenerator


class Finding(NamedTuple):
    seed: int
    trial: Trial
    how: str = ""  # What was done to make it small.


class Round(NamedTuple):
    title: str
    generator: HookGenerator | ProgramGenerator
    oracle: Oracle | None

    def case(self, data: bytes) -> Case:
        return Case(data, self.oracle(data) if self.oracle else None)


class Hunt(NamedTuple):
    program: Program
    rules: Rules
    round: Round
    seeds: range

    def trials(self, jobs: int) -> Pool:
        return Pool(lambda index: self._try_seed(self.seeds[index]), len(self.seeds), jobs)

    def smallest(self, seed: int, failure: Trial) -> Finding:
        """The smallest input found that gets the same verdict as this seed."""
        if failure.judgement.verdict is Verdict.JE:
            return Finding(seed, failure)
        try:
            return in_worker(lambda: self._reduce(seed, failure))
        except JudgeError:  # Trouble with another input must not lose this failure.
            return Finding(seed, failure)

    def first_input_again(self) -> bytes | None:
        try:
            return in_worker(lambda: Case(self.round.generator.input(self.seeds[0])).input)
        except JudgeError:  # Every seed has had its verdict, and this changes none.
            return None

    def _try_seed(self, seed: int) -> Trial:
        generate = self.round.generator.input
        return attempt(self.program, lambda: self.round.case(generate(seed)), self.rules)

    def _reduce(self, seed: int, failure: Trial) -> Finding:
        def fails_alike(data: bytes) -> bool:
            nonlocal failure
            trial = attempt(self.program, lambda: self.round.case(data), self.rules)
            if trial.judgement.verdict is failure.judgement.verdict:
                failure = trial
            return failure is trial

        seed, how = self.round.generator.reduce(range(seed, self.seeds.stop), fails_alike)
        return Finding(seed, failure, how)
