"""The shape of a printed line: headings, labelled fields, colour and progress."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from ..text import visible
from ..verdict import Verdict

_COLOURS = {"AC": 32, "JE": 35, "+": 32}  # Green and magenta; the rest is red.


def heading(verdict: Verdict, name: str, seconds: float | None = None) -> None:
    progress("")
    label = paint(verdict.name, f"{verdict.name:<3}")
    time = "" if seconds is None else milliseconds(seconds)
    print(f"{label} {time:>9}  {visible(name)}", flush=True)


def remarked(name: str, remarks: Sequence[str]) -> str:
    return f"{name}  ({'; '.join(remarks)})" if remarks else name


def say(message: str) -> None:
    progress("")
    print(visible(message), flush=True)


def warn(message: str) -> None:
    remark(f"warning: {message}")


def remark(message: str) -> None:
    """On standard error."""
    progress("")
    print(visible(f"judge.py: {message}"), file=sys.stderr, flush=True)


def field(label: str, lines: Sequence[str]) -> None:
    for index, line in enumerate(lines):
        print(f"    {'' if index else label:<8}{line}")


def progress(message: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{visible(message)}", end="", file=sys.stderr, flush=True)


def paint(kind: str, string: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return string
    return f"\x1b[{_COLOURS.get(kind, 31)}m{string}\x1b[0m"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"
