"""The command line of judge.py."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..errors import UsageError
from ..plan.flags import add_flags, flags_for, program, rules_among, words
from ..terminal import fitted
from .options import Options
from .plain_arguments import with_plain_arguments

_NAMES = "NAME.judge, or ours (default: all); a source file or an executable (default: ours)"
_CASES = "folders, archives, packages, inputs or names of cases (default: the problem's)"
_STRESS_PROGRAMS = "two further programs are the --generator and the --brute"
_DEBUG = "build with sanitizers and checks, and LOCAL defined"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        # To the tools that call `check`, the usual 2 would mean a badly formed output.
        code = 3 if self.prog.endswith(" check") else 2
        self.exit(code, fitted(f"{self.prog}: error: {message}") + "\n")


def count(text: str) -> int:
    if not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError(f"expected a positive count, found {text}")
    return int(text)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, found {text}")
    return int(text)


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
    add("-d", "--debug", action="store_true", help=_DEBUG)
    add("--command", type=words, metavar="CMD", help="run this in place of a SOURCE")
    add("--jobs", type=count, metavar="N", help="runs side by side; default: one for each core")
    add("--save", action="store_true", help="keep the typed PROBLEM and rules in a .judge file")
    add_flags(parser)


def _add_run_options(parser: _Parser) -> None:
    parser.usage = "%(prog)s [PROBLEM] SOURCE [INPUT] [--debug]"
    add = parser.add_argument
    add("names", nargs="+", metavar="SOURCE, INPUT", help="without an INPUT, it reads our own")
    add("-d", "--debug", action="store_true", help=_DEBUG)


def _add_add_options(parser: _Parser) -> None:
    parser.usage = "%(prog)s [PROBLEM] SOURCE"
    parser.add_argument("names", nargs="+", metavar="SOURCE", help="it need not exist yet")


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
    action, *rest = arguments if arguments[0] in _COMMANDS else ["test", *arguments]
    summary, add_options = _COMMANDS[action]
    name = f"{os.path.basename(sys.argv[0])} {action}"
    parser = _Parser(name, description=summary, allow_abbrev=False)
    add_options(parser)

    # `further` gets the plain arguments that follow an option.
    parsed, further = parser.parse_known_args(rest)
    given = {key: value for key, value in vars(parsed).items() if value is not None}
    try:
        # Kattis's tools add flags meant for their default validator.
        if not given.get("kattis") and any(word.startswith("-") for word in further):
            raise UsageError(f"unrecognized arguments: {' '.join(further)}")
        others = {key: value for key, value in given.items() if key in Options._fields}
        options = Options(action, rules=rules_among(given), **others)
        options = with_plain_arguments(options, [*given.get("names", []), *further])
        if options.rules.debug and options.command:
            raise UsageError("--debug cannot go with --command")
        if options.save and not (options.source and (options.problem or flags_for(options.rules))):
            raise UsageError(
                "--save needs a SOURCE, and a PROBLEM or a rule to keep, such as --time-limit=1"
            )
        return options
    except UsageError as error:
        parser.error(str(error))


def _list_the_commands(arguments: Sequence[str]) -> None:
    """This exits. A normal run never makes this parser, for a quick start."""
    description = "A local judge: test, run and stress any program. The default command is test."
    parser = _Parser(description=description)
    actions = parser.add_subparsers(dest="action", required=True)
    for name, (summary, _) in _COMMANDS.items():
        actions.add_parser(name, help=summary)
    parser.parse_args(arguments)
