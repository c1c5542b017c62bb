"""Explain a failure below its heading."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from .. import text
from ..errors import CompileError
from ..programs.diagnostics import first_error, last_words
from ..trial import Trial
from .diff import diff
from .terminal import field, paint

_COMPILER_LINES = 16


def explain_trial(trial: Trial, again: Sequence[str]) -> None:
    """`again` holds the script's arguments that repeat the trial."""
    judgement, case, run = trial
    field("reason", text.wrap(judgement.reason))
    for note in judgement.notes:
        field("note", text.wrap(note))
    if case and run:
        field("input", text.head(case.input, 4) or ["(empty)"])
        if judgement.mismatch:
            lines = diff(judgement.mismatch, run.output)
            field("diff", [line if line[0] == " " else paint(line[0], line) for line in lines])
        else:
            field("output", text.head(run.output, 3))
        field("stderr", _wrapped(last_words(run.errors)))
    script = sys.argv[0] if "/" in sys.argv[0] else f"./{sys.argv[0]}"
    field("again", [text.command_line([script, *again])])


def explain_compile_error(error: CompileError) -> None:
    field("reason", _wrapped(first_error(str(error).encode())[:_COMPILER_LINES]))


def _wrapped(lines: Sequence[bytes]) -> list[str]:
    return [piece for line in lines for piece in text.wrap(text.decode(line))]
