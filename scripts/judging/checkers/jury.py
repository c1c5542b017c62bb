"""Call a jury program, and read what it says in its protocol."""

from __future__ import annotations

import fcntl
import os
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import IO, NamedTuple

from ..building.build import Build
from ..cases.case import Case
from ..diagnostics import crash_in, failed_python_assertion, last_lines
from ..errors import JudgeError, writing_in
from ..rules import NO_FILES, JurySource, NamedFiles, Protocol
from ..running.limits import Limits, RunResult, address_space_note
from ..running.process import Program
from ..running.runner import Runner
from ..text import in_one_line
from ..tokens import REAL
from . import Feedback, Outcome
from .compare import compare, output_for_a_checker
from .printed import all_but_ok, rejection_in

_KATTIS_RIGHT, _KATTIS_WRONG = 42, 43
_TESTLIB_WRONG = (1, 2, 8)  # A wrong answer, a badly formed output, and one that ends too soon.
_TESTLIB_POINTS, _TESTLIB_FAILURE = 7, 3
_WITHOUT_AN_ANSWER = (
    "it has no answer, so the checker got the output in its place, and cannot tell a wrong NO or a "
    "result that is not the best"
)
_LONGEST_MESSAGE = 4096


class JuryFiles(NamedTuple):
    """The paths that a checker or an interactor is given."""

    input: Path
    output: Path  # A testlib interactor writes this one. It is TOUT in testlib's usage.
    answer: Path
    feedback: Path


@contextmanager
def jury_files(runner: Runner, case: Case, answer: bytes) -> Iterator[JuryFiles]:
    with runner.empty_directory() as directory:
        files = JuryFiles(*(Path(directory, name) for name in JuryFiles._fields))
        runner.write(files.input, case.input)
        runner.write(files.answer, answer)
        files.feedback.mkdir()
        del case, answer  # Our memory is the floor of what can be measured of the program's.
        yield files


