"""What a program may use, and the facts about one run of it."""

from __future__ import annotations

import os
import resource
import signal
import sys
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from ..rules import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Rules

MB = 1 << 20
OUTPUT_LIMIT = 64 * MB
INSTALLED_MEMORY = os.sysconf("SC_PHYS_PAGES") * resource.getpagesize()


class Limit(Enum):
    STDOUT = "standard output"
    STDERR = "standard error"
    OUTPUT_FILE = "its output file"
    MEMORY = "memory"
    CPU = "CPU time"
    WALL = "wall time"


class Usage(NamedTuple):
    """Times are in seconds, and sizes in bytes."""

    cpu: float = 0
    idle: float = 0  # The time asleep or blocked. Waiting for a core does not count.
    memory: int = 0  # The peak, or 0 if it was too small to measure.
    stdout: int = 0
    stderr: int = 0
    output_file: int = 0


class Limits(NamedTuple):
    seconds: float  # CPU time.
    megabytes: float
    wall_multiplier: float = 3  # CPU time plus idle time may reach this many times `seconds`.
    output: int = OUTPUT_LIMIT  # Bytes, for each stream and file.
    stack_megabytes: float = 0  # 0 makes the stack as large as the memory limit.
    runtime_megabytes: float = 0  # Allowed on top, for a virtual machine or a sanitizer.
    poll_seconds: float = 0.01  # Polling takes CPU time, so generous limits are polled less often.

    @property
    def stack(self) -> int:
        """In bytes. Each thread reserves this much, so it must stay below the machine's memory."""
        return int(min(max(self.stack_megabytes or self.megabytes, 8) * MB, INSTALLED_MEMORY // 2))

    @property
    def granted_stack(self) -> int:
        """As much of `stack` as the system lets us give a program."""
        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        # macOS refuses any change to a process that was linked with a stack size, as Python is.
        return at_most(self.stack, soft if sys.platform == "darwin" else hard)

    def exceeded_by(self, usage: Usage) -> Limit | None:
        for limit, used, allowed in [
            (Limit.OUTPUT_FILE, usage.output_file, self.output),
            (Limit.STDOUT, usage.stdout, self.output),
            (Limit.STDERR, usage.stderr, self.output),
            (Limit.MEMORY, usage.memory, (self.megabytes + self.runtime_megabytes) * MB),
            (Limit.CPU, usage.cpu, self.seconds),
            (Limit.WALL, usage.cpu + usage.idle, self.wall_multiplier * self.seconds),
        ]:
            if used > allowed:
                return limit
        return None

    def describe(self, exceeded: Limit) -> str:
        if exceeded is Limit.MEMORY:
            return f"over the memory limit of {self.megabytes:g} MB"
        if exceeded is Limit.CPU:
            return f"over the time limit of {self.seconds:g} s of CPU time"
        if exceeded is Limit.WALL:
            wall = f"{self.wall_multiplier * self.seconds:g} s by the wall clock"
            return f"still running after {wall}, with a time limit of {self.seconds:g} s"
        return f"wrote more than {self.output / MB:g} MiB to {exceeded.value}"


def limits_of(rules: Rules) -> Limits:
    seconds = rules.time_limit or DEFAULT_SECONDS
    megabytes = rules.memory_limit or DEFAULT_MEGABYTES
    if rules.debug:  # Its checks cost time and memory.
        seconds, megabytes = 5 * seconds, 4 * megabytes
    output = int(rules.output_limit * MB) if rules.output_limit else OUTPUT_LIMIT
    return Limits(seconds, megabytes, output=output)


def jury_limits_of(rules: Rules) -> Limits:
    """These are generous: a brute force may be slow, but it may not hang."""
    limits = limits_of(rules)
    seconds = rules.jury_time_limit or max(10, 5 * limits.seconds)
    output = max(OUTPUT_LIMIT, limits.output)
    megabytes = rules.jury_memory_limit or max(2048, limits.megabytes)
    return Limits(seconds, megabytes, wall_multiplier=1, output=output, poll_seconds=0.1)


class OutputFile(Enum):
    """What a program made of the output file that its judge names."""

    MISSING = "missing"
    IRREGULAR = "not a regular file"
    EMPTY_BUT_PRINTED = "empty, though the program wrote to standard output"
    WRITTEN = "written"


class RunResult(NamedTuple):
    limits: Limits
    code: int = 0  # The exit code, or minus the signal.
    usage: Usage = Usage()
    output: bytes = b""  # Of a stream that is over the limit, only the first MB is kept.
    errors: bytes = b""
    output_file: OutputFile | None = None  # None if no output file is named.
    leftovers: Sequence[str] = ()  # Other files that it left in its work directory.

    @property
    def exceeded(self) -> Limit | None:
        return self.limits.exceeded_by(self.usage)

    @property
    def failure(self) -> str:
        """The limit that it exceeded, or how it ended. Empty if it exited with 0 in its limits."""
        if self.exceeded:
            return self.limits.describe(self.exceeded)
        return describe_exit(self.code) if self.code else ""


def describe_exit(code: int) -> str:
    if code >= 0:
        return f"exit code {code}"
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    return f"killed by {name} ({signal.strsignal(-code)})"


def address_space_note(limits: Limits) -> str:
    """A likely cause of a crash, if the script itself runs under `ulimit -v`."""
    address_space = resource.getrlimit(resource.RLIMIT_AS)[0]
    if address_space == resource.RLIM_INFINITY:
        return ""
    return (
        f"an outer `ulimit -v` allows {address_space // MB} MB, and each thread reserves a stack "
        f"of {limits.stack // MB} MB from that: threads may fail to start until you lift it"
    )


def at_most(wanted: int, rlimit: int) -> int:
    return wanted if rlimit == resource.RLIM_INFINITY else min(wanted, rlimit)
