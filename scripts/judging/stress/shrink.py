"""Shrink a generated input by shrinking the draws that made it, which keeps it valid."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, repeat
from typing import Callable, NamedTuple

from ..errors import JudgeError
from ..problem import Draw

_EXHAUSTIVE_BELOW = 256


class Sample(NamedTuple):
    text: str
    draws: list[int]  # Each is counted from the low end of its range.


def record(generate: Callable[[Draw], str], choose: Callable[[int], int]) -> Sample:
    """Run a generator. `choose(span)` picks each draw from 0 to `span`."""
    draws = []

    def draw(low: int, high: int) -> int:
        if high < low:
            raise ValueError(f"draw({low}, {high}) is an empty range")
        draws.append(choose(high - low))
        return low + draws[-1]

    return Sample(generate(draw), draws)


class _Overrun(BaseException):
    """The generator wants too many draws. A hook's `except Exception` does not catch this."""


def _replay(generate: Callable[[Draw], str], draws: Sequence[int], most: int) -> Sample | None:
    """Run a generator on these draws, then on zeros. None if it fails or needs over `most`."""
    supply = islice(chain(draws, repeat(0)), most)

    def choose(span: int) -> int:
        value = next(supply, None)
        if value is None:
            raise _Overrun
        return min(value, span)

    try:
        return record(generate, choose)
    except (_Overrun, JudgeError):
        return None


def shrink(
    generate: Callable[[Draw], str], sample: Sample, fails: Callable[[str], bool], seconds: float
) -> bool:
    """Call `fails` on ever simpler inputs. The last one that fails is the smallest found.

    Returns False if time ran out first.
    """
    deadline = time.monotonic() + seconds
    passing = set()
    while True:
        for draws in _simpler(sample.draws):
            if time.monotonic() > deadline:
                return False
            new = _replay(generate, draws, len(sample.draws))
            if not new or (len(new.draws), new.draws) >= (len(sample.draws), sample.draws):
                continue
            if hash(new.text) not in passing and fails(new.text):
                sample = new
                break
            passing.add(hash(new.text))
        else:
            return True


def _simpler(draws: list[int]) -> Iterator[list[int]]:
    for i, value in enumerate(draws):
        # Values that fail may be scattered, so bisecting would miss them. Try every small value,
        # then subtract each power of two. All of these but 1 keep the value's parity.
        steps = (value - (1 << power) for power in reversed(range(value.bit_length())))
        for lower in (*range(min(value, _EXHAUSTIVE_BELOW)), *steps):
            yield [*draws[:i], lower, *draws[i + 1 :]]
    for i, j in combinations(range(len(draws)), 2):
        if draws[i]:
            start = [*draws[:i], draws[i] - 1, *draws[i + 1 : j]]
            # Draw i may be the length of a list, and draw j an item that can go.
            yield [*start, *draws[j + 1 :]]
            # Or the failure may depend on their difference, or on their sum.
            yield [*start, max(draws[j] - 1, 0), *draws[j + 1 :]]
            yield [*start, draws[j] + 1, *draws[j + 1 :]]
