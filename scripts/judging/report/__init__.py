"""Print results as they come, and the totals. Nothing here decides or compares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ..errors import CompileError, JudgeError
from ..programs.memory import MB
from ..text import visible, wrap
from ..trial import Trial
from ..verdict import Verdict
from .terminal import field, heading, milliseconds, remarked


class Report:
    def __init__(self) -> None:
        self._verdicts: Counter[Verdict] = Counter()
        self._slowest = (0.0, "")
        self._peak = 0
        self._stage = ("", 1)

    def begin(self, name: str, cases: int = 1) -> None:
        """Say what a compile error would be called from now on, and how many cases it fails."""
        self._stage = (name, cases)

    def count(self, verdict: Verdict, cases: int = 1) -> None:
        self._verdicts[verdict] += cases

    def measure(self, name: str, trial: Trial) -> None:
        if trial.run:
            self._slowest = max(self._slowest, (trial.run.seconds, name))
            self._peak = max(self._peak, trial.run.peak)

    def show(self, name: str, trial: Trial, again: Sequence[str]) -> None:
        """Count a trial and print it. `again` holds the script's arguments that repeat it."""
        self.count(trial.judgement.verdict)
        self.measure(name, trial)
        judgement, seconds = trial.judgement, trial.run.seconds if trial.run else None
        if trial.passed:
            heading(judgement.verdict, remarked(name, judgement.notes), seconds)
            return
        from .failure import explain_trial  # Only a failure pays for the import.

        heading(judgement.verdict, name, seconds)
        explain_trial(trial, again)

    def compile_error(self, error: CompileError) -> None:
        from .failure import explain_compile_error

        name, cases = self._stage
        self.count(Verdict.CE, cases)
        heading(Verdict.CE, name)
        explain_compile_error(error)

    def judge_error(self, name: str, reason: str) -> None:
        self.count(Verdict.JE)
        heading(Verdict.JE, name)
        field("reason", wrap(reason))

    def finish(self) -> int:
        """Print the summary and return the exit code."""
        if not self._verdicts:
            raise JudgeError("every problem was skipped")
        seconds, name = self._slowest
        if name:
            peak = f", peak memory {self._peak / MB:.1f} MB" if self._peak else ""
            print(f"slowest {milliseconds(seconds)} ({visible(name)}){peak}")
        passed = self._verdicts[Verdict.AC]
        failed = sum(self._verdicts.values()) - passed
        print(f"{passed} passed, {failed} failed")
        return 2 if self._verdicts[Verdict.JE] else 1 if failed else 0
