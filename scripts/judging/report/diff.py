"""Mark the lines that the comparison rejects: the answer's with "-", and the output's with "+"."""

from collections.abc import Iterable
from functools import cache
from operator import itemgetter

from .. import text
from ..checkers import Mismatch
from ..checkers.compare import accepts_line
from ..terminal import GREEN, RED, paint

_LINES_NEAR = 3


def diff(mismatch: Mismatch, output: bytes) -> list[str]:
    """Of both texts if they are short, or else of the lines or the tokens near the mismatch."""
    legend = f"{paint(GREEN, '- answer')}  {paint(RED, '+ output')}"
    sides = (mismatch.answer, mismatch.in_answer), (output, mismatch.in_output)
    if any(_is_in_a_long_line(*side) for side in sides):
        return [legend, *_tokens_around(sides)]
    if text.fits_a_screen(mismatch.answer) and text.fits_a_screen(output):
        lines = [text.first_lines(data, len(data)) for data, _ in sides]
    else:
        lines = [_lines_around(*side) for side in sides]
    return [legend, *_marked(mismatch, *lines)]


def _is_in_a_long_line(data: bytes, offset: int) -> bool:
    start, most = data.rfind(b"\n", 0, offset) + 1, text.width()
    return len(data[start : start + most + 1].partition(b"\n")[0]) > most


def _tokens_around(sides: Iterable[tuple[bytes, int]]) -> list[str]:
    """One row of each side, with a mark below the wrong token."""
    rows, most = [], min(2 * text.LEAD_IN, text.width() - text.LEAD_IN - len("- ......"))
    for (data, offset), (sign, colour) in zip(sides, [("-", GREEN), ("+", RED)]):
        before = data[max(offset - text.LEAD_IN, 0) : offset].rpartition(b"\n")[2]
        after = data[offset : offset + most].partition(b"\n")[0]
        lead = ("..." if len(before) == text.LEAD_IN else "") + text.visible(text.decode(before))
        token, space, rest = text.visible(text.decode(after)).partition(" ")
        end = "..." if len(after) == most else ""
        rows.append(f"{sign} {lead}{paint(colour, token)}{space}{rest}{end}")
    return [*rows, " " * (2 + len(lead)) + "^" * max(len(token), 1)]


def _lines_around(data: bytes, offset: int) -> list[bytes]:
    """The line before the offset's, and a few from there."""
    start = data.rfind(b"\n", 0, offset) + 1
    before = [data[data.rfind(b"\n", 0, start - 1) + 1 : start - 1]] if start else []
    return before + text.first_lines(data[start:], _LINES_NEAR)


def _marked(mismatch: Mismatch, expected: list[bytes], found: list[bytes]) -> list[str]:
    def shown(sign: str, part: list[bytes]) -> list[str]:
        return [f"{sign} {text.line(line, mismatch.spacing_counts)}" for line in part]

    lines, next_in_answer, next_in_output = [], 0, 0
    ends = len(expected), len(found)
    for in_answer, in_output in [*_accepted(mismatch, expected, found), ends]:
        lines += [paint(GREEN, line) for line in shown("-", expected[next_in_answer:in_answer])]
        lines += [paint(RED, line) for line in shown("+", found[next_in_output:in_output])]
        lines += shown(" ", expected[in_answer : in_answer + 1])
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
