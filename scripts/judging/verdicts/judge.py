"""Run a program on one case, gather the facts, and have them decided. This happens in a worker."""

from __future__ import annotations

import pickle
import re
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Callable, NamedTuple

from ..building.build import Build
from ..cases.case import Case
from ..checkers import Feedback, Outcome
from ..checkers.compare import by_hook, compare
from ..errors import JudgeError, explain
from ..problem import OurProblem
from ..rules import Rules
from ..running.limits import MB, RunResult, limits_of
from ..running.process import CannotStart
from ..running.runner import Runner
from . import hints
from .decide import PASSING, Facts, Result, Verdict, decide, needs_checking

if TYPE_CHECKING:
    from ..checkers.jury import JuryProgram
    from ..running.pipes import Transcript


class FailingTest(NamedTuple):
    """One of the many tests in an input."""

    number: int  # From 1.
    total: int
    # The rest is known only if runs have confirmed where the test starts and ends.
    input: bytes = b""
    output: bytes = b""
    answer: bytes = b""
    is_right_alone: bool = False


class CaseResult(NamedTuple):
    result: Result
    case: Case | None = None  # This and `run` are None if the program was never started.
    run: RunResult | None = None
    # The rest is from the Explainer.
    is_explained: bool = False  # If not, the report gives it one line.
    test: FailingTest | None = None  # Which test failed, if the input holds many.
    exchange: bytes | None = None

    @property
    def passed(self) -> bool:
        return self.result.verdict in PASSING

    def without_texts(self) -> CaseResult:
        """All that one line in the report needs."""
        return CaseResult(self.result, None, self.run and self.run._replace(output=b"", errors=b""))


class Judge(NamedTuple):
    """A built program, and all that it is judged by."""

    build: Build
    rules: Rules
    ours: OurProblem
    checker: JuryProgram | None = None
    interactor: JuryProgram | None = None

    def judge(
        self, runner: Runner, load: Callable[[], Case], transcript: Transcript | None = None
    ) -> CaseResult:
        try:
            # Linux starts a child's peak memory at ours, so keep a large case on disk meanwhile.
            with SpooledTemporaryFile(MB) as copy:

                def load_and_copy() -> Case:
                    case = load()
                    with runner.writing():
                        pickle.dump(case, copy)
                        copy.seek(0)
                    return case

                facts = self._run(runner, load_and_copy, transcript)
                case = pickle.load(copy)
            return self._conclude(runner, case, facts)
        except CannotStart:
            raise  # Every other case would fail the same way.
        except (JudgeError, OSError) as error:
            return CaseResult(Result(Verdict.JE, explain(error)))

    def _run(
        self, runner: Runner, load: Callable[[], Case], transcript: Transcript | None
    ) -> Facts:
        program, limits = self.build.program, limits_of(self.rules)
        if self.interactor:
            from .interactive import interact  # Loaded only when needed, for a quick start.

            return interact(runner, program, limits, self.interactor, load, transcript)
        case = load()
        program, attachments = program.given(*case.program_arguments), case.attachments
        with runner.scratch_file(case.input) as stdin:
            del case
            return Facts(runner.run(program, limits, stdin, self.rules.files, attachments))

    def _conclude(self, runner: Runner, case: Case, facts: Facts) -> CaseResult:
        run, language = facts.run, self.build.language
        if language and language.out_of_memory and re.search(language.out_of_memory, run.errors):
            facts = facts._replace(heap_was_full=True)
        facts = facts._replace(missing_answer=case.missing_answer, doubt=case.doubt)
        if needs_checking(facts, self.rules):
            feedback = self._check(runner, case, run.output)
            facts = facts._replace(checker=feedback)
            scored = (Outcome.POINTS, Outcome.PARTIAL, Outcome.SCORE)
            if feedback and feedback.outcome in scored and case.has_answer:
                facts = facts._replace(checker_on_answer=self._check(runner, case, case.answer))

        result = decide(facts, self.rules)
        result = result.noting(*hints.notes(result.verdict, run, self.build, self.rules))
        if result.verdict not in PASSING:
            result = result.noting(self.ours.outside_bounds(case.input), *hints.on_encodings(case))
        if result.verdict not in PASSING and self.checker and facts.checker and not case.has_answer:
            result = result.noting("it has no answer, so the checker got the output in its place")
        return CaseResult(result, case, run)

    def _check(self, runner: Runner, case: Case, output: bytes) -> Feedback | None:
        if self.rules.needs_answer and not case.has_answer:
            return None
        if self.checker:
            return self.checker.check(runner, case, output)
        if self.interactor:
            note = "the interactor wrote to TOUT, which only a --checker judges"
            return Feedback(Outcome.UNCHECKED, notes=(note,)) if output.strip() else None
        if self.rules.check_hook:
            return by_hook(self.rules.check_hook, case, output)
        try:
            return compare(case, output, self.rules.comparison)
        except JudgeError as error:  # The answer file cannot be decoded.
            return Feedback(Outcome.ERROR, str(error))
