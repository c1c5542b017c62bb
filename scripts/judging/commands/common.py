"""What the commands share: the loop over problems, and what the options ask for."""

from __future__ import annotations

import shlex
from argparse import Namespace
from collections.abc import Sequence
from typing import Callable

from ..checkers.compare import by_bytes
from ..checkers.hook import checker_of
from ..errors import CompileError, JudgeError, explain
from ..problem import Problem, load
from ..programs.build import build_ours
from ..programs.languages import RUST, Language
from ..programs.limits import Limits
from ..programs.run import Program
from ..report import Report
from ..report.terminal import progress
from ..trial import Rules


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
    limits = Limits(args.time_limit or problem.time_limit, problem.memory_limit)
    return Rules(limits, by_bytes if args.exact else checker_of(problem), problem.outside_bounds)


def program_for(problem: Problem, args: Namespace, language: Language = RUST) -> Program:
    return Program(args.command) if args.command else build_ours(problem.solution(), language)


def repeat(problem: Problem, args: Namespace) -> list[str]:
    """The arguments that judge the same program by the same rules."""
    return [
        *filter(None, [args.action, problem.name]),
        *([f"--command={shlex.join(args.command)}"] if args.command else []),
        *([f"--time-limit={args.time_limit}"] if args.time_limit else []),
        *(["--exact"] if args.exact else []),
    ]
