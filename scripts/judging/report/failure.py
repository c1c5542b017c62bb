"""Explain a failure below its heading."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .. import text
from ..errors import CompileError
from ..running.diagnostics import crash, first_error, last_words
from ..trials.trial import Trial
from ..verdict import Verdict
from .diff import diff, window
from .terminal import field, paint

_COMPILER_LINES = 16
_OUTPUT_LINES = 3


def kind_of(trial: Trial) -> str:
    """What failures with one cause have in common: all that is said of them but the values."""
    judgement, _, run = trial
    said = [judgement.reason, *judgement.notes]
    place = []
    if run and (crashed := crash(run.errors)):
        place = re.findall(rb"\S+:\d+|\S+, line \d+", b"\n".join(crashed))
    elif run and judgement.verdict is Verdict.RTE:
        said += map(text.decode, last_words(run.errors)[-1:])
    return repr((judgement.verdict, re.sub(r'"[^"]*"|-?\d+', "", " ".join(said)), place))


def explain_trial(trial: Trial, saved: Sequence[str], again: str) -> None:
    """`saved` says where the whole output and standard error are. `again` repeats the trial."""
    judgement, case, run = trial
    field("reason", text.wrap(judgement.reason))
    for note in judgement.notes:
        field("note", text.wrap(note))
    if case and run:
        field("input", text.head(case.input, 4) or ["(empty)"])
        if judgement.mismatch:
            printed = window(run.output, judgement.mismatch.in_output)
            lines = diff(judgement.mismatch, run.output)
            field("diff", [line if line[0] == " " else paint(line[0], line) for line in lines])
        else:
            printed = text.first_lines(run.output, _OUTPUT_LINES)
            field("output", text.head(run.output, _OUTPUT_LINES))
        logged = last_words(run.errors)
        field("stderr", [piece for line in logged for piece in text.wrap(text.decode(line))])
        cut = [not _is_all(printed, run.output), not _is_all(logged, run.errors.strip())]
        field("whole", [where for where, needed in zip(saved, cut) if needed])
    field("again", [again])


def explain_compile_error(error: CompileError) -> None:
    lines = first_error(str(error).encode())[:_COMPILER_LINES]
    # Not wrapped: a compiler's carets point at the line above.
    field(
        "reason",
        [text.clip(text.visible(text.decode(line).expandtabs()), 4 * text.WIDTH) for line in lines],
    )


def _is_all(lines: Sequence[bytes], data: bytes) -> bool:
    return b"\n".join(lines) == data.removesuffix(b"\n") and all(map(text.fits, lines))
