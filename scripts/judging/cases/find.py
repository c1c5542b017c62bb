"""Find the cases in a folder or an archive, or the one case that a file belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..errors import JudgeError
from .case import Case
from .folder import COMPILED, Folder, Store, paths_in
from .layouts import FOLDERS, Pair, is_named_as_a_case, pair_up

if TYPE_CHECKING:
    from .archive import Archive

ARCHIVES = (".zip", ".kpp")


class CaseFiles(NamedTuple):
    """The files of one case, not yet read."""

    name: str
    pair: Pair
    store: Store
    needs_answer: bool = True
    error: str = ""  # Why it cannot be read, if that is known already.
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
        return bool(self.pair.inputs and (self.pair.answers or not self.needs_answer))

    def read(self) -> Case:
        if self.error or not self.pair.inputs:
            raise JudgeError(self.error or f"{self.pair.path} has no input file to go with it")
        for paths in self.pair:
            if len(paths) > 1:
                raise JudgeError(f"{paths[0]} and {paths[1]} claim the same case")
        stored_input = self.store.read(self.pair.path)
        stored_answer = self.store.read(self.pair.answers[0]) if self.pair.answers else None
        case = Case(stored_input, stored_answer, self.is_jurys)
        if not self.pair.answers:
            case.missing_answer = f"{self.pair.path} has no answer file to go with it"
        if isinstance(self.store, Folder):
            paths = self.pair.inputs + self.pair.answers
            case.paths = [os.path.join(self.store.root, path) for path in paths]
        case.validator_arguments = self.validator_arguments
        case.program_arguments = self.program_arguments
        if self.attachments:
            case.attachments = [(p, self.attachments.read(p)) for p in paths_in(self.attachments)]
        return case


class Skipped(NamedTuple):
    """Something that the judge did not run or apply. The report names every one."""

    name: str
    why: str
    is_runnable: bool = False  # If so, `name` is the argument that runs it.


class Found(NamedTuple):
    cases: list[CaseFiles]
    skipped: list[Skipped]


def find(place: Path, needs_answer: bool = True) -> Found:
    """The cases in and below a folder or an archive, in natural order; or a file's one case."""
    store, file = open_place(place)
    return _case_of(store, file, needs_answer) if file else cases_in(store, needs_answer)


def cases_in(store: Store, needs_answer: bool = True, every_link: bool = False) -> Found:
    listing = listing_of(store, every_link)
    pairs, skipped = list(listing.cases), []
    for half in listing.doubtful:
        path = os.path.join(store.root, half.path)
        if not half.inputs:
            skipped.append(Skipped(path, "no input file"))
        elif needs_answer:
            skipped.append(Skipped(path, "no answer file", is_runnable=True))
        else:
            pairs.append(half)
    for path in listing.paths:
        if path not in listing.by_path and store.is_broken_link(path):
            skipped.append(Skipped(os.path.join(store.root, path), "a broken link"))
    cases = [CaseFiles(case_name(pair.path), pair, store, needs_answer) for pair in pairs]
    return Found(sorted(cases, key=_natural_order), skipped)


def _case_of(store: Store, file: str, needs_answer: bool) -> Found:
    pair = listing_of(store, False).by_path.get(file)
    if not pair and store.has(file) and not is_named_as_a_case(file):
        pair = Pair([file], [])  # The user has named it, so it is meant as an input.
    name = case_name(os.path.basename(file))
    return Found([CaseFiles(name, pair, store, needs_answer)] if pair else [], [])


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
    return re.sub(r"(?i)(\.(in|ans|out|a))?(\.txt)?\Z", "", path, count=1)


def open_place(place: Path) -> tuple[Store, str]:
    """Where to look, and the one file in there that is meant, if any."""
    if place.is_dir():
        return Folder(str(place)), ""
    zipped = in_archive(str(place))
    if zipped:
        archive, inner = zipped
        return (archive.below(inner), "") if archive.has_folder(inner) else (archive, inner)
    if not place.exists():
        cause = "is a broken link" if place.is_symlink() else "does not exist"
        raise JudgeError(f"no cases: {place} {cause}")
    if is_tar_or_rar(place.name):
        raise JudgeError(f"cannot open {place}: unpack it, and give the folder")
    folder = Path(os.path.abspath(place.parent))
    if folder.name.lower() in FOLDERS:  # Its partner may be in a neighbouring folder.
        return Folder(str(folder.parent), FOLDERS), f"{folder.name}/{place.name}"
    return Folder(str(place.parent), ()), place.name


def is_tar_or_rar(name: str) -> bool:
    """Whether it is an archive of a kind that we do not open."""
    return name.lower().endswith((".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar"))


def in_archive(path: str) -> tuple[Archive, str] | None:
    """The archive that is or holds this path, and the path inside it."""
    parts = path.split("/")
    for end, part in enumerate(parts, 1):
        if part.lower().endswith(ARCHIVES) and os.path.isfile("/".join(parts[:end])):
            return _archive("/".join(parts[:end])), "/".join(parts[end:])
    return None


class Listing(NamedTuple):
    paths: list[str]
    cases: list[Pair]
    doubtful: list[Pair]
    by_path: dict[str, Pair]  # The pair that each file is in.


@cache  # `a*.in` names hundreds of files of one folder, which must be listed only once.
def listing_of(store: Store, every_link: bool) -> Listing:
    paths = [path for path in paths_in(store, every_link) if not _is_compiled(store, path)]
    cases, doubtful = pair_up(paths)
    by_path = {path: pair for pair in cases + doubtful for path in pair.inputs + pair.answers}
    return Listing(paths, cases, doubtful, by_path)


@cache
def _archive(path: str) -> Archive:
    from .archive import Archive  # It loads `zipfile`, which is slow.

    return Archive(path)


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
