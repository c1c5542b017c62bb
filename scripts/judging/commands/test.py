"""The `test` command: run a program on folders of cases."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from ..building.languages import language_of
from ..cases.beside import cases_beside
from ..cases.find import find, joined
from ..problem import Problem, names
from ..report import Report
from ..report.terminal import say, warn
from ..text import short_path
from .common import judge_each, trials_of
from .options import Options
from .setup import Setup


def main(options: Options) -> int:
    if options.source and not options.cases and options.problems == [""]:
        options = _with_cases_beside(Path(options.source), options)
    return judge_each(options, partial(_test, options))


def _with_cases_beside(source: Path, options: Options) -> Options:
    name = source.stem.casefold()
    samples = Problem(name).samples if name in names() else None
    found = cases_beside(source, lambda file: bool(language_of(file)), samples, True)
    say(f"cases: {found.where}")
    if found.places == [samples]:
        return options._replace(problems=[name])
    return options._replace(cases=found.places)


def _test(options: Options, report: Report, problem: Problem) -> None:
    entries = joined([find(place, warn) for place in options.cases or [problem.samples]])
    report.begin(options.source or problem.name, len(entries))
    setup = Setup(options, problem)
    rules, program = setup.rules(), setup.program()
    with trials_of(program, entries, rules, setup.jobs(program)) as trials:
        for entry, trial in zip(entries, trials):
            name = f"{problem.name}/{entry.name}" if problem.name else entry.name
            again = "" if trial.passed else setup.again(f"--cases={short_path(entry.path)}")
            report.show(name, trial, again)
    report.compiler_warnings(program.warnings)
