"""Measure resident memory, in bytes."""

from __future__ import annotations

import os
import resource
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from .family import Process

MB = 1 << 20
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def held_by(processes: Sequence[Process]) -> int:
    """What the processes hold now. A page that several of them share counts once."""
    if len(processes) == 1:
        return processes[0].resident
    # Between vfork and exec, a child is only a second view of its parent's memory.
    sizes = {process.pid: (process.mapped, process.resident) for process in processes}
    distinct = [process for process in processes if sizes[process.pid] != sizes.get(process.parent)]
    shares = sum(_read(f"/proc/{process.pid}/smaps_rollup", b"Pss:") for process in distinct)
    # Where the system does not tell the shares, the largest process is all that is certain.
    return max([shares, *(process.resident for process in processes)])


def forget_our_peak() -> None:
    """Linux starts a child's `ru_maxrss` at this script's peak, which a large case raises."""
    with suppress(OSError):
        os.write(_clear_refs(), b"5")


def floor_under(peak: int) -> int:
    """The size up to which the last child's `ru_maxrss`, which is `peak`, may be the script's."""
    if sys.platform != "linux":
        return 0
    return _FIRST_FLOOR if peak <= _FIRST_FLOOR else _our_peak() + MB


@cache
def _clear_refs() -> int:
    return os.open("/proc/self/clear_refs", os.O_WRONLY)


def _our_peak() -> int:
    # getrusage also counts whatever started this script, and so hides more than is needed.
    ours = _read("/proc/self/status", b"VmHWM:")
    return ours or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT


def _read(path: str, label: bytes) -> int:
    with suppress(OSError, IndexError), open(path, "rb", buffering=0) as file:
        return 1024 * int(file.read(4096).partition(label)[2].split(None, 1)[0])
    return 0


_FIRST_FLOOR = _our_peak() + 3 * MB  # Spares most runs of a small program a look into /proc.
