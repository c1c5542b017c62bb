"""Measure memory, in bytes."""

from __future__ import annotations

import os
import resource
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .family import LIBC, Process, read_proc

MB = 1 << 20
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
INSTALLED = os.sysconf("SC_PHYS_PAGES") * resource.getpagesize()
_SMALL_COMPANY = 16 * MB
_last_peak = 0


def held_by(processes: Sequence[Process], limit: float) -> int:
    """What the processes hold now. A page that several of them share counts once."""
    residents = [process.resident for process in processes]
    largest, at_most = max(residents, default=0), sum(residents)
    # Asking for the shares slows a large process down. A shell that waits for it is not worth that.
    if at_most == largest or at_most < min(largest + _SMALL_COMPANY, limit):
        return largest
    # Between vfork and exec, a child is only a second view of its parent's memory.
    sizes = {process.pid: (process.mapped, process.resident) for process in processes}
    distinct = [process for process in processes if sizes[process.pid] != sizes.get(process.parent)]
    shares = sum(_figure(f"{process.pid}/smaps_rollup", b"Pss:") for process in distinct)
    # Where the system does not tell the shares, the largest process is all that is certain.
    return max(shares, largest)


def lowered_floor() -> int:
    """Linux starts a child's `ru_maxrss` at our own peak, so up to that size it says nothing.

    This gives back the memory that we have freed, has Linux forget that we ever held it, and
    returns the size that is left.
    """
    global _last_peak
    if sys.platform != "linux":
        return 0
    if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT > _last_peak + MB:
        if LIBC and hasattr(LIBC, "malloc_trim"):  # Only glibc keeps freed memory, and has this.
            LIBC.malloc_trim(0)
        with suppress(OSError), open("/proc/self/clear_refs", "wb", buffering=0) as file:
            file.write(b"5")
        # getrusage may also count whatever started this script, and so hide more than is needed.
        ours = _figure("self/status", b"VmHWM:")
        _last_peak = ours or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT
    return _last_peak + 2 * MB  # We grow a little on the way to starting the child.


def available() -> int:
    """What programs could use now, within a container's limit if there is one."""
    free = _figure("meminfo", b"MemAvailable:") or INSTALLED
    with suppress(OSError, ValueError):  # Without a limit, the file says "max".
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free


def _figure(path: str, label: bytes) -> int:
    """The kilobytes after a label in a file below /proc, as bytes; or 0."""
    words = read_proc(path).partition(label)[2].split(None, 1)
    return 1024 * int(words[0]) if words else 0
