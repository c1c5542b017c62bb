"""The `test` command: run a program on folders of cases."""

from __future__ import annotations

from functools import partial

from ..cases.find import find_all
from ..problem import Problem
from ..report import Report
from ..report.terminal import warn
from ..text import short_path
from .common import judge_each, trials_of
from .options import Options
from .setup import Setup


def main(options: Options) -> int:
    return judge_each(options, partial(_test, options))


def _test(options: Options, report: Report, problem: Problem) -> None:
    entries = find_all(options.cases or [problem.samples], warn)
    report.begin(options.source or problem.name, len(entries))
    setup = Setup(options, problem)
    rules, program = setup.rules(), setup.program()
    with trials_of(program, entries, rules, setup.jobs(program)) as trials:
        for entry, trial in zip(entries, trials):
            name = f"{problem.name}/{entry.name}" if problem.name else entry.name
            again = "" if trial.passed else setup.again(f"--cases={short_path(entry.path)}")
            report.show(name, trial, again)
