"""Run a program against an interactor, and record in which order they ended."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import ExitStack
from typing import NamedTuple

from .limits import Limits, RunResult
from .pipes import Pipe, Transcript
from .process import Program
from .runner import Runner, contents

PROGRAM, INTERACTOR = b"program:    ", b"interactor: "  # Their labels in a transcript.
# After a program has failed, the interactor gets this long for what it was last sent.
CATCH_UP_CPU_SECONDS, CATCH_UP_IDLE_SECONDS = 0.25, 1
_BLOCKED_POLLS = 2  # A single poll can fall between two of the interactor's processes.
_DEADLOCK_POLLS = 30
_FLOOD_BYTES = 1 << 16


class Interaction(NamedTuple):
    program: RunResult
    interactor: RunResult | None  # None if the judge killed it, because the program had failed.
    interactor_ended_first: bool = False  # Before it could see the end of the program's output.
    deadlock: bool = False  # When the program was stopped, each was waiting for the other.
    flooded: bool = False  # Over 64 KiB of queries were unread when the interactor ended.


class Side(NamedTuple):
    program: Program
    limits: Limits
    attachments: Collection[tuple[str, bytes]] = ()


class PairRunner:
    """One run of both, which starts at once. Closing `resources` kills what is left of them."""

    def __init__(
        self,
        resources: ExitStack,
        runner: Runner,
        program: Side,
        interactor: Side,
        transcript: Transcript | None,
    ) -> None:
        enter = resources.enter_context
        directory, interactor_directory = (
            enter(runner.work_directory(side.program, attachments=side.attachments))
            for side in (program, interactor)
        )
        self._transcript = transcript
        self._errors = enter(runner.scratch_file())
        self._interactor_errors = enter(runner.scratch_file())
        self._queries = enter(Pipe(transcript, PROGRAM))
        self._replies = enter(Pipe(transcript, INTERACTOR))
        self._monitor = enter(runner.monitor)
        streams = self._replies.read_end, self._queries.write_end, self._errors.fileno()
        self._program = self._monitor.start(program.program, program.limits, streams, directory)
        streams = self._queries.read_end, self._replies.write_end, self._interactor_errors.fileno()
        self._interactor = self._monitor.start(
            interactor.program, interactor.limits, streams, interactor_directory
        )
        # An interactor may close its output, and then wait for the program's reply to that.
        self._replies.close_write_end()

        self._recorded = 0
        self._deadlock_polls = 0  # Consecutive ones.
        self._interactor_seconds = 0.0
        # These three are known once the interactor has ended.
        self._interactor_run: RunResult | None = None
        self._interactor_ended_first = False
        self._flooded = False

    def wait_for_interactor(self) -> RunResult | None:
        """Returns None if the program failed, and the interactor then did not end in good time."""
        while self._program.is_running and self._interactor.is_running:
            self._wait()
        program_failed = not self._program.is_running and bool(self._program.result().failure)
        if self._interactor.is_running:
            self._replies.drain()
            # A program may print a wrong answer and crash at once. Without this wait, a race
            # would decide whether the interactor rejects the answer before it sees the crash.
            if program_failed:
                self._let_interactor_catch_up()
        self._interactor_ended_first = not self._interactor.is_running
        if self._interactor.is_running:
            self._queries.close_write_end()
            if program_failed:
                self._let_interactor_catch_up()
        while self._interactor.is_running and not program_failed:
            self._wait()

        self._flooded = self._is_flooded()
        if not self._interactor.is_running:
            errors = contents(self._interactor_errors, self._interactor.limits)
            self._interactor_run = self._interactor.result()._replace(errors=errors)
        self._monitor.stop(self._interactor)
        return self._interactor_run

    def finish(self, kill_program: bool) -> Interaction:
        if kill_program:
            self._monitor.stop(self._program)
        if self._program.is_running:
            self._queries.drain()
        while self._program.is_running:
            self._wait()
        run = self._program.result()._replace(errors=contents(self._errors, self._program.limits))
        deadlock = self._deadlock_polls > 0
        return Interaction(
            run, self._interactor_run, self._interactor_ended_first, deadlock, self._flooded
        )

    def _let_interactor_catch_up(self) -> None:
        """Wait until it ends, blocks with nothing left to read, or has had its time."""
        interactor = self._interactor
        cpu_deadline = interactor.result().usage.cpu + CATCH_UP_CPU_SECONDS
        idle, blocked_polls = 0.0, 0
        while interactor.is_running and blocked_polls < _BLOCKED_POLLS:
            if interactor.result().usage.cpu > cpu_deadline or idle > CATCH_UP_IDLE_SECONDS:
                return
            elapsed = self._wait()
            if elapsed:
                idle += 0 if interactor.is_runnable() else elapsed
                blocked_polls = blocked_polls + 1 if self._interactor_awaits_a_query() else 0

    def _interactor_awaits_a_query(self) -> bool:
        """Sleeping or waiting for the disk is not waiting for the program."""
        if self._interactor.is_runnable() or self._queries.unread_bytes():
            return False
        parents = {process.parent for process in self._interactor.processes}
        leaves = [process for process in self._interactor.processes if process.pid not in parents]
        return all(process.is_blocked_on_a_pipe() for process in leaves)

    def _wait(self) -> float:
        elapsed = self._monitor.wait()
        if elapsed:
            is_deadlock = self._charge_idle_time(elapsed)
            if self._program.is_running:
                self._deadlock_polls = self._deadlock_polls + 1 if is_deadlock else 0
                self._charge_flooding()
            self._monitor.enforce_limits()
            if self._transcript and self._transcript.stops_when_stuck and self._is_stuck():
                self._monitor.stop(self._program)
                self._monitor.stop(self._interactor)
        return elapsed

    def _is_stuck(self) -> bool:
        return self._deadlock_polls > _DEADLOCK_POLLS or self._is_flooded()

    def _is_flooded(self) -> bool:
        return self._queries.unread_bytes() > _FLOOD_BYTES

    def _charge_idle_time(self, elapsed: float) -> bool:
        """Charge the side that holds up the other. Returns whether each waits for the other."""
        program, interactor = self._program, self._interactor
        before = self._recorded
        self._recorded = self._transcript.total if self._transcript else 0
        if self._recorded != before or program.is_runnable() or interactor.is_runnable():
            return False
        if not interactor.is_running:
            program.idle += elapsed
            return False
        if program.is_running and any(p.may_wait_on_a_pipe() for p in interactor.processes):
            program.idle += elapsed
            return any(process.may_wait_on_a_pipe() for process in program.processes)
        interactor.idle += elapsed
        return False

    def _charge_flooding(self) -> None:
        """While the program keeps the pipe full, the interactor's time is its wall time too."""
        usage = self._interactor.result().usage
        before, self._interactor_seconds = self._interactor_seconds, usage.cpu + usage.idle
        if self._interactor.is_running and self._queries.is_full():
            self._program.idle += self._interactor_seconds - before
