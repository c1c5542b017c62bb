"""Find the failing test in an input that starts with a count of tests. This is only a guess."""

from __future__ import annotations

import re
from copy import copy
from typing import NamedTuple

from ..cases.case import Case
from ..checkers import Mismatch


class FailingTest(NamedTuple):
    number: int  # From 1.
    total: int
    input: bytes  # Empty if the input's lines do not divide evenly among the tests.
    answer: bytes
    output: bytes

    def alone(self, whole: Case) -> Case:
        """A case with this test only. An answer of "Case #63" becomes "Case #1"."""
        case = copy(whole)
        case.input = b"1\n" + self.input
        label = rb"(?i)\A((?:case|test|scenario|data ?set)(?: case)? ?#?)%d\b" % self.number
        case.stored_answer = re.sub(label, rb"\g<1>1", self.answer)
        case.answer_forms = [case.stored_answer]
        return case


def failing_test(data: bytes, output: bytes, mismatch: Mismatch) -> FailingTest | None:
    """`data` is the input. Returns None where the files do not have that shape."""
    count = re.match(rb"\s*([0-9]{1,9})[ \t]*\n", data)
    total = int(count[1]) if count else 0
    if not count or total < 2:
        return None
    inputs, answers = _lines(data[count.end() :]), _lines(mismatch.answer)
    # With fewer lines than tests, the number is rather the length of an array.
    if len(inputs) < total or len(answers) % total:
        return None
    line = mismatch.answer.count(b"\n", 0, mismatch.in_answer)
    if line >= len(answers) or mismatch.in_answer >= len(mismatch.answer):
        return None  # The output goes on after the last test's answer.

    size = len(answers) // total
    index, line_in_test = divmod(line, size)
    first_output = max(output.count(b"\n", 0, mismatch.in_output) - line_in_test, 0)
    input_size = 0 if len(inputs) % total else len(inputs) // total
    return FailingTest(
        index + 1,
        total,
        _text(inputs, index * input_size, input_size),
        _text(answers, index * size, size),
        _text(_lines(output), first_output, size),
    )


def _lines(data: bytes) -> list[bytes]:
    """Without the blank lines at the end, which are an editor's."""
    end = data.find(b"\n", len(data.rstrip()))
    return (data if end < 0 else data[:end]).split(b"\n") if data.strip() else []


def _text(lines: list[bytes], first: int, count: int) -> bytes:
    return b"".join(line + b"\n" for line in lines[first : first + count])
