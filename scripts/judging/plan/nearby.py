"""List all that lies near a problem and may be a case, each with the problem it belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Union

from ..building.languages import language_of
from ..cases.find import ARCHIVES, CaseError, CaseFiles, Found, case_name, is_tar_or_rar
from ..cases.folder import Folder, is_clutter
from ..cases.layouts import FOLDERS
from ..errors import JudgeError
from ..packages.cases import with_its_package, without_doubtful
from ..packages.disk import Disk
from ..rules import Rules
from ..skipped import Skipped
from .names import extended_by
from .places import found_at
from .which_problem import SHARED_PLACES, Problem, places_called

Item = Union[CaseFiles, CaseError, Skipped]


class Candidate(NamedTuple):
    found: Item
    place: Path  # The problem's folder if it lies loose, or else a folder or an archive in that.
    name: str  # From the problem's folder. It tells the owner, unless a problem file does.
    owner: str = ""  # Empty if it is no problem's.

    @property
    def path(self) -> str:
        return self.found.name if isinstance(self.found, Skipped) else self.found.path


def candidates_for(disk: Disk, problem: Problem, rules: Rules) -> list[Candidate]:
    candidates, searched = [], _places_to_search(problem)
    package = disk.package_root(os.path.abspath(problem.folders[-1]))
    if package:
        for item, _ in _with_names(found_at(disk, Path(package), rules), Path(package)):
            candidates.append(Candidate(item, Path(package), "", problem.name))
    for folder in problem.folders:
        places = {"": without_doubtful(disk, _loose_in(disk, folder, problem), rules)}
        for name in _folders_and_archives_in(folder):
            if name.casefold() in searched:
                places[f"{name}/"] = found_at(disk, folder / name, rules)
            elif not package:  # A package names its own further cases.
                places[f"{name}/"] = Found(skipped=_unsearched(disk, folder / name, problem))
        for place, found in places.items():
            for item, name in _with_names(found, folder / place):
                candidates.append(_owned(Candidate(item, folder / place, place + name), problem))
    return candidates


def _owned(candidate: Candidate, problem: Problem) -> Candidate:
    """A case that several files list belongs to each of their problems."""
    listed = problem.names.listed.get(os.path.abspath(candidate.path))
    owners = listed or [owner_of(candidate.name, problem)]
    return candidate._replace(owner=next(filter(problem.owns, owners), owners[0]))


def owner_of(name: str, problem: Problem) -> str:
    """By a candidate's name alone. That of a shared folder says nothing, even beside a test.py."""
    top, slash, rest = name.partition("/")
    is_shared = slash and top.casefold() in SHARED_PLACES
    return problem.names.owner_of(f"/{rest}" if is_shared else name)


def _loose_in(disk: Disk, folder: Path, problem: Problem) -> Found:
    cases, skipped, errors = disk.listing(Folder(str(folder), FOLDERS)).cases()
    # A broken link with another suffix did not lead to cases.
    skipped = [item for item in skipped if Path(item.name).suffix in ("", ".txt", ".a", *ARCHIVES)]
    # A b_fast.out without an input is what that source printed.
    sources = problem.names.known
    cases = [case for case in cases if case.pair.inputs or case.name.casefold() not in sources]
    return Found([with_its_package(disk, case) for case in cases], skipped, errors)


def _folders_and_archives_in(folder: Path) -> Iterator[str]:
    for name in sorted(os.listdir(folder)):
        if is_clutter(name):
            continue
        path = os.path.join(folder, name)
        is_an_archive = name.lower().endswith(ARCHIVES) or is_tar_or_rar(name)
        if os.path.isdir(path) or (is_an_archive and os.path.exists(path)):
            yield name


def _places_to_search(problem: Problem) -> set[str]:
    known = problem.names.known
    names = extended_by(problem.name, known) + extended_by(problem.attempt, known)
    own = [called for name in names for called in places_called(name)]
    return {*SHARED_PLACES, *own}


def _with_names(found: Found, place: Path) -> Iterator[tuple[Item, str]]:
    """A package's cases go together, by the folder that leads to them."""

    def inside(path: str) -> str:
        return case_name(os.path.relpath(path, place)).removesuffix(".")

    for case in found.cases:
        yield case, case.found_in if case.is_jurys else case.name
    for error in found.errors:
        yield error, error.found_in if error.package else inside(error.path)
    for skipped in found.skipped:
        yield skipped, inside(skipped.name)


def _unsearched(disk: Disk, place: Path, problem: Problem) -> list[Skipped]:
    """The place, if it seems to hold cases. An archive is not opened: only its name can tell."""
    if place.is_dir():
        has_cases = _shows_cases(disk, place)
    else:
        has_a_likely_name = re.search("(?i)test|sample|case|data", place.name)
        has_cases = bool(has_a_likely_name or problem.names.owner_of(place.name))
    if not has_cases:
        return []
    if is_tar_or_rar(place.name):
        return [Skipped(str(place), "unpack it first")]
    return [Skipped(str(place), "not a place that we search", is_runnable=True)]


def _shows_cases(disk: Disk, folder: Path) -> bool:
    """It may be huge, so this looks one level down only."""
    if folder.name.lower() in FOLDERS:  # Its cases count as loose ones.
        return False
    with suppress(JudgeError, OSError):
        if disk.package_root(os.path.abspath(folder)):
            return True
        if any(language_of(name) and "gen" not in name for name in os.listdir(folder)):
            return False  # It is another problem's folder.
        cases = disk.listing(Folder(str(folder), FOLDERS)).cases().cases
        return any(case.pair.inputs and not case.is_doubtful for case in cases)
    return False
