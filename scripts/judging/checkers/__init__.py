"""Check an output. Every way of checking gives a Feedback, from which `decide` picks a verdict."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from ..rules import Comparison

if TYPE_CHECKING:
    from decimal import Decimal


class Outcome(Enum):
    RIGHT = auto()
    WRONG = auto()
    FRACTION = auto()  # A score out of 1, as at CMS.
    POINTS = auto()  # testlib's quitp, which has no known maximum.
    PARTIAL = auto()  # testlib's _pc, which has none either.
    SCORE = auto()  # Kattis's score.txt, which accepts. Higher or lower may be better.
    UNCHECKED = auto()  # No fault was found, but a wrong output might have got as far.
    ERROR = auto()  # The checker failed, or the case is broken.


class Mismatch(NamedTuple):
    """The answer that an output was compared with, and the offset of the difference in each."""

    answer: bytes
    in_answer: int
    in_output: int
    comparison: Comparison = Comparison()

    @property
    def spacing_counts(self) -> bool:
        return self.comparison.exact or self.comparison.same_spacing


class Feedback(NamedTuple):
    """What a comparison, a checker or an interactor said of an output."""

    outcome: Outcome
    message: str = ""
    score: Decimal | int = 0
    mismatch: Mismatch | None = None
    notes: tuple[str, ...] = ()

    @property
    def accepts(self) -> bool:
        is_full_marks = self.outcome is Outcome.FRACTION and self.score == 1
        return self.outcome is Outcome.RIGHT or is_full_marks
