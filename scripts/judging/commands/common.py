"""What the commands share: the loop over problems, and what the options ask for."""

from __future__ import annotations

import shlex
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from typing import Callable

from ..building.build import build_ours
from ..building.languages import RUST, Language
from ..building.programs import from_command, from_source
from ..checkers import Checker
from ..checkers.compare import by_bytes, by_tokens
from ..checkers.hook import checker_of
from ..errors import CompileError, JudgeError, explain
from ..problem import Problem, load
from ..report import Report
from ..report.terminal import progress
from ..running.limits import Limits
from ..running.supervise import Program
from ..trials.trial import Rules
from .arguments import REPEATED, flag, is_given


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
            if len(names) == 1:
                raise
            report.judge_error(name, explain(error))
        finally:
            progress("")
    return report.finish()


def rules_for(problem: Problem, args: Namespace) -> Rules:
    seconds = args.time_limit or problem.time_limit
    limits = Limits(seconds, args.memory_limit or problem.memory_limit)
    return Rules(limits, _checker_for(problem, args, limits), problem.outside_bounds)


def _checker_for(problem: Problem, args: Namespace, limits: Limits) -> Checker:
    if args.exact:
        return by_bytes
    if args.checker:
        from ..building.programs import helper
        from ..checkers.outside import by_program

        return partial(by_program, helper("the checker", args.checker, limits))
    if args.ignore_case or args.tolerance is not None:
        from ..checkers.likeness import Likeness

        if problem.check:
            given = "--ignore-case" if args.ignore_case else "--tolerance"
            raise JudgeError(
                f"{given} compares tokens, but {problem.name} has a checker of its own"
            )
        return partial(by_tokens, alike=Likeness(args.ignore_case, args.tolerance))
    return checker_of(problem)


def program_for(
    problem: Problem, args: Namespace, limits: Limits, ours: Language = RUST
) -> Program:
    if args.source:
        return from_source(args.source, limits)
    return from_command(args.command) if args.command else build_ours(problem.solution(), ours)


def repeat(problem: Problem, args: Namespace) -> list[str]:
    """The arguments that judge the same program by the same rules."""
    words = [word for word in (args.action, problem.name, args.source) if word]
    for option in filter(partial(is_given, args), REPEATED):
        value = getattr(args, option)
        text = shlex.join(value) if isinstance(value, list) else value
        words.append(flag(option) if value is True else f"{flag(option)}={text}")
    return words
