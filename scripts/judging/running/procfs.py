"""Ask the system about processes and memory: from /proc on Linux, and from `ps` elsewhere."""

from __future__ import annotations

import ctypes
import os
import re
import resource
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from .limits import INSTALLED_MEMORY, MB

# Only then do we adopt orphans, and wait for a child without reaping it. macOS allows neither.
HAS_PROC = sys.platform == "linux" and os.path.exists("/proc/self/stat")
LIBC = ctypes.CDLL(None) if HAS_PROC else None
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Process(NamedTuple):
    pid: int
    parent: int
    group: int
    seconds: float  # CPU time, including that of the children that it has waited for.
    mapped: int  # In bytes, like `resident`.
    resident: int
    state: bytes  # That of its first thread.

    def is_runnable(self) -> bool:
        """Whether one of its threads is running, or would be if a core were free."""
        if self.state.startswith(b"R"):
            return True
        return any(_stat_fields(stat)[:1] == [b"R"] for stat in _thread_files(self.pid, "stat"))

    def is_blocked_on_a_pipe(self) -> bool:
        return any(b"pipe" in function for function in _thread_files(self.pid, "wchan"))

    def may_wait_on_a_pipe(self) -> bool:
        """Also true if it waits in an event loop, or if the system does not say where it waits."""
        functions = _thread_files(self.pid, "wchan") if HAS_PROC else []
        return not functions or any(re.search(rb"pipe|ep_?poll|^0?$", name) for name in functions)


def processes() -> list[Process]:
    """The descendants of this process. Some systems add itself and the rest of its session."""
    if not HAS_PROC:
        return _ours_among(list(_from_ps()))
    # Some kernels are built without these files.
    if not os.path.exists(f"/proc/self/task/{os.getpid()}/children"):
        return _ours_among(list(_from_proc(map(int, filter(str.isdigit, os.listdir("/proc"))))))
    pids = [os.getpid()]
    for pid in pids:  # The list grows as we go.
        pids += map(int, b" ".join(_thread_files(pid, "children")).split())
    return list(_from_proc(dict.fromkeys(pids[1:])))


def _ours_among(everyone: list[Process]) -> list[Process]:
    """A worker leads a session, in which the orphans that it could not adopt remain."""
    in_session = [process.pid for process in everyone if session_of(process.pid) == os.getpid()]
    return tree_of([os.getpid(), *in_session], everyone)


def session_of(pid: int) -> int | None:
    try:
        return os.getsid(pid)
    except (ProcessLookupError, PermissionError):
        return None


def tree_of(roots: Iterable[int], candidates: list[Process]) -> list[Process]:
    """The roots, the rest of their process groups, and all descendants of these."""
    found = set(roots)
    while True:
        tree = [p for p in candidates if found & {p.pid, p.parent, p.group}]
        pids = {process.pid for process in tree}
        if pids <= found:
            return tree
        found |= pids


def may_have_children() -> bool:
    """False only if this process surely has none. It is far cheaper than listing processes."""
    if HAS_PROC:
        try:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return False
    return True


def memory_of(tree: Sequence[Process], limit: float) -> int:
    """The bytes that these processes hold now. A page that several of them share counts once."""
    residents = [process.resident for process in tree]
    largest, total = max(residents, default=0), sum(residents)
    # Reading smaps slows a large process down. Skip it when the other processes total under 16 MB.
    if total == largest or total < min(largest + 16 * MB, limit):
        return largest
    # Between vfork and exec a child shares all of its parent's memory, and shows the same sizes.
    sizes = {process.pid: (process.mapped, process.resident) for process in tree}
    distinct = [process for process in tree if sizes[process.pid] != sizes.get(process.parent)]
    pss = sum(_kilobytes(f"{process.pid}/smaps_rollup", b"Pss:") for process in distinct)
    return max(pss, largest)  # Without /proc the sum is 0.


def available_memory() -> int:
    """The bytes that programs could use now, within a container's limit if there is one."""
    free = _kilobytes("meminfo", b"MemAvailable:") or INSTALLED_MEMORY
    # Without a limit, the file says "max".
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max") as file:
        free = min(free, int(file.read()))
    return free


class MemoryFloor:
    """Linux starts a child's peak memory at its parent's, so a lower peak cannot be measured."""

    def __init__(self) -> None:
        self._our_peak = 0

    def lower(self) -> int:
        """Release freed memory and reset our own peak. Returns the floor, in bytes."""
        if sys.platform != "linux":
            return 0
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT
        if peak > self._our_peak + MB:
            if LIBC and hasattr(LIBC, "malloc_trim"):  # Only glibc has it, or needs it.
                LIBC.malloc_trim(0)
            with suppress(OSError), open("/proc/self/clear_refs", "wb", buffering=0) as file:
                file.write(b"5")
            # getrusage may still count the peak of whatever started this script.
            self._our_peak = _kilobytes("self/status", b"VmHWM:") or peak
        return self._our_peak + 2 * MB  # We grow a little while we start the child.


def _read(path: str) -> bytes:
    """A file below /proc. Empty if its process has ended, which can happen at any moment."""
    try:
        with open(f"/proc/{path}", "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def _thread_files(pid: int, name: str) -> list[bytes]:
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []
    return [_read(f"{pid}/task/{thread}/{name}") for thread in threads]


def _kilobytes(path: str, label: bytes) -> int:
    """The kilobytes after a label in a file below /proc, as bytes; or 0."""
    words = _read(path).partition(label)[2].split(None, 1)
    return 1024 * int(words[0]) if words else 0


def _stat_fields(stat: bytes) -> list[bytes]:
    """The fields after the program's name. The first is number 3 in `man 5 proc`."""
    return stat.rpartition(b")")[2].split()


def _from_proc(pids: Iterable[int]) -> Iterator[Process]:
    ticks, page = os.sysconf("SC_CLK_TCK"), resource.getpagesize()
    for pid in pids:
        fields = _stat_fields(_read(f"{pid}/stat"))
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
