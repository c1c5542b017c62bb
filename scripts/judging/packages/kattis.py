"""The Kattis problem package format: legacy, 2023-07 and 2025-09, with their drafts."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator
from functools import cache

from ..building.bundle import Bundle
from ..cases.find import Entry, Store, case_name, entries_of
from ..cases.layouts import Pair
from ..checkers.kattis import Comparison
from ..checkers.outside import Protocol
from ..errors import JudgeError
from ..text import as_utf_8
from .package import Package, positive
from .yaml import Settings

_GROUPS = ("data/sample", "data/secret")
_VERSION = re.compile(r"legacy(-icpc)?|(2023-07|2025-09)(-draft)?")
# The values of these keys that we can judge. Multi-pass and submit-answer are not among them.
_KINDS = {
    "type": {"pass-fail", "scoring", "interactive"},
    "validation": {"default", "custom", "score", "interactive"},
}
_TYPICAL_MEMORY = 2048


def is_at(store: Store) -> bool:
    """Other tools have a problem.yaml too, beside cases in no such folder."""
    return store.has("problem.yaml") and any(map(store.has, _GROUPS))


def read(store: Store) -> Package:
    problem = _settings(store, "problem.yaml")
    version = " ".join(problem.words("problem_format_version") or ["legacy"])
    if not _VERSION.fullmatch(version):
        problem.refuse("problem_format_version", f"cannot read version {version}")
    kinds = set()
    for key, known in _KINDS.items():
        for kind in problem.words(key) or []:
            if kind not in known:
                problem.refuse(key, f"cannot judge a problem that is {kind}")
            kinds.add(kind)

    is_legacy, is_interactive = version.startswith("legacy"), "interactive" in kinds
    is_custom = is_interactive or "custom" in kinds
    validator = _validator(store) if is_custom or not is_legacy else None
    if is_custom and not validator:
        key = "validation" if problem.words("validation") else "type"
        problem.refuse(key, "this needs an output validator, and the package has none")
    entries = []
    for entry in _entries(store, needs_answer=not is_interactive):
        arguments = _arguments(store, entry.name, is_legacy, is_default=not validator)
        entries.append(entry._replace(arguments=arguments))
    return Package(
        "Kattis",
        store.root,
        tuple(entries),
        time_limit=problem.number("limits.time_limit") or _domjudge_time_limit(store),
        memory_limit=problem.number("limits.memory") or _TYPICAL_MEMORY,
        output_limit=problem.number("limits.output"),
        checker=None if is_interactive else validator,
        interactor=validator if is_interactive else None,
        protocol=Protocol.KATTIS,
        online_judge=False,
    )


@cache
def _settings(store: Store, path: str) -> Settings:
    """A missing file sets nothing."""
    return Settings(os.path.join(store.root, path), store.read(path) if store.has(path) else b"")


def _entries(store: Store, needs_answer: bool) -> Iterator[Entry]:
    """In the judge's order, by name: a submission's verdict is that of its first failure."""
    for group in filter(store.has, _GROUPS):
        found = entries_of(store.below(group), "", lambda _: None, needs_answer)
        for entry in sorted(found, key=lambda entry: entry.pair.path.split("/")):
            # NAME.files/ holds what a case's program may read, and a lone .out is for display.
            if entry.pair.path.endswith((".in", ".ans")) and ".files/" not in entry.pair.path:
                pair = Pair(*([f"{group}/{path}" for path in paths] for paths in entry.pair))
                yield Entry(case_name(pair.path), pair, store, needs_answer)


def _arguments(store: Store, case: str, is_legacy: bool, is_default: bool) -> tuple[str, ...]:
    """The problem's own, then those of the nearest file that has any."""
    files = [] if is_legacy else [f"{case}.yaml"]
    folder = posixpath.dirname(case)
    while folder:
        files += [f"{folder}/test_group.yaml", f"{folder}/testdata.yaml"]
        folder = posixpath.dirname(folder)
    keys = ("output_validator_args", "output_validator_flags")
    sources = [(_settings(store, file), key) for file in files for key in keys]
    nearest = [(settings, key) for settings, key in sources if settings.words(key) is not None][:1]

    arguments: list[str] = []
    for settings, key in [(_settings(store, "problem.yaml"), "validator_flags"), *nearest]:
        arguments += settings.words(key) or []
        try:
            if is_default:
                Comparison.parse(arguments)
        except ValueError as error:
            settings.refuse(key, str(error))
    return tuple(arguments)


def _validator(store: Store) -> Bundle | None:
    for folder in filter(store.has, ("output_validator", "output_validators")):
        paths = list(store.below(folder).paths())
        tops = sorted({path.partition("/")[0] for path in paths})
        subfolders = sorted({path.partition("/")[0] for path in paths if "/" in path})
        if len(subfolders) > 1 and subfolders == tops:
            raise JudgeError(f"{store.root}: {folder}: cannot run several validators")
        shown = f"{folder}/{tops[0]}" if len(tops) == 1 else folder
        inner = store.below(shown if subfolders == tops else folder)
        if paths:
            return Bundle(shown, {path: inner.read(path) for path in inner.paths()})
    return None


def _domjudge_time_limit(store: Store) -> float | None:
    for file, pattern in [
        (".timelimit", r"(?s)(.*)"),
        ("domjudge-problem.ini", r"(?m)^\s*timelimit\s*=([^;#\n]*)"),
    ]:
        text = as_utf_8(store.read(file), file).decode() if store.has(file) else ""
        stated = re.search(pattern, text) if text else None
        try:
            if stated:
                return positive(stated[1].strip().strip("\"'"))
        except ValueError as error:
            raise JudgeError(f"{os.path.join(store.root, file)}: timelimit: {error}") from error
    return None
