"""Sort the cases of some places by the package whose rules they are judged by."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Callable, NamedTuple

from ..cases.find import Entry, NoCases, Store, entries_of, find, in_archive, joined, store_at
from ..cases.folder import Folder
from ..errors import JudgeError
from . import kattis, polygon
from .package import Package

# Each format says whether a store is a package of its kind, and reads one.
_FORMATS = ((kattis.is_at, kattis.read), (polygon.is_at, polygon.read))
NO_PACKAGE = Package()


class Suite(NamedTuple):
    package: Package
    entries: list[Entry]


def suites_of(
    places: Sequence[Path], warn: Callable[[str], None], needs_answer: bool
) -> list[Suite]:
    packages: dict[str, Package] = {}
    findings: dict[str, list[list[Entry]]] = {}
    for place in places:
        for package, entries in _suites_at(place, warn, needs_answer).values():
            packages[package.root] = package
            findings.setdefault(package.root, []).append(entries)
    return [Suite(packages[root], joined(found)) for root, found in findings.items()]


def cases_at(place: Path, needs_answer: bool) -> list[Entry]:
    """All that would be run, which may be none. Their names tell whose they are.

    A package's cases are all one problem's, so they are named by the folder that leads to them.
    """
    try:
        suites = _suites_at(place, lambda _: None, needs_answer)
    except NoCases:
        return []
    found = []
    for folder, (package, entries) in suites.items():
        for entry in entries:
            found.append(entry if package is NO_PACKAGE else entry._replace(name=folder))
    return found


def _suites_at(place: Path, warn: Callable[[str], None], needs_answer: bool) -> dict[str, Suite]:
    """By the folder below the place that leads to each, with a closing slash; or by ""."""
    if _package_around(_followed(place)) is not NO_PACKAGE:
        return {"": _suite_in_a_package(place, warn, needs_answer)}
    packaged = {f"{os.path.relpath(path, place)}/": path for path in _packaged_below(place)}
    if not packaged:
        return {"": Suite(NO_PACKAGE, find(place, warn, needs_answer))}
    loose = entries_of(store_at(place), "", warn, needs_answer, left_out=tuple(packaged))
    suites = {"": Suite(NO_PACKAGE, loose)} if loose else {}
    for folder, path in packaged.items():
        suites[folder] = _suite_in_a_package(path, warn, needs_answer)
    return suites


def _packaged_below(place: Path) -> list[Path]:
    """Packages further down, as in an archive with a folder at its top, and links into packages."""
    try:
        entries = find(place, needs_answer=False)  # A package's inputs may have no answers.
    except NoCases:
        return []
    packaged = []
    for folder in dict.fromkeys(os.path.dirname(os.path.abspath(entry.path)) for entry in entries):
        package = _package_around(folder)
        if package is not NO_PACKAGE:
            packaged.append(Path(package.root))
        elif _package_around(_followed(Path(folder))) is not NO_PACKAGE:
            packaged.append(Path(folder))
    return packaged


def _followed(place: Path) -> str:
    """Its absolute path. Outside a package, links to folders are followed: one may lead inside."""
    path = os.path.abspath(place)
    if _package_around(path) is not NO_PACKAGE:
        return path
    folder, name = (place, "") if place.is_dir() else (place.parent, place.name)
    return str(Path(os.path.realpath(folder), name))


def _suite_in_a_package(place: Path, warn: Callable[[str], None], needs_answer: bool) -> Suite:
    """The package's cases at or below a place; or else the user's own, kept inside it."""
    followed = _followed(place)
    package = _package_around(followed)
    inner = os.path.relpath(followed, package.root)
    entries = []
    for entry in package.entries:
        paths = entry.pair.inputs + entry.pair.answers
        if inner == "." or any(f"{path}/".startswith(f"{inner}/") for path in paths):
            entries.append(entry._replace(needs_answer=entry.needs_answer and needs_answer))
    if entries:
        return Suite(package, entries)
    if inner == ".":
        raise JudgeError(f"no cases in the {package.format} package {place}")
    own = find(place, warn, needs_answer and not package.interactor)
    arguments = package.entries[0].arguments if package.entries else ()
    return Suite(package, [entry._replace(arguments=arguments) for entry in own])


@cache
def _package_around(path: str) -> Package:
    """The nearest one that is or holds an absolute path."""
    archive, inner = in_archive(Path(path)) or (None, "")
    store: Store = archive.below(inner) if archive else Folder(path)
    for is_at, read in _FORMATS:
        if is_at(store):
            if archive and archive.strays:
                raise JudgeError(f"{archive.root}: {archive.strays[0]} leads outside the package")
            return read(store)
    parent = os.path.dirname(path)
    return NO_PACKAGE if parent == path else _package_around(parent)
