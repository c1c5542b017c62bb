"""Pick the verdict of one case from the facts about it. Nothing here runs or prints anything."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from ..checkers import Feedback, Mismatch, Outcome
from ..diagnostics import a_thread_crashed, crash_in
from ..rules import Rules
from ..running.limits import Limit, OutputFile, RunResult

if TYPE_CHECKING:
    from ..running.interaction import Interaction

DEADLOCK = "both sides seemed to be waiting for each other: flush after each query, if you do not"
NOT_COMPARED = "not compared: it has no answer"
FLOOD = "the program sent queries faster than the interactor could read them"


class Verdict(Enum):
    AC = "accepted"
    RAN = "ran within its limits, and its output could not be checked in full"
    WA = "wrong answer"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    OLE = "output limit exceeded"
    RTE = "run-time error"
    CE = "compile error"
    JE = "judge error"


PASSING = (Verdict.AC, Verdict.RAN)


class Result(NamedTuple):
    verdict: Verdict
    reason: str = ""
    mismatch: Mismatch | None = None
    notes: tuple[str, ...] = ()  # They never change the verdict.

    def noting(self, *notes: str) -> Result:
        """Empty notes are left out."""
        return self._replace(notes=(*self.notes, *filter(None, notes)))


class Facts(NamedTuple):
    run: RunResult
    heap_was_full: bool = False  # As the program's virtual machine reported.
    missing_answer: str = ""  # The error to give, if the case needs an answer and has none.
    doubt: str = ""  # Why a match with the case's answer proves nothing, if so.
    interaction: Interaction | None = None
    interactor: Feedback | None = None  # None if the judge killed it.
    checker: Feedback | None = None  # None if the output was not checked.
    checker_on_answer: Feedback | None = None  # What it says of the answer, to compare scores.


def decide(facts: Facts, rules: Rules) -> Result:
    failure = _failure(facts, rules)
    if facts.missing_answer:
        note = f"it would be {failure.verdict.name}: {failure.reason}" if failure else ""
        return Result(Verdict.JE, facts.missing_answer).noting(note)

    result = _before_checking(facts, failure)
    if result.verdict is Verdict.AC and facts.checker:
        result = _by_feedback(facts.checker, facts.checker_on_answer).noting(*result.notes)
    elif result.verdict is Verdict.AC and not facts.interaction:
        result = Result(Verdict.RAN).noting(NOT_COMPARED)
    if result.verdict is Verdict.AC and facts.doubt:
        result = Result(Verdict.RAN).noting(facts.doubt, *result.notes)

    # A thread can run out of memory or crash while the program still exits with 0.
    if result.verdict is Verdict.WA and facts.heap_was_full:
        return _over(Limit.MEMORY, facts.run)
    ended_well = result.verdict in (Verdict.AC, Verdict.RAN, Verdict.WA) and not failure
    if rules.debug and ended_well and a_thread_crashed(facts.run.errors):
        reason = f"an exception ended one of its threads: {crash_in(facts.run.errors) or ''}"
        return Result(Verdict.RTE, reason.removesuffix(": "))
    return result


def needs_checking(facts: Facts, rules: Rules) -> bool:
    """Whether the output is still to be checked, since nothing else has settled the verdict."""
    so_far = _before_checking(facts, _failure(facts, rules))
    return so_far.verdict is Verdict.AC and not facts.missing_answer


def _before_checking(facts: Facts, failure: Result | None) -> Result:
    if facts.interaction:
        return _blame(facts.interaction, facts.interactor, failure)
    return failure or Result(Verdict.AC)


def _failure(facts: Facts, rules: Rules) -> Result | None:
    """What the program did wrong, whatever it printed."""
    run = facts.run
    if run.failure and facts.heap_was_full:
        return _over(Limit.MEMORY, run)
    if run.exceeded:
        return _over(run.exceeded, run)
    if run.code:
        crash = crash_in(run.errors)
        return Result(Verdict.RTE, f"{crash} ({run.failure})" if crash else run.failure)
    if run.output_file is OutputFile.IRREGULAR:
        return Result(Verdict.WA, f"{rules.files.output} is no regular file")
    if run.output_file is OutputFile.MISSING and rules.output_file:
        return Result(
            Verdict.WA, f"it made no {rules.output_file}, where the judge expects the output"
        )
    return None


def _over(limit: Limit, run: RunResult) -> Result:
    verdicts = {Limit.MEMORY: Verdict.MLE, Limit.CPU: Verdict.TLE, Limit.WALL: Verdict.TLE}
    return Result(verdicts.get(limit, Verdict.OLE), run.limits.describe(limit))


def _blame(interaction: Interaction, feedback: Feedback | None, failure: Result | None) -> Result:
    """Whichever side failed first is at fault."""
    if interaction.flooded and interaction.interactor and interaction.interactor.exceeded:
        return Result(Verdict.TLE, FLOOD)
    said = _by_feedback(feedback, None) if feedback else Result(Verdict.AC)
    if said.verdict not in PASSING and interaction.interactor_ended_first:
        return said
    if failure and failure.verdict is Verdict.TLE and interaction.flooded:
        failure = failure.noting(FLOOD)
    elif failure and failure.verdict is Verdict.TLE and interaction.deadlock:
        failure = failure.noting(DEADLOCK)
    if failure:
        return failure
    if feedback and feedback.outcome is Outcome.ERROR:
        return said.noting("the program had exited with 0 before the interactor failed")
    return said


def _by_feedback(feedback: Feedback, on_answer: Feedback | None) -> Result:
    if feedback.outcome is Outcome.PARTIAL:
        return _by_partial_score(feedback, on_answer)
    if feedback.outcome is Outcome.POINTS:
        return _by_points(feedback, on_answer)
    if feedback.outcome is Outcome.SCORE:
        return _by_score(feedback, on_answer)
    if feedback.outcome is Outcome.FRACTION:
        score = f"score {feedback.score} of 1"
        return Result(Verdict.AC) if feedback.accepts else _wrong(score, feedback)
    if feedback.outcome is Outcome.UNCHECKED:
        return Result(Verdict.RAN).noting(*feedback.notes)
    verdicts = {Outcome.RIGHT: Verdict.AC, Outcome.WRONG: Verdict.WA, Outcome.ERROR: Verdict.JE}
    result = Result(verdicts[feedback.outcome], feedback.message, feedback.mismatch)
    return result.noting(*feedback.notes)


def _by_score(feedback: Feedback, on_answer: Feedback | None) -> Result:
    """Another score than the answer's is neither full marks nor a rejection."""
    score = f"score {feedback.score}"
    if not on_answer or on_answer.outcome is not Outcome.SCORE:
        return Result(Verdict.RAN).noting(f"{score}, with no score of an answer to compare")
    verdict = Verdict.AC if feedback.score == on_answer.score else Verdict.RAN
    return Result(verdict).noting(f"{score}, where the answer gets {on_answer.score}")


