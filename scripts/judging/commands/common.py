"""What the commands that judge share: the loop over problems, building, and the exit code."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Callable

from ..building.build import Build, build_ours
from ..building.languages import RUST, Language
from ..building.programs import from_command, from_jury_source, from_source
from ..cases.find import CaseFiles
from ..errors import CompileError, JudgeError, explain
from ..plan.layers import combined
from ..plan.plan import Plan, make_plan
from ..problem import names as our_problems
from ..report.report import Report
from ..rules import JurySource, Rules
from ..running.limits import jury_limits_of, limits_of
from ..running.worker import Pool, affordable_jobs
from ..terminal import progress, say
from ..verdicts.batch import judge_all
from ..verdicts.decide import Verdict
from ..verdicts.explain import Explainer
from ..verdicts.judge import CaseResult, Judge
from .options import Options

if TYPE_CHECKING:
    from ..checkers.jury import JuryProgram


def after_saving(options: Options) -> Options:
    """Do what --save asks. The rules then come from the problem's file, as in the next run."""
    if not (options.save and options.source):
        return options
    from ..plan.save_rules import save_rules  # Loaded only when needed, for a quick start.

    for line in save_rules(options.problem, options.source, options.cases, options.rules):
        say(line)
    return options._replace(rules=Rules(debug=options.rules.debug))


def judge_each(options: Options, report: Report, judge: Callable[[Plan], None]) -> int:
    """Call `judge` on the plan of each problem, finish the report, and return the exit code."""
    names = options.problems or ([""] if options.has_a_program else our_problems())
    if not names:
        raise JudgeError("no problems: src/bin and samples are empty")
    try:
        for name in names:
            with reporting_errors(report, name, is_alone=len(names) == 1):
                report.begin(name)
                judge(
                    make_plan(
                        name, options.source, options.cases, options.rules, options.case_names
                    )
                )
            if options.fail_fast and report.failed:
                break
        if not report.verdicts:
            raise JudgeError("every problem was skipped")
    except JudgeError:
        report.list_the_skipped()
        raise
    report.finish()
    if report.verdicts[Verdict.JE]:
        return 2
    return 1 if report.failed else 0


@contextmanager
def reporting_errors(report: Report, name: str, is_alone: bool) -> Iterator[None]:
    """One broken problem or package stops no other. If it is alone, its error ends the command."""
    try:
        yield
    except CompileError as error:
        report.compile_error(error)
    except (JudgeError, OSError) as error:
        if is_alone or isinstance(error, BrokenPipeError):
            raise
        report.judge_error(name, explain(error))
    finally:
        progress("")


def build_judge(options: Options, plan: Plan, rules: Rules, ours: Language = RUST) -> Judge:
    """`ours` builds our own solution, if the user has given no program."""
    interactor = build_jury("the interactor", rules.interactor, rules) if rules.interactor else None
    checker = build_jury("the checker", rules.checker, rules) if rules.checker else None
    limits, mode = limits_of(rules), rules.mode
    if options.source:
        build = from_source(options.source, limits, mode)
    elif options.command:
        build = from_command(options.command, limits, names_files(plan), rules.files.names)
    else:
        build = build_ours(plan.ours.solution(), limits, ours, mode)
        build = build._replace(note="our own solution")
    return Judge(build, rules, plan.ours, checker, interactor)


def names_files(plan: Plan) -> bool:
    """If the user does, a command starts in an empty directory, as a source always does."""
    return bool(combined(plan.layers).files.names)


def build_jury(role: str, source: JurySource, rules: Rules) -> JuryProgram:
    from ..checkers.jury import jury_program  # Loaded only when needed, for a quick start.

    limits = jury_limits_of(rules)
    return jury_program(role, source, from_jury_source(role, source, limits), limits)


def jobs_for(options: Options, judge: Judge) -> int:
    if options.jobs:
        return options.jobs
    if options.command:
        return 1  # Two runs of a command may share files.
    return affordable_jobs(limits_of(judge.rules).megabytes + judge.build.program.runtime_megabytes)


def judge_files(
    judge: Judge, pool: Pool, cases: Sequence[CaseFiles], explainer: Explainer
) -> Iterator[tuple[CaseFiles, CaseResult]]:
    results = judge_all(
        judge, pool, lambda _, index: cases[index].read(), len(cases), explainer.verbose
    )
    for files, judged in zip(cases, results):
        yield files, explainer.examine(judge, pool, judged)


def again(options: Options, judge: Judge, *arguments: str, others: Sequence[Build] = ()) -> str:
    """A line for the shell that judges the same program by the same rules."""
    jury = [program.build for program in (judge.interactor, judge.checker) if program]
    variables: dict[str, str] = {}
    for build in (*jury, judge.build, *others):
        variables.update(build.language.variables_set() if build.language else {})
    return options.as_typed(options.problem or judge.ours.name, variables, arguments)
