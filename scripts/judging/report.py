"""Print verdicts, failures and the summary."""

from __future__ import annotations

import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from . import text
from .cases import normalise
from .difference import diff, first_difference
from .errors import CompileError, JudgeError
from .memory import MB
from .trial import Trial

_COLOURS = {"AC": 32, "JE": 35, "+": 32}  # Green and magenta; the rest is red.


class Report:
    """Prints results as they come, and keeps the totals."""

    def __init__(self) -> None:
        self._verdicts: Counter[str] = Counter()
        self._slowest = (0.0, "")
        self._peak = 0

    def count(self, name: str, trial: Trial) -> None:
        self._verdicts[trial.verdict] += 1
        if trial.run:
            self._slowest = max(self._slowest, (trial.run.seconds, name))
            self._peak = max(self._peak, trial.run.peak)

    def show(self, name: str, trial: Trial, again: Sequence[str]) -> None:
        """Count a trial and print it. `again` holds the script's arguments that repeat it."""
        self.count(name, trial)
        time = _milliseconds(trial.run.seconds) if trial.run else ""
        note = f"  ({trial.reason})" if trial.verdict == "AC" and trial.reason else ""
        heading(trial.verdict, time, name + note)
        if trial.verdict != "AC":
            _explain(trial)
            field("again", [text.command_line([_script(), *again])])

    def compile_error(self, name: str, error: CompileError, cases: int) -> None:
        self._verdicts["CE"] += cases
        heading("CE", "", name)
        message = str(error).encode()
        first_error = re.search(rb"^error", message, re.MULTILINE)  # Warnings may come before it.
        field("reason", text.head(message[first_error.start() if first_error else 0 :], 16))

    def finish(self) -> int:
        """Print the summary and return the exit code."""
        seconds, name = self._slowest
        if name:
            peak = f"{self._peak / MB:.1f} MB" if self._peak else "too small to measure"
            print(f"slowest {_milliseconds(seconds)} ({text.visible(name)}), peak memory {peak}")
        failed = sum(self._verdicts.values()) - self._verdicts["AC"]
        print(f"{self._verdicts['AC']} passed, {failed} failed")
        return 2 if self._verdicts["JE"] else 1 if failed else 0


def heading(verdict: str, time: str, name: str) -> None:
    print(f"{_paint(verdict, f'{verdict:<3}')} {time:>9}  {text.visible(name)}", flush=True)


def field(label: str, lines: Sequence[str]) -> None:
    for index, line in enumerate(lines):
        print(f"    {'' if index else label:<8}{line}")


def _explain(trial: Trial) -> None:
    field("reason", [text.clip(text.visible(trial.reason), 2 * text.WIDTH)])
    if not trial.run:
        return
    field("input", text.head(trial.case, 4) or ["(empty)"])
    if trial.run.verdict:
        field("output", text.head(trial.run.output, 3))
    else:
        with suppress(JudgeError):  # An answer that cannot be decoded: the reason says so.
            answer = trial.answer if trial.exact else normalise(trial.answer, "answer")
            _show_difference(trial, answer, trial.run.output)
    field("stderr", _last_words(trial.run.errors))


def _show_difference(trial: Trial, answer: bytes, output: bytes) -> None:
    if difference := first_difference(answer, output, trial.exact):
        if difference.summary != trial.reason:
            field("differs", [difference.summary])
        lines = diff(answer, output, difference)
        field("diff", [line if line[0] == " " else _paint(line[0], line) for line in lines])


def _last_words(errors: bytes) -> list[str]:
    """Five lines at most: a Rust panic without its backtrace, or how standard error ends."""
    if panic := re.search(rb"^thread .{0,200} panicked at", errors, re.MULTILINE):
        message = re.split(rb"\n(?:stack backtrace:|note: run with)", errors[panic.start() :])[0]
        lines = message.splitlines()[:5]
    else:
        lines = errors.strip().splitlines()
        lines = lines if len(lines) <= 5 else [lines[0], b"...", *lines[-3:]]
    return [piece for line in lines for piece in text.wrap(line, 5 // len(lines))]


def _paint(kind: str, string: str) -> str:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return string
    return f"\x1b[{_COLOURS.get(kind, 31)}m{string}\x1b[0m"


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"


def _script() -> str:
    return sys.argv[0] if os.sep in sys.argv[0] else f"./{sys.argv[0]}"
