"""What the commands that judge share: building, the loop over problems, and the exit code."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Callable

from ..building.build import Build, build_ours
from ..building.languages import RUST, Language, language_of
from ..building.programs import from_command, from_jury_source, from_source
from ..building.runtimes import Mode
from ..cases.find import CaseFiles
from ..errors import CompileError, JudgeError, explain
from ..lookup.names import is_problem_file
from ..problem import NO_PROBLEM, SOLUTIONS, OurProblem, load
from ..report.report import Report
from ..rules import JurySource, Rules
from ..running.worker import Pool, affordable_jobs
from ..terminal import progress, say
from ..verdicts.batch import judge_all
from ..verdicts.decide import Verdict
from ..verdicts.explain import Explainer
from ..verdicts.judge import CaseResult, Judge
from .options import Options

if TYPE_CHECKING:
    from ..checkers.jury import JuryProgram


def with_problem_file(options: Options) -> Options:
    if not options.source:
        return options
    if not (options.save or any(map(is_problem_file, os.listdir(Path(options.source).parent)))):
        return options
    from .kept_rules import follow  # Loaded only when needed, for a quick start.

    return follow(options)


def judge_each(options: Options, report: Report, judge: Callable[[OurProblem], None]) -> int:
    """Call `judge` on each problem, finish the report, and return the exit code."""
    try:
        if not options.problems:
            with reporting_errors(report, "", is_alone=True):
                judge(NO_PROBLEM)
        for name in options.problems:
            with reporting_errors(report, name, is_alone=len(options.problems) == 1):
                report.begin(name)
                judge(load(name))
            if options.fail_fast and report.failed:
                break
        if not report.verdicts:
            raise JudgeError("every problem was skipped")
    except JudgeError:
        report.name_the_skipped()
        raise
    if options.action != "submission" and not (options.source or options.command):
        _say_whose_solutions_ran()
    report.finish()
    if report.verdicts[Verdict.JE]:
        return 2
    return 1 if report.failed else 0


def _say_whose_solutions_ran() -> None:
    """Among sources of their own, a user may take the totals for those of one of them."""
    with suppress(OSError):
        sources = sorted(filter(language_of, os.listdir()))
        if sources and Path.cwd() != SOLUTIONS:
            say(f"those were our own solutions: to judge yours, name it, as in {sources[0]}")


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


def build_judge(
    options: Options, problem: OurProblem, rules: Rules, ours: Language = RUST
) -> Judge:
    """`ours` builds our own solution, if the user has given no program."""
    interactor = rules.interactor and build_jury("the interactor", rules.interactor, rules)
    checker = rules.checker and build_jury("the checker", rules.checker, rules)
    limits, mode = rules.limits, Mode.ONLINE_JUDGE if rules.online_judge else Mode.PLAIN
    if rules.debug:
        mode = Mode.DEBUG
        loosened = f"{limits.seconds:g} s and {limits.megabytes:g} MB"
        say(f"debug build: the limits are loosened to {loosened}")
    if options.source:
        build = from_source(options.source, limits, mode)
    elif options.command:
        build = from_command(options.command, limits, options.names_files, rules.files.names)
    else:
        build = build_ours(problem.solution(), limits, ours, mode)
    return Judge(build, rules, problem, checker or None, interactor or None)


def build_jury(role: str, source: JurySource, rules: Rules) -> JuryProgram:
    from ..checkers.jury import JuryProgram  # Loaded only when needed, for a quick start.

    build = from_jury_source(role, source, rules.jury_limits)
    is_packaged = source.files is not None
    return JuryProgram(role, build, rules.jury_limits, source.protocol, is_packaged=is_packaged)


def jobs_for(options: Options, judge: Judge, *others: Build) -> int:
    if options.jobs:
        return options.jobs
    if options.command or not all(build.program.is_isolated for build in others):
        return 1  # Two runs of a command may share files.
    return affordable_jobs(judge.rules.limits.megabytes + judge.build.program.runtime_megabytes)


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
    return options.as_typed(judge.problem.name, variables, arguments)
