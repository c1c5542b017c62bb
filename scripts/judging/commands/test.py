"""The `test` command: run a program on folders of cases."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

from ..cases.find import CaseFiles, Skipped
from ..errors import JudgeError
from ..packages.package import Package
from ..packages.suites import find_cases, suites_of, with_its_package
from ..problem import Problem
from ..report.report import Report
from ..rules import Rules
from ..running.worker import Pool
from ..terminal import say
from ..text import short_path
from .common import again, build_judge, jobs_for, judge_each, judge_files, reporting_errors
from .options import Options


def main(options: Options) -> int:
    folders = [name for name in options.named_problems if _is_also_a_folder(name)]
    only_problem = options.problems[0] if len(options.problems) == 1 else ""
    # A user who meant the folder does not want our problem's rules for it.
    is_meant = not (folders and (options.source or options.command))
    report = Report(options.verbose, options.as_typed(only_problem if is_meant else "", {}, []))
    report.skip(Skipped(name, f"`{name}` was taken as our problem", True) for name in folders)
    if options.source and not options.cases and options.problems == [""]:
        return _test_on_nearby_cases(options, report, Path(options.source))

    def test(problem: Problem) -> None:
        places = options.cases or [problem.samples]
        cases = [case for place in places for case in cases_at(place, options, report)]
        _test_problem(options, report, problem, cases)

    return judge_each(options, report, test)


def _is_also_a_folder(name: str) -> bool:
    return os.path.isdir(name) and Path(name).resolve() != Problem(name).samples.resolve()


def _test_on_nearby_cases(options: Options, report: Report, source: Path) -> int:
    from .lookup import case_prefix, cases_near  # Loaded only when needed, for a quick start.

    nearby = cases_near(source, needs_answer=not options.interactor)
    report.skip(nearby.skipped)
    if not nearby.cases:
        report.name_the_skipped()
        places = f"{source.stem}/, {source.stem}.zip, test/, tests/, samples/ and samples.zip"
        raise JudgeError(
            f"no cases for {source}: {_how_to_get_cases(case_prefix(source))}. We looked beside "
            f"it, and in {places}; you can also name one PROBLEM, or the cases"
        )
    say(f"cases: {nearby.description}")
    options = options._replace(problems=[nearby.problem])
    return judge_each(options, report, partial(_test_problem, options, report, cases=nearby.cases))


def _how_to_get_cases(prefix: str) -> str:
    return f"save {prefix}1.in with {prefix}1.ans, or use `judge add` or `judge receive`"


def cases_at(place: Path, options: Options, report: Report) -> list[CaseFiles]:
    found = find_cases(place, not options.interactor, options.source)
    report.skip(found.skipped)
    if not found.cases:
        raise JudgeError(f"no cases in {place}: {_how_to_get_cases('a')}")
    return found.cases


def _test_problem(
    options: Options, report: Report, problem: Problem, cases: list[CaseFiles]
) -> None:
    suites = suites_of(cases)
    for package, suite in suites:
        with reporting_errors(report, short_path(package.root), is_alone=len(suites) == 1):
            _test_suite(options, report, problem, package, suite)
        if options.fail_fast and report.failed:
            break


def _test_suite(
    options: Options, report: Report, problem: Problem, package: Package, cases: list[CaseFiles]
) -> None:
    report.begin(options.source or problem.name, len(cases))
    report.skip(package.admit(options.source))
    rules = options.rules(problem, package.rules)
    if package.format:
        say(f"{package.format} package {short_path(package.root)}: {_summary(rules, cases)}")
    judge = build_judge(options, problem, rules)
    with Pool(jobs_for(options, judge)) as pool:
        results = judge_files(judge, pool, cases, report, options.verbose)
        for done, (files, judged) in enumerate(results, 1):
            name = f"{problem.name}/{files.name}" if problem.name else files.name
            command = "" if judged.passed else again(options, judge, *_argument_for(files))
            report.show(name, judged, command)
            if options.fail_fast and not judged.passed:
                say(f"stopped at the first failure, after {done} of {len(cases)} cases")
                break
    report.compiler_warnings(judge.build.warnings)


def _argument_for(case: CaseFiles) -> list[str]:
    """Empty if the case only borrows the rules of a package beside it, and would lose them."""
    if case.package and not with_its_package(case._replace(package="")).package:
        return []
    return [f"--cases={short_path(case.path)}"]


def _summary(rules: Rules, cases: list[CaseFiles]) -> str:
    limits = rules._replace(debug=False).limits
    default = "" if rules.time_limit else " (our default: it states no time limit)"
    parts = [f"{limits.seconds:g} s{default}", f"{limits.megabytes:g} MB"]
    parts += [f"the file {name}" for name in sorted(rules.files.names)]
    for role, source in [("interactor", rules.interactor), ("checker", rules.checker)]:
        if source and source.files is not None:
            parts.append(f"runs its {role} {source.name}")
    is_compared = not (rules.interactor or rules.checker or rules.check_hook)
    if is_compared and rules.comparison and rules.comparison.is_kattis:
        flags = dict.fromkeys(" ".join(case.validator_arguments) or "no flags" for case in cases)
        parts.append(f"Kattis's default comparison with {' or '.join(flags)}")
    return ", ".join(parts)
