"""What the command line asks for."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from ..text import command_line


class UsageError(Exception):
    """The command line makes no sense."""


class Options(NamedTuple):
    """A field is named after its flag, and keeps its default if that was not given."""

    action: str
    problems: Sequence[str] = ()  # One empty name, if the command needs no problem.
    source: str | None = None
    command: Sequence[str] | None = None
    cases: Sequence[Path] = ()
    jobs: int | None = None
    fail_fast: bool = False
    debug: bool = False
    verbose: bool = False

    time_limit: float | None = None
    memory_limit: float | None = None
    ignore_case: bool = False
    tolerance: Decimal | None = None
    exact: bool = False
    checker: str | None = None
    interactor: str | None = None
    protocol: str | None = None
    input_file: str | None = None
    output_file: str | None = None

    # For `stress`.
    seed: int = 1
    seeds: int = 500  # --count: a tuple has a method of that name.
    generator: str | None = None
    brute: str | None = None

    # For `run`.
    input: str | None = None

    # For `check`.
    files: Sequence[str] = ()
    kattis: bool = False

    def has(self, option: str) -> bool:
        """Whether it was given. A tolerance of 0 was."""
        value = getattr(self, option)
        return value is not None and value is not False

    def as_typed(self, problem: str, variables: Mapping[str, str], further: Sequence[str]) -> str:
        """A line for the shell that judges the same program by the same rules."""
        words = [script(), *filter(None, [self.action, problem, self.source])]
        for option in filter(self.has, _REPEATED):
            value = getattr(self, option)
            text = shlex.join(value) if option == "command" else value
            words.append(flag(option) if value is True else f"{flag(option)}={text}")
        assignments = [f"{name}={command_line([value])}" for name, value in variables.items()]
        return " ".join([*assignments, command_line([*words, *further])])


_REPEATED = (
    "command",
    "debug",
    "generator",
    "brute",
    "time_limit",
    "memory_limit",
    "input_file",
    "output_file",
    "exact",
    "checker",
    "interactor",
    "protocol",
    "ignore_case",
    "tolerance",
)


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def script() -> str:
    """What the user types to start this script."""
    name = os.path.basename(sys.argv[0])
    if shutil.which(name) == sys.argv[0]:
        return name
    return sys.argv[0] if "/" in sys.argv[0] else f"./{sys.argv[0]}"
