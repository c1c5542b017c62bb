"""Let a program talk to an interactor, and decide whose fault a failure is."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ..checkers.outside import Desk, Juror
from ..errors import JudgeError
from ..running.launch import Program
from ..running.limits import Limits
from ..running.pipes import Pipe, Transcript
from ..running.run import Run, outcome_of
from ..running.scratch import contents, scratch_file
from ..running.watch import Child, Watch
from ..verdict import Judgement, Verdict
from .folder import NamedFiles, folder_for

STALEMATE = "the program and the interactor were waiting for each other: flush after each query"
# After a program has failed, the interactor may use this much CPU time on what it was last sent.
_CATCHING_UP_SECONDS = 0.25
_QUIET_POLLS = 2  # One poll can miss it, between two of its processes.
_STALEMATE_POLLS = 30


class Conversation:
    """One run of each. The desk must be laid out, and `arguments` are the interactor's."""

    def __init__(
        self,
        program: Program,
        limits: Limits,
        juror: Juror,
        desk: Desk,
        arguments: Sequence[str],
        transcript: Transcript | None = None,
    ) -> None:
        self._limits, self._juror, self._desk, self._transcript = limits, juror, desk, transcript
        self._programs = program, juror.helper.program.given(*arguments)
        self._recorded = 0
        self._stalemate_polls = 0  # In a row.
        self._interactor_was_first = False

    def hold(self, stop_at_a_stalemate: bool = False) -> Run:
        """The program's run. Its fault is the verdict; its output, what is left for a checker."""
        with ExitStack() as stack:
            self._start(stack)
            while self._program.code is None and self._interactor.code is None:
                self._wait()
                if stop_at_a_stalemate and self._stalemate_polls > _STALEMATE_POLLS:
                    self._watch.stop(self._program)
            judgement = self._finish()
            ran = outcome_of(self._program, b"", contents(self._errors, self._limits))
        return self._blame(ran, judgement)

    def _start(self, stack: ExitStack) -> None:
        program, interactor = self._programs
        folder = stack.enter_context(folder_for(program, NamedFiles()))
        self._errors = stack.enter_context(scratch_file())
        self._jurys_errors = stack.enter_context(scratch_file())
        self._queries = stack.enter_context(Pipe(self._transcript, b"program > "))
        self._replies = stack.enter_context(Pipe(self._transcript, b"   jury < "))
        self._watch = stack.enter_context(Watch())
        streams = self._replies.listening_end, self._queries.speaking_end, self._errors.fileno()
        self._program = self._watch.add(Child(program, streams, self._limits, folder))
        log = self._jurys_errors.fileno()
        streams = self._queries.listening_end, self._replies.speaking_end, log
        limits, folder = self._juror.helper.limits, self._juror.folder(self._desk)
        self._interactor = self._watch.add(Child(interactor, streams, limits, folder))

    def _finish(self) -> Judgement:
        """One has ended. See the other out, and return the interactor's verdict."""
        if self._interactor.code is None:
            self._replies.drain()
            if self._program.code or self._program.breach():
                self._let_the_interactor_catch_up()
        self._interactor_was_first = self._interactor.code is not None
        if not self._interactor_was_first:
            self._queries.hang_up()
        while self._interactor.code is None:
            self._wait()

        judgement = self._interactors_verdict()
        if judgement.verdict is not Verdict.AC:
            self._watch.stop(self._program)
        if self._program.code is None:
            self._replies.hang_up()
            self._queries.drain()
        while self._program.code is None:
            self._wait()
        return judgement

    def _let_the_interactor_catch_up(self) -> None:
        """A program may say something wrong and crash in the same breath. Which of the two exits
        first would be luck, so the interactor hears of the crash only once it stops to wait."""
        deadline = self._interactor.usage().cpu + _CATCHING_UP_SECONDS
        quiet_polls = 0
        while self._interactor.code is None and quiet_polls < _QUIET_POLLS:
            if self._interactor.usage().cpu > deadline:
                return
            if self._wait():
                quiet_polls = 0 if self._interactor.wants_a_core() else quiet_polls + 1

    def _wait(self) -> bool:
        """Returns whether there was a poll."""
        elapsed = self._watch.wait()
        if not elapsed:
            return False
        self._charge_idle_time(elapsed)
        for child in (self._program, self._interactor):
            if child.code is None and child.breach():
                self._watch.stop(child)
        return True

    def _charge_idle_time(self, elapsed: float) -> None:
        """Waiting for the other side's work is nobody's fault."""
        program, interactor = self._program, self._interactor
        before = self._recorded
        self._recorded = self._transcript.total if self._transcript else 0
        if self._recorded != before or program.wants_a_core() or interactor.wants_a_core():
            is_stalemate = False
        elif interactor.code is not None:
            program.idle += elapsed
            is_stalemate = False
        elif program.code is None and interactor.waits_on_a_pipe():
            program.idle += elapsed
            is_stalemate = program.waits_on_a_pipe()
        else:
            interactor.idle += elapsed
            is_stalemate = False
        if program.code is None:
            self._stalemate_polls = self._stalemate_polls + 1 if is_stalemate else 0

    def _interactors_verdict(self) -> Judgement:
        errors = contents(self._jurys_errors, self._juror.helper.limits)
        try:
            judgement, points = self._juror.verdict(
                outcome_of(self._interactor, b"", errors), self._desk
            )
        except JudgeError as error:
            return Judgement(Verdict.JE, str(error))
        if points is not None:
            return Judgement(Verdict.JE, f"score {points}, but only a checker can tell full marks")
        return judgement

    def _blame(self, ran: Run, judgement: Judgement) -> Run:
        """In the order of problemtools."""
        if judgement.verdict is Verdict.JE:
            return ran._replace(fault=judgement)
        if judgement.verdict is Verdict.WA and (self._interactor_was_first or not ran.fault):
            return ran._replace(fault=judgement, code=0)  # If we killed it, that says nothing.
        if ran.fault and ran.fault.verdict is Verdict.TLE and self._stalemate_polls:
            return ran._replace(fault=ran.fault.noting(STALEMATE))
        report = self._desk.output
        output = Path(report).read_bytes() if os.path.isfile(report) else b""
        return ran._replace(output=output, note="; ".join(judgement.notes))