def _by_partial_score(feedback: Feedback, on_answer: Feedback | None) -> Result:
    score = f"partial score {feedback.score}"
    if not on_answer or on_answer.outcome is not Outcome.PARTIAL:
        return _wrong(score, feedback)
    scores = f"{score}, where the answer gets {on_answer.score}"
    if feedback.score == on_answer.score:
        return Result(Verdict.AC).noting(scores)
    return _wrong(scores, feedback)


def _by_points(feedback: Feedback, on_answer: Feedback | None) -> Result:
    """testlib defines no full marks, so they are what the answer gets."""
    score = f"score {feedback.score}"
    if not on_answer:
        return Result(Verdict.JE, f"{score}, but full marks need a checker and an answer file")
    if on_answer.outcome is Outcome.ERROR:
        return _by_feedback(on_answer, None)
    if on_answer.outcome is Outcome.WRONG:
        return Result(Verdict.JE, f"the checker rejects the answer file: {on_answer.message}")
    if on_answer.outcome is Outcome.RIGHT:
        return _wrong(f"{score}, where the answer gets full marks", feedback)
    scores = f"{score}, where the answer gets {on_answer.score}"
    if feedback.score == on_answer.score:
        return Result(Verdict.AC).noting(scores)
    if feedback.score > on_answer.score:
        return Result(
            Verdict.JE, f"{scores}: the points are a penalty, or the answer is not the best"
        )
    return _wrong(scores, feedback)


def _wrong(score: str, feedback: Feedback) -> Result:
    return Result(Verdict.WA, f"{score}: {feedback.message}".removesuffix(": "))
