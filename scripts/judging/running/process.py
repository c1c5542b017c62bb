"""Start a program, measure it and all its child processes, and kill them."""

from __future__ import annotations

import os
import resource
import signal
import stat
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..errors import JudgeError
from . import procfs
from .limits import MB, Limits, RunResult, Usage, at_most
from .procfs import Process
from .waiting import selector_for, signal_pipe

# The first is quicker, where Python has it.
_OWN_GROUP: dict[str, Any] = (
    {"process_group": 0} if sys.version_info >= (3, 11) else {"preexec_fn": os.setpgrp}
)


class CannotStart(JudgeError):
    pass


class Program(NamedTuple):
    command: Sequence[str]
    environment: Mapping[str, str] = {}  # Added to the script's own.
    is_isolated: bool = False  # It starts in an empty directory, and not in the current one.
    runtime_megabytes: float = 0  # What its virtual machine or sanitizer needs beyond the limit.
    folder: str | None = None  # Where it starts if it is not isolated; by default the current one.

    def given(self, *arguments: str) -> Program:
        return self._replace(command=[*self.command, *arguments])


def start(program: Program, limits: Limits, **options: Any) -> subprocess.Popen[bytes]:
    """Start it with its stack limit and no core dump. `options` go to Popen."""
    # A child inherits our limits. These two do us no harm, so they are not restored.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (limits.granted_stack, hard))
    environment = {**os.environ, **program.environment} if program.environment else None
    try:
        return subprocess.Popen(program.command, env=environment, **options)
    except OSError as error:
        raise CannotStart(f"cannot run {program.command[0]}: {error.strerror}") from error


def kill(pid: int) -> None:
    """Kill a process, and the group that it leads, if any.

    It must not have been reaped: from then on, its id may be any other process's.
    """
    for target in (-pid, pid):
        # macOS refuses permission when only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.kill(target, signal.SIGKILL)


def _group_exists(group: int) -> bool:
    try:
        os.killpg(group, 0)  # This sends no signal.
    except (ProcessLookupError, PermissionError):
        return False
    return True


class ProcessTree:
    """A running program, with all the processes that it has started."""

    def __init__(
        self, root: subprocess.Popen[bytes], limits: Limits, outputs: Sequence[int], floor: int
    ) -> None:
        self.pid, self.limits = root.pid, limits
        self.processes: list[Process] = []  # As of the last poll.
        self.idle = 0.0  # The caller adds to this, since it knows whom the program waits for.
        self._root, self._floor = root, floor
        # Only a regular file has a size to measure.
        self._outputs = [fd if stat.S_ISREG(os.fstat(fd).st_mode) else None for fd in outputs]
        self._polled_cpu = 0.0
        self._polled_peak = 0
        self._latest_memory = 0
        self._ended: list[resource.struct_rusage] = []

    @property
    def is_running(self) -> bool:
        return self._root.returncode is None

    def result(self) -> RunResult:
        """The exit code and the usage so far, without the output."""
        cpu = sum(used.ru_utime + used.ru_stime for used in self._ended)
        sizes = (0 if fd is None else os.fstat(fd).st_size for fd in self._outputs)
        usage = Usage(max(cpu, self._polled_cpu), self.idle, self._peak(), *sizes)
        return RunResult(self.limits, self._root.returncode or 0, usage)

    def is_runnable(self) -> bool:
        return any(process.is_runnable() for process in self.processes)

    def observe(self, processes: list[Process]) -> None:
        self.processes = processes
        self._polled_cpu = max(self._polled_cpu, sum(process.seconds for process in processes))
        previous = self._latest_memory
        self._latest_memory = procfs.memory_of(processes, self.limits.megabytes * MB)
        # Summed PSS can spike during an exit, so take the lower of two polls.
        memory = min(previous, self._latest_memory) if len(processes) > 1 else self._latest_memory
        self._polled_peak = max(self._polled_peak, memory)

    def has_ended(self) -> bool:
        """Where it can, this leaves the program unreaped, so that its group can still be killed."""
        if procfs.HAS_PROC:
            return os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
        self.reap(self.pid, os.WNOHANG)
        return not self.is_running

    def reap(self, pid: int, options: int = 0) -> None:
        """Wait for one of its processes, and add up what that has used."""
        ended, status, used = os.wait4(pid, options)
        if ended:
            self._ended.append(used)
        if ended == self.pid:
            self._root.returncode = os.waitstatus_to_exitcode(status)

    def _peak(self) -> int:
        largest = max((used.ru_maxrss for used in self._ended), default=0) * procfs.MAXRSS_UNIT
        if largest > self._floor:
            return max(largest, self._polled_peak)
        # Polls can miss the peak, so below the floor report them only if they are over the limit.
        if self._polled_peak > min(self._floor, self.limits.megabytes * MB):
            return self._polled_peak
        return 0


