"""The `test` command: run a program on the cases of its plan."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..cases.find import CaseFiles
from ..cases.folder import Folder
from ..cases.write import STRESS, saved_for
from ..errors import JudgeError
from ..kept_answers import CURRENT_FOLDER, answers_kept
from ..plan.plan import Plan, Suite
from ..problem import OurProblem
from ..report.advice import how_to_adopt, no_cases
from ..report.header import count_of_cases, header
from ..report.report import Report
from ..running.worker import Pool
from ..skipped import Skipped
from ..terminal import say
from ..text import short_path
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

_NOTHING_CHECKED = (
    "nothing was checked: a case needs an answer (NAME.ans beside NAME.in), a --checker or an "
    "--interactor"
)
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
        self._can_check = False  # Some case has had an answer, a checker or an interactor.
        self._explainer, self._report = Explainer(options.verbose), Report(options.verbose, command)
        self._report.skip(
            Skipped(name, f"`{name}` was taken as our problem", True) for name in folders
        )

    def run(self) -> int:
        code = judge_each(self._options, self._report, self._test)
        if code == 0 and not self._can_check:
            raise JudgeError(_NOTHING_CHECKED)
        return code

    def _test(self, plan: Plan) -> None:
        options = self._options
        if not any(suite.cases or suite.errors for suite in plan.suites):
            self._report.skip(plan.skipped)
            raise JudgeError(no_cases(plan, options.problem, options.source))
        self._report.skip(plan.skipped, how_to_adopt(plan, options.source))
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
        if cases:
            self._can_check |= not rules.needs_answer or any(case.is_whole for case in cases)
            judge = build_judge(options, plan, rules)
            say(header(plan, suite, judge.build.note, count_of_cases(plan, suite)))
            self._test_cases(judge, cases)
        for error in [] if self._must_stop() else errors:
            report.judge_error(short_path(error.path), error.why)

    def _test_cases(self, judge: Judge, cases: Sequence[CaseFiles]) -> None:
        prefix = f"{judge.ours.name}/" if judge.ours.name else ""
        folders = {CURRENT_FOLDER, *(c.store for c in cases if isinstance(c.store, Folder))}
        exposed = set() if judge.build.program.is_isolated else folders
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
        """Given by its path, a case would lose the rules that it borrows from a package."""
        is_borrowing = case.package and not (case.is_jurys or self._options.cases)
        word = case.name if is_borrowing else f"--cases={short_path(case.path)}"
        return again(self._options, judge, word)


def _is_also_a_folder(name: str) -> bool:
    return os.path.isdir(name) and Path(name).resolve() != OurProblem(name).samples.resolve()


def _with_its_origin(files: CaseFiles, judged: CaseResult) -> CaseResult:
    is_wrong = judged.result.verdict is Verdict.WA and files.pair.answers
    if is_wrong and not files.is_jurys and saved_for(files.name, (STRESS,)):
        return judged._replace(result=judged.result.noting(_FROM_THE_BRUTE_FORCE))
    return judged
