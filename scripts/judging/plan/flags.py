"""From flags to Rules and back. The command line and a problem file have the same flags."""

import argparse
import math
import os
from collections.abc import Container, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn

from ..errors import JudgeError, UsageError
from ..problem import is_file_name
from ..rules import FLAGS, JurySource, Protocol, Rules, flag, refuse_contradictions
from ..text import split_words


class _FileParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def words(text: str) -> list[str]:
    try:
        return split_words(text)
    except JudgeError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def program(text: str, named_in: str = "") -> JurySource:
    source = JurySource(text, named_in=named_in)
    if not os.path.isfile(os.path.join(source.folder, text)):
        words(text)
    return source


def number(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a positive number, found {text}")
    return float(text)


def tolerance(text: str) -> str:
    from decimal import Decimal  # Slow to load, and seldom needed.

    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of 0 or more, found {text}")
    return str(Decimal(repr(float(text))))


def file_name(text: str) -> str:
    if not is_file_name(text):
        raise argparse.ArgumentTypeError(f"expected a file name without a path, found '{text}'")
    return text


def add_flags(parser: argparse.ArgumentParser, file: str = "") -> None:
    """`file` is the problem file that they are read from, if any."""
    add = parser.add_argument_group("rules: limits and named files").add_argument
    add("--time-limit", type=number, metavar="SECONDS", help="CPU time; default: the judge's")
    add("--memory-limit", type=number, metavar="MB", help="default: the judge's")
    add("--input-file", type=file_name, metavar="NAME", help="in place of standard input")
    add("--output-file", type=file_name, metavar="NAME", help="in place of standard output")

    add = parser.add_argument_group("rules: comparing").add_argument
    jury = partial(program, named_in=file)
    add("--ignore-case", action="store_true", help="let letters differ in case")
    add("--tolerance", type=tolerance, metavar="EPS", help="absolute or relative, for numbers")
    add("--exact", action="store_true", help="compare bytes, without the problem's checker")
    add("--checker", type=jury, metavar="PROGRAM", help="judge the output by this program")
    add("--interactor", type=jury, metavar="PROGRAM", help="let the program talk to this one")
    protocols = [protocol.value for protocol in Protocol]
    add("--protocol", choices=protocols, help="how those two are called (default: testlib)")


def rules_among(parsed: Mapping[str, Any]) -> Rules:
    """`parsed` has the values of a parser's options."""
    stated = {rule: value for rule, value in parsed.items() if value and rule in Rules._fields}
    if "protocol" in stated:
        stated["protocol"] = Protocol(stated["protocol"])
    rules = Rules(**stated)
    refuse_contradictions(rules)
    return rules


def parse_rules(flags: Sequence[str], file: str) -> Rules:
    parser = _FileParser(add_help=False, allow_abbrev=False)
    add_flags(parser, file)
    parsed, unknown = parser.parse_known_args(flags)
    if unknown:
        raise UsageError(f"expected only rules, such as --time-limit=1, and found {unknown[0]}")
    return rules_among(vars(parsed))


def flags_for(rules: Rules, only: Container[str] = FLAGS) -> list[str]:
    """The words that state these rules."""
    stated = rules.stated
    return [_word(rule, stated[rule]) for rule in FLAGS if rule in stated and rule in only]


def _word(rule: str, value: object) -> str:
    if isinstance(value, JurySource):
        value = value.name
    elif isinstance(value, Protocol):
        value = value.value
    elif isinstance(value, float):
        value = str(value).removesuffix(".0")
    return flag(rule) if value is True else f"{flag(rule)}={value}"
