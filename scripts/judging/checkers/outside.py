"""Call a checker or an interactor of the jury's, and read its verdict, in one of the protocols."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..cases.case import Case
from ..errors import JudgeError
from ..running.diagnostics import in_one_line
from ..running.launch import Place
from ..running.run import Helper, Run, run
from ..running.scratch import blaming_the_disk, scratch_file
from ..tokens import REAL
from ..verdict import Judgement, Verdict
from .compare import respelled

_ACCEPTED = Judgement(Verdict.AC)
_KATTIS_RIGHT, _KATTIS_WRONG = 42, 43
_TESTLIB_WRONG = (1, 2)  # A wrong answer, and badly formed output.
_TESTLIB_POINTS = 7
_LONGEST_MESSAGE = 4096


class Protocol(Enum):
    TESTLIB = "testlib"
    KATTIS = "kattis"
    CMS = "cms"


class Desk(NamedTuple):
    """The paths that one call is given. `output` is there only once something has written it."""

    folder: str
    input: str
    output: str
    answer: str
    feedback: str


@contextmanager
def empty_desk() -> Iterator[Desk]:
    with TemporaryDirectory() as folder:
        desk = Desk(
            folder, *(f"{folder}/{name}" for name in ("input", "output", "answer", "notes/"))
        )
        os.mkdir(desk.feedback)
        yield desk


def lay_out(desk: Desk, case: Case) -> None:
    with blaming_the_disk():
        Path(desk.input).write_bytes(case.input)
        Path(desk.answer).write_bytes(case.answer)


class Juror(NamedTuple):
    """A checker or an interactor."""

    helper: Helper
    protocol: Protocol = Protocol.TESTLIB
    is_assumed: bool = False  # Nobody has said that this is its protocol.
    advice: str = ""  # Added to the error if it fails.

    def folder(self, desk: Desk) -> str | None:
        """The user's own program keeps the current folder, which may be inside a package."""
        return None if self.helper.program.place is Place.CURRENT else desk.folder

    def arguments(self, desk: Desk, case: Case) -> list[str]:
        if self.protocol is Protocol.KATTIS:
            return [desk.input, desk.answer, desk.feedback, *case.arguments]
        if self.protocol is Protocol.CMS:
            return [desk.input, desk.answer, desk.output]
        return [desk.input, desk.output, desk.answer]

    def check(self, case: Case, output: bytes) -> Judgement:
        judgement, points = self._ask(case, respelled(case, output))
        if points is None:
            return judgement
        # testlib does not say how many points there are to get, but the answer gets them all.
        if not case.has_answer:
            raise JudgeError(f"{judgement.reason}, but without an answer full marks are unknown")
        of_the_answer, full = self._ask(case, case.answer)
        if full is None and of_the_answer.verdict is not Verdict.AC:
            raise JudgeError(f"the checker rejects the answer file: {of_the_answer.reason}")
        if full is not None and points >= full:
            return _ACCEPTED.noting(f"score {points}, where the answer gets {full}")
        marks = "full marks" if full is None else full
        return Judgement(
            Verdict.WA, f"score {points}, where the answer gets {marks}: {judgement.reason}"
        )

    def verdict(self, ran: Run, desk: Desk) -> tuple[Judgement, Decimal | None]:
        """What it meant by ending as it did. With testlib's points, the verdict is still open."""
        try:
            if self.protocol is Protocol.KATTIS:
                return self._kattis(ran, desk), None
            if self.protocol is Protocol.CMS:
                return self._cms(ran), None
            return self._testlib(ran)
        except JudgeError as error:
            raise JudgeError(f"{error}{self.advice}") from error

    def _ask(self, case: Case, output: bytes) -> tuple[Judgement, Decimal | None]:
        on_stdin = self.protocol is Protocol.KATTIS
        with empty_desk() as desk, scratch_file(output if on_stdin else b"") as stdin:
            lay_out(desk, case)
            if not on_stdin:
                Path(desk.output).write_bytes(output)
            program = self.helper.program.given(*self.arguments(desk, case))
            return self.verdict(run(program, stdin, self.helper.limits, self.folder(desk)), desk)

    def _testlib(self, ran: Run) -> tuple[Judgement, Decimal | None]:
        role, score = self.helper.role, _number(ran.output)
        if self.is_assumed and ran.code in (_KATTIS_RIGHT, _KATTIS_WRONG):
            raise JudgeError(f"{role} exited with {ran.code}: it may need --protocol kattis")
        if self.is_assumed and ran.code == 0 and score is not None and 0 <= score < 1:
            raise JudgeError(f"{role} printed the score {score}: it may need --protocol cms")
        self.helper.require_result(ran, (*_TESTLIB_WRONG, _TESTLIB_POINTS))
        if ran.code == 0:
            return _ACCEPTED, None
        said = ran.errors or ran.output
        if ran.code in _TESTLIB_WRONG:
            return self._rejection(ran, said), None
        points = re.search(rb"(?m)^points (\S+)", said)
        score = _number(points[1]) if points else None
        if score is None:
            raise JudgeError(f"{role} exited with {ran.code}, but did not say `points NUMBER`")
        return self._rejection(ran, said), score

    def _kattis(self, ran: Run, desk: Desk) -> Judgement:
        self.helper.require_result(ran, (_KATTIS_RIGHT, _KATTIS_WRONG))
        if ran.code == 0:
            raise JudgeError(f"{self.helper.role} exited with 0, where Kattis expects 42 or 43")
        message = _feedback(desk, "judgemessage.txt") or _feedback(desk, "teammessage.txt")
        if ran.code == _KATTIS_WRONG:
            return self._rejection(ran, message or ran.errors)
        share = _number(_feedback(desk, "score_multiplier.txt"))
        if share is not None and share < 1:
            return _part_marks(share, message)
        score = _number(_feedback(desk, "score.txt"))
        return _ACCEPTED if score is None else _ACCEPTED.noting(f"score {float(score):g}")

    def _cms(self, ran: Run) -> Judgement:
        self.helper.require_result(ran)
        score = _number(ran.output.lstrip().partition(b"\n")[0])
        if score is None or not 0 <= score <= 1:
            raise JudgeError(f"{self.helper.role} printed no score from 0 to 1")
        return _ACCEPTED if score == 1 else _part_marks(score, ran.errors)

    def _rejection(self, ran: Run, said: bytes) -> Judgement:
        silence = f"{self.helper.role} exited with {ran.code}, in silence"
        return Judgement(Verdict.WA, _in_brief(said) or silence)


def _part_marks(score: Decimal, said: bytes) -> Judgement:
    return Judgement(Verdict.WA, f"score {score} of 1: {_in_brief(said)}".removesuffix(": "))


def _number(text: bytes) -> Decimal | None:
    return Decimal(text.strip().decode()) if REAL.fullmatch(text.strip()) else None


def _feedback(desk: Desk, name: str) -> bytes:
    path = Path(desk.feedback, name)
    return path.read_bytes() if path.is_file() else b""


def _in_brief(said: bytes) -> str:
    """Both ends: a checker gives its reason first, an interactor after a log of the queries."""
    half = _LONGEST_MESSAGE // 2
    return in_one_line([said] if len(said) <= 2 * half else [said[:half], b"...", said[-half:]])
