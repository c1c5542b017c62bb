"""Mark the lines that the comparison rejects: the answer's with "-", and the output's with "+"."""

from __future__ import annotations

from functools import cache
from operator import itemgetter
from typing import NamedTuple

from .. import text
from ..checkers import Mismatch
from ..checkers.compare import accepts_line
from ..terminal import GREEN, RED, paint

_LINES_NEAR = 3


class _Lines(NamedTuple):
    whole: list[bytes]
    shown: list[str]


def of_all(mismatch: Mismatch, output: bytes) -> list[str]:
    expected, found = (
        _Lines(text.first_lines(data, len(data)), text.whole(data, mismatch.spacing_counts))
        for data in (mismatch.answer, output)
    )
    return _marked(mismatch, expected, found)


def near_the_mismatch(mismatch: Mismatch, output: bytes) -> list[str]:
    expected = _lines_around(mismatch.answer, mismatch.in_answer, mismatch.spacing_counts)
    found = _lines_around(output, mismatch.in_output, mismatch.spacing_counts)
    return _marked(mismatch, expected, found)


def _lines_around(data: bytes, offset: int, shows_spacing: bool) -> _Lines:
    """The line before the offset's, and a few from there. A long line starts near the offset."""
    start = data.rfind(b"\n", 0, offset) + 1
    before = [data[data.rfind(b"\n", 0, start - 1) + 1 : start - 1]] if start else []
    is_far = offset - start > 2 * text.LEAD_IN
    rest = b"..." + data[offset - text.LEAD_IN :] if is_far else data[start:]
    lines = before + text.first_lines(rest, _LINES_NEAR)
    return _Lines(lines, [text.line(line, shows_spacing) for line in lines])


def _marked(mismatch: Mismatch, expected: _Lines, found: _Lines) -> list[str]:
    lines, next_in_answer, next_in_output = [], 0, 0
    ends = len(expected.shown), len(found.shown)
    for in_answer, in_output in [*_accepted(mismatch, expected.whole, found.whole), ends]:
        lines += [paint(RED, "- " + line) for line in expected.shown[next_in_answer:in_answer]]
        lines += [paint(GREEN, "+ " + line) for line in found.shown[next_in_output:in_output]]
        lines += ["  " + line for line in expected.shown[in_answer : in_answer + 1]]
        next_in_answer, next_in_output = in_answer + 1, in_output + 1
    return lines


def _accepted(
    mismatch: Mismatch, expected: list[bytes], found: list[bytes]
) -> list[tuple[int, int]]:
    """Pairs of a line of the answer and a line of the output that passes for it, in order.

    They are those of the fewest lines changed, dropped or added. Of several such ways, the one that
    keeps lines in their places wins, since that is how the comparison goes.
    """

    @cache
    def best(i: int, j: int) -> tuple[int, list[tuple[int, int]]]:
        if i == len(expected) or j == len(found):
            return len(expected) - i + len(found) - j, []
        if accepts_line(mismatch, expected[i], found[j]):
            edits, pairs = best(i + 1, j + 1)
            return edits, [(i, j), *pairs]
        edits, pairs = min(best(i + 1, j + 1), best(i + 1, j), best(i, j + 1), key=itemgetter(0))
        return edits + 1, pairs

    return best(0, 0)[1]
