"""Find the cases that a path stands for, each with the package whose rules it is judged by."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from ..cases.find import (
    ARCHIVES,
    CaseFiles,
    Found,
    Skipped,
    cases_in,
    find,
    in_archive,
    listing_of,
    open_place,
    without_repeats,
)
from ..cases.folder import Folder, Store
from ..cases.layouts import Pair, is_named_for
from ..errors import JudgeError
from ..text import short_path
from .package import Package


def find_cases(place: Path, needs_answer: bool, source: str | None = None) -> Found:
    """If the place holds several packages, the source's name or path may pick one."""
    store, file = open_place(place)
    path = os.path.join(_followed(place.parent), place.name) if file else _followed(place)
    root = package_root(path)
    if root:
        return _cases_of_package(root, path, place, needs_answer)
    cases, skipped = find(place, needs_answer)
    packaged = {} if file else _packages_below(store)
    prefixes = tuple(os.path.join(store.root, folder) for folder in packaged)
    cases = [with_its_package(case) for case in cases if not case.path.startswith(prefixes)]
    skipped = [item for item in skipped if not item.name.startswith(prefixes)]

    picked = _picked(packaged, source) if source and len(packaged) > 1 else []
    if picked:
        stem = Path(source or "").stem.casefold()
        others = [case for case in cases if not is_named_for(case.name.casefold(), stem)]
        skipped += [Skipped(case.path, f"not {source}'s problem", True) for case in others]
        cases = [case for case in cases if is_named_for(case.name.casefold(), stem)]
    unpacked = [folder for folder in packaged if folder.endswith("/")]
    # An archive is often a second copy of the cases beside it.
    chosen = picked or (unpacked if unpacked or cases else list(packaged))
    for folder in packaged:
        if folder in chosen:
            found = find_cases(Path(store.root, folder), needs_answer)
            cases += [case._replace(found_in=folder) for case in found.cases]
            skipped += found.skipped
        else:
            why = f"not {source}'s problem" if picked else "an archive"
            skipped.append(Skipped(os.path.join(store.root, folder), why, is_runnable=True))
    return Found(cases, skipped)


def suites_of(cases: Iterable[CaseFiles]) -> list[tuple[Package, list[CaseFiles]]]:
    by_package: dict[str, list[CaseFiles]] = {}
    for case in cases:
        by_package.setdefault(case.package, []).append(case)
    return [
        (_package_at(root) if root else Package(), without_repeats(suite))
        for root, suite in by_package.items()
    ]


def with_its_package(case: CaseFiles) -> CaseFiles:
    """Give a case the rules of the package that it lies in, or that its input is a link into."""
    folder, name = os.path.split(case.path)
    paths = [os.path.join(_followed(folder), name)]
    if os.path.islink(case.path):
        paths.insert(0, _followed(os.path.join(os.path.realpath(folder), os.readlink(case.path))))
    for path in paths:
        root = package_root(os.path.dirname(path))
        if root:
            return with_rules_of(root, case, os.path.relpath(path, root))
    return case


def with_rules_of(root: str, case: CaseFiles, path_inside: str = "") -> CaseFiles:
    """The user's case is run and checked as the package's case at that path is.

    If there is none, it gets only the validator's arguments, from the package's first case.
    """
    package = _package_at(root)
    same = _cases_by_path(root).get(path_inside, [])
    arguments = next((model.validator_arguments for model in same or package.cases), ())
    return case._replace(
        package=root,
        needs_answer=case.needs_answer and not package.rules.interactor,
        is_jurys=bool(same),
        validator_arguments=arguments,
        program_arguments=same[0].program_arguments if same else (),
        attachments=same[0].attachments if same else None,
    )


def is_jurys_file(path: str) -> bool:
    """Whether it belongs to a case of a package."""
    path = _followed(path)
    root = package_root(path)
    return bool(root) and os.path.relpath(path, root) in _cases_by_path(root)


@cache
def package_root(path: str) -> str:
    """The nearest package that is or holds an absolute path. Empty if there is none."""
    if _format_of(_store_at(path)):
        return path
    parent = os.path.dirname(path)
    return "" if parent == path else package_root(parent)


def _format_of(store: Store) -> str:
    """The module that reads it. Other tools have files of these names too, so look further."""
    if store.has("problem.yaml") and (store.has("data/sample") or store.has("data/secret")):
        return "kattis"
    if store.has("problem.xml") and b"<judging" in store.read("problem.xml").replace(b"\0", b""):
        return "polygon"
    if store.has("domjudge-problem.ini"):
        return "kattis"
    return "cms" if store.has("task.yaml") and (store.has("input") or store.has("gen/GEN")) else ""


def _store_at(path: str) -> Store:
    archive, inner = in_archive(path) or (None, "")
    return archive.below(inner) if archive else Folder(path)


