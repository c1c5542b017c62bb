"""Find the failing test in an input that starts with a count of tests, by running the program.

If the first line does count tests, then with k in its place the program prints the start of its
whole output. Nothing is claimed that such runs have not shown. An input may be huge, so none is
split into lines.
"""

from __future__ import annotations

import re
from typing import Callable, NamedTuple, Optional

from ..checkers import Mismatch
from ..text import start_of_line
from .judge import FailingTest

# Runs the program on a count and the tests after it. None if it fails, or time has run out.
Run = Callable[[int, memoryview], Optional[bytes]]
Matches = Callable[[bytes, bytes], bool]  # Whether an output passes for an answer.

_WINDOW = 1 << 20  # At most this many bytes of a file are split at once.
_LABEL = rb"(?i)\A(\s*(?:case|test|scenario|data ?set)(?: case)? ?#?)[0-9]+\b"  # As in Case #7.


def failing_test(
    data: bytes, output: bytes, mismatch: Mismatch, run: Run, matches: Matches
) -> FailingTest | None:
    """`data` is the input. Returns None unless the runs show which test it is."""
    count = re.match(rb"\s*([0-9]{1,9})[ \t]*\n", data)
    if not count:
        return None
    tests = _Tests(data, count.end(), int(count[1]))
    line = _first_wrong_line(output, mismatch)
    if not 2 <= tests.total <= tests.lines or line is None:
        return None
    # If lines are missing or extra, the first difference may be in a later test, which is right.
    if _count_lines(output) != _count_lines(mismatch.answer):
        return None
    found = _test_that_prints(line, output, tests, run)
    if not found:
        return None
    number, start, end = found
    test = FailingTest(number, tests.total, output=output[start:end])
    place = _Place(mismatch.answer, output, output.count(b"\n", 0, start), line)
    return _with_its_texts(test, tests, place, run, matches) or FailingTest(number, tests.total)


class _Tests:
    """An input after its first line."""

    def __init__(self, data: bytes, start: int, total: int) -> None:
        self._data, self._start, self.total = data, start, total
        self.text = memoryview(data)[start:]
        self.lines = _count_lines(data) - data.count(b"\n", 0, start)

    def one(self, number: int) -> bytes:
        """Its lines, if every test has equally many."""
        size = self.lines // self.total
        return _lines(self._data, (number - 1) * size, size, self._start)


class _Place(NamedTuple):
    """Where a test is in the whole answer and the whole output. Lines count from 0."""

    answer: bytes
    output: bytes
    first_line: int
    wrong_line: int


def _first_wrong_line(output: bytes, mismatch: Mismatch) -> int | None:
    """The line of the first wrong token or, if a line is too short, that one. None if the two
    files break their lines differently before that."""
    sides = (mismatch.answer, mismatch.in_answer), (output, mismatch.in_output)
    line = min(text.count(b"\n", 0, offset) for text, offset in sides)
    tokens_before = set()
    for text, offset in sides:
        start = start_of_line(text, line)
        if offset - start > _WINDOW:
            return None
        tokens_before.add(len(text[start:offset].split()))
    return line if len(tokens_before) == 1 else None


def _test_that_prints(
    line: int, output: bytes, tests: _Tests, run: Run
) -> tuple[int, int, int] | None:
    """Its number, and the offsets at which its output starts and ends."""
    wrong = start_of_line(output, line)
    if wrong >= len(output):
        return None
    ends = {0: 0, tests.total: len(output)}  # By count, how much of the output is printed.
    # The last count shows soonest if the tests depend on each other. Then try an even split.
    even = line * tests.total // max(_count_lines(output), 1)
    likely = [tests.total - 1, even, even + 1]
    low, high = 0, tests.total  # With `high` tests the line is printed, and with `low` it is not.
    while high - low > 1:
        count = next((count for count in likely if low < count < high), (low + high) // 2)
        printed = run(count, tests.text)
        if printed is None or not _is_start_of(output, printed):
            return None
        ends[count] = len(printed)
        low, high = (low, count) if len(printed) > wrong else (count, high)
    depends_on_the_count = len(set(ends.values()) - {0}) > 1
    if not depends_on_the_count:
        return None
    # A program may print each line end only before the next test's output.
    start = output.index(b"\n", ends[low] - 1) + 1 if ends[low] else 0
    return high, start, ends[high]


def _is_start_of(output: bytes, printed: bytes) -> bool:
    """In whole lines."""
    following = output[len(printed) : len(printed) + 1]
    ends_a_line = printed[-1:] in (b"", b"\n") or following in (b"", b"\n")
    return ends_a_line and output.startswith(printed)


def _with_its_texts(
    test: FailingTest, tests: _Tests, place: _Place, run: Run, matches: Matches
) -> FailingTest | None:
    """The test and its neighbours, each alone, must print their part of the output or answer."""
    alone = _outputs_alone(test.number, tests, run)
    if not alone:
        return None

    def agree(expected: bytes, printed: bytes) -> bool:
        return matches(*(re.sub(_LABEL, rb"\g<1>1", text) for text in (expected, printed)))

    def is_in(whole: bytes, line: int, number: int) -> bool:
        """Whether what that test prints alone stands in the whole from that line on."""
        return agree(_lines(whole, line, _count_lines(alone[number])), alone[number])

    first, before, after = place.first_line, test.number - 1, test.number + 1
    output_size = answer_size = len(test.output.splitlines())
    is_right_alone = not agree(test.output, alone[test.number])
    if is_right_alone:  # Or else the split is wrong.
        answer_size = _count_lines(alone[test.number])
        has_the_wrong_line = place.wrong_line < first + answer_size
        if not (before and has_the_wrong_line and is_in(place.answer, first, test.number)):
            return None
    if before and not is_in(place.output, max(first - _count_lines(alone[before]), 0), before):
        return None
    if after in alone and not (
        is_in(place.output, first + output_size, after)
        or is_in(place.answer, first + answer_size, after)
    ):
        return None

    answer = _lines(place.answer, first, answer_size)
    return test._replace(input=tests.one(test.number), answer=answer, is_right_alone=is_right_alone)


def _outputs_alone(number: int, tests: _Tests, run: Run) -> dict[int, bytes]:
    """Of that test and its neighbours, by number. Empty if the lines do not divide evenly."""
    if tests.lines % tests.total:
        return {}
    inputs = {n: tests.one(n) for n in (number - 1, number, number + 1) if 1 <= n <= tests.total}
    first_line_sizes = {len(text.partition(b"\n")[0].split()) for text in inputs.values()}
    if tests.lines > tests.total and len(first_line_sizes) > 1:
        return {}  # Tests of several lines start alike.
    outputs = {n: run(1, memoryview(text)) or b"" for n, text in inputs.items()}
    return outputs if all(map(bytes.strip, outputs.values())) else {}


def _count_lines(data: bytes) -> int:
    """Without the blank lines at the end, which are an editor's."""
    tail = data[-_WINDOW:]
    end = len(data) - len(tail) + len(tail.rstrip())
    return data.count(b"\n", 0, end) + 1 if end else 0


def _lines(data: bytes, first: int, count: int, start: int = 0) -> bytes:
    start = start_of_line(data, first, start)
    return data[start : start_of_line(data, count, start)]
