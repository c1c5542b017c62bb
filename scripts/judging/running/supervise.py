"""Start a program, watch what it uses, and leave nothing of it running."""

from __future__ import annotations

import os
import resource
import signal
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from types import MappingProxyType
from typing import NamedTuple

from ..errors import JudgeError
from . import memory
from .family import HAS_PROC, Family
from .limits import OUTPUT_LIMIT, Limits, Usage

_POLL_SECONDS = 0.01 if HAS_PROC else 0.1
_ENVIRONMENT = dict(os.environb)
# Each thread reserves a stack of the main one's size, and more than the machine has is refused.
_MAX_STACK = os.sysconf("SC_PHYS_PAGES") // 2 * resource.getpagesize()
_QUITTING = {
    number
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
    if signal.getsignal(number) != signal.SIG_IGN
}

# Without handlers, macOS would drop a blocked SIGCHLD, and a late SIGALRM would end the script.
signal.signal(signal.SIGCHLD, lambda *_: None)
signal.signal(signal.SIGALRM, lambda *_: None)


class Program(NamedTuple):
    command: Sequence[str]
    environment: Mapping[str, str] = MappingProxyType({})  # On top of the script's own.
    # Allowed beyond the limit, for a virtual machine that enforces it.
    runtime_megabytes: float = 0
    out_of_memory: bytes = b""  # What that machine then says.
    advice: str = ""  # Added to the error if it cannot be started.


def supervise(program: Program, files: Sequence[int], limits: Limits) -> tuple[int, Usage]:
    """Run `program` on its three standard `files`, and return its exit code and what it used.

    This sleeps until a signal comes: the program's end, the timer's cue to look at the limits, or
    Ctrl-C and the like, which take effect once the program is gone. Ctrl-Z is held back too, since
    it would stop the watching but not the program. Only the main thread may call it.
    """
    awaited = {signal.SIGCHLD, signal.SIGALRM, *_QUITTING}
    cpu, peak, held = 0.0, 0, 0

    def usage() -> Usage:
        printed, logged = (os.fstat(file).st_size for file in files[1:])
        return Usage(cpu, time.perf_counter() - start, peak, printed, logged)

    with ExitStack() as cleanup:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {*awaited, signal.SIGTSTP})
        cleanup.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        memory.forget_our_peak()
        family, start = Family(), time.perf_counter()
        leader = _spawn(program, files, limits)
        finished: list[resource.struct_rusage] = []
        cleanup.callback(lambda: finished.extend(family.end(leader)))
        signal.setitimer(signal.ITIMER_REAL, _POLL_SECONDS, _POLL_SECONDS)
        cleanup.callback(signal.setitimer, signal.ITIMER_REAL, 0)
        while True:
            received = signal.sigwait(awaited)
            if received in _QUITTING:
                cleanup.callback(signal.raise_signal, received)
                os.kill(leader, signal.SIGKILL)
            ended, status, used = os.wait4(leader, os.WNOHANG)
            if ended:
                break
            if received == signal.SIGALRM:
                members = family.members(leader)
                cpu = sum(member.seconds for member in members)
                # Shares of a page shift while a process ends, so a sum must be seen twice.
                before, held = held, memory.held_by(members)
                peak = max(peak, held if len(members) == 1 else min(before, held))
                if limits.breach(usage(), program.runtime_megabytes):
                    os.kill(leader, signal.SIGKILL)
        finished.append(used)
        last = usage()

    cpu = max(cpu, sum(used.ru_utime + used.ru_stime for used in finished))
    largest = max(used.ru_maxrss for used in finished) * memory.MAXRSS_UNIT
    floor = memory.floor_under(largest)
    # Up to the floor the polls are all we have, and they prove only that a limit was broken.
    measured = largest > floor or peak > min(floor, limits.megabytes * memory.MB)
    peak = max(peak, largest * (largest > floor)) if measured else 0
    return os.waitstatus_to_exitcode(status), last._replace(cpu=cpu, peak=peak)


def _spawn(program: Program, files: Sequence[int], limits: Limits) -> int:
    """Start a new process group. It inherits limits that are set here for the moment."""
    wanted = {
        resource.RLIMIT_FSIZE: OUTPUT_LIMIT + 1,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_STACK: int(min(max(limits.megabytes, 8) * memory.MB, _MAX_STACK)),
    }
    before = {kind: resource.getrlimit(kind) for kind in wanted}
    try:
        for kind, (soft, hard) in before.items():
            most = hard if kind == resource.RLIMIT_STACK else soft
            allowed = wanted[kind] if most == resource.RLIM_INFINITY else min(wanted[kind], most)
            with suppress(ValueError):  # macOS may refuse a larger stack.
                resource.setrlimit(kind, (allowed, hard))
        return os.posix_spawnp(
            program.command[0],
            list(program.command),
            _ENVIRONMENT | {os.fsencode(k): os.fsencode(v) for k, v in program.environment.items()},
            file_actions=[(os.POSIX_SPAWN_DUP2, file, fd) for fd, file in enumerate(files)],
            setpgroup=0,
            setsigmask=(),
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # Python ignores these two.
        )
    except OSError as error:
        cause = f"{program.command[0]}: {error.strerror}{program.advice}"
        raise JudgeError(f"cannot run {cause}") from error
    finally:
        for kind, values in before.items():
            with suppress(ValueError):
                resource.setrlimit(kind, values)
