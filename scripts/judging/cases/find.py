"""Find the cases in a folder or an archive, or the one case that a file belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ..errors import JudgeError, explain
from ..skipped import Skipped
from .case import Case
from .folder import COMPILED, Folder, Store, paths_in
from .layouts import Pair, is_named_as_a_case, pair_up

ARCHIVES = (".zip", ".kpp")


class CaseFiles(NamedTuple):
    """The files of one case, not yet read."""

    name: str
    pair: Pair
    store: Store
    missing_answer: str = ""  # These two are as in Case.
    doubt: str = ""
    is_doubtful: bool = False  # An input such as in2.txt, which without an answer may be anything.
    # The rest is for the cases of a package.
    package: str = ""  # The package's root.
    found_in: str = ""  # The subfolder of the searched folder that led to the package.
    is_jurys: bool = False  # False for the user's own case, which only gets the package's rules.
    validator_arguments: tuple[str, ...] = ()
    program_arguments: tuple[str, ...] = ()
    attachments: Store | None = None  # Further files for the program's work directory.

    @property
    def path(self) -> str:
        """The argument that runs just this case."""
        return os.path.join(self.store.root, self.pair.path)

    @property
    def is_whole(self) -> bool:
        return bool(self.pair.inputs and self.pair.answers)

    def read(self) -> Case:
        if not self.pair.inputs:
            raise JudgeError(f"{self.pair.path} has no input file to go with it")
        for paths in self.pair:
            if len(paths) > 1:
                raise JudgeError(f"{paths[0]} and {paths[1]} claim the same case")
        stored_input = self.store.read(self.pair.path)
        stored_answer = self.store.read(self.pair.answers[0]) if self.pair.answers else None
        case = Case(stored_input, stored_answer, self.is_jurys)
        case.missing_answer, case.doubt = self.missing_answer, self.doubt
        if isinstance(self.store, Folder):
            paths = self.pair.inputs + self.pair.answers
            case.paths = [os.path.join(self.store.root, path) for path in paths]
        case.validator_arguments = self.validator_arguments
        case.program_arguments = self.program_arguments
        if self.attachments:
            case.attachments = [(p, self.attachments.read(p)) for p in paths_in(self.attachments)]
        return case


class CaseError(NamedTuple):
    """Why cases cannot be run: a folder is unreadable, or a package is refused or lacks tests."""

    path: str
    why: str
    package: str = ""  # These two are as in CaseFiles.
    found_in: str = ""


class Found(NamedTuple):
    cases: Sequence[CaseFiles] = ()
    skipped: Sequence[Skipped] = ()
    errors: Sequence[CaseError] = ()


def joined(parts: Iterable[Found]) -> Found:
    cases: list[CaseFiles] = []
    skipped: list[Skipped] = []
    errors: list[CaseError] = []
    for part in parts:
        cases += part.cases
        skipped += part.skipped
        errors += part.errors
    return Found(cases, skipped, errors)


class Listing:
    """The files in and below a folder or an archive, paired up."""

    def __init__(self, store: Store, every_link: bool = False) -> None:
        self._store = store
        self._errors: list[CaseError] = []
        paths = paths_in(store, every_link, self._record_error)
        self.paths = [path for path in paths if not _is_compiled(store, path)]
        self._pairs, self._unpaired = pair_up(self.paths)
        self._pair_by_path = {
            path: pair
            for pair in self._pairs + self._unpaired
            for path in pair.inputs + pair.answers
        }

    def cases(self) -> Found:
        """In natural order."""
        store, skipped = self._store, []
        cases = [CaseFiles(case_name(pair.path), pair, store) for pair in self._pairs]
        for half in self._unpaired:
            if half.inputs:
                cases.append(CaseFiles(case_name(half.path), half, store, is_doubtful=True))
            else:
                skipped.append(Skipped(os.path.join(store.root, half.path), "no input file"))
        for path in sorted(set(self.paths) - self._pair_by_path.keys()):
            folder, name = os.path.split(path)
            if store.is_broken_link(path):
                skipped.append(Skipped(os.path.join(store.root, path), "a broken link"))
            elif name == "input.txt" and store.has(os.path.join(folder, "output.txt")):
                why = "programs write output.txt: if that is the answer, rename it expected.txt"
                skipped.append(Skipped(os.path.join(store.root, path), why))
        return Found(sorted(cases, key=_natural_order), skipped, self._errors)

    def case_of(self, file: str) -> Found:
        pair = self._pair_by_path.get(file)
        if not pair and self._store.has(file) and not is_named_as_a_case(file):
            pair = Pair([file], [])  # The user has named it, so it is meant as an input.
        name = case_name(os.path.basename(file))
        return Found([CaseFiles(name, pair, self._store)] if pair else [])

    def others_called(self, path: str) -> list[str]:
        """The files that differ from it only in their suffix, in any letter case."""
        return [other for other in self._by_stem.get(_stem(path), []) if other != path]

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self.paths:
            paths.setdefault(_stem(path), []).append(path)
        return paths

    def _record_error(self, folder: str, error: Exception) -> None:
        self._errors.append(CaseError(os.path.join(self._store.root, folder), explain(error)))


def without_repeats(cases: Iterable[CaseFiles]) -> list[CaseFiles]:
    """Each case once. If two have the same name, all are named by their paths."""
    by_path: dict[str, CaseFiles] = {}
    for case in cases:
        by_path.setdefault(os.path.abspath(case.path), case)
    unique = list(by_path.values())
    if len({case.name for case in unique}) == len(unique):
        return unique
    return [case._replace(name=case_name(case.path).removeprefix("./")) for case in unique]


def case_name(path: str) -> str:
    return re.sub(r"(?i)(\.(inp?|ans|ok|out|a))?(\.txt)?\Z", "", path, count=1)


def is_tar_or_rar(name: str) -> bool:
    """Whether it is an archive of a kind that we do not open."""
    return name.lower().endswith((".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar"))


def split_at_archive(path: str) -> tuple[str, str]:
    """The archive that is or holds this path, and the path inside it. Both are empty if none."""
    parts = path.split("/")
    for end, part in enumerate(parts, 1):
        if part.lower().endswith(ARCHIVES) and os.path.isfile("/".join(parts[:end])):
            return "/".join(parts[:end]), "/".join(parts[end:])
    return "", ""


def _stem(path: str) -> str:
    """Notepad may have added the .txt."""
    return re.sub(r"(\.[^./]+)?\.txt\Z|\.[^./]+\Z", "", path.casefold(), count=1)


def _is_compiled(store: Store, path: str) -> bool:
    """Programs get names such as a.out and 1, which cases have too."""
    name = path.rpartition("/")[2]
    if not (name.lower().endswith(".out") or name.isdigit()):
        return False
    try:
        return store.start_of(path) in COMPILED
    except (JudgeError, OSError):  # Reading it as a case will report the error.
        return False


def _natural_order(case: CaseFiles) -> list[str | int]:
    parts = re.split(r"([0-9]+)", case.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
