"""The `check` command: offer a problem's checker to other tools."""

from __future__ import annotations

import sys
from pathlib import Path

from .cases import normalise
from .compare import compare
from .errors import JudgeError, explain
from .problem import load
from .text import visible

_JUDGE_ERROR = 3


def testlib(name: str, case: Path, output: Path, answer: Path) -> int:
    return {"AC": 0, "WA": 1}.get(_decide(name, case, output, answer)[0], _JUDGE_ERROR)


def kattis(name: str, case: Path, answer: Path, feedback: Path) -> int:
    verdict, message = _decide(name, case, None, answer)
    try:
        (feedback / "judgemessage.txt").write_text(message + "\n", encoding="utf-8")
    except OSError as error:
        print(visible(f"JE: {explain(error)}"), file=sys.stderr)
        return _JUDGE_ERROR
    return {"AC": 42, "WA": 43}.get(verdict, _JUDGE_ERROR)


def _decide(name: str, case: Path, output: Path | None, answer: Path) -> tuple[str, str]:
    """Return the verdict and its message, which also goes to standard error."""
    try:
        problem, data = load(name), normalise(case.read_bytes(), "input")
        printed = output.read_bytes() if output else sys.stdin.buffer.read()
        verdict, reason = compare(problem, data, printed, answer.read_bytes())
    except (JudgeError, OSError) as error:
        verdict, reason = "JE", explain(error)
    message = visible(f"{verdict}: {reason or 'the output is right'}")
    print(message, file=sys.stderr)
    return verdict, message
