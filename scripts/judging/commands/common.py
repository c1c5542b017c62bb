"""What the commands that judge share: the loop over problems, and the exit code."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

from ..cases.find import Entry
from ..errors import CompileError, JudgeError, explain
from ..problem import Problem, load
from ..report import Report
from ..report.terminal import progress
from ..running.launch import Program
from ..trials.pool import Pool
from ..trials.trial import Rules, Trial, attempt
from ..verdict import Verdict
from .options import Options


def judge_each(options: Options, judge: Callable[[Report, Problem], None]) -> int:
    """Call `judge` on each problem and return the exit code. One broken problem stops no other."""
    report = Report(options.verbose)
    for name in options.problems:
        report.begin(name)
        try:
            judge(report, load(name) if name else Problem(name))
        except CompileError as error:
            report.compile_error(error)
        except (JudgeError, OSError) as error:
            if len(options.problems) == 1 or isinstance(error, BrokenPipeError):
                raise
            report.judge_error(name, explain(error))
        finally:
            progress("")
        if options.fail_fast and report.failed:
            break
    if not report.verdicts:
        raise JudgeError("every problem was skipped")
    report.finish()
    if report.verdicts[Verdict.JE]:
        return 2
    return 1 if report.failed else 0


def trials_of(program: Program, entries: Sequence[Entry], rules: Rules, jobs: int) -> Pool:
    def hold(index: int) -> Trial:
        trial = attempt(program, entries[index].read, rules)
        return trial.without_texts() if trial.passed and not rules.verbose else trial

    return Pool(hold, len(entries), jobs)
