"""Sort the cases of some places by the package whose rules they are judged by."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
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
        for package, entries in _suites_at(place, warn, needs_answer):
            packages[package.root] = package
            findings.setdefault(package.root, []).append(entries)
    return [Suite(packages[root], joined(found)) for root, found in findings.items()]


def cases_at(place: Path, needs_answer: bool) -> list[Entry]:
    """Those that its suites have, which may be none."""
    try:
        suites = suites_of([place], lambda _: None, needs_answer)
    except NoCases:
        return []
    return [entry for suite in suites for entry in suite.entries]


def _suites_at(place: Path, warn: Callable[[str], None], needs_answer: bool) -> Iterator[Suite]:
    package = _package_around(os.path.abspath(place))
    if package is not NO_PACKAGE:
        yield Suite(package, _inside(package, place, warn, needs_answer))
        return
    packages = _packages_below(place)
    if not packages:
        yield Suite(NO_PACKAGE, find(place, warn, needs_answer))
        return
    theirs = tuple(f"{os.path.relpath(package.root, place)}/" for package in packages)
    loose = entries_of(store_at(place), "", warn, needs_answer, left_out=theirs)
    if loose:
        yield Suite(NO_PACKAGE, loose)
    for package in packages:
        yield Suite(package, _inside(package, Path(package.root), warn, needs_answer))


def _packages_below(place: Path) -> list[Package]:
    """As in an archive that has a folder at its top. Their inputs may have no answers."""
    try:
        entries = find(place, needs_answer=False)
    except NoCases:
        return []
    homes = [_package_around(os.path.dirname(os.path.abspath(entry.path))) for entry in entries]
    return list({home.root: home for home in homes if home is not NO_PACKAGE}.values())


def _inside(
    package: Package, place: Path, warn: Callable[[str], None], needs_answer: bool
) -> list[Entry]:
    """The package's cases at or below a place; or else the user's own, kept inside it."""
    inner = os.path.relpath(place, package.root)
    entries = []
    for entry in package.entries:
        paths = entry.pair.inputs + entry.pair.answers
        if inner == "." or any(f"{path}/".startswith(f"{inner}/") for path in paths):
            entries.append(entry._replace(needs_answer=entry.needs_answer and needs_answer))
    if entries:
        return entries
    if inner == ".":
        raise JudgeError(f"no cases in the {package.format} package {place}")
    own = find(place, warn, needs_answer and not package.interactor)
    arguments = package.entries[0].arguments if package.entries else ()
    return [entry._replace(arguments=arguments) for entry in own]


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
