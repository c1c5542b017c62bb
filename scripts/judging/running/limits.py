"""What a program may use, what it has used, and the verdict on the two."""

from __future__ import annotations

from typing import NamedTuple

from ..verdict import Judgement, Verdict
from .memory import INSTALLED, MB

OUTPUT_LIMIT = 64 * MB


class Usage(NamedTuple):
    cpu: float  # In seconds, like the next.
    idle: float  # Asleep or blocked. Waiting for a core is neither.
    peak: int  # In bytes, like the rest.
    printed: int
    logged: int


class Limits(NamedTuple):
    seconds: float  # Of CPU time.
    megabytes: float  # Of memory.
    patience: float = 3  # The wall clock stops an idle program after this many times `seconds`.
    output: int = OUTPUT_LIMIT  # The bytes of any one file.
    stack_megabytes: float = 0  # If it is not to be as large as the memory.

    @property
    def stack(self) -> int:
        """In bytes. Each thread reserves as much, and more than the machine has is refused."""
        return int(min(max(self.stack_megabytes or self.megabytes, 8) * MB, INSTALLED // 2))

    def for_helpers(self) -> Limits:
        """What the jury's own programs get. A brute force may be slow, but it may not hang."""
        seconds, megabytes = max(10, 5 * self.seconds), max(2048, self.megabytes)
        return Limits(seconds, megabytes, patience=1, output=max(OUTPUT_LIMIT, self.output))

    def breach(self, usage: Usage, extra_megabytes: float) -> Judgement | None:
        if usage.printed > self.output:
            return self.flooded("standard output")
        if usage.logged > self.output:
            return self.flooded("standard error")
        if usage.peak > (self.megabytes + extra_megabytes) * MB:
            return self.out_of_memory()
        if usage.cpu > self.seconds:
            return Judgement(Verdict.TLE, f"over the time limit of {self.seconds:g} s of CPU time")
        wall = self.patience * self.seconds
        if usage.cpu + usage.idle > wall:
            reason = f"still running after {wall:g} s by the wall clock"
            return Judgement(Verdict.TLE, f"{reason}, with a time limit of {self.seconds:g} s")
        return None

    def flooded(self, file: str) -> Judgement:
        return Judgement(Verdict.OLE, f"wrote more than {self.output / MB:g} MiB to {file}")

    def out_of_memory(self) -> Judgement:
        return Judgement(Verdict.MLE, f"over the memory limit of {self.megabytes:g} MB")
