"""Find where an output first departs from the answer, and show the place."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from . import text
from .tokens import TOKEN

_BLOCK = 1 << 12
_DIFF_LINES = 3
_LEAD_IN = 24


class Difference(NamedTuple):
    summary: str
    in_answer: int  # Byte offsets.
    in_output: int


def first_difference(answer: bytes, output: bytes, exact: bool) -> Difference | None:
    """The first byte that differs if `exact`, else the first token."""
    if answer == output:
        return None
    same = _common_prefix(answer, output)
    if exact:
        expected, found = (data[same : same + 8] for data in (answer, output))
        return _difference(output, expected, found, same, same)
    start = max(answer.rfind(space, 0, same) for space in b" \t\n") + 1
    for left, right in zip_longest(TOKEN.finditer(answer, start), TOKEN.finditer(output, start)):
        expected, in_answer = (left[0], left.start()) if left else (b"", len(answer))
        found, in_output = (right[0], right.start()) if right else (b"", len(output))
        if expected != found:
            return _difference(output, expected, found, in_answer, in_output)
    return None


def _common_prefix(left: bytes, right: bytes) -> int:
    same, end = 0, min(len(left), len(right))
    for step in (_BLOCK, 1):
        while same + step <= end and left[same : same + step] == right[same : same + step]:
            same += step
    return same


def _difference(
    output: bytes, expected: bytes, found: bytes, in_answer: int, in_output: int
) -> Difference:
    line = output.count(b"\n", 0, in_output) + 1
    # Two long tokens may part beyond what is shown of them.
    skip = max(0, _common_prefix(expected, found) - _LEAD_IN)
    wanted, got = (
        text.quote(b"..." * (skip > 0) + token[skip:]) if token else "the end of the output"
        for token in (expected, found)
    )
    summary = f"line {line}: expected {wanted}, found {got}"
    return Difference(summary, in_answer + skip, in_output + skip)


def diff(answer: bytes, output: bytes, difference: Difference) -> list[str]:
    """A few lines around the difference: "-" for the answer's, "+" for the output's."""
    from difflib import SequenceMatcher  # Only a failure pays for the import.

    expected, found = _window(answer, difference.in_answer), _window(output, difference.in_output)
    lines = []
    for kind, i, i_end, j, j_end in SequenceMatcher(None, expected, found).get_opcodes():
        sign = "  " if kind == "equal" else "- "
        lines += [sign + text.line(line) for line in expected[i:i_end]]
        if kind != "equal":
            lines += ["+ " + text.line(line) for line in found[j:j_end]]
    return lines


def _window(data: bytes, offset: int) -> list[bytes]:
    """The line before `offset`, and some from it on. A long line is entered just before it."""
    start = data.rfind(b"\n", 0, offset) + 1
    before = [data[data.rfind(b"\n", 0, start - 1) + 1 : start - 1]] if start else []
    far = offset - start > 2 * _LEAD_IN
    rest = b"..." + data[offset - _LEAD_IN :] if far else data[start:]
    return before + (
        rest.removesuffix(b"\n").split(b"\n", _DIFF_LINES)[:_DIFF_LINES] if rest else []
    )
