"""Measure resident memory, in bytes: from /proc where there is one, else by portable means."""

from __future__ import annotations

import os
import resource
import sys
from contextlib import suppress

MB = 1 << 20
HAS_PROC = os.path.exists("/proc/self/statm")
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
_floor = 0


def of_group(group: int) -> int:
    """What the processes of a group hold now."""
    if not HAS_PROC:
        return _from_ps(group)
    pages = 0
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError):  # The process may end at any moment.
            if os.getpgid(int(pid)) == group:
                with open(f"/proc/{pid}/statm", "rb") as statm:
                    pages += int(statm.read().split()[1])
    return pages * resource.getpagesize()


def _from_ps(group: int) -> int:
    import subprocess  # Slow to import, and seldom needed.

    command = ["ps", "-A", "-o", "pgid=", "-o", "rss="]
    words = subprocess.run(command, capture_output=True, check=False).stdout.split()
    return sum(1024 * int(rss) for pgid, rss in zip(words[::2], words[1::2]) if int(pgid) == group)


def of_finished(usage: resource.struct_rusage) -> int:
    """The peak of a child that has ended, or 0 if it cannot be told from this script's.

    The system never reports less for a child than its parent held when it started it.
    """
    global _floor
    peak = usage.ru_maxrss * MAXRSS_UNIT
    if peak > _floor:  # The floor only rises, so most runs need not look it up.
        _floor = _own_peak() + MB
    return peak if peak > _floor else 0


def _own_peak() -> int:
    # getrusage would count whatever started this script, and so hide more than is needed.
    with suppress(OSError, IndexError), open("/proc/self/status", "rb") as status:
        return 1024 * int(status.read().partition(b"VmHWM:")[2].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT
