"""Find the name of a new case, such that its source runs it and loses no other case."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Callable

from ..cases.find import CaseFiles
from ..cases.folder import Folder, is_clutter
from ..cases.layouts import FOLDERS, Pair
from ..cases.saved import ADDED, STRESS, saved_for
from ..errors import JudgeError
from .choose import Choice, choose
from .names import DIGITS, before_a_number, extends
from .nearby import LOOSE, Candidate, Nearby

ListFolder = Callable[[Path], Iterable[str]]


def place_for_added(nearby: Nearby, names_in: ListFolder = os.listdir) -> Path:
    """The path of the input. It continues the names of the source's cases where that works."""
    before = choose(nearby)
    for place, folder, prefix in _series_to_continue(nearby, before):
        path = next(_free_paths(nearby, folder, prefix, names_in))
        after = choose(with_case(nearby, place, path))
        if _paths(after) == _paths(before) | {os.path.normpath(path)}:
            return path
    return _marked(nearby, ADDED, names_in)


def place_for_stress(nearby: Nearby, names_in: ListFolder = os.listdir) -> Path:
    return _marked(nearby, STRESS, names_in)


def places_for_samples(nearby: Nearby, names_in: ListFolder = os.listdir) -> Iterator[Path]:
    """The source runs them because its problem file will list them."""
    stem = nearby.stem
    # A longer name may end in a digit, and c11.in is not named for c1.cpp.
    prefix = stem if len(stem) == 1 and stem.isalpha() else f"{stem}-sample-"
    return _free_paths(nearby, nearby.source.parent, prefix, names_in)


def with_case(nearby: Nearby, place: str, path: Path) -> Nearby:
    """As it would be with a new input at that path, and its answer."""
    folder = nearby.source.parent
    name = str(path.relative_to(folder / place).with_suffix(""))
    case = CaseFiles(name, Pair([f"{name}.in"], [f"{name}.ans"]), Folder(str(folder / place)))
    return nearby._replace(candidates=[*nearby.candidates, Candidate(folder, place, case)])


def _marked(nearby: Nearby, mark: str, names_in: ListFolder) -> Path:
    """A case with such a name always runs, and hides no other."""
    source = nearby.source
    return next(_free_paths(nearby, source.parent, source.stem + mark, names_in))


def _series_to_continue(nearby: Nearby, choice: Choice) -> Iterator[tuple[str, Path, str]]:
    """A place, a folder in it, and what comes before the number. The best comes first."""
    first, prefix = choice.first, before_a_number(nearby.source.stem)
    if nearby.is_in_a_package or choice.stems != [nearby.stem]:
        return  # A case of its own would cost an attempt the cases that it takes.
    if not first:
        yield LOOSE, nearby.source.parent, prefix
        return
    last = first.members[-1] if first.members else None
    # No case can be added to an archive, a package or our samples.
    if not (last and last.case) or last.case.is_jurys or not isinstance(last.case.store, Folder):
        return
    folder, name = Path(last.path).parent, os.path.basename(last.case.name)
    if folder.name.lower() in FOLDERS and "/" in last.case.name:
        folder = folder.parent
    if name != name.rstrip(DIGITS) and last.path.endswith(".in") and not saved_for(name):
        yield last.place, folder, name.rstrip(DIGITS)  # As in sample-1 and sample-2.
    if not extends(name.casefold(), nearby.stem):
        yield last.place, folder, ""
    yield last.place, folder, prefix


def _free_paths(nearby: Nearby, folder: Path, prefix: str, names_in: ListFolder) -> Iterator[Path]:
    """A source takes a name too, and so does a case that another problem lists, even if gone."""
    if is_clutter(prefix):
        raise JudgeError(f"cannot save a case for {nearby.source}: hidden files are never run")
    files = [file for stem, file in nearby.files.items() if stem != nearby.stem]
    listed = [Path(nearby.path_of(name)) for f in files for name in (*f.samples, *f.unanswered)]
    taken = set() if not prefix else set(nearby.stems)
    for name in (*names_in(folder), *(path.name for path in listed if path.parent == folder)):
        parts = name.casefold().split(".")
        taken |= {".".join(parts[:end]) for end in range(1, len(parts) + 1)}
    names = (f"{prefix}{number}" for number in count(1))
    return (folder / f"{name}.in" for name in names if name.casefold() not in taken)


def _paths(choice: Choice) -> set[str]:
    return {candidate.path for candidate in choice.run}
