"""The first step: which problem is meant, in which folder, and which files hold its rules."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..building.languages import language_of
from ..cases.find import ARCHIVES
from ..cases.layouts import pair_up
from ..problem import names as our_problems
from . import problem_file
from .names import MAIN_ROLES, SHARED_PLACES, Names, extended_by, extends, name_of
from .problem_file import PROBLEM_FILE, ProblemFile, is_problem_file


class Problem(NamedTuple):
    name: str
    names: Names
    folders: Sequence[Path] = ()  # Where its cases are looked for. New files go in the first.
    source: str = ""  # The source's name.
    own_file: ProblemFile = ProblemFile("")  # The source's. It may not exist yet.
    is_ours: bool = False  # The command line names one of our problems.

    @property
    def file(self) -> ProblemFile:
        """The problem's file. It may not exist yet."""
        new = ProblemFile(str(self.folders[0] / (self.name + PROBLEM_FILE)))
        return self.names.files.get(self.name, new)

    @property
    def files(self) -> list[ProblemFile]:
        """Those whose rules the source follows, from the problem's to its own."""
        names = self.names
        related = [*MAIN_ROLES] if names.is_role(self.source) else []
        related += extended_by(self.source, names.files)
        followed = [self.name, *(name for name in related if self.owns(names.problem_of(name)))]
        files = [names.files[name] for name in dict.fromkeys(followed) if name in names.files]
        own = [] if self.own_file.was_received else [self.own_file]
        return [file for file in files if file not in own] + own

    @property
    def is_told_ours(self) -> bool:
        return self.name in self.names.ours & self.names.declared

    @property
    def attempt(self) -> str:
        """The source's name if it is a second attempt, such as b_fast, or else empty."""
        return self.source if self.names.is_attempt(self.source) else ""

    @property
    def shown_name(self) -> str:
        """The problem of A_Way_too_long.cpp is a_way, which its user would not know."""
        return self.attempt if self.attempt and self.name not in self.names.fixed else self.name

    def owns(self, owner: str) -> bool:
        return owner == self.name or all(map(self.names.is_role, (owner, self.source)))


def problem_for(named: str, source: Path | None) -> Problem:
    """`named` is the PROBLEM on the command line. The problem of a role is not settled here."""
    folders, own = (_folders_of(source), name_of(source.name)) if source else ([], "")
    names = names_in(folders, source)
    new_file = ProblemFile(str(folders[0] / (own + PROBLEM_FILE)) if source else "")
    own_file = names.files.get(own, new_file)
    if not (named or own_file.problem):
        return Problem(names.problem_of(own), names, folders, own, own_file)

    told = Path(named or os.path.relpath(Path(own_file.path).parent.resolve() / own_file.problem))
    name = told.name.casefold().removesuffix(PROBLEM_FILE)
    is_beside_the_source = source and named == told.name and not is_mentioned(name, Path())
    is_elsewhere = told.parent.resolve() not in [folder.resolve() for folder in folders]
    if is_elsewhere and not is_beside_the_source and named not in our_problems():
        folders = [told.parent]
    names = names_in(folders, source, name)
    is_ours = named in our_problems() or (is_problem_file(named) and name in names.ours)
    return Problem(name, names, folders, own, own_file, is_ours)


def names_in(folders: Sequence[Path], source: Path | None = None, problem: str = "") -> Names:
    """`problem` is the one that the source solves, if the user has said so."""
    sources: list[str] = []
    paths: list[Path] = []
    for folder in folders:
        visible = sorted(name for name in os.listdir(folder) if not name.startswith("."))
        sources += filter(language_of, visible)
        paths += [folder / name for name in visible if is_problem_file(name)]
    if source:
        sources.append(source.name)
        # Of A.judge and a.judge, the one that is spelled as the source is comes last, and wins.
        paths.sort(key=lambda path: path.stem == source.stem)
    files = {name_of(path.name): problem_file.read(str(path)) for path in paths}
    told = {name: file.problem.casefold() for name, file in files.items() if file.problem}
    told = {name: told[name] for name in told if os.sep not in told[name]}  # Not another folder's.
    if problem:
        told[name_of(source.name) if source else ""] = problem
    return Names(sources, files, told, our_problems())


def is_mentioned(name: str, folder: Path) -> bool:
    """Whether a file in the folder, or in a shared folder in it, is named for that problem."""
    places = filter(os.path.isdir, [folder, *(folder / place for place in SHARED_PLACES)])
    return any(extends(file.casefold(), name) for place in places for file in os.listdir(place))


def project_of(source: Path) -> Path | None:
    """The folder that holds src/, if the source is in src/ or src/bin/."""
    parts = Path(os.path.abspath(source.parent)).parts
    depth = 2 if parts[-2:] == ("src", "bin") else 1 if parts[-1] == "src" else 0
    return Path(os.path.normpath(source.parent.joinpath(*[os.pardir] * depth))) if depth else None


def _folders_of(source: Path) -> list[Path]:
    """Its own. Before that comes its project's, if it has one and the problem is not here."""
    here, project = source.parent, project_of(source)
    if not project or _has_a_file(here, source):
        return [here]
    if _has_a_file(project, source) or not _holds_cases(here, name_of(source.name)):
        return [project, here]
    return [here]


def _has_a_file(folder: Path, source: Path) -> bool:
    names, own = names_in([folder], source), name_of(source.name)
    solves_the_only_one = names.is_role(own) and len(names.declared) == 1
    return solves_the_only_one or bool(names.files.keys() & {own, names.problem_of(own)})


def _holds_cases(folder: Path, source: str) -> bool:
    entries = [name.casefold() for name in os.listdir(folder)]
    places = {*SHARED_PLACES, *places_called(source)}
    return bool(pair_up(entries)[0] or places.intersection(entries))


def places_called(name: str) -> list[str]:
    return [name, *(name + suffix for suffix in ARCHIVES)]
