"""Find the cases in a folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import JudgeError
from .case import Case

# Notepad likes to add ".txt".
_CASE_FILE = re.compile(r"(.+)\.(in|ans|out)(?:\.txt)?", re.IGNORECASE | re.DOTALL)
# Common tools leave these behind. Alone, they are no answers that lost their inputs.
_BYPRODUCTS = ("a.out", "gmon.out", "nohup.out")


class Entry(NamedTuple):
    """The files of one case, not yet read."""

    name: str
    inputs: list[Path]
    answers: list[Path]

    @property
    def path(self) -> Path:
        return (self.inputs + self.answers)[0]

    def read(self) -> Case:
        if not self.inputs:
            raise JudgeError(f"{self.path.name} has no input: there is no .in file beside it")
        if not self.answers:
            raise JudgeError(f"{self.path.name} has no answer: there is no .ans or .out beside it")
        for first, *others in (self.inputs, self.answers):
            if others:
                raise JudgeError(f"{first.name} and {others[0].name} claim the same case")
            if not first.is_file():
                raise JudgeError(f"{first.name} is a broken link or no regular file")
        return Case(self.inputs[0].read_bytes(), self.answers[0].read_bytes())


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def find(place: Path) -> list[Entry]:
    """The cases in and below a folder, in natural order; or the one case that a file is part of."""
    if place.is_dir():
        entries = list(_walk(place, "", set()))
    elif os.path.lexists(place):
        beside = _pair(_listing(place.parent), "")
        entries = [entry for entry in beside if place in entry.inputs + entry.answers]
    else:
        raise JudgeError(f"no cases: {place} does not exist")
    if not entries:
        raise JudgeError(f"no cases in {place}: a case is NAME.in with NAME.ans or NAME.out")
    return sorted(entries, key=_natural_order)


def _listing(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(os.listdir(folder)) if not is_clutter(name)]


def _walk(folder: Path, prefix: str, seen: set[Path]) -> Iterator[Entry]:
    seen.add(folder.resolve())
    listing = _listing(folder)
    yield from _pair(listing, prefix)
    for path in listing:
        if path.is_dir() and path.resolve() not in seen:
            yield from _walk(path, f"{prefix}{path.name}/", seen)


def _pair(listing: list[Path], prefix: str) -> Iterator[Entry]:
    groups: dict[str, dict[str, list[Path]]] = {}
    for path in listing:
        if (match := _CASE_FILE.fullmatch(path.name)) and not path.is_dir():
            groups.setdefault(match[1], {}).setdefault(match[2].casefold(), []).append(path)
    for stem, files in groups.items():
        # Beside an .ans, an .out is usually some program's saved output.
        entry = Entry(prefix + stem, files.get("in", []), files.get("ans") or files.get("out", []))
        if entry.path.name not in _BYPRODUCTS:
            yield entry


def _natural_order(entry: Entry) -> list[str | int]:
    parts = re.split(r"([0-9]+)", entry.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
