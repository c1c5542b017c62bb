"""Look for the cases of a source that was given without any."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .. import problem
from ..building.languages import language_of
from ..cases.beside import LOOSE, SHARED_PLACES, Choice, Names, choose, label, own_places
from ..cases.find import ARCHIVES, CaseFiles, Found, Skipped, case_name, cases_in, is_tar_or_rar
from ..cases.folder import Folder
from ..cases.layouts import FOLDERS, Pair
from ..errors import JudgeError, explain
from ..packages.suites import find_cases, package_root, with_its_package, with_rules_of
from ..text import short_path


class Nearby(NamedTuple):
    cases: list[CaseFiles]
    skipped: list[Skipped]
    description: str  # Where the cases are.
    problem: str  # The problem of ours whose samples and rules were taken, or nothing.
    names: Names
    choice: Choice


def cases_near(source: Path, needs_answer: bool = True) -> Nearby:
    folder, stem = source.parent, source.stem.casefold()
    entries = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    places = _places_in(folder, entries, stem, needs_answer)
    stems = [Path(name).stem.casefold() for name in entries if language_of(name)]
    names = Names(stem, stems, [label(case) for found in places.values() for case in found.cases])
    samples = problem.Problem(stem).samples
    is_ours = stem in problem.names() and samples.is_dir()
    choice = choose(names, {place: found.cases for place, found in places.items()}, is_ours)

    first, cases = choice.first, _chosen_cases(choice, places)
    skipped, description = _skipped_in(source, places, names, choice), _describe(source, choice)
    takes_ours = first is not None and first.place is None
    if takes_ours:
        cases = find_cases(samples, needs_answer).cases + cases
    elif is_ours:
        why = f"our samples of {stem}: `judge test {stem} {source}` runs them"
        skipped.append(Skipped(str(samples), why))

    root = package_root(os.path.abspath(folder))
    if root:
        own = find_cases(Path(root), needs_answer)
        cases, skipped = own.cases + cases, own.skipped + skipped
        description = ", and ".join(filter(None, [f"the package {short_path(root)}", description]))
    else:
        others = [name for name in entries if name not in places]
        skipped += _other_places(source, others, names, has_its_own=bool(choice.certain))
    run = {os.path.abspath(case.path) for case in cases}
    skipped = [item for item in skipped if os.path.abspath(item.name) not in run]
    return Nearby(cases, skipped, description, stem if takes_ours else "", names, choice)


def case_prefix(source: Path) -> str:
    """What comes before the number in a case that is named for it: a1.in, but c1-1.in."""
    return f"{source.stem}-" if source.stem[-1:].isdigit() else source.stem


def _chosen_cases(choice: Choice, places: dict[str, Found]) -> list[CaseFiles]:
    """If the first group is a package, the cases from other places get its rules."""
    first, cases = choice.first, choice.cases
    if not (first and first.cases):
        return cases
    if len(first.cases) < len(places[first.place or LOOSE].cases):
        cases = list(map(_without_folders, cases))
    root = first.cases[0].package
    if root and {case.package for case in cases} == {root, ""}:
        cases = [case if case.package else with_rules_of(root, case) for case in cases]
    return cases


def _describe(source: Path, choice: Choice) -> str:
    first = choice.first
    if not first:
        return f"those named for {source}" if choice.cases else ""
    place, stem = source.parent / (first.place or ""), source.stem.casefold()
    description = first.description.format(place=place, source=source, stem=stem)
    more = len(choice.cases) - len(first.cases)
    return f"{description}, and {more} more" if more else description


def _without_folders(case: CaseFiles) -> CaseFiles:
    return case if case.is_jurys else case._replace(name=os.path.basename(case.name))


def _places_in(folder: Path, entries: list[str], stem: str, needs_answer: bool) -> dict[str, Found]:
    loose, skipped = cases_in(Folder(str(folder), FOLDERS), needs_answer)
    places = {LOOSE: Found(list(map(with_its_package, loose)), skipped)}
    for name in entries:
        path = folder / name
        is_readable = path.is_dir() or (name.lower().endswith(ARCHIVES) and path.is_file())
        if name.casefold() in (*own_places(stem), *SHARED_PLACES) and is_readable:
            try:
                places[name] = find_cases(path, needs_answer)
            except (JudgeError, OSError) as error:  # This is reported only if the place is chosen.
                unreadable = CaseFiles(
                    name, Pair([name], []), Folder(str(folder)), error=explain(error)
                )
                places[name] = Found([unreadable], [])
    return places


def _skipped_in(
    source: Path, places: dict[str, Found], names: Names, choice: Choice
) -> list[Skipped]:
    skipped = []
    for place, found in places.items():
        path, doubtful = source.parent / place, choice.doubtful[place]
        why = _not_its_own(source)
        if place != LOOSE and doubtful and len(doubtful) == len(found.cases):
            skipped.append(Skipped(str(path), why, is_runnable=True))
            continue
        for case in doubtful:
            argument = str(path / case.found_in) if case.found_in else case.path
            skipped.append(Skipped(argument, why if case.is_whole else "no answer file", True))
        for item in found.skipped:
            name = os.path.relpath(item.name, path)
            # Beside a source, a broken link with another suffix did not lead to cases.
            is_other_file = place == LOOSE and Path(name).suffix not in (
                "",
                ".txt",
                ".a",
                *ARCHIVES,
            )
            if not (is_other_file or names.is_plainly_anothers(case_name(name), place)):
                skipped.append(item)
    return skipped


def _other_places(
    source: Path, entries: list[str], names: Names, has_its_own: bool
) -> list[Skipped]:
    """The further folders and archives beside the source that seem to hold cases."""
    skipped = []
    for name in entries:
        path, title = source.parent / name, name.casefold().partition(".")[0]
        if language_of(name) or name.lower() in FOLDERS or names.is_plainly_anothers(title, LOOSE):
            continue
        is_folder = path.is_dir()
        is_package = is_folder and bool(package_root(os.path.abspath(path)))
        if is_package and has_its_own and not names.owner(title):  # It is another problem.
            continue
        is_archive = name.lower().endswith(ARCHIVES) or is_tar_or_rar(name)
        has_a_likely_name = names.owner(title) or re.search("test|sample|case|data", title)
        if is_tar_or_rar(name) and has_a_likely_name:
            skipped.append(Skipped(str(path), "unpack it first"))
        elif is_package or (is_archive and has_a_likely_name) or (is_folder and _holds_cases(path)):
            skipped.append(Skipped(str(path), _not_its_own(source), True))
    return skipped


def _not_its_own(source: Path) -> str:
    return f"not named for {source.name} alone"


def _holds_cases(folder: Path) -> bool:
    """This looks one level down only, since the folder may be huge."""
    with suppress(JudgeError, OSError):
        has_a_solution = any(language_of(name) and "gen" not in name for name in os.listdir(folder))
        cases = [] if has_a_solution else cases_in(Folder(str(folder), FOLDERS)).cases
        return any(case.is_whole for case in cases)
    return False
