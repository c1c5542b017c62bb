"""Print each result as it comes, and at the end what was skipped and the totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ..errors import CompileError
from ..problem import names as problem_names
from ..running.limits import MB
from ..skipped import Skipped
from ..terminal import GREEN, MAGENTA, RED, YELLOW, fitted, milliseconds, paint, progress, say, warn
from ..text import WIDTH, clip, command_line, short_path, some_of, wrap
from ..verdicts.decide import PASSING, Verdict
from ..verdicts.judge import CaseResult
from .details import Details, field, reason_of

# How many are listed of the cases, and of the other things, that were skipped for one reason.
_MOST_CASES, _MOST_OTHERS = 3, 20


class Report:
    def __init__(self, verbose: bool = False, command: str = "") -> None:
        """`command` runs a case, if the case's path is added to it."""
        self.verdicts: Counter[Verdict] = Counter()
        self._verbose, self._command = verbose, command
        self._skipped: list[Skipped] = []
        self._advice = ""
        self._slowest, self._measured = (0.0, ""), 0
        self._peak = 0
        self._repeats = 0  # The seeds that passed on an input which an earlier seed had given.
        self._program, self._cases = "", 1
        self._has_failed = False  # This program has.

    @property
    def failed(self) -> int:
        return sum(cases for verdict, cases in self.verdicts.items() if verdict not in PASSING)

    def begin(self, program: str, cases: int = 1) -> None:
        """Start on another program. A compile error gets its name, and fails this many cases."""
        self._program, self._cases = program, cases
        self._has_failed = False

    def skip(self, skipped: Iterable[Skipped], advice: str = "") -> None:
        """The advice takes the place of the command that runs a skipped case."""
        self._skipped += skipped
        self._advice = advice or self._advice

    def count(self, verdict: Verdict, cases: int = 1) -> None:
        self.verdicts[verdict] += cases

    def count_seeds(self, passed: int, ran: int, different_inputs: int) -> None:
        self.count(Verdict.AC, passed)
        self.count(Verdict.RAN, ran)
        self._repeats += max(passed + ran - different_inputs, 0)

    def measure(self, name: str, judged: CaseResult) -> None:
        if judged.run:
            self._measured += 1
            self._slowest = max(self._slowest, (judged.run.usage.cpu, name))
            self._peak = max(self._peak, judged.run.usage.memory)

    def show(self, name: str, judged: CaseResult, again: str) -> None:
        """Count a result and print it. `again` is the command that repeats it."""
        self.count(judged.result.verdict)
        self.measure(name, judged)
        if judged.passed:
            self.show_pass(name, judged)
            return
        run, verdict = judged.run, judged.result.verdict
        seconds = run.usage.cpu if run else None
        self._has_failed = True
        if judged.is_explained:
            heading(verdict, name, seconds)
            Details(name).of_case(judged, self._verbose)
            field("again", [again])
        else:
            heading(verdict, with_remarks(name, [clip(reason_of(judged), 2 * WIDTH)]), seconds)

    def show_pass(self, name: str, judged: CaseResult) -> None:
        assert judged.run
        heading(
            judged.result.verdict, with_remarks(name, judged.result.notes), judged.run.usage.cpu
        )
        if judged.is_explained:
            Details(name).of_case(judged, verbose=True)

    def compile_error(self, error: CompileError) -> None:
        self.count(Verdict.CE, self._cases)
        heading(Verdict.CE, self._program)
        Details(self._program).of_compiler("reason", str(error))

    def compiler_warnings(self, warnings: str) -> None:
        """They may explain a failure. After passes they are shown only on request."""
        if warnings and (self._has_failed or self._verbose):
            say(f"the compiler warned about {self._program}:")
            Details(self._program).of_compiler("", warnings)

    def judge_error(self, name: str, reason: str) -> None:
        self.count(Verdict.JE)
        heading(Verdict.JE, name)
        field("reason", wrap(reason))

    def list_the_skipped(self) -> None:
        """Print one line with all that was not run or not applied."""
        by_reason: dict[tuple[str, bool], list[str]] = {}
        advice, problems = self._advice, problem_names() if self._skipped else []
        for name, why, is_runnable in dict.fromkeys(self._skipped):
            shown = short_path(name)
            if is_runnable:
                shown = command_line([_as_argument(name, problems)])
                advice = advice or f"to run one: {self._command} {shown}"
            by_reason.setdefault((why, is_runnable), []).append(shown)
        parts = []
        for (why, are_cases), names in by_reason.items():
            parts.append(f"{some_of(names, _MOST_CASES if are_cases else _MOST_OTHERS)} ({why})")
        if parts:
            warn(f"skipped: {'; '.join([*parts, advice])}".removesuffix("; "))
        self._skipped.clear()

    def finish(self) -> None:
        self.list_the_skipped()
        seconds, name = self._slowest
        if self._measured > 2:  # Of fewer, the slowest is plain to see.
            peak = f", peak memory {self._peak / MB:.1f} MB" if self._peak else ""
            say(f"slowest {milliseconds(seconds)} ({name}){peak}")
        passed, ran = self.verdicts[Verdict.AC], self.verdicts[Verdict.RAN]
        totals = [f"{passed} passed"]
        if self.failed or not self._repeats:
            totals.append(f"{self.failed} failed")
        if ran:
            totals.append(f"{ran} not compared")
        if self._repeats:
            inputs = passed + ran - self._repeats
            different = f"on {inputs} different {'input' if inputs == 1 else 'inputs'}"
            totals.insert(len(totals) if ran else 1, different)
        say(", ".join(totals))


def heading(verdict: Verdict, name: str, seconds: float | None = None) -> None:
    progress("")
    colour = {Verdict.AC: GREEN, Verdict.RAN: YELLOW, Verdict.JE: MAGENTA}.get(verdict, RED)
    time = "" if seconds is None else milliseconds(seconds)
    rest = fitted(name, indent=0, taken=len("RAN 1000.0 ms  "))
    print(f"{paint(colour, f'{verdict.name:<3}')} {time:>9}  {rest}", flush=True)


def with_remarks(name: str, remarks: Sequence[str]) -> str:
    return f"{name}  ({'; '.join(remarks)})" if remarks else name


def _as_argument(path: str, problems: Sequence[str]) -> str:
    """A path that the command line will not take for an option, or for a problem of ours."""
    path = short_path(path)
    return f"./{path}" if path.startswith("-") or path in problems else path
