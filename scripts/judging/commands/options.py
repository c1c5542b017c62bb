"""What the command line asks for."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..plan.flags import flags_for
from ..rules import JurySource, Rules
from ..terminal import command
from ..text import command_line


class Options(NamedTuple):
    """A field is named after its flag, and keeps its default if that was not given."""

    action: str
    problems: Sequence[str] = ()  # Each is a problem's name, or the path of its file.
    source: str | None = None
    command: Sequence[str] | None = None
    cases: Sequence[Path] = ()
    case_names: Sequence[str] = ()  # The CASES that are no paths.
    rules: Rules = Rules()  # The typed ones.
    save: bool = False
    jobs: int | None = None
    fail_fast: bool = False
    verbose: bool = False

    # For `stress`.
    seed: int = 1
    seed_count: int = 500  # --count: a tuple has a method of that name.
    generator: JurySource | None = None
    brute: JurySource | None = None

    # For `run`.
    input: str | None = None

    # For `receive`. The extension sends to this port without being told to.
    port: int = 10043

    # For `check`.
    files: Sequence[str] = ()
    kattis: bool = False

    @property
    def problem(self) -> str:
        """The one that is named, or else empty."""
        return self.problems[0] if len(self.problems) == 1 else ""

    @property
    def has_a_program(self) -> bool:
        """If not, our own solutions are meant."""
        return bool(self.source or self.command)

    def as_typed(self, problem: str, variables: Mapping[str, str], further: Sequence[str]) -> str:
        """A line for the shell that judges the same program by the same rules."""
        words = list(filter(None, [self.action, problem, self.source]))
        words += [f"--command={shlex.join(self.command)}"] if self.command else []
        words += ["--debug"] if self.rules.debug else []
        words += [f"--generator={self.generator.name}"] if self.generator else []
        words += [f"--brute={self.brute.name}"] if self.brute else []
        assignments = [f"{name}={command_line([value])}" for name, value in variables.items()]
        return " ".join([*assignments, command(*words, *flags_for(self.rules), *further)])
