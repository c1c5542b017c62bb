"""Find the cases that a path stands for: a folder, an archive, a package or one input."""

from __future__ import annotations

import os
from pathlib import Path

from ..cases.find import CaseError, Found, joined
from ..errors import JudgeError, explain
from ..packages.cases import cases_in_a_package, packages_below, with_its_package, without_doubtful
from ..packages.disk import Disk
from ..rules import Rules
from ..skipped import Skipped
from .names import extends, name_of


def found_at(disk: Disk, place: Path, rules: Rules, source: str | None = None) -> Found:
    """If the place cannot be read, that is the one error found."""
    try:
        return without_doubtful(disk, find_cases(disk, place, source), rules)
    except (JudgeError, OSError) as error:
        return Found(errors=[CaseError(str(place), explain(error))])


def find_cases(disk: Disk, place: Path, source: str | None = None) -> Found:
    """If the place holds several packages, the source's name or path may pick one."""
    store, file = disk.open_place(place)
    path = os.path.join(disk.followed(place.parent), place.name) if file else disk.followed(place)
    root = disk.package_root(path)
    if root:
        return cases_in_a_package(disk, root, os.path.relpath(path, root), place)
    cases, skipped, errors = disk.plain_cases(place)
    packages = {} if file else packages_below(disk, store)
    prefixes = tuple(os.path.join(store.root, folder) for folder in packages)
    outside = Found(
        [with_its_package(disk, case) for case in cases if not case.path.startswith(prefixes)],
        [item for item in skipped if not item.name.startswith(prefixes)],
        [error for error in errors if not error.path.startswith(prefixes)],
    )

    picked = _picked(packages, source) if source and len(packages) > 1 else []
    unpacked = [folder for folder in packages if folder.endswith("/")]
    if source and picked:
        why = f"not {source}'s problem"
        outside = _only_named_for(source, outside, why)
    else:
        why = "an archive"  # It is often a second copy of the cases beside it.
        picked = unpacked if unpacked or outside.cases else list(packages)
    parts = [outside]
    for folder in packages:
        if folder in picked:
            parts.append(_found_in(folder, find_cases(disk, Path(store.root, folder))))
        else:
            parts.append(Found(skipped=[Skipped(os.path.join(store.root, folder), why, True)]))
    return joined(parts)


def _only_named_for(source: str, found: Found, why: str) -> Found:
    cases, skipped = [], list(found.skipped)
    for case in found.cases:
        if extends(case.name.casefold(), name_of(source)):
            cases.append(case)
        else:
            skipped.append(Skipped(case.path, why, is_runnable=True))
    return Found(cases, skipped, found.errors)


def _found_in(folder: str, found: Found) -> Found:
    cases = [case._replace(found_in=folder) for case in found.cases]
    return Found(cases, found.skipped, [error._replace(found_in=folder) for error in found.errors])


def _picked(packages: dict[str, str], source: str) -> list[str]:
    """The packages that the source lies in, or else those that it or its folder is named for."""
    path = Path(source).absolute()
    real_paths = {name: Path(os.path.realpath(root)) for name, root in packages.items()}
    holding = [name for name in packages if real_paths[name] in path.resolve().parents]
    if holding:
        return holding
    # A package goes by any folder on its way: contest/a/ and contest/a/package/ are both a.
    titles = {name: Path(name.casefold()).with_suffix("").parts for name in packages}
    for own in (name_of(source), path.parent.name.casefold()):
        exact = [name for name in packages if own in titles[name]]
        similar = [
            name
            for name in packages
            if any(extends(own, title) or extends(title, own) for title in titles[name])
        ]
        matches = exact or similar
        if matches:
            return [name for name in matches if name.endswith("/")] or matches
    return []
