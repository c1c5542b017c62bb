"""Try a program on generated cases until one fails, and make that case small."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..cases.case import Case
from ..errors import JudgeError
from ..running.runner import Runner
from ..running.worker import Pool, in_worker
from ..verdicts.batch import judge_all
from ..verdicts.decide import Verdict
from ..verdicts.judge import CaseResult, Judge
from .generators import HookGenerator, Oracle, ProgramGenerator


class Finding(NamedTuple):
    seed: int
    judged: CaseResult
    how: str = ""  # What was done to make it small.


class StressRun(NamedTuple):
    title: str
    judge: Judge
    seeds: range
    generator: HookGenerator | ProgramGenerator
    oracle: Oracle | None
    validator_arguments: tuple[str, ...] = ()  # Those of the problem's package.

    def results(self, pool: Pool) -> Iterator[CaseResult]:
        def load(runner: Runner, index: int) -> Case:
            return self._case(runner, self.generator.input(runner, self.seeds[index]))

        return judge_all(self.judge, pool, load, len(self.seeds), keep_texts=True)

    def smallest(self, seed: int, failure: CaseResult) -> Finding:
        """The smallest input found that gets the same verdict as this seed."""
        if failure.result.verdict is not Verdict.JE:
            with suppress(JudgeError):  # An error on another input must not lose this failure.
                return in_worker(lambda runner: self._reduce(runner, seed, failure))
        return Finding(seed, failure)

    def doubts(self, seen: Seen) -> list[str]:
        """Why passing all these seeds may prove little."""
        doubts = []
        if len(self.seeds) > 1 and len(seen.hashes) == 1:
            doubts.append("the generator probably ignores its seed: every input was the same")
        elif self._first_input_again() not in (None, seen.first_input):
            doubts.append("one seed gave two different inputs, so a seed may not repeat a failure")
        if self.oracle and not seen.any_answer:
            doubts.append("every answer was empty")
        return doubts

    def _first_input_again(self) -> bytes | None:
        with suppress(JudgeError):
            data = in_worker(lambda runner: self.generator.input(runner, self.seeds[0]))
            return Case(data).input
        return None

    def _case(self, runner: Runner, data: bytes) -> Case:
        case = Case(data)
        try:
            if self.oracle:
                case = Case(data, self.oracle(runner, case.input))
        except JudgeError as error:  # The report is to show the input that it failed on.
            case.missing_answer = str(error)
        case.is_generated, case.validator_arguments = True, self.validator_arguments
        return case

    def _reduce(self, runner: Runner, seed: int, failure: CaseResult) -> Finding:
        def fails_the_same(data: bytes) -> bool:
            nonlocal failure
            judged = self.judge.judge(runner, lambda: self._case(runner, data))
            if judged.result.verdict is failure.result.verdict:
                failure = judged
            return failure is judged

        seed, how = self.generator.reduce(runner, range(seed, self.seeds.stop), fails_the_same)
        return Finding(seed, failure, how)


class Seen:
    """How much the passed cases have varied, and which were not checked."""

    def __init__(self) -> None:
        self.first_input: bytes | None = None
        self.hashes: set[int] = set()  # Of their inputs.
        self.any_answer = False
        self.unchecked: set[int] = set()  # The seeds that got RAN.

    def add(self, case: Case) -> None:
        if self.first_input is None:
            self.first_input = case.input
        self.hashes.add(hash(case.input))
        self.any_answer |= bool(case.answer.strip())
