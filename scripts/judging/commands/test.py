"""The `test` command: run a program on folders of cases."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

from ..cases.find import CaseFiles, Found, Skipped, joined
from ..cases.saved import STRESS, saved_for
from ..errors import JudgeError
from ..lookup.disk import Disk
from ..lookup.names import before_a_number
from ..lookup.paths import Suite, find_cases, suites_of, with_its_package
from ..problem import OurProblem
from ..report.report import Report
from ..rules import Rules
from ..running.worker import Pool
from ..terminal import say
from ..text import short_path
from ..verdicts.decide import Verdict
from ..verdicts.explain import Explainer
from ..verdicts.judge import CaseResult, Judge
from .common import (
    again,
    build_judge,
    jobs_for,
    judge_each,
    judge_files,
    reporting_errors,
    with_problem_file,
)
from .options import Options

_FROM_THE_BRUTE_FORCE = (
    "`stress` saved this case: unless you wrote its answer, that came from the brute force"
)


def main(options: Options) -> int:
    return _Tester(with_problem_file(options)).run()


class _Tester:
    """What all the suites of one command share."""

    def __init__(self, options: Options) -> None:
        folders = [name for name in options.named_problems if _is_also_a_folder(name)]
        only_problem = options.problems[0] if len(options.problems) == 1 else ""
        # A user who meant the folder does not want our problem's rules for it.
        is_meant = not (folders and (options.source or options.command))
        command = options.as_typed(only_problem if is_meant else "", {}, [])
        self._options, self._disk = options, Disk()
        self._explainer, self._report = Explainer(options.verbose), Report(options.verbose, command)
        self._report.skip(
            Skipped(name, f"`{name}` was taken as our problem", True) for name in folders
        )

    def run(self) -> int:
        options = self._options
        if options.source and not (options.cases or options.problems):
            found, our_problem = self._cases_beside(Path(options.source))
            options = options._replace(problems=[our_problem] if our_problem else [])
            return judge_each(options, self._report, partial(self._test, found))
        return judge_each(options, self._report, self._test_on_given_cases)

    def _cases_beside(self, source: Path) -> tuple[Found, str | None]:
        from ..lookup.beside import cases_beside  # Loaded only when needed, for a quick start.
        from ..lookup.nearby import look

        options, needs_answer = self._options, not self._options.interactor
        nearby = look(self._disk, source, needs_answer, options.output_file or "")
        found, description, our_problem = cases_beside(self._disk, nearby, needs_answer)
        self._report.skip(found.skipped)
        if not (found.cases or found.errors):
            self._report.name_the_skipped()
            places = f"{source.stem}/, {source.stem}.zip, test/, tests/, samples/ and samples.zip"
            advice = _how_to_get_cases(before_a_number(source.stem), options)
            raise JudgeError(
                f"no cases for {source}: {advice}. We looked beside it, and in {places}; "
                "you can also name one PROBLEM, or the cases"
            )
        say(f"cases: {description}")
        return found, our_problem

    def _test_on_given_cases(self, problem: OurProblem) -> None:
        places = self._options.cases or [problem.samples]
        parts = (cases_at(self._disk, place, self._options, self._report) for place in places)
        self._test(joined(parts), problem)

    def _test(self, found: Found, problem: OurProblem) -> None:
        suites = suites_of(self._disk, found)
        for suite in suites:
            name = short_path(suite.package.root)
            with reporting_errors(self._report, name, is_alone=len(suites) == 1):
                self._test_suite(problem, suite)
            if self._must_stop():
                break

    def _test_suite(self, problem: OurProblem, suite: Suite) -> None:
        (package, cases, errors), options, report = suite, self._options, self._report
        report.begin(options.source or problem.name, len(cases))
        report.skip(package.admit(options.source))
        rules = options.rules(problem, package.rules)
        if package.format:
            say(f"{package.format} package {short_path(package.root)}: {_summary(rules, cases)}")
        if cases:
            self._test_cases(build_judge(options, problem, rules), cases)
        for error in [] if self._must_stop() else errors:
            report.judge_error(short_path(error.path), error.why)

    def _test_cases(self, judge: Judge, cases: list[CaseFiles]) -> None:
        with Pool(jobs_for(self._options, judge)) as pool:
            results = judge_files(judge, pool, cases, self._explainer)
            for done, (files, judged) in enumerate(results, 1):
                name = f"{judge.problem.name}/{files.name}" if judge.problem.name else files.name
                command = "" if judged.passed else self._again(judge, files)
                self._report.show(name, _with_its_origin(files, judged), command)
                if self._must_stop():
                    say(f"stopped at the first failure, after {done} of {len(cases)} cases")
                    break
        self._report.compiler_warnings(judge.build.warnings)

    def _must_stop(self) -> bool:
        return self._options.fail_fast and self._report.failed > 0

    def _again(self, judge: Judge, case: CaseFiles) -> str:
        """It names no case that only borrows the rules of a package, and would lose them."""
        if case.package and not with_its_package(self._disk, case._replace(package="")).package:
            return again(self._options, judge)
        return again(self._options, judge, f"--cases={short_path(case.path)}")


def cases_at(disk: Disk, place: Path, options: Options, report: Report) -> Found:
    found = find_cases(disk, place, not options.interactor, options.source)
    if options.source and (options.output_file or not all(case.is_whole for case in found.cases)):
        from ..lookup.beside import as_if_beside  # Loaded only when needed, for a quick start.

        found = as_if_beside(found, Path(options.source), options.output_file or "")
    report.skip(found.skipped)
    if not (found.cases or found.errors):
        raise JudgeError(f"no cases in {place}: {_how_to_get_cases('a', options)}")
    return found


def _is_also_a_folder(name: str) -> bool:
    return os.path.isdir(name) and Path(name).resolve() != OurProblem(name).samples.resolve()


def _how_to_get_cases(prefix: str, options: Options) -> str:
    if options.interactor:
        return f"save the interactor's input as {prefix}1.in, or use `judge add`"
    return f"save {prefix}1.in with {prefix}1.ans, or use `judge add` or `judge receive`"


def _with_its_origin(files: CaseFiles, judged: CaseResult) -> CaseResult:
    is_wrong = judged.result.verdict is Verdict.WA and files.pair.answers
    if is_wrong and files.is_saved_by_us and saved_for(files.name, (STRESS,)):
        return judged._replace(result=judged.result.noting(_FROM_THE_BRUTE_FORCE))
    return judged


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
    if is_compared and rules.comparison and rules.comparison.same_lines:
        parts.append("compared line by line")
    return ", ".join(parts)
