"""Open folders, archives and packages, each of them once."""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from ..cases.find import (
    ARCHIVES,
    CaseError,
    Found,
    Listing,
    is_tar_or_rar,
    joined,
    split_at_archive,
)
from ..cases.folder import Folder, Store
from ..cases.layouts import FOLDERS
from ..errors import JudgeError, explain
from .package import Package, task_file

if TYPE_CHECKING:
    from ..cases.archive import Archive

_MOST_LINKS = 40  # Links may form a cycle.


class Disk:
    """The files as one lookup sees them. It remembers what it has read, since `a*.in` names
    hundreds of files of one folder. Whoever writes a file must make a new Disk to see that."""

    def __init__(self) -> None:
        self.listing = cache(Listing)
        self.archive = cache(_open_archive)
        self.package_root = cache(self._package_root)
        self.package_at = cache(self._package_at)
        self.package_index = cache(self._package_index)
        self.followed = cache(self._followed)

    def store_at(self, path: str) -> Store:
        archive, inner = split_at_archive(path)
        return self.archive(archive).below(inner) if archive else Folder(path)

    def open_place(self, place: Path) -> tuple[Store, str]:
        """Where to look, and the one file in there that is meant, if any."""
        if os.path.isdir(place):
            return Folder(str(place)), ""
        file, inner = split_at_archive(str(place))
        if file:
            archive = self.archive(file)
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

    def plain_cases(self, place: Path) -> Found:
        """The cases in and below a folder or an archive, or a file's one case. No package's rules
        are applied."""
        store, file = self.open_place(place)
        listing = self.listing(store)
        return listing.case_of(file) if file else listing.cases()

    def _package_root(self, path: str) -> str:
        """The nearest package that is or holds an absolute path. Empty if there is none."""
        if format_of(self.store_at(path)):
            return path
        parent = os.path.dirname(path)
        return "" if parent == path else self.package_root(parent)

    def _package_at(self, root: str) -> Package:
        """One that cannot be read has only an error, so that it stops no other."""
        store = self.store_at(root)
        try:
            archive, _ = split_at_archive(root)
            for name in self.archive(archive).unsafe_names if archive else []:
                raise JudgeError(f"{archive}: {name} leads outside the package")
            reader = import_module(f".{format_of(store)}", __package__)
            package: Package = reader.read(store)
            if package.format == "Kattis" and not package.rules.time_limit:
                rules = package.rules._replace(time_limit=self._time_limit_in_contest(root))
                package = package._replace(rules=rules)
        except (JudgeError, OSError) as error:
            return Package(root=root, error=explain(error))
        cases = [case._replace(package=root, is_jurys=True) for case in package.cases]
        return package._replace(cases=cases)

    def _time_limit_in_contest(self, root: str) -> float | None:
        """A package may be a link to a contest's folder, or an archive with one folder in it."""
        from .kattis import time_limit_in_contest  # It is loaded by now.

        archive, _ = split_at_archive(root)
        for path in filter(None, [root, os.path.realpath(root), archive]):
            contest, name = os.path.split(path)
            name = os.path.splitext(name)[0] if name.lower().endswith(ARCHIVES) else name
            limit = time_limit_in_contest(self.store_at(contest), name)
            if limit:
                return limit
        return None

    def _package_index(self, root: str) -> dict[str, Found]:
        """What is at or below each path in a package. The package's own path is "."."""
        package = self.package_at(root)
        if package.error:
            return {".": Found(errors=[CaseError(root, package.error, root)])}
        items = [(case.pair.inputs + case.pair.answers, Found([case])) for case in package.cases]
        if package.missing:
            error = package.missing._replace(package=root)
            items.append(([os.path.relpath(error.path, root)], Found(errors=[error])))
        index: dict[str, list[Found]] = {}
        for files, item in items:
            paths = {"."}
            for path in files:
                while path:
                    paths.add(path)
                    path = os.path.dirname(path)
            for path in paths:
                index.setdefault(path, []).append(item)
        return {path: joined(parts) for path, parts in index.items()}

    def _followed(self, place: Path | str) -> str:
        """The absolute path, with links followed one at a time until it is inside a package.

        So a link to data/secret/strict stays in that group, even if the group is a link to another.
        """
        path = Path(os.path.abspath(place))
        for _ in range(_MOST_LINKS):
            links = [part for part in (*reversed(path.parents), path) if os.path.islink(part)]
            if not links or self.package_root(str(path)):
                break
            target = links[0].parent / os.readlink(links[0]) / path.relative_to(links[0])
            path = Path(os.path.normpath(target))
        return str(path)


def format_of(store: Store) -> str:
    """The module that reads a package. Other tools have files of these names, so look further."""
    parts = "data/sample", "data/secret", "generators/generators.yaml"
    if store.has("problem.yaml") and any(map(store.has, parts)):
        return "kattis"
    if store.has("problem.xml") and b"<judging" in store.read("problem.xml").replace(b"\0", b""):
        return "polygon"
    if store.has("domjudge-problem.ini"):
        return "kattis"
    return "cms" if (store.has("input") or store.has("gen/GEN")) and task_file(store) else ""


def _open_archive(path: str) -> Archive:
    from ..cases.archive import Archive  # It loads `zipfile`, which is slow.

    return Archive(path)
