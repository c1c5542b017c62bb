"""Print the fields below a heading. A text that fits a screen is shown whole. Of a longer one,
the lines that matter are shown, with the path of a file that has it all."""

from collections.abc import Sequence

from .. import text
from ..cases.case import Case
from ..checkers import Mismatch
from ..diagnostics import crash_in, first_error, last_lines, without_the_trace
from ..verdicts.decide import Verdict
from ..verdicts.judge import CaseResult, FailingTest
from .outputs import saved_copy

_FIRST_LINES = 4
_LAST_LINES = 12
_COMPILER_LINES = 16


def field(label: str, lines: Sequence[str]) -> None:
    for index, line in enumerate(lines):
        print(f"    {'' if index else label}".ljust(text.INDENT) + line)


def reason_of(judged: CaseResult) -> str:
    test, reason = judged.test, judged.result.reason
    return f"test {test.number} of {test.total}, {reason}" if test else reason


class Details:
    """Prints the fields of one case or one build."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._paths: dict[str, str] = {}  # Of the texts that were not shown whole.
        self._is_cut = False  # Only the start of an endless output is kept.

    def of_case(self, judged: CaseResult, verbose: bool) -> None:
        result, case, run = judged.result, judged.case, judged.run
        if not judged.passed:
            field("reason", text.wrap(reason_of(judged)))
            for note in result.notes:
                field("note", text.wrap(note))
        if case and run:
            if judged.test and judged.test.input and not verbose:
                self._test(judged.test, judged, case)
            else:
                self._texts(judged, case, run.output, verbose)
            is_in_the_reason = (
                result.verdict is Verdict.RTE and not verbose and crash_in(run.errors)
            )
            self._errors(
                run.errors, without_the_trace(run.errors) if is_in_the_reason else run.errors
            )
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

    def _test(self, test: FailingTest, judged: CaseResult, case: Case) -> None:
        """The one that failed, of an input that holds many."""
        assert judged.run and judged.result.mismatch
        field("input", _start_of(test.input))
        if not text.fits_a_screen(test.input):
            self._point_to("in", case.input, case.paths[:1])
        if max(len(test.answer), len(test.output)) > text.width():
            self._diff(judged.result.mismatch, case, judged.run.output)
        else:
            field("answer", _start_of(test.answer))
            field("output", _start_of(test.output))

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
        if result.mismatch:
            self._diff(result.mismatch, case, output)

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
        from .diff import diff  # Only a failure needs it.

        field("diff", diff(mismatch, output))
        if not text.fits_a_screen(mismatch.answer):
            self._point_to("ans", mismatch.answer, case.paths[1:])
        if not text.fits_a_screen(output):
            self._point_to("stdout", output)

    def _errors(self, errors: bytes, shown: bytes) -> None:
        if text.fits_a_screen(shown):
            field("stderr", list(map(text.prose, shown.rstrip().splitlines())))
        else:
            lines = map(text.decode, last_lines(shown))
            field("stderr", [piece for line in lines for piece in text.wrap(line)])
            self._point_to("stderr", errors)

    def _point_to(self, suffix: str, data: bytes, paths: Sequence[str] = ()) -> None:
        """Name the user's own file, if `paths` has it, or else a saved copy."""
        if paths:
            self._paths[suffix] = text.visible(text.short_path(paths[0]))
        elif suffix not in self._paths:
            self._paths[suffix] = saved_copy(self._name, suffix, data)

    def _finish(self) -> None:
        field("more" if self._is_cut else "whole", list(self._paths.values()))


def _start_of(data: bytes) -> list[str]:
    if not data:
        return ["(empty)"]
    return text.whole(data) if text.fits_a_screen(data) else text.head(data, _FIRST_LINES)
