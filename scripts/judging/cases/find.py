"""Find the cases that `--cases` or a problem's samples stand for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Callable, NamedTuple, Protocol

from ..errors import JudgeError
from .archive import Archive
from .case import Case
from .folder import COMPILED, Folder
from .layouts import FOLDERS, Pair, pair_up


class Store(Protocol):
    root: str

    def paths(self) -> Iterable[str]: ...
    def read(self, path: str) -> bytes: ...
    def start_of(self, path: str) -> bytes: ...


class Entry(NamedTuple):
    """The files of one case, not yet read."""

    name: str
    pair: Pair
    store: Store

    @property
    def path(self) -> str:
        """What `find` takes to find just this one."""
        return os.path.join(self.store.root, self.pair.path)

    def read(self) -> Case:
        if not all(self.pair):
            raise JudgeError(_half(self.pair))
        for first, *others in self.pair:
            if others:
                raise JudgeError(f"{first} and {others[0]} claim the same case")
        return Case(*(self.store.read(path) for (path,) in self.pair))


def find(place: Path, warn: Callable[[str], None] = lambda _: None) -> list[Entry]:
    """The cases in and below a folder or a .zip, in natural order; or a file's one case."""
    store, only = _open(place)
    cases, doubtful = (
        [pair for pair in pairs if not only or only in pair.inputs + pair.answers]
        for pairs in pair_up(path for path in store.paths() if not _is_compiled(store, path))
    )
    for half in doubtful:
        warn(f"skipped in {store.root}: {_half(half)}")
    if not cases:
        raise JudgeError(f"no cases in {place}: a case is, for one, NAME.in with NAME.ans")
    entries = (Entry(_name(place.name if only else pair.path), pair, store) for pair in cases)
    return sorted(entries, key=_natural_order)


def find_all(places: Sequence[Path], warn: Callable[[str], None]) -> list[Entry]:
    """The cases of each place in turn. One that several places hold comes once."""
    entries: dict[str, Entry] = {}
    for place in places:
        for entry in find(place, warn):
            entries.setdefault(os.path.abspath(entry.path), entry)
    return list(entries.values())


def _open(place: Path) -> tuple[Store, str]:
    """Where to look, and the one file in there that is meant, if any."""
    if place.is_dir():
        return Folder(str(place)), ""
    for path in (place, *place.parents):
        if path.suffix.lower() == ".zip" and path.is_file():
            return Archive(str(path)), "/".join(place.relative_to(path).parts)
    if not os.path.lexists(place):
        raise JudgeError(f"no cases: {place} does not exist")
    folder = Path(os.path.abspath(place.parent))
    if folder.name.lower() in FOLDERS:  # The partner may be in the folder next door.
        siblings = Folder(str(folder.parent), lambda path: path.lower() in FOLDERS)
        return siblings, f"{folder.name}/{place.name}"
    return Folder(str(place.parent), lambda _: False), place.name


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
    return f"{pair.path} has no {'answer' if pair.inputs else 'input'} file to go with it"


def _name(path: str) -> str:
    return re.sub(r"(?i)(\.(in|ans|out|a))?(\.txt)?\Z", "", path, count=1)


def _natural_order(entry: Entry) -> list[str | int]:
    parts = re.split(r"([0-9]+)", entry.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
