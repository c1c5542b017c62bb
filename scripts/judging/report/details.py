"""What stands below a heading. A text that fits a screen is shown whole; of a longer one, the
telling lines, and where to find the rest."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .. import text
from ..cases.case import Case
from ..running.diagnostics import crash, first_error, last_words
from ..running.run import Run
from ..trials.trial import Trial
from ..verdict import Mismatch, Verdict
from .diff import near_the_mismatch, whole_diff
from .saving import Shelf
from .terminal import field, paint

_FEW_LINES = 4
_LAST_LINES = 12
_COMPILER_LINES = 16


def kind_of(trial: Trial) -> str:
    """What failures with one cause have in common: all that is said of them but the values."""
    judgement, run = trial.judgement, trial.run
    said = [judgement.reason, *judgement.notes]
    crashed = crash(run.errors) if run else []
    place = re.findall(rb"\S+:\d+|\S+, line \d+", b"\n".join(crashed))
    if run and not crashed and judgement.verdict is Verdict.RTE:
        said += map(text.decode, last_words(run.errors)[-1:])
    return repr((judgement.verdict, re.sub(r'"[^"]*"|-?\d+', "", " ".join(said)), place))


class Details:
    """Prints the fields of one trial or build. `shelf` keeps what is too long."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._wholes: list[str] = []

    def of_trial(self, trial: Trial, verbose: bool) -> None:
        judgement, case, run = trial.judgement, trial.case, trial.run
        if not trial.passed:
            field("reason", text.wrap(judgement.reason))
            for note in judgement.notes:
                field("note", text.wrap(note))
        if case and run:
            self._input(case)
            if trial.exchange is not None:
                self._exchange(trial.exchange)
            elif verbose or not judgement.mismatch:
                self._output(run)
            if judgement.mismatch:
                self._diff(judgement.mismatch, case, run)
            self._errors(run)
        self._finish()

    def of_compiler(self, label: str, message: str) -> None:
        data = message.encode(errors="replace")
        lines = data.splitlines()
        if not text.fits_a_screen(data):
            lines = first_error(data)[:_COMPILER_LINES]
            self._wholes.append(self._shelf.save("log", data))
        # Not wrapped: a compiler's carets point at the line above.
        shown = list(map(text.prose, lines))
        field(label, [text.clip(line, 4 * text.WIDTH) for line in shown] if self._wholes else shown)
        self._finish()

    def _input(self, case: Case) -> None:
        if text.fits_a_screen(case.input):
            field("input", text.whole(case.input) or ["(empty)"])
        else:
            field("input", text.head(case.input, _FEW_LINES))
            self._point_to(case.paths[:1], "in", case.input)

    def _output(self, run: Run) -> None:
        if text.fits_a_screen(run.output):
            field("output", text.whole(run.output))
        else:
            field("output", text.head(run.output, _FEW_LINES))
            self._wholes.append(self._shelf.save("stdout", run.output))

    def _exchange(self, exchange: bytes) -> None:
        if text.fits_a_screen(exchange):
            field("talk", text.whole(exchange) or ["(neither said anything)"])
        else:
            last = exchange.removesuffix(b"\n").rsplit(b"\n", _LAST_LINES)[-_LAST_LINES:]
            field("talk", ["...", *map(text.line, last)])
            self._wholes.append(self._shelf.save("talk", exchange))

    def _diff(self, mismatch: Mismatch, case: Case, run: Run) -> None:
        lines = whole_diff(mismatch.answer, run.output)
        if not lines:
            lines = near_the_mismatch(mismatch, run.output)
            self._point_to(case.paths[1:], "ans", mismatch.answer)
            self._wholes.append(self._shelf.save("stdout", run.output))
        field("diff", [line if line[0] == " " else paint(line[0], line) for line in lines])

    def _errors(self, run: Run) -> None:
        if text.fits_a_screen(run.errors):
            field("stderr", list(map(text.prose, run.errors.rstrip().splitlines())))
        else:
            lines = map(text.decode, last_words(run.errors))
            field("stderr", [piece for line in lines for piece in text.wrap(line)])
            self._wholes.append(self._shelf.save("stderr", run.errors))

    def _point_to(self, paths: Sequence[str], suffix: str, data: bytes) -> None:
        """To the user's own file; or to a copy, if the text was generated or is in an archive."""
        if paths:
            self._wholes.append(text.visible(text.short_path(paths[0])))
        else:
            self._wholes.append(self._shelf.save(suffix, data))

    def _finish(self) -> None:
        field("whole", list(dict.fromkeys(self._wholes)))
