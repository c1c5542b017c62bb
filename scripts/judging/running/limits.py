"""What a program may use, what it has used, and the verdict on the two."""

from __future__ import annotations

from typing import NamedTuple

from ..verdict import Judgement, Verdict
from .memory import MB

OUTPUT_LIMIT = 64 * MB


class Usage(NamedTuple):
    cpu: float  # In seconds, like the next.
    wall: float
    peak: int  # In bytes, like the rest.
    printed: int
    logged: int


class Limits(NamedTuple):
    seconds: float  # Of CPU time.
    megabytes: float  # Of memory, and so of stack.
    patience: float = 3  # The wall clock stops an idle program after this many times `seconds`.

    def for_helpers(self) -> Limits:
        """What the jury's own programs get. A brute force may be slow, but it may not hang."""
        return Limits(max(10, 5 * self.seconds), max(2048, self.megabytes), patience=1)

    def breach(self, usage: Usage, extra_megabytes: float) -> Judgement | None:
        if max(usage.printed, usage.logged) > OUTPUT_LIMIT:
            stream = "standard output" if usage.printed > OUTPUT_LIMIT else "standard error"
            return Judgement(Verdict.OLE, f"wrote more than {OUTPUT_LIMIT // MB} MiB to {stream}")
        if usage.peak > (self.megabytes + extra_megabytes) * MB:
            return self.out_of_memory()
        if usage.cpu > self.seconds:
            return Judgement(Verdict.TLE, f"over the time limit of {self.seconds:g} s of CPU time")
        if usage.wall > (wall := self.patience * self.seconds):
            reason = f"still running after {wall:g} s by the wall clock"
            return Judgement(Verdict.TLE, f"{reason}, with a time limit of {self.seconds:g} s")
        return None

    def out_of_memory(self) -> Judgement:
        return Judgement(Verdict.MLE, f"over the memory limit of {self.megabytes:g} MB")
