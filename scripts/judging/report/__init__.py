"""Print results as they come, and the totals. Nothing here decides or compares."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from ..errors import CompileError
from ..running.memory import MB
from ..text import WIDTH, clip, short_path, wrap
from ..trials.trial import Trial
from ..verdict import Verdict
from .failure import explain_compile_error, explain_trial, kind_of
from .saving import Outputs
from .terminal import field, heading, milliseconds, remarked, say


class Report:
    def __init__(self) -> None:
        self.verdicts: Counter[Verdict] = Counter()
        self._slowest = (0.0, "")
        self._peak = 0
        self._stage = ("", 1)
        self._explained: set[str] = set()
        self._abridged = False

    def begin(self, name: str, cases: int = 1) -> None:
        """Start on another program: what a compile error is called, and how many cases it fails."""
        self._stage = (name, cases)
        self._explained.clear()

    def count(self, verdict: Verdict, cases: int = 1) -> None:
        if cases:
            self.verdicts[verdict] += cases

    def measure(self, name: str, trial: Trial) -> None:
        if trial.run:
            self._slowest = max(self._slowest, (trial.run.seconds, name))
            self._peak = max(self._peak, trial.run.peak)

    def show(self, name: str, trial: Trial, again: str) -> None:
        """Count a trial and print it. `again` is the command that repeats it."""
        verdict, reason, _, notes = trial.judgement
        seconds = trial.run.seconds if trial.run else None
        self.count(verdict)
        self.measure(name, trial)
        if trial.passed:
            heading(verdict, remarked(name, notes), seconds)
            return
        saved = self._outputs.save(name, trial.run) if trial.run else []
        if (kind := kind_of(trial)) in self._explained:
            self._abridged = True
            heading(verdict, remarked(name, [clip(reason, 2 * WIDTH), *notes]), seconds)
        else:
            self._explained.add(kind)
            heading(verdict, name, seconds)
            explain_trial(trial, saved, again)

    def compile_error(self, error: CompileError) -> None:
        name, cases = self._stage
        self.count(Verdict.CE, cases)
        heading(Verdict.CE, name)
        explain_compile_error(error)

    def judge_error(self, name: str, reason: str) -> None:
        self.count(Verdict.JE)
        heading(Verdict.JE, name)
        field("reason", wrap(reason))

    def finish(self) -> None:
        if self._abridged and self._outputs.folder:
            say(f"what each failed case printed is in {short_path(self._outputs.folder)}")
        seconds, name = self._slowest
        if name:
            peak = f", peak memory {self._peak / MB:.1f} MB" if self._peak else ""
            say(f"slowest {milliseconds(seconds)} ({name}){peak}")
        passed = self.verdicts[Verdict.AC]
        failed = sum(self.verdicts.values()) - passed
        say(f"{passed} passed, {failed} failed")

    @cached_property
    def _outputs(self) -> Outputs:
        return Outputs()
