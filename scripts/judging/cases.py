"""Find the cases in a folder, and read them however they were saved."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .errors import JudgeError

# Notepad likes to add ".txt".
_CASE_FILE = re.compile(r"(.+)\.(in|ans|out)(?:\.txt)?", re.IGNORECASE | re.DOTALL)
# Common tools leave these behind. Alone, they are no answers that lost their inputs.
_BYPRODUCTS = ("a.out", "gmon.out", "nohup.out")
# How a wide encoding starts: with a byte-order mark, or with the zeros of an ASCII character.
_WIDE_ENCODINGS = (
    (re.compile(rb"\xff\xfe\0\0|[^\0]\0\0\0"), "utf-32-le"),
    (re.compile(rb"\0\0\xfe\xff|\0\0\0[^\0]"), "utf-32-be"),
    (re.compile(rb"\xff\xfe|[^\0]\0"), "utf-16-le"),
    (re.compile(rb"\xfe\xff|\0[^\0]"), "utf-16-be"),
)


class Case(NamedTuple):
    name: str
    inputs: list[Path]
    answers: list[Path]

    @property
    def path(self) -> Path:
        return (self.inputs + self.answers)[0]

    def read(self) -> tuple[bytes, bytes]:
        """The input and the answer as they are stored."""
        if not self.inputs:
            raise JudgeError(f"{self.path.name} has no input: there is no .in file beside it")
        if not self.answers:
            raise JudgeError(f"{self.path.name} has no answer: there is no .ans or .out beside it")
        for first, *others in (self.inputs, self.answers):
            if others:
                raise JudgeError(f"{first.name} and {others[0].name} claim the same case")
            if not first.is_file():
                raise JudgeError(f"{first.name} is a broken link or no regular file")
        return self.inputs[0].read_bytes(), self.answers[0].read_bytes()


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def find(place: Path) -> list[Case]:
    """The cases in and below a folder, in natural order; or the one case that a file is part of."""
    if place.is_dir():
        cases = list(_walk(place, "", set()))
    elif os.path.lexists(place):
        beside = _pair(_listing(place.parent), "")
        cases = [case for case in beside if place in case.inputs + case.answers]
    else:
        raise JudgeError(f"no cases: {place} does not exist")
    if not cases:
        raise JudgeError(f"no cases in {place}: a case is NAME.in with NAME.ans or NAME.out")
    return sorted(cases, key=_natural_order)


def _listing(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(os.listdir(folder)) if not is_clutter(name)]


def _walk(folder: Path, prefix: str, seen: set[Path]) -> Iterator[Case]:
    seen.add(folder.resolve())
    listing = _listing(folder)
    yield from _pair(listing, prefix)
    for path in listing:
        if path.is_dir() and path.resolve() not in seen:
            yield from _walk(path, f"{prefix}{path.name}/", seen)


def _pair(listing: list[Path], prefix: str) -> Iterator[Case]:
    groups: dict[str, dict[str, list[Path]]] = {}
    for path in listing:
        if (match := _CASE_FILE.fullmatch(path.name)) and not path.is_dir():
            groups.setdefault(match[1], {}).setdefault(match[2].casefold(), []).append(path)
    for stem, files in groups.items():
        # Beside an .ans, an .out is usually some program's saved output.
        case = Case(prefix + stem, files.get("in", []), files.get("ans") or files.get("out", []))
        if case.path.name not in _BYPRODUCTS:
            yield case


def _natural_order(case: Case) -> list[str | int]:
    parts = re.split(r"([0-9]+)", case.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def normalise(data: bytes, role: str) -> bytes:
    """A case file as a judge would keep it: UTF-8, LF line ends, ordinary spaces."""
    wide = next((encoding for start, encoding in _WIDE_ENCODINGS if start.match(data)), None)
    try:
        text = data.decode(wide or "utf-8")
    except UnicodeDecodeError as error:
        if wide:
            raise JudgeError(f"bad {role} file: broken {wide} text ({error.reason})") from error
        text = data.removeprefix(b"\xef\xbb\xbf").decode("cp1252", errors="replace")
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\xa0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n").encode()
