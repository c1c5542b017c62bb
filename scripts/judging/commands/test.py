"""The `test` command: run a program on folders of cases."""

from __future__ import annotations

from argparse import Namespace
from functools import partial

from ..cases.find import find
from ..problem import Problem
from ..report import Report
from ..report.terminal import warn
from ..text import short_path
from ..trials.trial import read_and_attempt
from .common import judge_each, program_for, repeat, rules_for


def main(args: Namespace) -> int:
    return judge_each(args.problems, partial(_test, args))


def _test(args: Namespace, report: Report, problem: Problem) -> None:
    entries = find(args.cases or problem.samples, warn)
    report.begin(args.source or problem.name, len(entries))
    rules, again = rules_for(problem, args), repeat(problem, args)
    program = program_for(problem, args, rules.limits)
    for entry in entries:
        trial = read_and_attempt(program, entry, rules)
        name = f"{problem.name}/{entry.name}" if problem.name else entry.name
        report.show(
            name, trial, [] if trial.passed else [*again, f"--cases={short_path(entry.path)}"]
        )
        del trial  # What the script holds hides as much of the next run's memory.
