"""Print the fields below a heading. A text that fits a screen is shown whole. Of a longer one,
the lines that matter are shown, with the path of a file that has it all."""

from __future__ import annotations

from collections.abc import Sequence

from .. import text
from ..cases.case import Case
from ..checkers import Mismatch
from ..diagnostics import first_error, last_lines
from ..verdicts.decide import Verdict
from ..verdicts.judge import CaseResult
from .outputs import SavedFiles

_FIRST_LINES = 4
_LAST_LINES = 12
_COMPILER_LINES = 16


def field(label: str, lines: Sequence[str]) -> None:
    for index, line in enumerate(lines):
        print(f"    {'' if index else label:<8}{line}")


def reason_of(judged: CaseResult) -> str:
    test, reason = judged.test, judged.result.reason
    return f"test {test.number} of {test.total}, {reason}" if test else reason


class Details:
    """Prints the fields of one case or one build."""

    def __init__(self, files: SavedFiles) -> None:
        self._files = files
        self._paths: list[str] = []  # Of the texts that were not shown whole.
        self._is_cut = False  # Only the start of an endless output is kept.

    def of_case(self, judged: CaseResult, verbose: bool) -> None:
        result, case, run = judged.result, judged.case, judged.run
        if not judged.passed:
            field("reason", text.wrap(reason_of(judged)))
            for note in result.notes:
                field("note", text.wrap(note))
        if case and run:
            test = judged.test if judged.test and judged.test.input else None
            if verbose or not test or text.fits_a_screen(case.input):
                self._texts(judged, case, run.output, verbose)
            else:
                self._point_to("in", case.input, case.paths[:1])
            if test:
                field("test", [f"{test.number} of {test.total}:"])
                field("input", _start_of(test.input))
                field("answer", _start_of(test.answer))
                field("output", _start_of(test.output))
            if result.mismatch:
                self._diff(result.mismatch, case, run.output)
            self._errors(run.errors)
            self._is_cut = result.verdict is Verdict.OLE
        self._finish()

    def of_compiler(self, label: str, message: str) -> None:
        data = message.encode(errors="replace")
        lines = data.splitlines()
        if not text.fits_a_screen(data):
            lines = first_error(data)[:_COMPILER_LINES]
            self._point_to("log", data)
        # Not wrapped: a compiler's carets point at the line above.
        shown = list(map(text.prose, lines))
        field(label, [text.clip(line, 4 * text.WIDTH) for line in shown] if self._paths else shown)
        self._finish()

    def _texts(self, judged: CaseResult, case: Case, output: bytes, verbose: bool) -> None:
        result = judged.result
        self._text("input", "in", case.input, case.paths[:1])
        if judged.exchange is not None:
            self._exchange(judged.exchange)
        elif verbose or not result.mismatch:
            self._text("output", "stdout", output)
        is_by_a_checker = result.verdict is Verdict.WA and not result.mismatch
        if is_by_a_checker and case.stored_answer:
            self._text("answer", "ans", case.answer, case.paths[1:])

    def _text(self, label: str, suffix: str, data: bytes, paths: Sequence[str] = ()) -> None:
        field(label, _start_of(data))
        if not text.fits_a_screen(data):
            self._point_to(suffix, data, paths)

    def _exchange(self, exchange: bytes) -> None:
        if text.fits_a_screen(exchange):
            field("talk", text.whole(exchange) or ["(neither said anything)"])
        else:
            last = exchange.removesuffix(b"\n").rsplit(b"\n", _LAST_LINES)[-_LAST_LINES:]
            field("talk", ["...", *map(text.line, last)])
            self._point_to("talk", exchange)

    def _diff(self, mismatch: Mismatch, case: Case, output: bytes) -> None:
        from . import diff  # Only a failure needs it.

        if text.fits_a_screen(mismatch.answer) and text.fits_a_screen(output):
            field("diff", diff.of_all(mismatch, output))
        else:
            field("diff", diff.near_the_mismatch(mismatch, output))
            self._point_to("ans", mismatch.answer, case.paths[1:])
            self._point_to("stdout", output)

    def _errors(self, errors: bytes) -> None:
        if text.fits_a_screen(errors):
            field("stderr", list(map(text.prose, errors.rstrip().splitlines())))
        else:
            lines = map(text.decode, last_lines(errors))
            field("stderr", [piece for line in lines for piece in text.wrap(line)])
            self._point_to("stderr", errors)

    def _point_to(self, suffix: str, data: bytes, paths: Sequence[str] = ()) -> None:
        """Name the user's own file, if `paths` has it, or else a saved copy."""
        if paths:
            self._paths.append(text.visible(text.short_path(paths[0])))
        else:
            self._paths.append(self._files.save(suffix, data))

    def _finish(self) -> None:
        field("more" if self._is_cut else "whole", list(dict.fromkeys(self._paths)))


def _start_of(data: bytes) -> list[str]:
    if not data:
        return ["(empty)"]
    return text.whole(data) if text.fits_a_screen(data) else text.head(data, _FIRST_LINES)