class Monitor:
    """Starts and polls a worker's programs. Leaving a `with` block kills those that still run.

    Every child of this process counts as a program's. An orphan counts as the first program's.
    """

    def __init__(self) -> None:
        self._trees: list[ProcessTree] = []
        self._last_poll = 0.0
        self._floor = procfs.MemoryFloor()
        self._wake_up = signal_pipe()  # So a child's exit ends a wait at once.
        self._selector = selector_for([self._wake_up])

    def __enter__(self) -> Monitor:
        self._trees, self._last_poll = [], time.monotonic()
        return self

    def __exit__(self, *_: object) -> None:
        for tree in self._running():
            self.stop(tree)

    def start(
        self, program: Program, limits: Limits, streams: Sequence[int], directory: str | None
    ) -> ProcessTree:
        """`streams` are its standard input, output and error."""
        limits = limits._replace(runtime_megabytes=program.runtime_megabytes)
        floor = self._floor.lower()
        options = dict(zip(("stdin", "stdout", "stderr"), streams))
        soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
        # Allow one byte more than the limit, which then shows that the program went past it.
        resource.setrlimit(resource.RLIMIT_FSIZE, (at_most(limits.output + 1, soft), hard))
        try:
            root = start(program, limits, cwd=directory or program.folder, **options, **_OWN_GROUP)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
        self._trees.append(ProcessTree(root, limits, streams[1:], floor))
        return self._trees[-1]

    def wait(self) -> float:
        """Sleep until a program ends or a poll is due.

        After a poll, returns the seconds since the one before it. Otherwise returns 0.
        """
        interval = min(tree.limits.poll_seconds for tree in self._trees)
        due = self._last_poll + (interval if procfs.HAS_PROC else max(interval, 0.1))
        if self._selector.select(max(due - time.monotonic(), 0)):
            os.read(self._wake_up, 4096)
        for tree in self._running():
            if tree.has_ended():
                self.stop(tree)
        now = time.monotonic()
        if now < due or not self._running():
            return 0
        for tree in self._running():
            tree.observe(self._processes_of(tree))
        elapsed, self._last_poll = now - self._last_poll, now
        return elapsed

    def enforce_limits(self) -> None:
        for tree in self._running():
            if tree.result().exceeded:
                self.stop(tree)

    def stop(self, tree: ProcessTree) -> None:
        """Kill every process that is left of it."""
        if not procfs.HAS_PROC and (tree.is_running or _group_exists(tree.pid)):
            for process in self._processes_of(tree):
                kill(process.pid)
        if tree.is_running:
            kill(tree.pid)
            tree.reap(tree.pid)
        while procfs.HAS_PROC and procfs.may_have_children():
            orphans = [p.pid for p in self._processes_of(tree) if p.parent == os.getpid()]
            if not orphans:
                break
            for pid in orphans:
                kill(pid)
                tree.reap(pid)
        tree.processes = []

    def _running(self) -> list[ProcessTree]:
        return [tree for tree in self._trees if tree.is_running]

    def _processes_of(self, tree: ProcessTree) -> list[Process]:
        roots = [os.getpid(), *(known.pid for known in self._trees)]
        ours = procfs.tree_of(roots, procfs.processes())
        first, *others = self._trees
        if tree is not first:
            return procfs.tree_of([tree.pid], ours)
        theirs = procfs.tree_of([other.pid for other in others], ours)
        return [process for process in ours if process.pid != os.getpid() and process not in theirs]
