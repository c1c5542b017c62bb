"""What the commands share: the loop over problems, and what the options ask for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Callable

from ..building.build import build_ours
from ..building.languages import RUST, Language
from ..building.programs import from_command, from_source, helper
from ..cases.find import Entry
from ..checkers import Checker
from ..checkers.compare import by_bytes, by_tokens
from ..checkers.hook import checker_of
from ..checkers.likeness import Likeness
from ..checkers.outside import by_program
from ..errors import CompileError, JudgeError, explain
from ..problem import Problem, load
from ..report import Report
from ..report.terminal import progress
from ..running.launch import Program
from ..running.limits import Limits
from ..trials.pool import Pool
from ..trials.trial import Rules, Trial, attempt
from .options import Options


def judge_each(names: Sequence[str], judge: Callable[[Report, Problem], None]) -> int:
    """Call `judge` on each problem and return the exit code. One broken problem stops no other."""
    report = Report()
    for name in names:
        report.begin(name)
        try:
            judge(report, load(name) if name else Problem(name))
        except CompileError as error:
            report.compile_error(error)
        except (JudgeError, OSError) as error:
            if len(names) == 1 or isinstance(error, BrokenPipeError):
                raise
            report.judge_error(name, explain(error))
        finally:
            progress("")
    return report.finish()


def rules_for(problem: Problem, options: Options) -> Rules:
    seconds = options.time_limit or problem.time_limit
    limits = Limits(seconds, options.memory_limit or problem.memory_limit)
    return Rules(limits, _checker_for(problem, options, limits), problem.outside_bounds)


def _checker_for(problem: Problem, options: Options, limits: Limits) -> Checker:
    if options.exact:
        return by_bytes
    if options.checker:
        return partial(by_program, helper("the checker", options.checker, limits))
    if options.ignore_case or options.tolerance is not None:
        if problem.check:
            given = "--ignore-case" if options.ignore_case else "--tolerance"
            raise JudgeError(
                f"{given} compares tokens, but {problem.name} has a checker of its own"
            )
        return partial(by_tokens, alike=Likeness(options.ignore_case, options.tolerance))
    return checker_of(problem)


def program_for(
    problem: Problem, options: Options, limits: Limits, ours: Language = RUST
) -> Program:
    if options.source:
        return from_source(options.source, limits)
    return (
        from_command(options.command) if options.command else build_ours(problem.solution(), ours)
    )


def repeat(problem: Problem, options: Options) -> list[str]:
    """The arguments that judge the same program by the same rules."""
    words = [word for word in (options.action, problem.name, options.source) if word]
    return [*words, *options.repeated()]


def trials_of(program: Program, entries: Sequence[Entry], rules: Rules) -> Pool:
    def hold(index: int) -> Trial:
        trial = attempt(program, entries[index].read, rules)
        return trial.without_texts() if trial.passed else trial

    return Pool(hold, len(entries), 1)