class JuryProgram(NamedTuple):
    """A checker, an interactor, a generator or a brute force. Its failure is a judge error."""

    role: str  # As in "the checker".
    build: Build
    limits: Limits
    protocol: Protocol | None = None  # None is testlib's, with advice if that seems wrong.
    is_packaged: bool = False
    lock: IO[bytes] | None = None  # A file that every worker has open.

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Wait until no other worker runs a program that has the same lock."""
        if self.lock:
            fcntl.lockf(self.lock, fcntl.LOCK_EX)
        try:
            yield
        finally:
            if self.lock:
                fcntl.lockf(self.lock, fcntl.LOCK_UN)

    def output(
        self, runner: Runner, *arguments: str, data: bytes = b"", files: NamedFiles = NO_FILES
    ) -> bytes:
        """What a generator or a brute force prints, given `data` as its input."""
        with runner.scratch_file(data) as stdin, self.alone():
            run = runner.run(self.build.program.given(*arguments), self.limits, stdin, files)
        if run.failure:
            raise JudgeError(self._failure(run))
        return run.output

    def check(self, runner: Runner, case: Case, output: bytes) -> Feedback:
        if case.has_answer:
            return self._check(runner, case, output_for_a_checker(case, output), case.answer)
        feedback = self._check(runner, case, output, output)
        if feedback.outcome is Outcome.PARTIAL:  # Only an answer can show what full marks are.
            return feedback._replace(outcome=Outcome.POINTS)
        if not feedback.accepts:
            return feedback
        # Polygon's interactive packages have no answers, and their checkers read none.
        may_need_none = self.is_packaged and not case.is_generated
        if may_need_none and self._check(runner, case, output, b"").accepts:
            return feedback
        return Feedback(Outcome.UNCHECKED, notes=(_WITHOUT_AN_ANSWER, *feedback.notes))

    def _check(self, runner: Runner, case: Case, output: bytes, answer: bytes) -> Feedback:
        on_stdin = output if self.protocol is Protocol.KATTIS else b""
        with jury_files(runner, case, answer) as files, runner.scratch_file(on_stdin) as stdin:
            if self.protocol is not Protocol.KATTIS:
                runner.write(files.output, output)
            with self.alone():
                run = runner.run(self.given(files, case), self.limits, stdin)
            is_testlib = self.protocol in (None, Protocol.TESTLIB)
            if is_testlib and run.code == _TESTLIB_FAILURE and not case.has_answer:
                return self._rejection(run, run.errors)  # The answer that it rejects is the output.
            feedback = self.feedback(run, files)
        if self.is_packaged or not is_testlib or run.code != 0:
            return feedback
        printed = run.errors + b"\n" + run.output
        error, remark = self.contradiction(rejection_in(printed, output)), all_but_ok(printed)
        if not (error or remark) or (case.has_answer and compare(case, output).accepts):
            return feedback
        note = f"{self.role} printed '{remark}'"
        return error or (feedback._replace(notes=(note,)) if feedback.accepts else feedback)

    def contradiction(self, rejection: str) -> Feedback | None:
        """The error if it printed this rejection and exited with 0, unless that is as meant."""
        if self.protocol or not rejection:
            return None
        said = f"{self.role} printed '{rejection}', but exited with 0, which accepts"
        how = "to reject, exit with 1; if it does mean to accept, give --protocol testlib"
        return Feedback(Outcome.ERROR, f"{said}: {how}")

    def given(self, files: JuryFiles, case: Case, with_answer: bool = True) -> Program:
        """Its program, with the arguments of its protocol."""
        arguments: list[object] = [files.input, files.output]
        if self.protocol is Protocol.KATTIS:
            arguments = [files.input, files.answer, f"{files.feedback}{os.sep}"]
            arguments += case.validator_arguments
        elif self.protocol is Protocol.CMS:
            arguments = [files.input, files.answer, files.output]
        elif with_answer:
            arguments.append(files.answer)
        return self.build.program.given(*map(str, arguments))

    def feedback(self, run: RunResult, files: JuryFiles) -> Feedback:
        # Contestants write their checkers with `assert`. In a jury's, it marks a fault.
        assertion = failed_python_assertion(run.errors) if run.code == 1 else ""
        if assertion and not (self.is_packaged or run.exceeded):
            return Feedback(Outcome.WRONG, assertion)
        try:
            if self.protocol is Protocol.KATTIS:
                return self._kattis(run, files.feedback)
            return self._cms(run) if self.protocol is Protocol.CMS else self._testlib(run)
        except JudgeError as error:
            if self.is_packaged:
                return Feedback(Outcome.ERROR, str(error))
            called = (self.protocol or Protocol.TESTLIB).value
            advice = f"it was called as {called}; --protocol testlib|kattis|cms changes that"
            return Feedback(Outcome.ERROR, str(error), notes=(advice,))

    def _testlib(self, run: RunResult) -> Feedback:
        # With _pc, the exit code is the score, and so may be any of the others.
        partial = re.search(rb"(?m)^partially correct \((-?[0-9]{1,20})\)(.*)", run.errors)
        if partial and run.code >= 0 and not run.exceeded:
            return Feedback(Outcome.PARTIAL, _in_brief(partial[2]), int(partial[1]))
        if not self.protocol:
            self._refuse_other_protocols(run)
        self._require_an_exit(run, (*_TESTLIB_WRONG, _TESTLIB_POINTS))
        if run.code == 0:
            return Feedback(Outcome.RIGHT)
        said = run.errors or run.output
        if run.code in _TESTLIB_WRONG:
            return self._rejection(run, said)
        points = re.search(rb"(?m)^points (\S+)", said)
        score = _number(points[1]) if points else None
        if score is None:
            raise JudgeError(f"{self.role} exited with {run.code}, but did not say `points NUMBER`")
        return Feedback(Outcome.POINTS, _in_brief(said), score)

    def _refuse_other_protocols(self, run: RunResult) -> None:
        if run.code in (_KATTIS_RIGHT, _KATTIS_WRONG):
            raise JudgeError(f"{self.role} exited with {run.code}: it may need --protocol kattis")
        score = _number(run.output)
        if run.code == 0 and score is not None and 0 <= score < 1:
            raise JudgeError(f"{self.role} printed the score {score}: it may need --protocol cms")

    def _kattis(self, run: RunResult, directory: Path) -> Feedback:
        def read(name: str) -> bytes:
            return (directory / name).read_bytes() if (directory / name).is_file() else b""

        self._require_an_exit(run, (_KATTIS_RIGHT, _KATTIS_WRONG))
        if run.code == 0:
            raise JudgeError(f"{self.role} exited with 0, where Kattis expects 42 or 43")
        message = read("judgemessage.txt") or read("teammessage.txt")
        if run.code == _KATTIS_WRONG:
            return self._rejection(run, message or run.errors)
        if (directory / "score_multiplier.txt").exists():
            fraction = _number(read("score_multiplier.txt"))
            if fraction is None or not 0 <= fraction <= 1:
                raise JudgeError(f"{self.role} wrote no number from 0 to 1 to score_multiplier.txt")
            return Feedback(Outcome.FRACTION, _in_brief(message), fraction)
        if not (directory / "score.txt").exists():
            return Feedback(Outcome.RIGHT)
        score = _number(read("score.txt"))
        if score is None:
            raise JudgeError(f"{self.role} wrote no number to score.txt")
        return Feedback(Outcome.SCORE, score=score)

    def _cms(self, run: RunResult) -> Feedback:
        self._require_an_exit(run, ())
        score = _number(run.output.lstrip().partition(b"\n")[0])
        if score is None or not 0 <= score <= 1:
            raise JudgeError(f"{self.role} printed no score from 0 to 1")
        return Feedback(Outcome.FRACTION, _in_brief(run.errors), score)

    def _require_an_exit(self, run: RunResult, codes: Container[int]) -> None:
        """`codes` are the exit codes, other than 0, that its protocol gives a meaning."""
        # Python and Java exit with 1 on an uncaught exception, which is not testlib's WA.
        has_answered = run.code in codes and not run.exceeded and not crash_in(run.errors)
        if run.failure and not has_answered:
            raise JudgeError(self._failure(run))

    def _failure(self, run: RunResult) -> str:
        said = crash_in(run.errors) or in_one_line(b" ".join(last_lines(run.errors)))
        failure = f"{self.role} failed ({run.failure}): {said}".removesuffix(": ")
        return "; ".join(filter(None, [failure, self.build.note, address_space_note(self.limits)]))

    def _rejection(self, run: RunResult, said: bytes) -> Feedback:
        no_reason = f"{self.role} exited with {run.code}, and gave no reason"
        return Feedback(Outcome.WRONG, _in_brief(said) or no_reason)


def jury_program(role: str, source: JurySource, build: Build, limits: Limits) -> JuryProgram:
    """The user's programs that share a folder take turns, since they may share a scratch file."""
    lock = None if build.program.is_isolated else _lock()
    return JuryProgram(role, build, limits, source.protocol, not source.is_users, lock)


@cache
def _lock() -> IO[bytes]:
    with writing_in(gettempdir()):
        return TemporaryFile()


def _number(text: bytes) -> Decimal | None:
    return Decimal(text.strip().decode()) if REAL.fullmatch(text.strip()) else None


def _in_brief(said: bytes) -> str:
    """Keep both ends: a checker gives its reason first, an interactor after a log of queries."""
    half = _LONGEST_MESSAGE // 2
    return in_one_line(said if len(said) <= 2 * half else said[:half] + b" ... " + said[-half:])
