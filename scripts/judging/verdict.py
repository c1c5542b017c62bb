"""What the judge concludes about one run."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    OLE = "output limit exceeded"
    RTE = "run-time error"
    CE = "compile error"
    JE = "judge error"


class Mismatch(NamedTuple):
    """The answer that an output was compared with, and the byte offsets at which they part."""

    answer: bytes
    in_answer: int
    in_output: int


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str = ""
    mismatch: Mismatch | None = None
    notes: tuple[str, ...] = ()  # Worth knowing, but no part of the verdict.

    def noting(self, *notes: str) -> Judgement:
        """Empty notes are left out."""
        return self._replace(notes=(*self.notes, *filter(None, notes)))
