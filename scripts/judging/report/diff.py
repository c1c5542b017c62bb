"""Show how an output and its answer differ: "-" marks the answer's lines, "+" the output's."""

from __future__ import annotations

from difflib import SequenceMatcher

from .. import text
from ..verdict import Mismatch

_LINES = 3


def whole_diff(answer: bytes, output: bytes) -> list[str]:
    """Of every line; or nothing, unless each text fits a screen."""
    if not (text.fits_a_screen(answer) and text.fits_a_screen(output)):
        return []
    return _diff(text.whole(answer), text.whole(output))


def near_the_mismatch(mismatch: Mismatch, output: bytes) -> list[str]:
    expected = _window(mismatch.answer, mismatch.in_answer)
    return _diff(expected, _window(output, mismatch.in_output))


def _diff(expected: list[str], found: list[str]) -> list[str]:
    lines = []
    for kind, i, i_end, j, j_end in SequenceMatcher(None, expected, found).get_opcodes():
        if kind == "equal":
            lines += ["  " + line for line in expected[i:i_end]]
        else:
            lines += ["- " + line for line in expected[i:i_end]]
            lines += ["+ " + line for line in found[j:j_end]]
    return lines


def _window(data: bytes, offset: int) -> list[str]:
    """The line before `offset`, and some from it on. A long line is entered just before it."""
    start = data.rfind(b"\n", 0, offset) + 1
    before = [data[data.rfind(b"\n", 0, start - 1) + 1 : start - 1]] if start else []
    far = offset - start > 2 * text.LEAD_IN
    rest = b"..." + data[offset - text.LEAD_IN :] if far else data[start:]
    return [text.line(line) for line in before + text.first_lines(rest, _LINES)]
