"""The command line of judge.py."""

from __future__ import annotations

import argparse
import math
import os
import sys
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import NoReturn

from .. import problem
from ..building.languages import LANGUAGES, language_of
from ..errors import JudgeError
from ..text import split_words, visible
from .options import Options, flag

# Each option, and those that cannot go with it.
_CONFLICTS = {
    "exact": ("checker", "ignore_case", "tolerance"),
    "checker": ("ignore_case", "tolerance"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        # To the tools that call `check`, the usual 2 would mean a badly formed output.
        code = 3 if self.prog.endswith(" check") else 2
        self.exit(code, visible(f"{self.prog}: error: {message}") + "\n")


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
    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of 0 or more, found {text}")
    return Decimal(repr(float(text)))


def count(text: str) -> int:
    if not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError(f"expected a positive count, found {text}")
    return int(text)


def file_name(text: str) -> str:
    if not problem.is_file_name(text):
        raise argparse.ArgumentTypeError(f"expected a file name without a path, found '{text}'")
    return text


def _add_test_options(parser: _Parser) -> None:
    add = parser.add_argument
    add("--cases", type=Path, action="append", metavar="PATH", help="a folder, .zip or input")
    _add_program_and_rules(parser)


def _add_stress_options(parser: _Parser) -> None:
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="the first seed (default: 1)")
    add("--count", type=count, dest="seeds", metavar="N", help="how many seeds (default: 500)")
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
    add("--input-file", type=file_name, metavar="NAME", help="also put the input in this file")
    add("--output-file", type=file_name, metavar="NAME", help="take this file as the output")
    add("--jobs", type=count, metavar="N", help="runs side by side; default: one for each core")


def _add_submission_options(parser: _Parser) -> None:
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")


def _add_check_options(parser: _Parser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM INPUT OUTPUT ANSWER [REPORT]\n"
        "       %(prog)s PROBLEM --kattis INPUT ANSWER FEEDBACK_DIR [ARGUMENT...] < OUTPUT"
    )
    parser.add_argument("problems", nargs=1, metavar="PROBLEM")
    parser.add_argument("files", nargs=3, metavar="FILE", help="in the order above")
    parser.add_argument("--kattis", action="store_true", help="act as a Kattis output validator")


_COMMANDS = {
    "test": ("run a program on its cases and show what differs", _add_test_options),
    "stress": ("run a program on random inputs, and find a small failure", _add_stress_options),
    "submission": ("prove a source file ready to paste into a judge", _add_submission_options),
    "check": ("judge one output, for another tool", _add_check_options),
}


def parse(arguments: Sequence[str]) -> Options:
    parser = _Parser(description="A local judge: test, check and stress any program.")
    actions = parser.add_subparsers(dest="action", required=True)
    for name, (summary, add_options) in _COMMANDS.items():
        add_options(actions.add_parser(name, help=summary, description=summary, allow_abbrev=False))

    parsed, further = parser.parse_known_args(arguments)
    options = Options(**{key: value for key, value in vars(parsed).items() if value is not None})
    usage = actions.choices[options.action]
    if options.kattis:  # Kattis's tools add flags meant for their default validator.
        return options
    too_many = options.action == "check" and len(further) > 1
    if too_many or any(word.startswith("-") for word in further):
        usage.error(f"unrecognized arguments: {' '.join(further)}")
    if options.action == "check":
        return options._replace(files=[*options.files, *further])
    # argparse leaves over the names that follow an option.
    options = _sort_names(
        usage, options, [*options.problems, *filter(None, [options.source]), *further]
    )
    _refuse_conflicts(usage, options)
    return _settle_problems(usage, options)


def _sort_names(usage: _Parser, options: Options, names: list[str]) -> Options:
    """Tell the problems from the source file."""
    known, source = problem.names(), None
    for name in (name for name in names if name not in known):
        if options.action == "submission" or not (language_of(name) or os.path.isfile(name)):
            problem.require(name)
        if not language_of(name):
            suffixes = ", ".join(language.suffixes[0] for language in LANGUAGES)
            usage.error(f"{name} is no source file ({suffixes}): run it with --command")
        if not os.path.isfile(name):
            usage.error(f"there is no file {name}")
        if source or options.command:
            usage.error(f"give one program, not both {source or '--command'} and {name}")
        source = f"./{name}" if name.startswith("-") else name
    return options._replace(problems=[name for name in names if name in known], source=source)


def _refuse_conflicts(usage: _Parser, options: Options) -> None:
    for option, others in _CONFLICTS.items():
        for other in others:
            if options.has(option) and options.has(other):
                usage.error(f"{flag(option)} cannot go with {flag(other)}")


def _settle_problems(usage: _Parser, options: Options) -> Options:
    theirs = options.source or options.command
    own_cases = options.cases or (options.generator and options.brute)
    if theirs and own_cases and not options.problems:
        return options._replace(problems=[""])
    if len(options.problems) != 1 and any(
        [theirs, options.cases, options.generator, options.brute, options.checker]
    ):
        cases = "--cases" if options.action == "test" else "--generator and --brute"
        usage.error(f"name one PROBLEM, or give a SOURCE or --command with {cases}")
    if not (options.problems or problem.names()):
        raise JudgeError("no problems: src/bin and samples are empty")
    return options._replace(problems=options.problems or problem.names())
