"""Hold trials side by side, and hand out the results as if they had been held one by one."""

from __future__ import annotations

import os
import select
from collections.abc import Iterator
from typing import Callable

from ..errors import JudgeError
from ..running import memory
from ..running.signals import uninterrupted
from ..running.worker import Worker, WorkerDied
from ..verdict import Judgement, Verdict
from .trial import Trial

# How far each worker may get ahead of a slow trial. Results wait in memory for their turn.
_LEAD = 16


def affordable_jobs(megabytes: float) -> int:
    """A job for each core that we may use, as far as each can have that much memory."""
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):  # Neither macOS nor PyPy has it.
        cores = len(os.sched_getaffinity(0))
    return max(1, min(cores, int(memory.available() / memory.MB / megabytes)))


class Pool:
    """Yields `hold(0)` to `hold(count - 1)` in order, each called in a worker."""

    def __init__(self, hold: Callable[[int], Trial], count: int, jobs: int) -> None:
        self._hold, self._count, self._jobs = hold, count, min(jobs, count)
        self._idle: list[Worker[Trial]] = []
        self._busy: dict[Worker[Trial], int] = {}
        self._done: dict[int, Trial | JudgeError] = {}
        self._started = 0

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            for worker in (*self._idle, *self._busy):
                worker.close()

    def __iter__(self) -> Iterator[Trial]:
        # Neighbours can slow a program. Once it has been too slow alone, it is believed.
        doubting = self._jobs > 1
        for index in range(self._count):
            trial = self._result(index)
            if doubting and trial.judgement.verdict is Verdict.TLE:
                trial = self._alone(index)
                doubting = trial.judgement.verdict is not Verdict.TLE
            if self._jobs > 1 and trial.passed:  # No worker need rest while this one is printed.
                self._keep_busy(index)
            yield trial

    def _result(self, index: int) -> Trial:
        while index not in self._done:
            self._keep_busy(index)
            self._collect()
        return self._take(index)

    def _keep_busy(self, awaited: int) -> None:
        horizon = min(self._count, awaited + _LEAD * self._jobs)
        while len(self._busy) < self._jobs and self._started < horizon:
            self._start(self._started)
            self._started += 1

    def _alone(self, index: int) -> Trial:
        while self._busy:
            self._collect()
        self._start(index)
        self._collect()
        return self._take(index)

    def _start(self, index: int) -> None:
        worker = self._idle.pop() if self._idle else Worker(self._hold)
        self._busy[worker] = index
        worker.send(index)

    def _collect(self) -> None:
        """Wait for the next result of any worker."""
        waiting = select.poll()
        for worker in self._busy:
            waiting.register(worker, select.POLLIN)
        ready, _ = waiting.poll()[0]
        worker = next(worker for worker in self._busy if worker.fileno() == ready)
        index = self._busy[worker]
        try:
            self._done[index] = worker.receive()
        except WorkerDied as error:
            self._done[index] = Trial(Judgement(Verdict.JE, str(error)))
            del self._busy[worker]
            worker.close()
            return
        except JudgeError as error:  # It ends the command, but only when its turn has come.
            self._done[index] = error
        del self._busy[worker]
        self._idle.append(worker)

    def _take(self, index: int) -> Trial:
        result = self._done.pop(index)
        if isinstance(result, JudgeError):
            raise result
        return result
