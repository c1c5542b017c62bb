"""What the command line asks for."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import JudgeError
from ..problem import OurProblem
from ..rules import Comparison, JurySource, Protocol, Rules, resolve
from ..text import command_line


class UsageError(Exception):
    """The command line makes no sense."""


class Options(NamedTuple):
    """A field is named after its flag, and keeps its default if that was not given."""

    action: str
    problems: Sequence[str] = ()  # Those of ours to judge. A user's own problem needs none.
    named_problems: Sequence[str] = ()  # Those of them that the user typed.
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
    tolerance: str | None = None
    exact: bool = False
    checker: str | None = None
    interactor: str | None = None
    protocol: str | None = None
    input_file: str | None = None
    output_file: str | None = None
    save: bool = False
    set_in: Mapping[str, str] = {}  # For each of these rules that was not typed, its problem file.

    # For `stress`.
    seed: int = 1
    seed_count: int = 500  # --count: a tuple has a method of that name.
    generator: str | None = None
    brute: str | None = None

    # For `run`.
    input: str | None = None

    # For `receive`. The extension sends to this port without being told to.
    port: int = 10043

    # For `check`.
    files: Sequence[str] = ()
    kattis: bool = False

    def has(self, option: str) -> bool:
        """Whether the option was given."""
        value = getattr(self, option)
        return value is not None and value is not False

    @property
    def names_files(self) -> bool:
        """If so, a command starts in an empty directory, as a source always does."""
        return bool(self.input_file or self.output_file)

    def rules(self, problem: OurProblem, package: Rules | None = None) -> Rules:
        tolerance = self.tolerance or ""
        comparison = Comparison(self.exact, self.ignore_case, tolerance, tolerance)
        flags = Rules(
            time_limit=self.time_limit,
            memory_limit=self.memory_limit,
            input_file=self.input_file,
            output_file=self.output_file,
            debug=self.debug,
            interactor=self.jury_source("interactor"),
            checker=self.jury_source("checker"),
            comparison=None if comparison == Comparison() else comparison,
        )
        protocol = Protocol(self.protocol) if self.protocol else None
        try:
            return resolve(flags, package or Rules(), problem, protocol)
        except JudgeError as error:
            files = " and ".join(dict.fromkeys(self.set_in.values()))
            raise JudgeError(f"{error}: see {files}" if files else error) from error

    def jury_source(self, option: str) -> JurySource | None:
        if not self.has(option):
            return None
        file = self.set_in.get(option)
        folder = str(Path(file).parent.absolute()) if file else ""
        return JurySource(getattr(self, option), folder=folder)

    def word_for(self, option: str) -> str:
        value = getattr(self, option)
        text = shlex.join(value) if option == "command" else str(value)
        if isinstance(value, float):
            text = text.removesuffix(".0")
        return flag(option) if value is True else f"{flag(option)}={text}"

    def as_typed(self, problem: str, variables: Mapping[str, str], further: Sequence[str]) -> str:
        """A line for the shell that judges the same program by the same rules."""
        words = [script(), *filter(None, [self.action, problem, self.source])]
        typed = [name for name in _REPEATED if self.has(name) and name not in self.set_in]
        words += map(self.word_for, typed)
        assignments = [f"{name}={command_line([value])}" for name, value in variables.items()]
        return " ".join([*assignments, command_line([*words, *further])])


# The options that a problem file may hold.
RULES = (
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
_REPEATED = ("command", "debug", "generator", "brute", *RULES)


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def script() -> str:
    """What the user typed to start this script."""
    name = os.path.basename(sys.argv[0])
    if shutil.which(name) == sys.argv[0]:
        return name
    return sys.argv[0] if "/" in sys.argv[0] else f"./{sys.argv[0]}"
