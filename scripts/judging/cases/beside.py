"""Find the cases of a source file that was given without any."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Callable, NamedTuple

from ..errors import JudgeError
from .find import Entry, entries_of
from .folder import Folder
from .layouts import FOLDERS

_SHARED = ("test", "tests", "samples", "samples.zip")
_CONTEST_NAME = re.compile(r"([a-z])[0-9]*(?:[-_. ].*)?")  # As in b, b2 and b-large.


class Found(NamedTuple):
    where: str  # In words.
    entries: list[Entry]
    places: list[Path]  # The paths that stand for just these entries.


def cases_beside(
    source: Path,
    is_source: Callable[[str], bool],
    cases_at: Callable[[Path, bool], list[Entry]],
    our_samples: Path | None,
    needs_answer: bool,
) -> Found:
    """The first place that has a whole case; failing that, the first that has half of one.

    `cases_at` lists a folder or an archive. It knows packages, whose inputs may need no answers.
    """
    halves = []
    for found in _Search(source, is_source, needs_answer).candidates(cases_at, our_samples):
        # A package that lacks its tests must say so, and not give way to other cases.
        if any(entry.is_whole or entry.trouble for entry in found.entries):
            return found
        if found.entries:
            halves.append(found)
    if halves:
        return halves[0]
    stem = source.stem
    raise JudgeError(
        f"no cases for {source}: looked beside it for {stem}/, {stem}.zip, cases such as "
        f"{stem}1.in, a problem of ours called {stem}, test/, tests/, samples/, samples.zip, and "
        "loose cases named for no other source; name one PROBLEM, or the cases"
    )


class _Search:
    def __init__(self, source: Path, is_source: Callable[[str], bool], needs_answer: bool) -> None:
        self._source, self._folder, self._needs_answer = source, source.parent, needs_answer
        self._names = sorted(os.listdir(self._folder))
        self._stem = source.stem.casefold()
        self._stems = {Path(name).stem.casefold() for name in self._names if is_source(name)}
        self._stems.add(self._stem)

    def candidates(
        self, cases_at: Callable[[Path, bool], list[Entry]], our_samples: Path | None
    ) -> Iterator[Found]:
        for place in self._places(self._stem, f"{self._stem}.zip"):
            yield Found(str(place), cases_at(place, self._needs_answer), [place])

        here = Folder(str(self._folder), FOLDERS)
        loose = entries_of(here, "", lambda _: None, self._needs_answer)
        named = [entry for entry in loose if self._owner(entry) == self._stem]
        yield _singly(f"those named for {self._source}", named)

        if our_samples and our_samples.is_dir():
            where = f"our samples of {our_samples.name}"
            yield Found(where, cases_at(our_samples, self._needs_answer), [our_samples])

        for place in self._places(*_SHARED):
            entries = cases_at(place, self._needs_answer)
            ours = self._share(entries)
            if ours == entries:
                yield Found(str(place), entries, [place])
            else:
                yield _singly(f"{len(ours)} of the {len(entries)} in {place}", ours)

        unowned = [entry for entry in loose if not self._owner(entry)]
        yield _singly(f"the loose ones beside {self._source}", unowned)

    def _places(self, *wanted: str) -> list[Path]:
        """The folders and archives of these names, in any letter case."""
        paths = [
            self._folder / name for w in wanted for name in self._names if name.casefold() == w
        ]
        return [path for path in paths if path.is_dir() or path.suffix.lower() == ".zip"]

    def _share(self, entries: list[Entry]) -> list[Entry]:
        """Those that are this source's, in a place that several problems may share."""
        if self._stem.isdigit():  # There, 1.in is the first case, and not that of 1.cpp.
            return [entry for entry in entries if self._owner(entry, True) in ("", self._stem)]
        named = [entry for entry in entries if self._owner(entry) == self._stem]
        return named or [entry for entry in entries if not self._owner(entry, True)]

    def _owner(self, entry: Entry, skip_numbers: bool = False) -> str:
        """The stem of the source that the case, or one of its folders, is named for; or nothing."""
        *folders, name = entry.name.casefold().split("/")
        for part in folders if skip_numbers and name.isdigit() else (*folders, name):
            stems = [stem for stem in self._stems if _is_named_for(part, stem)]
            if stems:
                return max(stems, key=len)  # a1.in belongs to a1.cpp, if there is one.
            # Beside a.cpp, b1.in is problem B's even before b.cpp has been written.
            letter, own = _CONTEST_NAME.fullmatch(part), _CONTEST_NAME.fullmatch(self._stem)
            if letter and own and letter[1] != own[1]:
                return letter[1]
        return ""


def _is_named_for(name: str, stem: str) -> bool:
    """For the stem a: a, a1, a-2 and a_big, but not ab. For the stem a1: not a12."""
    number = "" if stem[-1:].isdigit() else "[0-9]*"
    return bool(re.fullmatch(rf"(?s){re.escape(stem)}{number}([-_. ].*)?", name))


def _singly(where: str, entries: list[Entry]) -> Found:
    return Found(where, entries, [Path(entry.path) for entry in entries])
