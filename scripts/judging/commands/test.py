"""The `test` command: run a program on the cases of its plan."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..cases.find import CaseFiles
from ..cases.write import STRESS, saved_for
from ..errors import JudgeError
from ..kept_answers import answers_kept
from ..plan.names import before_a_number
from ..plan.plan import Plan, Suite, how_to_get_cases
from ..plan.problem_file import PROBLEM_FILE
from ..problem import OurProblem
from ..report.report import Report
from ..rules import Rules
from ..running.limits import limits_of
from ..running.worker import Pool
from ..skipped import Skipped
from ..terminal import say, script
from ..text import clip, command_line, short_path
from ..verdicts.decide import Verdict
from ..verdicts.explain import Explainer
from ..verdicts.judge import CaseResult, Judge
from .common import (
    after_saving,
    again,
    build_judge,
    jobs_for,
    judge_each,
    judge_files,
    reporting_errors,
)
from .options import Options

_FROM_THE_BRUTE_FORCE = (
    "`stress` saved this case: unless you wrote its answer, that came from the brute force"
)


def main(options: Options) -> int:
    return _Tester(after_saving(options)).run()


class _Tester:
    """What all the suites of one command share."""

    def __init__(self, options: Options) -> None:
        folders = list(filter(_is_also_a_folder, options.problems))
        # A user who meant the folder does not want our problem's rules for it.
        is_meant = not (folders and options.has_a_program)
        command = options.as_typed(options.problem if is_meant else "", {}, [])
        self._options = options
        self._explainer, self._report = Explainer(options.verbose), Report(options.verbose, command)
        self._report.skip(
            Skipped(name, f"`{name}` was taken as our problem", True) for name in folders
        )

    def run(self) -> int:
        return judge_each(self._options, self._report, self._test)

    def _test(self, plan: Plan) -> None:
        if not any(suite.cases or suite.errors for suite in plan.suites):
            self._report.skip(plan.skipped)
            raise JudgeError(_no_cases(plan, self._options.source))
        self._report.skip(plan.skipped, _how_to_adopt(plan, self._options.source))
        if plan.choice.run or plan.choice.takes_ours:
            say(f"cases: {_where_they_are(plan)}")
        for suite in plan.suites:
            name = short_path(suite.package.root)
            with reporting_errors(self._report, name, is_alone=len(plan.suites) == 1):
                self._test_suite(plan, suite)
            if self._must_stop():
                break

    def _test_suite(self, plan: Plan, suite: Suite) -> None:
        (package, rules, cases, errors), options, report = suite, self._options, self._report
        report.begin(options.source or plan.ours.name, len(cases))
        report.skip(package.admit(options.source))
        if package.format:
            say(f"{package.format} package {short_path(package.root)}: {_summary(rules, cases)}")
        if cases:
            self._test_cases(build_judge(options, plan, rules), cases)
        for error in [] if self._must_stop() else errors:
            report.judge_error(short_path(error.path), error.why)

    def _test_cases(self, judge: Judge, cases: Sequence[CaseFiles]) -> None:
        prefix = f"{judge.ours.name}/" if judge.ours.name else ""
        exposed = [] if judge.build.program.is_isolated else cases
        with answers_kept(exposed) as put_back, Pool(jobs_for(self._options, judge)) as pool:
            results = judge_files(judge, pool, cases, self._explainer)
            for done, (files, judged) in enumerate(results, 1):
                name = prefix + files.name.removeprefix(prefix)
                command = "" if judged.passed else self._again(judge, files)
                self._report.show(name, _with_its_origin(files, judged), command)
                put_back(cases[done : done + 1])
                if self._must_stop():
                    say(f"stopped at the first failure, after {done} of {len(cases)} cases")
                    break
        self._report.compiler_warnings(judge.build.warnings)

    def _must_stop(self) -> bool:
        return self._options.fail_fast and self._report.failed > 0

    def _again(self, judge: Judge, case: CaseFiles) -> str:
        """It names no case that only borrows the rules of a package, and would lose them."""
        if case.package and not (case.is_jurys or self._options.cases):
            return again(self._options, judge)
        return again(self._options, judge, f"--cases={short_path(case.path)}")


def _is_also_a_folder(name: str) -> bool:
    return os.path.isdir(name) and Path(name).resolve() != OurProblem(name).samples.resolve()


def _where_they_are(plan: Plan) -> str:
    problem, choice = plan.problem, plan.choice
    places = {candidate.path: short_path(candidate.place) for candidate in choice.run}
    paths = [case.path for suite in plan.suites for case in suite.cases]
    counts = Counter(places.get(path, f"our samples of {problem.name}") for path in paths)
    parts = [f"{n} in {'this folder' if place == '.' else place}" for place, n in counts.items()]
    return ", ".join(parts) or "none that can run"


def _how_to_adopt(plan: Plan, source: str | None) -> str:
    """Advice for a source whose name may only fail to match that of a problem beside it."""
    problem, names = plan.problem, plan.problem.names
    has_cases = any(suite.cases for suite in plan.suites)
    others = [name for name in plan.choice.others if name in names.fixed or not has_cases]
    if not (source and others) or problem.name in names.fixed:
        return ""
    solved = set(map(names.problem_of, names.sources))
    name = min(others, key=lambda other: other in solved)
    # The name alone would mean a problem of the current folder.
    path = short_path(problem.folders[0] / name)
    word = path + PROBLEM_FILE if name in names.files and os.path.lexists(path) else path
    return f"if {source} solves {name}: {command_line([script(), word, source, '--save'])}"


def _no_cases(plan: Plan, source: str | None) -> str:
    problem = plan.problem
    advice = how_to_get_cases(before_a_number(problem.name), plan.suites[0].rules)
    message = f"no cases for {source or problem.name}: {advice}"
    if adoption := _how_to_adopt(plan, source):
        message += f". The problems here are {clip(', '.join(plan.choice.others))}; {adoption}"
    return message


def _with_its_origin(files: CaseFiles, judged: CaseResult) -> CaseResult:
    is_wrong = judged.result.verdict is Verdict.WA and files.pair.answers
    if is_wrong and not files.is_jurys and saved_for(files.name, (STRESS,)):
        return judged._replace(result=judged.result.noting(_FROM_THE_BRUTE_FORCE))
    return judged


def _summary(rules: Rules, cases: Sequence[CaseFiles]) -> str:
    limits = limits_of(rules._replace(debug=False))
    default = "" if rules.time_limit else " (our default: it states no time limit)"
    parts = [f"{limits.seconds:g} s{default}", f"{limits.megabytes:g} MB"]
    parts += [f"the file {name}" for name in sorted(rules.files.names)]
    for role, source in [("interactor", rules.interactor), ("checker", rules.checker)]:
        if source and not source.is_users:
            parts.append(f"runs its {role} {source.name}")
    is_compared = not (rules.interactor or rules.checker or rules.check_hook)
    if is_compared and rules.comparison.is_kattis:
        flags = dict.fromkeys(" ".join(case.validator_arguments) or "no flags" for case in cases)
        parts.append(f"Kattis's default comparison with {' or '.join(flags)}")
    if is_compared and rules.comparison.same_lines:
        parts.append("compared line by line")
    return ", ".join(parts)
