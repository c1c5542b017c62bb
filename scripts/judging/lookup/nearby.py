"""Look at a source's folder: its sources, its problem files, and the places that hold cases."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..building.languages import language_of
from ..cases.find import (
    ARCHIVES,
    CaseError,
    CaseFiles,
    Found,
    Skipped,
    case_name,
    is_tar_or_rar,
)
from ..cases.folder import Folder
from ..cases.layouts import FOLDERS
from ..errors import JudgeError, explain
from ..problem import OurProblem
from ..problem import names as our_problems
from . import problem_file
from .disk import Disk
from .names import extended_by, extends, is_problem_file, name_of
from .paths import find_cases, with_its_package
from .problem_file import ProblemFile

SHARED_PLACES = ("test", "tests", "samples", "samples.zip")
LOOSE = ""  # The place of the cases that lie in the source's own folder.
UNSEARCHED, PACKAGE = "not a place that we search", "a package of another name"


class Candidate:
    """A case near the source, or an error in the place of some."""

    def __init__(self, folder: Path, place: str, found: CaseFiles | CaseError) -> None:
        self.place = place
        self.path = os.path.normpath(found.path)
        self.case = found if isinstance(found, CaseFiles) else None
        self.error = found if isinstance(found, CaseError) else None
        self.package, self.found_in = found.package, found.found_in
        # Its name tells whose it is. A package's cases go by the folder that leads to them.
        if isinstance(found, CaseFiles):
            name = found.found_in if found.is_jurys else found.name
        else:
            name = found.found_in if found.package else _name_inside(folder / place, found.path)
        self.name = name.casefold()
        self.is_whole = bool(self.case and self.case.is_whole)
        self.has_input = bool(self.case and self.case.pair.inputs)
        self.is_informal = bool(self.case and self.case.pair.is_informal)
        self.is_saved = bool(self.case and self.case.is_saved_by_us)


class PassedOver(NamedTuple):
    """Something near the source that is never run, and may be worth naming."""

    place: str
    name: str  # It tells whose it is.
    skipped: Skipped


class Nearby(NamedTuple):
    """All that the lookup knows. It holds names, and the contents of no case."""

    source: Path
    folders: Collection[str]  # The folders and archives beside it, in lower case.
    stems: Collection[str]
    files: Mapping[str, ProblemFile]  # By stem.
    candidates: Sequence[Candidate]
    passed_over: Sequence[PassedOver] = ()
    our_problems: Collection[str] = ()  # Those that have samples.
    output_files: Collection[str] = ()  # The names under which the rules have it write its output.
    is_in_a_package: bool = False

    @property
    def stem(self) -> str:
        return name_of(self.source.name)

    def path_of(self, name: str) -> str:
        return os.path.normpath(os.path.join(os.path.dirname(self.source), name))


def own_places(stem: str) -> list[str]:
    return [stem, *(stem + suffix for suffix in ARCHIVES)]


def problem_files(source: Path, named_for_only: bool = False) -> dict[str, ProblemFile]:
    """By stem: all beside it, or only those that it is named for. Where names differ only in
    letter case, the source gets the one that is spelled as it is."""
    names = sorted(filter(is_problem_file, os.listdir(source.parent)))
    if named_for_only:
        names = [name for name in names if extends(name_of(source.name), name_of(name))]
    names.sort(key=lambda name: name.rpartition(".")[0] == source.stem)
    return {name_of(name): problem_file.read(str(source.parent / name)) for name in names}


def look(disk: Disk, source: Path, needs_answer: bool = True, output_file: str = "") -> Nearby:
    folder, files = source.parent, problem_files(source)
    items = [item for item in os.scandir(folder) if not item.name.startswith(".")]
    entries = sorted(item.name for item in items)
    folders = sorted(item.name for item in items if _is_a_place(item))
    stems = {
        name_of(source.name),
        *files,
        *(name_of(name) for name in entries if language_of(name)),
    }
    # The source may be an attempt at the problem of a shorter name.
    related = extended_by(name_of(source.name), stems)
    wanted = {*SHARED_PLACES, *(place for stem in related for place in own_places(stem))}

    loose = disk.listing(Folder(str(folder), FOLDERS)).cases(needs_answer)
    places = {LOOSE: loose._replace(cases=[with_its_package(disk, case) for case in loose.cases])}
    for name in folders:
        if name.casefold() in wanted:
            places[name] = _found_at(disk, folder / name, needs_answer)
    candidates: list[Candidate] = []
    passed_over: list[PassedOver] = []
    for place, found in places.items():
        cases = with_unanswered(found.cases, files.values())
        candidates += [Candidate(folder, place, case) for case in cases]
        candidates += [Candidate(folder, place, error) for error in found.errors]
        passed_over += _passed_over_in(folder, place, found.skipped)
    is_in_a_package = bool(disk.package_root(os.path.abspath(folder)))
    if not is_in_a_package:
        others = [
            name for name in (*folders, *filter(is_tar_or_rar, entries)) if name not in places
        ]
        passed_over += _other_places(disk, folder, others, stems)

    packages = {candidate.package for candidate in candidates} - {""}
    outputs = {output_file, *(disk.package_at(root).rules.output_file or "" for root in packages)}
    ours = [
        name for name in our_problems() if name in related and OurProblem(name).samples.is_dir()
    ]
    names = {name.casefold() for name in folders}
    return Nearby(
        source, names, stems, files, candidates, passed_over, ours, outputs, is_in_a_package
    )


def with_unanswered(cases: Sequence[CaseFiles], files: Collection[ProblemFile]) -> list[CaseFiles]:
    """Mark the cases that these problem files list as saved without an answer."""
    listed = {os.path.abspath(Path(f.path).parent / name) for f in files for name in f.unanswered}
    if not listed:
        return list(cases)
    return [c._replace(is_listed_as_unanswered=os.path.abspath(c.path) in listed) for c in cases]


def _is_a_place(item: os.DirEntry[str]) -> bool:
    is_folder = os.path.isdir(item) if item.is_symlink() else item.is_dir()
    return is_folder or (item.name.lower().endswith(ARCHIVES) and os.path.isfile(item))


def _found_at(disk: Disk, place: Path, needs_answer: bool) -> Found:
    try:
        return find_cases(disk, place, needs_answer)
    except (JudgeError, OSError) as error:
        return Found(errors=[CaseError(str(place), explain(error))])


def _name_inside(place: Path, path: str) -> str:
    return case_name(os.path.relpath(path, place)).removesuffix(".")


def _passed_over_in(folder: Path, place: str, skipped: Sequence[Skipped]) -> Iterator[PassedOver]:
    for item in skipped:
        # Beside a source, a broken link with another suffix did not lead to cases.
        if place != LOOSE or Path(item.name).suffix in ("", ".txt", ".a", *ARCHIVES):
            yield PassedOver(place, _name_inside(folder / place, item.name).casefold(), item)


def _other_places(
    disk: Disk, folder: Path, names: list[str], stems: Collection[str]
) -> Iterator[PassedOver]:
    """The further folders and archives that seem to hold cases."""
    for name in names:
        path, title = folder / name, name.casefold().partition(".")[0]
        has_a_likely_name = extended_by(title, stems) or re.search("test|sample|case|data", title)
        if os.path.isdir(path):
            why = "" if name.lower() in FOLDERS else _why_it_matters(disk, path)
        elif is_tar_or_rar(name):
            why = "unpack it first" if has_a_likely_name else ""
        else:
            why = UNSEARCHED if has_a_likely_name else ""
        if why:
            yield PassedOver(LOOSE, title, Skipped(str(path), why, not is_tar_or_rar(name)))


def _why_it_matters(disk: Disk, folder: Path) -> str:
    """Empty if a folder shows no cases. This looks one level down only, since it may be huge."""
    with suppress(JudgeError, OSError):
        if disk.package_root(os.path.abspath(folder)):
            return PACKAGE
        if any(language_of(name) and "gen" not in name for name in os.listdir(folder)):
            return ""  # It is another problem's folder.
        if any(case.is_whole for case in disk.listing(Folder(str(folder), FOLDERS)).cases().cases):
            return UNSEARCHED
    return ""
