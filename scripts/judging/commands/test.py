"""The `test` command: run a program on folders of cases."""

from __future__ import annotations

from functools import partial

from ..cases.find import find
from ..problem import Problem
from ..report import Report
from ..report.terminal import warn
from ..text import short_path
from .common import judge_each, program_for, repeat, rules_for, trials_of
from .options import Options


def main(options: Options) -> int:
    return judge_each(options.problems, partial(_test, options))


def _test(options: Options, report: Report, problem: Problem) -> None:
    entries = find(options.cases or problem.samples, warn)
    report.begin(options.source or problem.name, len(entries))
    rules, again = rules_for(problem, options), repeat(problem, options)
    program = program_for(problem, options, rules.limits)
    with trials_of(program, entries, rules) as trials:
        for entry, trial in zip(entries, trials):
            name = f"{problem.name}/{entry.name}" if problem.name else entry.name
            report.show(name, trial, [*again, f"--cases={short_path(entry.path)}"])
