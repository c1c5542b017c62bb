"""Print results as they come, and the totals. No verdict and no exit code is decided here."""

from __future__ import annotations

from collections import Counter

from ..errors import CompileError
from ..running.memory import MB
from ..text import WIDTH, clip, short_path, wrap
from ..trials.trial import Trial
from ..verdict import Verdict
from .details import Details, kind_of
from .saving import Outputs
from .terminal import field, heading, milliseconds, remarked, say


class Report:
    def __init__(self, verbose: bool = False) -> None:
        self.verdicts: Counter[Verdict] = Counter()
        self._verbose = verbose
        self._outputs = Outputs()
        self._slowest = (0.0, "")
        self._peak = 0
        self._stage = ("", 1)
        self._explained: set[str] = set()  # The kinds of failure that this program has shown.
        self._abridged = False

    @property
    def failed(self) -> int:
        return sum(self.verdicts.values()) - self.verdicts[Verdict.AC]

    def begin(self, name: str, cases: int = 1) -> None:
        """Start on another program: what a compile error is called, and how many cases it fails."""
        self._stage = (name, cases)
        self._explained.clear()

    def count(self, verdict: Verdict, cases: int = 1) -> None:
        self.verdicts[verdict] += cases

    def measure(self, name: str, trial: Trial) -> None:
        if trial.run:
            self._slowest = max(self._slowest, (trial.run.seconds, name))
            self._peak = max(self._peak, trial.run.peak)

    def show(self, name: str, trial: Trial, again: str) -> None:
        """Count a trial and print it. `again` is the command that repeats it."""
        self.count(trial.judgement.verdict)
        self.measure(name, trial)
        if trial.passed:
            self.show_pass(name, trial)
        else:
            self._show_failure(name, trial, again)

    def show_pass(self, name: str, trial: Trial) -> None:
        assert trial.run
        heading(Verdict.AC, remarked(name, trial.judgement.notes), trial.run.seconds)
        if self._verbose:
            Details(self._outputs.shelf(name)).of_trial(trial, verbose=True)

    def compile_error(self, error: CompileError) -> None:
        name, cases = self._stage
        self.count(Verdict.CE, cases)
        heading(Verdict.CE, name)
        Details(self._outputs.shelf(name)).of_compiler("reason", str(error))

    def compiler_warnings(self, warnings: str) -> None:
        """They may explain a failure. Beside passes, they are noise unless asked for."""
        if warnings and (self._explained or self._verbose):
            name, _ = self._stage
            say(f"the compiler warned about {name}:")
            Details(self._outputs.shelf(name)).of_compiler("", warnings)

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
        say(f"{self.verdicts[Verdict.AC]} passed, {self.failed} failed")

    def _show_failure(self, name: str, trial: Trial, again: str) -> None:
        judgement, run = trial.judgement, trial.run
        seconds = run.seconds if run else None
        shelf = self._outputs.shelf(name)
        if run:
            shelf.save("stdout", run.output)
            shelf.save("stderr", run.errors)
        kind = kind_of(trial)
        if kind in self._explained and not self._verbose:
            self._abridged = True
            heading(judgement.verdict, remarked(name, [clip(judgement.reason, 2 * WIDTH)]), seconds)
            return
        self._explained.add(kind)
        heading(judgement.verdict, name, seconds)
        Details(shelf).of_trial(trial, self._verbose)
        field("again", [again])
