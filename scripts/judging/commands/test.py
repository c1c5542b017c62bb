"""The `test` command: run a program on folders of cases."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from ..building.languages import language_of
from ..cases.beside import cases_beside
from ..cases.find import Entry, find
from ..packages.suites import cases_at, suites_of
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
    found = cases_beside(source, _is_source, cases_at, samples, needs_answer=not options.interactor)
    say(f"cases: {found.where}")
    if found.places == [samples]:
        return options._replace(problems=[name])
    return options._replace(cases=found.places)


def _is_source(name: str) -> bool:
    return language_of(name) is not None


def _test(options: Options, report: Report, problem: Problem) -> None:
    needs_answer = not options.interactor
    if not options.cases:
        _test_on(find(problem.samples, warn, needs_answer), Setup(options, problem), report)
    for package, entries in suites_of(options.cases, warn, needs_answer):
        if not (options.fail_fast and report.failed):
            _test_on(entries, Setup(options, problem, package), report)


def _test_on(entries: list[Entry], setup: Setup, report: Report) -> None:
    problem = setup.problem.name
    report.begin(setup.options.source or problem, len(entries))
    rules, program = setup.rules(), setup.program()
    with trials_of(program, entries, rules, setup.jobs(program)) as trials:
        for done, (entry, trial) in enumerate(zip(entries, trials), 1):
            again = "" if trial.passed else setup.again(f"--cases={short_path(entry.path)}")
            report.show(f"{problem}/{entry.name}" if problem else entry.name, trial, again)
            if setup.options.fail_fast and not trial.passed:
                say(f"stopped at the first failure, after {done} of {len(entries)} cases")
                break
    report.compiler_warnings(program.warnings)
