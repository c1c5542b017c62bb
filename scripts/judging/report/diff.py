"""Show the place where an output and its answer part."""

from __future__ import annotations

from difflib import SequenceMatcher

from .. import text
from ..verdict import Mismatch

_LINES = 3


def diff(mismatch: Mismatch, output: bytes) -> list[str]:
    """A few lines around the place: "-" for the answer's, "+" for the output's."""
    expected = window(mismatch.answer, mismatch.in_answer)
    found = window(output, mismatch.in_output)
    lines = []
    for kind, i, i_end, j, j_end in SequenceMatcher(None, expected, found).get_opcodes():
        sign = "  " if kind == "equal" else "- "
        lines += [sign + text.line(line) for line in expected[i:i_end]]
        if kind != "equal":
            lines += ["+ " + text.line(line) for line in found[j:j_end]]
    return lines


def window(data: bytes, offset: int) -> list[bytes]:
    """The line before `offset`, and some from it on. A long line is entered just before it."""
    start = data.rfind(b"\n", 0, offset) + 1
    before = [data[data.rfind(b"\n", 0, start - 1) + 1 : start - 1]] if start else []
    far = offset - start > 2 * text.LEAD_IN
    rest = b"..." + data[offset - text.LEAD_IN :] if far else data[start:]
    return before + text.first_lines(rest, _LINES)
