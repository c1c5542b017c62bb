#!/usr/bin/env python3
"""A local judge: test, check and stress the solutions, or any other program."""

from __future__ import annotations

import argparse
import io
import math
import shlex
import signal
import sys
from pathlib import Path
from typing import NoReturn

from judging import problem
from judging.errors import JudgeError, explain
from judging.text import visible


class Parser(argparse.ArgumentParser):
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


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a positive number of seconds, found {text}")
    return float(text)


def count(text: str) -> int:
    if not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError(f"expected a positive count, found {text}")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = Parser(description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)

    def add(name: str, summary: str, usage: str | None = None) -> Parser:
        return actions.add_parser(
            name, help=summary, description=summary, usage=usage, allow_abbrev=False
        )

    test = add("test", "run a program on its cases and show what differs")
    check = add(
        "check",
        "judge one output, for another tool",
        "%(prog)s PROBLEM INPUT OUTPUT ANSWER\n"
        "       %(prog)s PROBLEM --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT",
    )
    stress = add("stress", "run a program against a brute force, and shrink a failure")
    submission = add("submission", "prove a source file ready to paste into a judge")

    for action in (test, stress, submission):
        action.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    for action in (test, stress):
        action.add_argument(
            "--command", type=words, metavar="CMD", help="run this in place of ours"
        )
    test.add_argument(
        "--cases", type=Path, metavar="DIR", help="a folder of cases, or one .in file"
    )
    test.add_argument("--time-limit", type=seconds, metavar="SECONDS", help="default: the judge's")
    test.add_argument("--exact", action="store_true", help="compare bytes, without the checker")
    stress.add_argument("--seed", type=int, default=1, metavar="N", help="first seed (default: 1)")
    stress.add_argument("--count", type=count, default=500, metavar="N", help="default: 500")
    check.add_argument("problem", metavar="PROBLEM")
    check.add_argument("files", type=Path, nargs=3, metavar="FILE", help="in the order above")
    check.add_argument("--kattis", action="store_true", help="act as a Kattis output validator")

    args = parser.parse_args()
    if args.action == "test" and (args.cases or args.command):
        anonymous = args.cases and args.command and not args.problems
        if len(args.problems) != 1 and not anonymous:
            test.error("name one PROBLEM, or give both --cases and --command")
    if args.action == "stress" and args.command and len(args.problems) != 1:
        stress.error("--command needs one PROBLEM")
    return args


def dispatch(args: argparse.Namespace) -> int:
    # Each command imports only its own parts: start-up is a large share of a short run.
    if args.action == "check":
        from judging.check import kattis, testlib

        return (kattis if args.kattis else testlib)(args.problem, *args.files)

    if args.action == "test" and args.cases and not args.problems:
        problems = [problem.Problem(name="")]
    else:
        problems = [problem.load(name) for name in args.problems or problem.names()]
    if not problems:
        raise JudgeError("no problems: src/bin and samples are empty")

    if args.action == "test":
        from judging.suite import test

        return test(problems, args.cases, args.command, args.time_limit, args.exact)
    if args.action == "stress":
        from judging.stress import stress

        return stress(problems, args.command, range(args.seed, args.seed + args.count))
    from judging.submission import submission

    return submission(problems)


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends the script quietly.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return dispatch(parse_arguments())
    except (JudgeError, OSError) as error:
        print(visible(f"judge.py: {explain(error)}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


if __name__ == "__main__":
    sys.exit(main())
