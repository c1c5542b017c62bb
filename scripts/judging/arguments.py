"""The command line of judge.py."""

from __future__ import annotations

import argparse
import math
import shlex
import sys
from pathlib import Path
from typing import NoReturn

from . import problem
from .errors import JudgeError
from .text import visible


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(visible(message))


def words(text: str) -> list[str]:
    try:
        command = shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error).lower()) from error
    if not (command and command[0]):
        raise argparse.ArgumentTypeError("the command is empty")
    return command


def number(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a positive number, found {text}")
    return float(text)


def count(text: str) -> int:
    if not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError(f"expected a positive count, found {text}")
    return int(text)


def parse() -> argparse.Namespace:
    """`problems` comes out as the names to judge, or as one empty name if none is needed."""
    parser = _Parser(description="A local judge: test, check and stress any program.")
    parser.set_defaults(cases=None, command=None, time_limit=None, exact=False)
    actions = parser.add_subparsers(dest="action", required=True)

    def add(name: str, summary: str, usage: str | None = None) -> _Parser:
        return actions.add_parser(
            name, help=summary, description=summary, usage=usage, allow_abbrev=False
        )

    test = add("test", "run a program on its cases and show what differs")
    stress = add("stress", "run a program on random inputs, and shrink a failure")
    submission = add("submission", "prove a source file ready to paste into a judge")
    check = add(
        "check",
        "judge one output, for another tool",
        "%(prog)s PROBLEM INPUT OUTPUT ANSWER\n"
        "       %(prog)s PROBLEM --kattis INPUT ANSWER FEEDBACK_DIR [ARGUMENT...] < OUTPUT",
    )

    for action in (test, stress, submission):
        action.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    for action in (test, stress):
        action.add_argument(
            "--command", type=words, metavar="CMD", help="run this in place of ours"
        )
    test.add_argument(
        "--cases", type=Path, metavar="DIR", help="a folder of cases, or one .in file"
    )
    test.add_argument("--time-limit", type=number, metavar="SECONDS", help="default: the judge's")
    test.add_argument("--exact", action="store_true", help="compare bytes, without the checker")
    stress.add_argument("--seed", type=int, default=1, metavar="N", help="first seed (default: 1)")
    stress.add_argument("--count", type=count, default=500, metavar="N", help="default: 500")
    check.add_argument("problem", metavar="PROBLEM")
    check.add_argument("files", type=Path, nargs=3, metavar="FILE", help="in the order above")
    check.add_argument("--kattis", action="store_true", help="act as a Kattis output validator")

    args, further = parser.parse_known_args()
    usage = actions.choices[args.action]
    if further and not (args.action == "check" and args.kattis):
        usage.error(f"unrecognized arguments: {' '.join(further)}")
    if args.action != "check":
        _choose_problems(usage, args)
    return args


def _choose_problems(usage: _Parser, args: argparse.Namespace) -> None:
    for name in args.problems:
        problem.require(name)
    if args.cases and args.command and not args.problems:
        args.problems = [""]
    elif (args.cases or args.command) and len(args.problems) != 1:
        other_way = ", or give both --cases and --command" * (args.action == "test")
        usage.error(f"name one PROBLEM{other_way}")
    args.problems = args.problems or problem.names()
    if not args.problems:
        raise JudgeError("no problems: src/bin and samples are empty")
