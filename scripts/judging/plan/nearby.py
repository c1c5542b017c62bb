"""List all that lies near a problem and may be a case, each with the problem it belongs to."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Union

from ..building.languages import language_of
from ..cases.find import ARCHIVES, CaseError, CaseFiles, Found, case_name, is_tar_or_rar
from ..cases.folder import Folder, is_clutter, paths_in
from ..cases.layouts import FOLDERS, pair_up
from ..cases.write import saved_for
from ..errors import JudgeError
from ..packages.cases import with_its_package, without_doubtful
from ..packages.disk import Disk
from ..rules import Rules
from ..skipped import Skipped
from .names import DIGITS, SHARED_PLACES, Names
from .places import found_at
from .which_problem import Problem, places_called

Item = Union[CaseFiles, CaseError, Skipped]
_FIRST_FILES = 100


class Candidate(NamedTuple):
    found: Item
    name: str  # From the problem's folder. It tells the owner, unless a problem file does.
    owner: str = ""  # A problem or a role. Empty if it is named for neither.
    is_our_sample: bool = False  # It is in a checkout. The judge may be another, installed copy.
    attempt: str = ""  # The second attempt at that problem for which it is named, if any.

    @property
    def path(self) -> str:
        return self.found.name if isinstance(self.found, Skipped) else self.found.path

    @property
    def makes_a_problem(self) -> bool:
        if self.is_our_sample or saved_for(self.name):
            return False
        if isinstance(self.found, Skipped):
            return self.name.endswith("/")  # A place with cases, which was not searched.
        return isinstance(self.found, CaseError) or bool(self.found.pair.inputs)


def candidates_for(disk: Disk, problem: Problem, rules: Rules) -> list[Candidate]:
    names, candidates = problem.names, []
    own = [name for name in {*names.sources, problem.name} if problem.owns(names.problem_of(name))]
    searched = {*SHARED_PLACES, *(place for name in own for place in places_called(name))}
    package = disk.package_root(os.path.abspath(problem.folders[-1]))
    if package:
        for item, _ in _with_names(found_at(disk, Path(package), rules), Path(package)):
            candidates.append(Candidate(item, "", problem.name))
    for folder in problem.folders:
        # A package says itself which files in its input/ are tests.
        beside = Folder(str(folder), () if os.path.abspath(folder) == package else FOLDERS)
        places = {"": without_doubtful(disk, _loose_in(disk, beside, problem), rules)}
        for name in _folders_and_archives_in(folder):
            if name.casefold() in searched:
                places[f"{name}/"] = found_at(disk, folder / name, rules, problem.name)
            elif not package:  # A package reports its own further cases.
                places[f"{name}/"] = Found(skipped=_unsearched(disk, folder / name, problem))
        for place, found in places.items():
            for item, name in _with_names(found, folder / place):
                candidates.append(_owned(Candidate(item, place + name), problem))
    return candidates


def _owned(candidate: Candidate, problem: Problem) -> Candidate:
    """A case that several files list belongs to each of their problems."""
    names = problem.names
    for name in names.ours:
        if candidate.name.startswith(f"samples/{name}/"):
            return candidate._replace(owner=name, is_our_sample=True)
    owners = names.listed.get(os.path.abspath(candidate.path))
    if owners:
        return candidate._replace(owner=problem.name if problem.name in owners else owners[0])
    name = names.named_for(candidate.name)
    attempt = name if names.is_attempt(name) else ""
    return candidate._replace(owner=names.owner_called(name), attempt=attempt)


def _loose_in(disk: Disk, folder: Folder, problem: Problem) -> Found:
    cases, skipped, errors = disk.listing(folder).cases()
    # A broken link with another suffix did not lead to cases.
    skipped = [item for item in skipped if Path(item.name).suffix in ("", ".txt", ".a", *ARCHIVES)]
    cases = [case for case in cases if case.pair.inputs or not _is_an_output(case, problem)]
    return Found([with_its_package(disk, case) for case in cases], skipped, errors)


def _is_an_output(lone_answer: CaseFiles, problem: Problem) -> bool:
    """A b_fast.out or a my1.out is what a program printed. A 2.out or a b2.out lacks its input."""
    name = lone_answer.name.casefold()
    is_the_problems = name[-1] in DIGITS and problem.names.owner_of(name) == problem.name
    is_surely_an_answer = lone_answer.path.lower().endswith((".ans", ".ans.txt"))
    is_a_cases = name.isdigit() or is_the_problems or is_surely_an_answer
    return name in problem.names.sources or not is_a_cases


def _folders_and_archives_in(folder: Path) -> Iterator[str]:
    for name in sorted(os.listdir(folder)):
        if is_clutter(name):
            continue
        path = os.path.join(folder, name)
        is_an_archive = name.lower().endswith(ARCHIVES) or is_tar_or_rar(name)
        if os.path.isdir(path) or (is_an_archive and os.path.exists(path)):
            yield name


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
        has_cases = _shows_cases(disk, place, problem.names)
    else:
        has_a_likely_name = re.search("(?i)test|sample|case|data", place.name)
        has_cases = bool(has_a_likely_name or problem.names.owner_of(f"{place.name}/"))
    if not has_cases:
        return []
    if is_tar_or_rar(place.name):
        return [Skipped(str(place), "unpack it first")]
    return [not_named_for(problem, str(place))]


def not_named_for(problem: Problem, path: str) -> Skipped:
    return Skipped(path, f"not named for {problem.shown_name}", is_runnable=True)


def _shows_cases(disk: Disk, folder: Path, names: Names) -> bool:
    """It may be huge, so of its subfolders this reads only in/, out/ and the first files."""
    if folder.name.lower() in (*FOLDERS, "src"):  # Its cases count as those beside the source.
        return False
    with suppress(JudgeError, OSError):
        if disk.package_root(os.path.abspath(folder)):
            return True
        has_sources = any(language_of(name) and "gen" not in name for name in os.listdir(folder))
        if has_sources and folder.name.casefold() not in names.sources:
            return False  # It is another problem's folder.
        first = islice(paths_in(Folder(str(folder))), _FIRST_FILES)
        whole, _ = pair_up([*first, *paths_in(Folder(str(folder), FOLDERS))])
        return any(pair.inputs for pair in whole)
    return False
