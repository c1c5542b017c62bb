"""Find the cases that a path stands for."""

from __future__ import annotations

import os
import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Callable, NamedTuple, Protocol

from ..errors import JudgeError
from .archive import Archive
from .case import Case
from .folder import COMPILED, Folder
from .layouts import FOLDERS, Pair, pair_up

_JUST_RUN = "to see what a program makes of an input alone, use `judge.py run SOURCE INPUT`"


class NoCases(JudgeError):
    pass


class Store(Hashable, Protocol):
    """A folder or an archive."""

    @property
    def root(self) -> str: ...
    def paths(self) -> Iterable[str]: ...
    def below(self, folder: str) -> Store: ...
    def has(self, path: str) -> bool: ...
    def read(self, path: str) -> bytes: ...
    def start_of(self, path: str) -> bytes: ...


class Entry(NamedTuple):
    """The files of one case, not yet read."""

    name: str
    pair: Pair
    store: Store
    needs_answer: bool = True
    arguments: tuple[str, ...] = ()  # What its package passes to the output validator.
    trouble: str = ""  # Why it cannot be read, if that is known already.

    @property
    def path(self) -> str:
        """What `find` takes to find just this one."""
        return os.path.join(self.store.root, self.pair.path)

    @property
    def is_whole(self) -> bool:
        return bool(self.pair.inputs and (self.pair.answers or not self.needs_answer))

    def read(self) -> Case:
        if self.trouble or not self.is_whole:
            raise JudgeError(self.trouble or _half(self.pair))
        for claimants in self.pair:
            if len(claimants) > 1:
                raise JudgeError(f"{claimants[0]} and {claimants[1]} claim the same case")
        paths = self.pair.inputs + self.pair.answers
        case = Case(*map(self.store.read, paths))
        case.arguments = self.arguments
        if isinstance(self.store, Folder):
            case.paths = [os.path.join(self.store.root, path) for path in paths]
        return case


def find(
    place: Path, warn: Callable[[str], None] = lambda _: None, needs_answer: bool = True
) -> list[Entry]:
    """The cases in and below a folder or a .zip, in natural order; or a file's one case."""
    store, only = _open(place)
    entries = entries_of(store, only, warn, needs_answer)
    if not entries:
        advice = f"; {_JUST_RUN}" if only else ""
        raise NoCases(f"no cases in {place}: a case is, for one, NAME.in with NAME.ans{advice}")
    return entries


def entries_of(
    store: Store,
    only: str,
    warn: Callable[[str], None],
    needs_answer: bool,
    left_out: tuple[str, ...] = (),
) -> list[Entry]:
    """All the cases of a store; or, if `only` is a path in it, the one that has that file.

    `left_out` are folders in it, each with a closing slash.
    """

    def is_wanted(pair: Pair) -> bool:
        return only in pair.inputs + pair.answers if only else not pair.path.startswith(left_out)

    cases, doubtful = (list(filter(is_wanted, pairs)) for pairs in _pairs(store))
    for half in doubtful:
        if half.inputs and not needs_answer:
            cases.append(half)
        else:
            warn(f"skipped in {store.root}: {_half(half)}")
    entries = []
    for pair in cases:
        name = case_name(os.path.basename(only) or pair.path)
        entries.append(Entry(name, pair, store, needs_answer))
    return sorted(entries, key=_natural_order)


def joined(findings: Sequence[Sequence[Entry]]) -> list[Entry]:
    """The cases of several places. Each comes once, and under a name that no other has."""
    by_path: dict[str, Entry] = {}
    for entries in findings:
        for entry in entries:
            by_path.setdefault(os.path.abspath(entry.path), entry)
    unique = list(by_path.values())
    if len({entry.name for entry in unique}) == len(unique):
        return unique
    return [entry._replace(name=case_name(entry.path)) for entry in unique]


def store_at(place: Path) -> Store:
    """Of a folder or an archive."""
    return _open(place)[0]


def in_archive(place: Path) -> tuple[Archive, str] | None:
    """The .zip that is or holds this place, and the path inside it."""
    for path in (place, *place.parents):
        if path.suffix.lower() == ".zip" and path.is_file():
            return _archive(str(path)), "/".join(place.relative_to(path).parts)
    return None


def case_name(path: str) -> str:
    return re.sub(r"(?i)(\.(in|ans|out|a))?(\.txt)?\Z", "", path, count=1)


def _open(place: Path) -> tuple[Store, str]:
    """Where to look, and the one file in there that is meant, if any."""
    if place.is_dir():
        return Folder(str(place)), ""
    zipped = in_archive(place)
    if zipped:
        archive, inner = zipped
        return (archive.below(inner), "") if archive.has_folder(inner) else (archive, inner)
    if not os.path.lexists(place):
        raise JudgeError(f"no cases: {place} does not exist")
    folder = Path(os.path.abspath(place.parent))
    if folder.name.lower() in FOLDERS:  # The partner may be in the folder next door.
        return Folder(str(folder.parent), FOLDERS), f"{folder.name}/{place.name}"
    return Folder(str(place.parent), ()), place.name


# `a*.in` names hundreds of files of one folder or archive, which is listed only once.
_archive = cache(Archive)


@cache
def _pairs(store: Store) -> tuple[list[Pair], list[Pair]]:
    return pair_up(path for path in store.paths() if not _is_compiled(store, path))


def _is_compiled(store: Store, path: str) -> bool:
    """Programs get names such as a.out and 1, which cases have too."""
    name = path.rpartition("/")[2]
    if not (name.lower().endswith(".out") or name.isdigit()):
        return False
    try:
        return store.start_of(path) in COMPILED
    except (JudgeError, OSError):  # Reading it as a case will name the trouble.
        return False


def _half(pair: Pair) -> str:
    if pair.inputs:
        return f"{pair.path} has no answer file to go with it; {_JUST_RUN}"
    return f"{pair.path} has no input file to go with it"


def _natural_order(entry: Entry) -> list[str | int]:
    parts = re.split(r"([0-9]+)", entry.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
