"""The command line of judge.py."""

from __future__ import annotations

import argparse
import math
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from .. import problem
from ..errors import JudgeError
from ..text import split_words, visible

if TYPE_CHECKING:
    from decimal import Decimal

# The options that a command to repeat a failure must carry.
REPEATED = ["command", "generator", "brute", "time_limit", "memory_limit"]
REPEATED += ["exact", "checker", "ignore_case", "tolerance"]
# Each option, and those that cannot go with it.
_CONFLICTS = {
    "exact": ("checker", "ignore_case", "tolerance"),
    "checker": ("ignore_case", "tolerance"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(visible(message))


def words(text: str) -> list[str]:
    try:
        return split_words(text)
    except JudgeError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def program(text: str) -> str:
    if not os.path.isfile(text):
        words(text)
    return text


def number(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a positive number, found {text}")
    return float(text)


def tolerance(text: str) -> Decimal:
    from decimal import Decimal  # Slow to import.

    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of 0 or more, found {text}")
    return Decimal(repr(float(text)))


def count(text: str) -> int:
    if not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError(f"expected a positive count, found {text}")
    return int(text)


def _add_test_options(parser: _Parser) -> None:
    add = parser.add_argument
    add("--cases", type=Path, metavar="PATH", help="a folder of cases, a .zip of one, or one input")
    _add_program_and_rules(parser)


def _add_stress_options(parser: _Parser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=1, metavar="N", help="the first seed (default: 1)")
    add("--count", type=count, default=500, metavar="N", help="how many seeds (default: 500)")
    add("--generator", type=program, metavar="PROGRAM", help="prints an input, given a seed")
    add("--brute", type=program, metavar="PROGRAM", help="prints the right answer to an input")
    _add_program_and_rules(parser)


def _add_program_and_rules(parser: _Parser) -> None:
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help="default: all")
    add("source", nargs="?", metavar="SOURCE", help="Rust, C++, C, Python or Java; default: ours")
    add("--command", type=words, metavar="CMD", help="run this in place of a SOURCE")
    add("--time-limit", type=number, metavar="SECONDS", help="CPU time; default: the judge's")
    add("--memory-limit", type=number, metavar="MB", help="default: the judge's")
    add("--ignore-case", action="store_true", help="let letters differ in case")
    add("--tolerance", type=tolerance, metavar="EPS", help="absolute or relative, for numbers")
    add("--exact", action="store_true", help="compare bytes, without the problem's checker")
    add("--checker", type=program, metavar="PROGRAM", help="judge by this testlib checker")


def _add_submission_options(parser: _Parser) -> None:
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")


def _add_check_options(parser: _Parser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM INPUT OUTPUT ANSWER\n"
        "       %(prog)s PROBLEM --kattis INPUT ANSWER FEEDBACK_DIR [ARGUMENT...] < OUTPUT"
    )
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("files", nargs=3, metavar="FILE", help="in the order above")
    parser.add_argument("--kattis", action="store_true", help="act as a Kattis output validator")


_COMMANDS = {
    "test": ("run a program on its cases and show what differs", _add_test_options),
    "stress": ("run a program on random inputs, and find a small failure", _add_stress_options),
    "submission": ("prove a source file ready to paste into a judge", _add_submission_options),
    "check": ("judge one output, for another tool", _add_check_options),
}


def parse() -> argparse.Namespace:
    """`problems` comes out as the names to judge, or as one empty name if none is needed."""
    parser = _Parser(description="A local judge: test, check and stress any program.")
    actions = parser.add_subparsers(dest="action", required=True)
    for name, (summary, add_options) in _COMMANDS.items():
        add_options(actions.add_parser(name, help=summary, description=summary, allow_abbrev=False))

    # An option that a command lacks counts as not given.
    parser.set_defaults(**dict.fromkeys(["source", "cases", "kattis", *REPEATED]))
    args, further = parser.parse_known_args()
    usage = actions.choices[args.action]
    if args.kattis:  # Kattis's tools add flags meant for their default validator.
        return args
    if any(word.startswith("-") or args.action == "check" for word in further):
        usage.error(f"unrecognized arguments: {' '.join(further)}")
    if args.action != "check":
        # argparse leaves over the names that follow an option.
        _sort_names(usage, args, [*args.problems, *filter(None, [args.source]), *further])
        _refuse_conflicts(usage, args)
        _settle_problems(usage, args)
    return args


def is_given(args: argparse.Namespace, option: str) -> bool:
    return getattr(args, option) is not None and getattr(args, option) is not False


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _sort_names(usage: _Parser, args: argparse.Namespace, names: list[str]) -> None:
    """Tell the problems from the source file."""
    from ..building.languages import LANGUAGES, language_of

    known = problem.names()
    args.problems, args.source = [name for name in names if name in known], None
    for name in (name for name in names if name not in known):
        if args.action == "submission" or not (language_of(name) or os.path.isfile(name)):
            problem.require(name)
        if not language_of(name):
            suffixes = ", ".join(language.suffixes[0] for language in LANGUAGES)
            usage.error(f"{name} is no source file ({suffixes}): run it with --command")
        if not os.path.isfile(name):
            usage.error(f"there is no file {name}")
        if args.source or args.command:
            usage.error(f"give one program, not both {args.source or '--command'} and {name}")
        args.source = f"./{name}" if name.startswith("-") else name


def _refuse_conflicts(usage: _Parser, args: argparse.Namespace) -> None:
    for option, others in _CONFLICTS.items():
        for other in others:
            if is_given(args, option) and is_given(args, other):
                usage.error(f"{flag(option)} cannot go with {flag(other)}")


def _settle_problems(usage: _Parser, args: argparse.Namespace) -> None:
    theirs, own_cases = args.source or args.command, args.cases or (args.generator and args.brute)
    if theirs and own_cases and not args.problems:
        args.problems = [""]
    elif len(args.problems) != 1 and any(
        [theirs, args.cases, args.generator, args.brute, args.checker]
    ):
        cases = "--cases" if args.action == "test" else "--generator and --brute"
        usage.error(f"name one PROBLEM, or give a SOURCE or --command with {cases}")
    args.problems = args.problems or problem.names()
    if not args.problems:
        raise JudgeError("no problems: src/bin and samples are empty")