@cache
def _package_at(root: str) -> Package:
    """One that cannot be read has an error and a single case, so that it stops no other."""
    store = _store_at(root)
    try:
        archive, _ = in_archive(root) or (None, "")
        if archive and archive.unsafe_names:
            name = archive.unsafe_names[0]
            raise JudgeError(f"{archive.root}: {name} leads outside the package")
        package: Package = import_module(f".{_format_of(store)}", __package__).read(store)
    except JudgeError as error:
        only_case = CaseFiles("", Pair(["."], []), store, error=str(error))
        package = Package(root=root, cases=[only_case], error=str(error))
    cases = [case._replace(package=root, is_jurys=True) for case in package.cases]
    return package._replace(cases=cases)


@cache
def _cases_by_path(root: str) -> dict[str, list[CaseFiles]]:
    """The cases at or below each path in a package. The package's own path is "."."""
    index: dict[str, list[CaseFiles]] = {}
    for case in _package_at(root).cases:
        paths = {"."}
        for path in case.pair.inputs + case.pair.answers:
            while path:
                paths.add(path)
                path = os.path.dirname(path)
        for path in paths:
            index.setdefault(path, []).append(case)
    return index


def _cases_of_package(root: str, path: str, place: Path, needs_answer: bool) -> Found:
    """The package's cases at or below a path in it; or else the user's own cases there."""
    package, index = _package_at(root), _cases_by_path(root)
    inside = "." if package.error else os.path.relpath(path, root)
    if inside not in index and inside != ".":
        own, skipped = find(place, needs_answer and not package.rules.interactor)
        return Found([with_its_package(case) for case in own], skipped)
    if inside not in index:
        links = "".join(f"; {short_path(item.name)}: {item.why}" for item in package.skipped)
        raise JudgeError(f"no cases in the {package.format} package {place}{links}")
    cases = [c._replace(needs_answer=c.needs_answer and needs_answer) for c in index[inside]]
    skipped = []
    if inside == "." and not package.error:
        for case in cases_in(_store_at(root), needs_answer).cases:
            is_known = case.pair.path in index or case.pair.path.startswith(package.known_folders)
            if case.pair.inputs and not is_known:
                skipped.append(Skipped(case.path, "not among the package's tests", True))
    return Found(cases, skipped)


def _packages_below(store: Store) -> dict[str, str]:
    """From each folder or archive in it that is a package, or leads into one, to that package."""
    candidates = set()
    for path in listing_of(store, False).paths:
        parts = path.split("/")
        candidates |= {"/".join(parts[:end]) + "/" for end in range(1, len(parts))}
        if path.lower().endswith(ARCHIVES) and isinstance(store, Folder):
            candidates.add(path)
    found: dict[str, str] = {}
    for name in sorted(candidates):
        if not name.startswith(tuple(found)):
            root = _root_behind(os.path.join(store.root, name))
            if root is not None:
                found[name] = root
    return found


def _root_behind(path: str) -> str | None:
    """For a folder, the package that it is in. An archive with cases stands for itself."""
    if path.endswith("/"):
        return package_root(_followed(path)) or None
    try:
        archive = _store_at(os.path.abspath(path))
        has_cases = _format_of(archive) or cases_in(archive).cases or _packages_below(archive)
    except JudgeError:  # It is damaged, and nothing says that it was meant as cases.
        return None
    return os.path.abspath(path) if has_cases else None


def _picked(packages: dict[str, str], source: str) -> list[str]:
    """The packages that the source lies in, or else those that it or its folder is named for."""
    path = Path(source).absolute()
    real_paths = {name: Path(os.path.realpath(root)) for name, root in packages.items()}
    holding = [name for name in packages if real_paths[name] in path.resolve().parents]
    if holding:
        return holding
    # A package goes by any folder on its way: contest/a/ and contest/a/package/ are both a.
    titles = {name: Path(name.casefold()).with_suffix("").parts for name in packages}
    for own in (path.stem.casefold(), path.parent.name.casefold()):
        exact = [name for name in packages if own in titles[name]]
        similar = [
            name
            for name in packages
            if any(is_named_for(own, title) or is_named_for(title, own) for title in titles[name])
        ]
        matches = exact or similar
        if matches:
            return [name for name in matches if name.endswith("/")] or matches
    return []


@cache
def _followed(place: Path | str) -> str:
    """The absolute path, with links followed one at a time until it is inside a package.

    So a link to data/secret/strict stays in that group, even if the group is a link to another.
    """
    path = Path(os.path.abspath(place))
    for _ in range(40):  # Links may form a cycle.
        links = [part for part in (*reversed(path.parents), path) if os.path.islink(part)]
        if not links or package_root(str(path)):
            break
        target = links[0].parent / os.readlink(links[0]) / path.relative_to(links[0])
        path = Path(os.path.normpath(target))
    return str(path)
