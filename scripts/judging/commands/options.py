"""What the command line asks for."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    """A field is named after its flag, and keeps its default if that was not given."""

    action: str
    problems: Sequence[str] = ()  # One empty name, if the command needs no problem.
    source: str | None = None
    command: Sequence[str] | None = None
    cases: Path | None = None

    time_limit: float | None = None
    memory_limit: float | None = None
    ignore_case: bool = False
    tolerance: Decimal | None = None
    exact: bool = False
    checker: str | None = None

    # For `stress`.
    seed: int = 1
    seeds: int = 500  # --count: a tuple has a method of that name.
    generator: str | None = None
    brute: str | None = None

    # For `check`.
    files: Sequence[str] = ()
    kattis: bool = False

    def has(self, option: str) -> bool:
        """Whether it was given. A tolerance of 0 was."""
        value = getattr(self, option)
        return value is not None and value is not False

    def repeated(self) -> list[str]:
        """The flags that judge the same program by the same rules."""
        flags = []
        for option in filter(self.has, _REPEATED):
            value = getattr(self, option)
            text = shlex.join(value) if option == "command" else value
            flags.append(flag(option) if value is True else f"{flag(option)}={text}")
        return flags


_REPEATED = (
    "command",
    "generator",
    "brute",
    "time_limit",
    "memory_limit",
    "exact",
    "checker",
    "ignore_case",
    "tolerance",
)


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")
