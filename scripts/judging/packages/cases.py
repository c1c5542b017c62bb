"""Find the packages below a folder, the cases in a package, and the package of a case."""

import os
from pathlib import Path

from ..cases.find import ARCHIVES, CaseFiles, Found
from ..cases.folder import Folder, Store
from ..errors import JudgeError
from ..rules import Rules
from ..skipped import Skipped
from ..text import short_path
from .disk import Disk, format_of


def without_doubtful(disk: Disk, found: Found, rules: Rules) -> Found:
    """An input such as in2.txt, with no answer, is a case only if there is an interactor."""
    cases, skipped = [], list(found.skipped)
    for case in found.cases:
        is_interactive = case.package and disk.package_at(case.package).rules.interactor
        if case.is_doubtful and not (rules.interactor or is_interactive):
            skipped.append(Skipped(case.path, "no answer file", is_runnable=True))
        else:
            cases.append(case)
    return Found(cases, skipped, found.errors)


def with_its_package(disk: Disk, case: CaseFiles) -> CaseFiles:
    """Give a case the rules of the package that it lies in, or that its input is a link into."""
    folder, name = os.path.split(case.path)
    paths = [os.path.join(disk.followed(folder), name)]
    if os.path.islink(case.path):
        target = os.path.join(os.path.realpath(folder), os.readlink(case.path))
        paths.insert(0, disk.followed(target))
    for path in paths:
        root = disk.package_root(os.path.dirname(path))
        if root:
            return with_rules_of(disk, root, case, os.path.relpath(path, root))
    return case


def with_rules_of(disk: Disk, root: str, case: CaseFiles, path_inside: str = "") -> CaseFiles:
    """The user's case is run and checked as the package's case at that path is.

    If there is none, it gets only the validator's arguments.
    """
    package = disk.package_at(root)
    same = disk.package_index(root).get(path_inside, Found()).cases
    return case._replace(
        package=root,
        is_jurys=bool(same),
        validator_arguments=(same[0] if same else package).validator_arguments,
        program_arguments=same[0].program_arguments if same else (),
        attachments=same[0].attachments if same else None,
    )


def is_jurys_file(disk: Disk, path: str) -> bool:
    """Whether it belongs to a case of a package."""
    path = disk.followed(path)
    root = disk.package_root(path)
    return bool(root) and os.path.relpath(path, root) in disk.package_index(root)


def cases_in_a_package(disk: Disk, root: str, inside: str, place: Path) -> Found:
    """The package's cases at or below a path in it; or else the user's own cases there."""
    package, index = disk.package_at(root), disk.package_index(root)
    if package.error:
        return index["."]
    if inside not in index and inside != ".":
        own = disk.plain_cases(place)
        return own._replace(cases=[with_its_package(disk, case) for case in own.cases])
    if inside not in index:
        links = "".join(f"; {short_path(item.name)}: {item.why}" for item in package.skipped)
        raise JudgeError(f"no cases in the {package.format} package {place}{links}")
    cases, _, errors = index[inside]
    skipped = []
    if inside == ".":
        for case in disk.listing(disk.store_at(root)).cases().cases:
            is_known = case.pair.path in index or case.pair.path.startswith(package.known_folders)
            if case.pair.inputs and not is_known:
                skipped.append(Skipped(case.path, "not among the package's tests", True))
    return Found(cases, skipped, errors)


def packages_below(disk: Disk, store: Store) -> dict[str, str]:
    """From each folder or archive in it that is a package, or leads into one, to that package."""
    candidates = set()
    for path in disk.listing(store).paths:
        parts = path.split("/")
        candidates |= {"/".join(parts[:end]) + "/" for end in range(1, len(parts))}
        if path.lower().endswith(ARCHIVES) and isinstance(store, Folder):
            candidates.add(path)
    found: dict[str, str] = {}
    for name in sorted(candidates):
        if not name.startswith(tuple(found)):
            root = _root_behind(disk, os.path.join(store.root, name))
            if root:
                found[name] = root
    return found


def _root_behind(disk: Disk, path: str) -> str:
    """For a folder, the package that it is in, if any. An archive with cases stands for itself."""
    if path.endswith("/"):
        return disk.package_root(disk.followed(path))
    path = os.path.abspath(path)
    try:
        archive = disk.store_at(path)
        has_cases = (
            format_of(archive)
            or any(not case.is_doubtful for case in disk.listing(archive).cases().cases)
            or packages_below(disk, archive)
        )
    except JudgeError:  # It is damaged, and nothing says that it was meant as cases.
        return ""
    return path if has_cases else ""
