"""Run a program under limits of time, memory and output, and leave nothing of it running."""

from __future__ import annotations

import os
import resource
import signal
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import TemporaryFile
from typing import NamedTuple

from ..errors import JudgeError
from ..verdict import Judgement, Verdict
from . import memory
from .memory import MB

OUTPUT_LIMIT = 64 * MB
_POLL_SECONDS = 0.01 if memory.HAS_PROC else 0.1
_EXCERPT = 1 << 16
_ENVIRONMENT = dict(os.environb)
_QUITTING = {
    number
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
    if signal.getsignal(number) != signal.SIG_IGN
}

# Without handlers, macOS would drop a blocked SIGCHLD, and a late SIGALRM would end the script.
signal.signal(signal.SIGCHLD, lambda *_: None)
signal.signal(signal.SIGALRM, lambda *_: None)


class Limits(NamedTuple):
    seconds: float
    megabytes: float


class Program(NamedTuple):
    command: Sequence[str]


class Run(NamedTuple):
    fault: Judgement | None  # None if the program ended well.
    seconds: float
    peak: int  # In bytes; 0 if too small to measure.
    output: bytes  # Only its start, unless the program ended well.
    errors: bytes  # The end of standard error.


def run(program: Program, data: bytes, limits: Limits) -> Run:
    command, (seconds, megabytes) = program.command, limits
    # Files, not pipes: the system then stops a flood, and a child that lingers blocks nothing.
    unbuffered = partial(TemporaryFile, buffering=0)
    with TemporaryFile() as stdin, unbuffered() as out, unbuffered() as err:
        stdin.write(data)
        stdin.seek(0)
        files = [stdin.fileno(), out.fileno(), err.fileno()]
        code, elapsed, peak = _supervise(command, files, seconds, megabytes * MB)
        printed, logged = map(_size, files[1:])

        verdict, reason = None, ""
        if max(printed, logged) > OUTPUT_LIMIT:
            stream = "standard output" if printed > OUTPUT_LIMIT else "standard error"
            verdict, reason = Verdict.OLE, f"wrote more than {OUTPUT_LIMIT // MB} MiB to {stream}"
        elif peak > megabytes * MB:
            verdict, reason = Verdict.MLE, f"over the memory limit of {megabytes:g} MB"
        elif elapsed > seconds:
            verdict, reason = Verdict.TLE, f"over the time limit of {seconds:g} s"
        elif code:
            verdict, reason = Verdict.RTE, _describe_exit(code)

        output = os.pread(out.fileno(), _EXCERPT if verdict else printed, 0)
        errors = os.pread(err.fileno(), _EXCERPT, max(0, logged - _EXCERPT))
        return Run(Judgement(verdict, reason) if verdict else None, elapsed, peak, output, errors)


def _supervise(
    command: Sequence[str], files: Sequence[int], seconds: float, max_bytes: float
) -> tuple[int, float, int]:
    """Return the exit code, time and peak memory.

    This sleeps until a signal comes: the program's end, the timer's cue to look at the limits, or
    Ctrl-C and the like, which take effect once the program is gone. Ctrl-Z is held back too, since
    it would stop the watching but not the program.
    """
    awaited = {signal.SIGCHLD, signal.SIGALRM, *_QUITTING}
    with ExitStack() as cleanup:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {*awaited, signal.SIGTSTP})
        cleanup.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        start, peak = time.perf_counter(), 0
        group = _spawn(command, files)
        cleanup.callback(_kill, group)
        signal.setitimer(signal.ITIMER_REAL, _POLL_SECONDS, _POLL_SECONDS)
        cleanup.callback(signal.setitimer, signal.ITIMER_REAL, 0)
        while True:
            received = signal.sigwait(awaited)
            if received in _QUITTING:
                cleanup.callback(signal.raise_signal, received)
                _kill(group)
            ended, status, usage = os.wait4(group, os.WNOHANG)
            elapsed = time.perf_counter() - start
            if ended:
                break
            if received == signal.SIGALRM:
                peak = max(peak, memory.of_group(group))
                flooded = max(map(_size, files[1:])) > OUTPUT_LIMIT
                if elapsed > seconds or peak > max_bytes or flooded:
                    _kill(group)
    return os.waitstatus_to_exitcode(status), elapsed, max(peak, memory.of_finished(usage))


def _spawn(command: Sequence[str], files: Sequence[int]) -> int:
    """Start a new process group. It inherits limits that are lowered here for the moment."""
    wanted = {resource.RLIMIT_FSIZE: OUTPUT_LIMIT + 1, resource.RLIMIT_CORE: 0}
    before = {kind: resource.getrlimit(kind) for kind in wanted}
    try:
        for kind, (soft, hard) in before.items():
            if soft == resource.RLIM_INFINITY or soft > wanted[kind]:
                resource.setrlimit(kind, (wanted[kind], hard))
        return os.posix_spawnp(
            command[0],
            list(command),
            _ENVIRONMENT,
            file_actions=[(os.POSIX_SPAWN_DUP2, file, fd) for fd, file in enumerate(files)],
            setpgroup=0,
            setsigmask=(),
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # Python ignores these two.
        )
    except OSError as error:
        raise JudgeError(f"cannot run {command[0]}: {error.strerror}") from error
    finally:
        for kind, limits in before.items():
            resource.setrlimit(kind, limits)


def _kill(group: int) -> None:
    # macOS refuses permission when only zombies are left.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def _size(file: int) -> int:
    return os.fstat(file).st_size


def _describe_exit(code: int) -> str:
    if code > 0:
        return f"exit code {code}"
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    return f"killed by {name} ({signal.strsignal(-code)})"
