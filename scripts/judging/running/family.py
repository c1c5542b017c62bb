"""What the system knows of processes: who started whom, what they use, and how to end them."""

from __future__ import annotations

import os
import re
import resource
import signal
import subprocess
import sys
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from typing import Callable, NamedTuple

HAS_PROC = sys.platform == "linux" and os.path.exists("/proc/self/stat")
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36

try:
    import ctypes

    LIBC = ctypes.CDLL(None) if HAS_PROC else None
except ImportError:  # Python can be built without ctypes.
    LIBC = None


class Process(NamedTuple):
    pid: int
    parent: int
    group: int
    seconds: float  # Of CPU time, with the children that it has waited for.
    mapped: int  # In bytes, like the next.
    resident: int
    state: bytes  # Of its first thread.


def adopt_orphans() -> None:
    """Orphans become our children and not init's, so none can slip away or hide its time."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def end_with_parent() -> None:
    """Ask for a SIGTERM when our parent ends, even if it was killed outright."""
    _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def _prctl(option: int, value: int) -> None:
    if LIBC:
        LIBC.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def processes(skipped: Container[int] = ()) -> list[Process]:
    """All on the machine. Those `skipped` may be left out, to save the time of reading them."""
    return list(_from_proc(skipped) if HAS_PROC else _from_ps())


def family_of(leaders: Iterable[int], candidates: list[Process]) -> list[Process]:
    """The leaders, the rest of their process groups, and all who descend from these."""
    found = set(leaders)
    while True:
        family = [p for p in candidates if found & {p.pid, p.parent, p.group}]
        pids = {member.pid for member in family}
        if pids <= found:
            return family
        found |= pids


def wants_a_core(process: Process) -> bool:
    """Whether one of its threads is running, or would be if a core were free."""
    if process.state.startswith(b"R"):
        return True
    return any(_fields(stat)[:1] == [b"R"] for stat in _of_each_thread(process, "stat"))


def waits_on_a_pipe(process: Process) -> bool:
    """Whether a sleeping process may be doing so. Where the system does not say, it may."""
    places = _of_each_thread(process, "wchan") if HAS_PROC else []
    return not places or any(re.search(rb"pipe|ep_poll|epoll|^0?$", place) for place in places)


def has_children() -> bool:
    """False only if we are sure to have none. This is far cheaper than listing all processes."""
    if sys.platform == "linux" and hasattr(os, "waitid"):  # PyPy lacks it.
        try:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return False
    return True


def kill(pid: int) -> None:
    """Kill a process, and the group that it leads, if any."""
    for target in (-pid, pid):
        # macOS refuses permission when only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.kill(target, signal.SIGKILL)


def end_children(is_spared: Callable[[int], bool] = lambda _: False) -> None:
    """Kill our children, by birth or by adoption, and then theirs as they come to us."""
    while has_children():
        children = [process.pid for process in processes() if process.parent == os.getpid()]
        doomed = [pid for pid in children if not is_spared(pid)]
        if not doomed:
            return
        for pid in doomed:
            kill(pid)
            os.waitpid(pid, 0)


def read_proc(path: str) -> bytes:
    """A file below /proc; or nothing, since a process may end at any moment."""
    try:
        with open(f"/proc/{path}", "rb", buffering=0) as file:
            return file.read(4096)
    except OSError:
        return b""


def _of_each_thread(process: Process, file: str) -> list[bytes]:
    try:
        threads = os.listdir(f"/proc/{process.pid}/task")
    except OSError:
        return []
    return [read_proc(f"{process.pid}/task/{thread}/{file}") for thread in threads]


def _fields(stat: bytes) -> list[bytes]:
    """Those that follow the name, which may hold anything. `man 5 proc` counts them from 3."""
    return stat.rpartition(b")")[2].split()


def _from_proc(skipped: Container[int]) -> Iterator[Process]:
    ticks, page = os.sysconf("SC_CLK_TCK"), resource.getpagesize()
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        fields = [] if pid in skipped else _fields(read_proc(f"{pid}/stat"))
        if fields:
            parent, group, mapped, pages = map(int, fields[1:3] + fields[20:22])
            seconds = sum(map(int, fields[11:15])) / ticks
            yield Process(pid, parent, group, seconds, mapped, pages * page, fields[0])


def _from_ps() -> Iterator[Process]:
    columns = [f"-o{name}=" for name in ("pid", "ppid", "pgid", "vsz", "rss", "time", "state")]
    with subprocess.Popen(["ps", "-A", *columns], stdout=subprocess.PIPE) as ps:
        lines = ps.communicate()[0].splitlines()
    for line in lines:
        *numbers, clock, state = line.split()
        pid, parent, group, mapped, resident = map(int, numbers)
        parts = clock.rpartition(b"-")[2].replace(b",", b".").split(b":")
        seconds = sum(float(part) * 60**place for place, part in enumerate(reversed(parts)))
        if pid != ps.pid:
            yield Process(pid, parent, group, seconds, 1024 * mapped, 1024 * resident, state)
