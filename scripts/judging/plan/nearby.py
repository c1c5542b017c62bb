"""List all that lies near a problem and may be a case, each with the problem it belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..building.languages import language_of
from ..cases.find import ARCHIVES, CaseError, CaseFiles, Found, Skipped, case_name, is_tar_or_rar
from ..cases.folder import Folder
from ..cases.layouts import FOLDERS
from ..errors import JudgeError
from ..lookup.disk import Disk
from ..lookup.names import extended_by
from ..lookup.paths import found_at, with_its_package, without_doubtful
from ..rules import Rules
from .problem import SHARED_PLACES, Problem, places_called

_UNSEARCHED = "not a place that we search"


class Candidate(NamedTuple):
    found: CaseFiles | CaseError | Skipped
    place: Path  # The problem's folder if it lies loose, or else a folder or an archive in that.
    name: str  # From the problem's folder. It tells the owner, unless a problem file does.
    owner: str  # Empty if it is no problem's.

    @property
    def path(self) -> str:
        return self.found.name if isinstance(self.found, Skipped) else self.found.path


def candidates_for(disk: Disk, problem: Problem, rules: Rules) -> list[Candidate]:
    candidates = []
    package = disk.package_root(os.path.abspath(problem.folders[-1]))
    if package:
        cases, skipped, errors = found_at(disk, Path(package), rules)
        inside: list[CaseFiles | CaseError | Skipped] = [*cases, *skipped, *errors]
        candidates += [Candidate(item, Path(package), "", problem.name) for item in inside]
    for folder in problem.folders:
        for place, found in _places_in(disk, folder, problem, rules, names_the_rest=not package):
            for item, name in _named(found, folder / place):
                name = f"{place}/{name}" if place else name
                candidates.append(_owned(Candidate(item, folder / place, name, ""), problem))
    return candidates


def _owned(candidate: Candidate, problem: Problem) -> Candidate:
    """A case that several files list belongs to each of their problems."""
    names = problem.names
    owners = names.listed.get(os.path.abspath(candidate.path)) or [owner_of(candidate, problem)]
    return candidate._replace(owner=next(filter(problem.owns, owners), owners[0]))


def owner_of(candidate: Candidate, problem: Problem) -> str:
    """By its name alone. The name of a shared folder says nothing, even beside a test.py."""
    top, slash, rest = candidate.name.partition("/")
    is_shared = slash and top.casefold() in SHARED_PLACES
    return problem.names.owner_of(f"/{rest}" if is_shared else candidate.name)


def _places_in(
    disk: Disk, folder: Path, problem: Problem, rules: Rules, names_the_rest: bool
) -> Iterator[tuple[str, Found]]:
    """The loose cases come first, and their place has no name."""
    cases, skipped, errors = disk.listing(Folder(str(folder), FOLDERS)).cases()
    # A broken link with another suffix did not lead to cases.
    skipped = [item for item in skipped if Path(item.name).suffix in ("", ".txt", ".a", *ARCHIVES)]
    # An a.out or a b_fast.out alone is what that source printed.
    known = problem.names.known
    cases = [case for case in cases if case.pair.inputs or case.name.casefold() not in known]
    cases = [with_its_package(disk, case) for case in cases]
    yield "", without_doubtful(disk, Found(cases, skipped, errors), rules)

    related = extended_by(problem.name, known) + extended_by(problem.attempt, known)
    searched = {*SHARED_PLACES, *(place for name in related for place in places_called(name))}
    for name in sorted(os.listdir(folder)):
        path = folder / name
        is_an_archive = name.lower().endswith(ARCHIVES) or is_tar_or_rar(name)
        if name.startswith(".") or not (os.path.isfile if is_an_archive else os.path.isdir)(path):
            continue
        if name.casefold() in searched:
            yield name, found_at(disk, path, rules)
        elif names_the_rest:
            why = _of_an_archive(name, problem) if is_an_archive else _of_a_folder(disk, path)
            yield (
                name,
                Found(skipped=[Skipped(str(path), why, not is_tar_or_rar(name))] if why else []),
            )


def _named(found: Found, place: Path) -> Iterator[tuple[CaseFiles | CaseError | Skipped, str]]:
    """A package's cases go together, by the folder that leads to them."""

    def inside(path: str) -> str:
        return case_name(os.path.relpath(path, place)).removesuffix(".")

    for case in found.cases:
        yield case, case.found_in if case.is_jurys else case.name
    for error in found.errors:
        yield error, error.found_in if error.package else inside(error.path)
    for skipped in found.skipped:
        yield skipped, inside(skipped.name)


def _of_an_archive(name: str, problem: Problem) -> str:
    """Why it is worth naming, or else empty. It is not opened, so only its name can tell."""
    if not (problem.names.owner_of(name) or re.search("(?i)test|sample|case|data", name)):
        return ""
    return "unpack it first" if is_tar_or_rar(name) else _UNSEARCHED


def _of_a_folder(disk: Disk, folder: Path) -> str:
    """Why it is worth naming, or else empty. It may be huge, so this looks one level down only."""
    if folder.name.lower() in FOLDERS:  # Its cases count as loose ones.
        return ""
    with suppress(JudgeError, OSError):
        if disk.package_root(os.path.abspath(folder)):
            return "a package of another name"
        if any(language_of(name) and "gen" not in name for name in os.listdir(folder)):
            return ""  # It is another problem's folder.
        cases = disk.listing(Folder(str(folder), FOLDERS)).cases().cases
        if any(case.pair.inputs and not case.is_doubtful for case in cases):
            return _UNSEARCHED
    return ""
