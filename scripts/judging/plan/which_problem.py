"""The first step: which problem is meant, going by names alone. This is rule 1."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..building.languages import language_of
from ..cases.find import ARCHIVES
from ..cases.layouts import pair_up
from ..cases.write import saved_for
from ..problem import names as our_problems
from . import problem_file
from .names import DIGITS, PROBLEM_FILE, extended_by, is_problem_file, name_of
from .problem_file import ProblemFile

SHARED_PLACES = ("test", "tests", "samples", "samples.zip")
_GENERAL_NAMES = ("main", "sol", "solution")


class Names:
    """The sources and problem files of a folder, which tell whose each source and case is."""

    def __init__(self, sources: set[str], files: Mapping[str, ProblemFile]) -> None:
        self.files, self.known = files, {*sources, *files}
        # By the absolute path of a case: the problems whose files list it.
        self.listed: dict[str, list[str]] = {}
        self.unanswered: set[str] = set()
        for name, file in files.items():
            for path in file.paths_of([*file.samples, *file.unanswered]):
                self.listed.setdefault(path, []).append(self.problem_of(name))
            self.unanswered.update(file.paths_of(file.unanswered))

    def was_received(self, name: str) -> bool:
        return name in self.files and self.files[name].was_received

    def problem_of(self, source: str) -> str:
        extended = extended_by(source, self.files)
        received = list(filter(self.was_received, extended))
        if received:
            return received[-1]
        return extended[0] if extended else source

    def files_of(self, source: str) -> list[str]:
        """Its problem's file, and then those that add rules for this source."""
        problem = self.problem_of(source)
        return [name for name in extended_by(source, self.files) if len(name) >= len(problem)]

    def problems_with_files(self) -> list[str]:
        """A main.judge is not among them: it only adds rules for main.cpp."""
        problems = dict.fromkeys(map(self.problem_of, self.files))
        return [name for name in problems if not _is_general(name)]

    def owner_of(self, case: str) -> str:
        """The problem that a case's name points to, or else empty. This is rule 2.

        Its folders come before its own name, and the name of a folder ends in a slash.
        """
        *folders, file = case.casefold().split("/")
        original = file.rstrip(DIGITS)
        if original in self.known and not self.was_received(file):
            file = original  # a2.in is a's, even beside a copy a2.cpp.
        if folders and file.isdigit():
            file = ""  # tests/1.in is a first case, even beside 1.cpp.
        for part in (*folders, saved_for(file) or file):
            extended = extended_by(part, self.known)
            if extended:
                return self.problem_of(extended[-1])
        return ""


class Problem(NamedTuple):
    name: str
    names: Names
    folders: Sequence[Path] = ()  # Where its cases are looked for. New files go in the first.
    files: Sequence[ProblemFile] = ()  # Those that the source follows, the problem's own first.
    attempt: str = ""  # The source's name, if that stands for this problem too.
    is_ours: bool = False  # The user has named one of our problems.

    @property
    def title(self) -> str:
        return next((file.title for file in self.files if file.title), "")

    def owns(self, owner: str) -> bool:
        return bool(owner) and owner in (self.name, self.names.problem_of(self.attempt))

    def file_for(self, source: Path) -> ProblemFile:
        """The file that keeps what the user tells us. It may not exist yet."""
        if self.files and self.name not in extended_by(self.attempt, self.names.known):
            return self.files[-1]
        new = ProblemFile(str(self.folders[0] / (source.stem + PROBLEM_FILE)))
        return self.names.files.get(self.attempt, new)


def problem_for(named: str, source: Path | None) -> Problem:
    """`named` is one of our problems, or the path of a problem file, or empty."""
    own = name_of(source.name) if source else ""
    has_a_file = is_problem_file(named)
    folders = [Path(named).parent] if has_a_file else _folders_of(source)
    names = names_in(folders, source)

    wanted = name_of(named) if has_a_file else named or _by_its_name(own, names)
    name = names.problem_of(wanted)
    is_ours = bool(named) and name in our_problems()
    is_ours = is_ours and not (has_a_file and names.was_received(name))
    # The files of a source such as sol.py add their rules to whichever problem it is used for.
    its_problem = names.problem_of(own)
    fits_any = (is_ours or _is_general(own)) and not names.was_received(its_problem)
    attempt = own if its_problem == name or fits_any else ""
    followed = dict.fromkeys(names.files_of(wanted) + names.files_of(attempt))
    files = [names.files[file] for file in followed]
    return Problem(name, names, folders, files, attempt, is_ours)


def names_in(folders: Sequence[Path], source: Path | None = None) -> Names:
    sources: set[str] = set()
    files: list[Path] = []
    for folder in folders:
        visible = sorted(name for name in os.listdir(folder) if not name.startswith("."))
        sources.update(name_of(name) for name in visible if language_of(name))
        files += [folder / name for name in visible if is_problem_file(name)]
    if source:
        sources.add(name_of(source.name))
        # Of A.judge and a.judge, the one that is spelled as the source is comes last, and wins.
        files.sort(key=lambda path: path.stem == source.stem)
    return Names(sources, {name_of(path.name): problem_file.read(str(path)) for path in files})


def _by_its_name(source: str, names: Names) -> str:
    """A source such as main.cpp follows the folder's only problem file."""
    if not _is_general(source) or names.was_received(names.problem_of(source)):
        return source
    problems = names.problems_with_files()
    return problems[0] if len(problems) == 1 else source


def _is_general(name: str) -> bool:
    return bool(extended_by(name, _GENERAL_NAMES))


def _folders_of(source: Path | None) -> list[Path]:
    """Its own. Before that comes its project's, if it is in src/ or src/bin/ and the problem is
    not there."""
    if not source:
        return []
    here, own = source.parent, name_of(source.name)
    parts = Path(os.path.abspath(here)).parts
    depth = 2 if parts[-2:] == ("src", "bin") else 1 if parts[-1] == "src" else 0
    if not depth or _has_a_file(here, own):
        return [here]
    project = Path(os.path.normpath(here.joinpath(*[os.pardir] * depth)))
    return [project, here] if _has_a_file(project, own) or not _holds_cases(here, own) else [here]


def _has_a_file(folder: Path, source: str) -> bool:
    names = names_in([folder])
    return bool(names.files_of(_by_its_name(source, names)))


def _holds_cases(folder: Path, source: str) -> bool:
    entries = [name.casefold() for name in os.listdir(folder)]
    places = {*SHARED_PLACES, *places_called(source)}
    return bool(pair_up(entries)[0] or places.intersection(entries))


def places_called(name: str) -> list[str]:
    return [name, *(name + suffix for suffix in ARCHIVES)]
