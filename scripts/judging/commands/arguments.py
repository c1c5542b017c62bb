"""The command line of judge.py."""

from __future__ import annotations

import argparse
import math
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from .. import problem
from ..errors import JudgeError
from ..rules import Protocol
from ..text import split_words, visible
from .options import RULES, Options, UsageError, flag
from .plain_arguments import is_program, with_names, with_source

_NAMES = "our problems (default: all); a source file or an executable (default: ours)"
_CASES = "folders, archives, packages or single inputs (default: those beside the source)"
_STRESS_PROGRAMS = "two further programs are the --generator and the --brute"
_DEBUG = "build with sanitizers and checks, and LOCAL defined"
# Each option, and those that cannot go with it.
_CONFLICTS = {
    "debug": ("command",),
    "exact": ("checker", "ignore_case", "tolerance"),
    "checker": ("ignore_case", "tolerance"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        # To the tools that call `check`, the usual 2 would mean a badly formed output.
        code = 3 if self.prog.endswith(" check") else 2
        self.exit(code, visible(f"{self.prog}: error: {message}") + "\n")


class _FileParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def words(text: str) -> list[str]:
    try:
        return split_words(text)
    except JudgeError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def program(text: str, folder: str = "") -> str:
    if not os.path.isfile(os.path.join(folder, text)):
        words(text)
    return text


def number(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a positive number, found {text}")
    return float(text)


def tolerance(text: str) -> str:
    from decimal import Decimal  # Slow to load, and seldom needed.

    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of 0 or more, found {text}")
    return str(Decimal(repr(float(text))))


def count(text: str) -> int:
    if not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError(f"expected a positive count, found {text}")
    return int(text)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, found {text}")
    return int(text)


def file_name(text: str) -> str:
    if not problem.is_file_name(text):
        raise argparse.ArgumentTypeError(f"expected a file name without a path, found '{text}'")
    return text


def _add_test_options(parser: _Parser) -> None:
    parser.usage = "%(prog)s [PROBLEM...] [SOURCE] [CASES...] [option...]"
    add = parser.add_argument
    add("names", nargs="*", metavar="PROBLEM, SOURCE, CASES", help=f"{_NAMES}; {_CASES}")
    add("--cases", type=Path, action="append", metavar="PATH", help="the same as a plain CASES")
    add("--fail-fast", action="store_true", help="stop at the first failure, as a judge does")
    _add_program_and_rules(parser)


def _add_stress_options(parser: _Parser) -> None:
    parser.usage = "%(prog)s [PROBLEM...] [SOURCE [GENERATOR [BRUTE]]] [option...]"
    add = parser.add_argument
    add("names", nargs="*", metavar="PROBLEM, SOURCE", help=f"{_NAMES}; {_STRESS_PROGRAMS}")
    add("--seed", type=int, metavar="N", help="the first seed (default: 1)")
    add("--count", type=count, dest="seed_count", metavar="N", help="how many (default: 500)")
    add("--generator", type=program, metavar="PROGRAM", help="prints an input, given a seed")
    add("--brute", type=program, metavar="PROGRAM", help="prints the right answer to an input")
    _add_program_and_rules(parser)


def _add_program_and_rules(parser: _Parser) -> None:
    add = parser.add_argument_group("running").add_argument
    add("-v", "--verbose", action="store_true", help="show the texts of every case")
    add("--debug", action="store_true", help=_DEBUG)
    add("--command", type=words, metavar="CMD", help="run this in place of a SOURCE")
    add("--jobs", type=count, metavar="N", help="runs side by side; default: one for each core")
    add("--save", action="store_true", help="keep the typed rules in the source's .judge file")
    _add_rules(parser)


def _add_rules(parser: argparse.ArgumentParser, folder: str = "") -> None:
    """A path in them leads from the folder."""
    add = parser.add_argument_group("rules: limits and named files").add_argument
    add("--time-limit", type=number, metavar="SECONDS", help="CPU time; default: the judge's")
    add("--memory-limit", type=number, metavar="MB", help="default: the judge's")
    add("--input-file", type=file_name, metavar="NAME", help="also put the input in this file")
    add("--output-file", type=file_name, metavar="NAME", help="take this file as the output")

    add = parser.add_argument_group("rules: comparing").add_argument
    jury = partial(program, folder=folder)
    add("--ignore-case", action="store_true", help="let letters differ in case")
    add("--tolerance", type=tolerance, metavar="EPS", help="absolute or relative, for numbers")
    add("--exact", action="store_true", help="compare bytes, without the problem's checker")
    add("--checker", type=jury, metavar="PROGRAM", help="judge the output by this program")
    add("--interactor", type=jury, metavar="PROGRAM", help="let the program talk to this one")
    protocols = [protocol.value for protocol in Protocol]
    add("--protocol", choices=protocols, help="how those two are called (default: testlib)")


def _add_run_options(parser: _Parser) -> None:
    parser.usage = "%(prog)s SOURCE [INPUT] [--debug]"
    add = parser.add_argument
    add("names", nargs="+", metavar="SOURCE, INPUT", help="without an INPUT, it reads our own")
    add("--debug", action="store_true", help=_DEBUG)


def _add_add_options(parser: _Parser) -> None:
    parser.add_argument("names", nargs=1, metavar="SOURCE", help="it need not exist yet")


def _add_receive_options(parser: _Parser) -> None:
    default = Options("receive").port
    parser.add_argument("--port", type=port, metavar="N", help=f"default: {default}")


def _add_submission_options(parser: _Parser) -> None:
    parser.add_argument("names", nargs="*", metavar="PROBLEM", help="default: all")


def _add_check_options(parser: _Parser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM INPUT OUTPUT ANSWER [REPORT]\n"
        "       %(prog)s PROBLEM --kattis INPUT ANSWER FEEDBACK_DIR [ARGUMENT...] < OUTPUT"
    )
    parser.add_argument("names", nargs="+", metavar="PROBLEM, FILE", help="in the order above")
    parser.add_argument("--kattis", action="store_true", help="act as a Kattis output validator")


_COMMANDS = {
    "test": ("run a program on its cases and show what differs", _add_test_options),
    "add": ("save a pasted input and answer as a source's next case", _add_add_options),
    "receive": ("save the samples that Competitive Companion sends", _add_receive_options),
    "run": ("build a source and run it here, without limits", _add_run_options),
    "stress": ("run a program on random inputs, and find a small failure", _add_stress_options),
    "submission": ("prove a source file ready to paste into a judge", _add_submission_options),
    "check": ("judge one output, for another tool", _add_check_options),
}


def parse(arguments: Sequence[str]) -> Options:
    if not arguments or arguments[0] in ("-h", "--help"):
        _list_the_commands(arguments)
    action, *words = arguments if arguments[0] in _COMMANDS else ["test", *arguments]
    summary, add_options = _COMMANDS[action]
    name = f"{os.path.basename(sys.argv[0])} {action}"
    parser = _Parser(name, description=summary, allow_abbrev=False)
    add_options(parser)

    # `further` gets the plain arguments that follow an option.
    parsed, further = parser.parse_known_args(words)
    given = {key: value for key, value in vars(parsed).items() if value is not None}
    names = [*given.pop("names", []), *further]
    options = Options(action, **given)
    try:
        # Kattis's tools add flags meant for their default validator.
        if not options.kattis and any(word.startswith("-") for word in further):
            raise UsageError(f"unrecognized arguments: {' '.join(further)}")
        _refuse_conflicts(options)
        return _with_plain_arguments(options, names)
    except UsageError as error:
        parser.error(str(error))


def parse_rules(words: Sequence[str], folder: str) -> Options:
    """The rules of a problem file in that folder. Raises UsageError."""
    parser = _FileParser(add_help=False, allow_abbrev=False)
    _add_rules(parser, folder)
    parsed, unknown = parser.parse_known_args(words)
    if unknown:
        raise UsageError(f"expected only rules, such as --time-limit=1, and found {unknown[0]}")
    options = Options("test", **vars(parsed))
    _refuse_conflicts(options)
    return options


def _list_the_commands(arguments: Sequence[str]) -> None:
    """This exits. A normal run never makes this parser, for a quick start."""
    description = "A local judge: test, run and stress any program. The default command is test."
    parser = _Parser(description=description)
    actions = parser.add_subparsers(dest="action", required=True)
    for name, (summary, _) in _COMMANDS.items():
        actions.add_parser(name, help=summary)
    parser.parse_args(arguments)


def _with_plain_arguments(options: Options, names: list[str]) -> Options:
    if options.action == "check":
        if len(names) < 4 or (len(names) > 5 and not options.kattis):
            raise UsageError("expected a PROBLEM and three files")
        return options._replace(problems=names[:1], files=names[1:])
    if options.action == "receive":
        if names:
            raise UsageError(f"unrecognized arguments: {' '.join(names)}")
        return options
    if options.action == "add":
        if len(names) > 1 or not is_program(names[0]):
            raise UsageError("expected one SOURCE, such as a.cpp")
        return options._replace(source=names[0])
    if options.action == "run":
        if len(names) > 2:
            raise UsageError("expected a SOURCE and at most one INPUT")
        return with_source(options, names[0])._replace(input=names[1] if names[1:] else None)
    options = with_names(options, names)
    if options.save and not (options.source and any(map(options.has, RULES))):
        raise UsageError("--save needs a SOURCE and a rule to keep, such as --time-limit=1")
    return options


def _refuse_conflicts(options: Options) -> None:
    for option, others in _CONFLICTS.items():
        for other in others:
            if options.has(option) and options.has(other):
                raise UsageError(f"{flag(option)} cannot go with {flag(other)}")
