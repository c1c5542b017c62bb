"""Measure resident memory, in bytes."""

from __future__ import annotations

import resource
import sys
from collections.abc import Sequence
from contextlib import suppress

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


def lower_floor() -> int:
    """Return the size up to which the next child's `ru_maxrss` means nothing.

    Linux starts that figure at this script's own peak. So make it forget our peak, which a large
    case may have raised, and count from what we hold now.
    """
    if sys.platform != "linux":
        return 0
    with suppress(OSError), open("/proc/self/clear_refs", "wb", buffering=0) as references:
        references.write(b"5")
    ours = _read("/proc/self/status", b"VmHWM:")
    return MB + (ours or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT)


def _read(path: str, label: bytes) -> int:
    with suppress(OSError, IndexError), open(path, "rb", buffering=0) as file:
        return 1024 * int(file.read(4096).partition(label)[2].split(None, 1)[0])
    return 0
