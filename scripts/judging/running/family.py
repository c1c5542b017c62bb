"""Keep track of a program and of every process that it starts."""

from __future__ import annotations

import os
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

HAS_PROC = sys.platform == "linux" and os.path.exists("/proc/self/stat")
_PR_SET_CHILD_SUBREAPER = 36

if HAS_PROC:
    # Orphans now become our children and not init's, so none can slip away or hide its time.
    with suppress(ImportError):  # Python can be built without ctypes.
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


class Process(NamedTuple):
    pid: int
    parent: int
    group: int
    seconds: float  # Of CPU time, with the children that it has waited for.
    mapped: int  # In bytes, like the next.
    resident: int


class Family:
    """Create it before the program starts: the children that we have by then are no members."""

    def __init__(self) -> None:
        self._strangers: set[int] = set()
        self._elders = _our_children()
        self._members: list[Process] = []

    def members(self, leader: int) -> list[Process]:
        """The leader's process group, the orphans that we have adopted, and their descendants."""
        others = list(_from_proc(self._strangers) if HAS_PROC else _from_ps())
        found, self._members = {leader}, []
        adopter = os.getpid() if HAS_PROC else None
        while joining := [
            process
            for process in others
            if not found.isdisjoint((process.pid, process.parent, process.group))
            or (process.parent == adopter and process.pid not in self._elders)
        ]:
            self._members += joining
            found.update(process.pid for process in joining)
            others = [process for process in others if process.pid not in found]
        self._strangers.update(process.pid for process in others)
        return self._members

    def end(self, leader: int) -> list[resource.struct_rusage]:
        """Kill whatever outlived the leader, and return what it has used."""
        _kill(-leader)
        if not HAS_PROC:
            for process in self._members:
                _kill(process.pid)
        usages = []
        while orphans := _our_children() - self._elders:
            for pid in orphans:
                os.kill(pid, signal.SIGKILL)
            usages += [os.wait4(pid, 0)[2] for pid in orphans]
        return usages


def _kill(target: int) -> None:
    # macOS refuses permission when only zombies are left.
    with suppress(ProcessLookupError, PermissionError):
        os.kill(target, signal.SIGKILL)


def _our_children() -> set[int]:
    if sys.platform != "linux" or not HAS_PROC:
        return set()
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:  # The usual answer, and far cheaper than reading /proc.
        return set()
    return {child.pid for child in _from_proc(set()) if child.parent == os.getpid()}


def _from_proc(skipped: set[int]) -> Iterator[Process]:
    ticks, page = os.sysconf("SC_CLK_TCK"), resource.getpagesize()
    for pid in sorted(set(map(int, filter(str.isdigit, os.listdir("/proc")))) - skipped):
        # The process may end at any moment.
        with suppress(OSError, ValueError), open(f"/proc/{pid}/stat", "rb", buffering=0) as stat:
            fields = stat.read().rpartition(b")")[2].split()
            parent, group, mapped, pages = map(int, fields[1:3] + fields[20:22])
            seconds = sum(map(int, fields[11:15])) / ticks
            yield Process(pid, parent, group, seconds, mapped, pages * page)


def _from_ps() -> Iterator[Process]:
    import subprocess  # Slow to import, and seldom needed.

    columns = [f"-o{name}=" for name in ("pid", "ppid", "pgid", "vsz", "rss", "time")]
    for line in subprocess.run(["ps", "-A", *columns], capture_output=True).stdout.splitlines():
        *numbers, clock = line.split()
        pid, parent, group, mapped, resident = map(int, numbers)
        parts = clock.rpartition(b"-")[2].replace(b",", b".").split(b":")
        seconds = sum(float(part) * 60**place for place, part in enumerate(reversed(parts)))
        yield Process(pid, parent, group, seconds, 1024 * mapped, 1024 * resident)
