"""Watch what programs use, stop them at their limits, and leave nothing of them running.

This takes every child of the process for a program's, so it is for workers only.
"""

from __future__ import annotations

import os
import resource
import select
import signal
import stat
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from ..verdict import Judgement
from . import family, memory
from .family import Process
from .launch import Program, launch
from .limits import Limits, Usage


class Child:
    """A program that has been started, with all the processes that it starts in turn."""

    def __init__(
        self, program: Program, streams: Sequence[int], limits: Limits, folder: str | None = None
    ) -> None:
        self.program, self.limits = program, limits
        # A pipe has no size to watch, and may be closed before we are done.
        self._outputs = [
            file if stat.S_ISREG(os.fstat(file).st_mode) else None for file in streams[1:]
        ]
        self._floor = memory.lowered_floor()
        self._leader = launch(program, streams, limits, folder)
        self.pid = self._leader.pid
        self.members: list[Process] = []  # As of the last poll.
        self.idle = 0.0
        self._polled_cpu = 0.0
        self._polled_peak = 0
        self._held = 0
        self._finished: list[resource.struct_rusage] = []

    @property
    def code(self) -> int | None:
        """The exit code, or minus the signal; None while it runs."""
        return self._leader.returncode

    def usage(self) -> Usage:
        cpu = sum(used.ru_utime + used.ru_stime for used in self._finished)
        printed, logged = (0 if file is None else os.fstat(file).st_size for file in self._outputs)
        return Usage(max(cpu, self._polled_cpu), self.idle, self._peak(), printed, logged)

    def breach(self) -> Judgement | None:
        return self.limits.breach(self.usage(), self.program.runtime_megabytes)

    def wants_a_core(self) -> bool:
        return any(map(family.wants_a_core, self.members))

    def waits_on_a_pipe(self) -> bool:
        return any(map(family.waits_on_a_pipe, self.members))

    def observe(self, members: list[Process]) -> None:
        self.members = members
        self._polled_cpu = max(self._polled_cpu, sum(member.seconds for member in members))
        before = self._held
        self._held = memory.held_by(members, self.limits.megabytes * memory.MB)
        # Shares of a page shift while a process ends, so a sum must be seen twice.
        certain = self._held if len(members) == 1 else min(before, self._held)
        self._polled_peak = max(self._polled_peak, certain)

    def reap(self, pid: int, options: int = 0) -> None:
        """Wait for one of its processes, and charge it with what that has used."""
        ended, status, used = os.wait4(pid, options)
        if ended:
            self._finished.append(used)
        if ended == self.pid:
            self._leader.returncode = os.waitstatus_to_exitcode(status)

    def _peak(self) -> int:
        """0 if it is too small to measure."""
        largest = max((used.ru_maxrss for used in self._finished), default=0) * memory.MAXRSS_UNIT
        if largest > self._floor:
            return max(largest, self._polled_peak)
        # Up to the floor the polls are all we have, and they prove only that a limit was broken.
        telling = self._polled_peak > min(self._floor, self.limits.megabytes * memory.MB)
        return self._polled_peak if telling else 0


class Watch:
    """Keeps the books of some children. An orphan of unknown origin is charged to the first."""

    def __init__(self) -> None:
        self._bell = _bell()
        self._children: list[Child] = []
        self._strangers: set[int] = set()
        self._last_poll = time.monotonic()

    def __enter__(self) -> Watch:
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._running():
            self.stop(child)

    def add(self, child: Child) -> Child:
        self._children.append(child)
        return child

    def wait(self) -> float:
        """Sleep until a child ends or a poll is due. Returns the seconds that a poll stands for."""
        due = self._last_poll + (0.01 if family.HAS_PROC else 0.1)
        bell = select.poll()
        bell.register(self._bell, select.POLLIN)
        if bell.poll(1000 * max(due - time.monotonic(), 0)):
            os.read(self._bell, 4096)
        for child in self._running():
            child.reap(child.pid, os.WNOHANG)
            if child.code is not None:
                self.stop(child)
        now = time.monotonic()
        if now < due or not self._running():
            return 0
        for child in self._running():
            child.observe(self._members(child))
        elapsed, self._last_poll = now - self._last_poll, now
        return elapsed

    def stop(self, child: Child) -> None:
        """Kill all that is left of it."""
        if child.code is None:
            family.kill(child.pid)
            child.reap(child.pid)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        if not family.HAS_PROC:  # Orphans do not come to us, so the last poll is all we know.
            for member in child.members:
                family.kill(member.pid)
        while family.HAS_PROC and family.has_children():
            orphans = [p.pid for p in self._members(child) if p.parent == os.getpid()]
            if not orphans:
                break
            for pid in orphans:
                family.kill(pid)
                child.reap(pid)
        child.members = []

    def _running(self) -> list[Child]:
        return [child for child in self._children if child.code is None]

    def _members(self, child: Child) -> list[Process]:
        everyone = family.processes(self._strangers)
        leaders = [os.getpid(), *(known.pid for known in self._children)]
        ours = family.family_of(leaders, everyone)
        self._strangers.update(process.pid for process in everyone if process not in ours)
        first, *others = self._children
        if child is not first:
            return family.family_of([child.pid], ours)
        theirs = family.family_of([other.pid for other in others], ours)
        return [process for process in ours if process.pid != os.getpid() and process not in theirs]


@cache
def _bell() -> int:
    """A pipe to which Python writes a byte for each signal, so a child's end cuts a wait short."""
    bell, ringer = os.pipe()
    os.set_blocking(ringer, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(ringer, warn_on_full_buffer=False)
    return bell
