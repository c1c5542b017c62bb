"""CMS tasks in the Italian format, which task.yaml describes."""

from __future__ import annotations

import os
import re

from ..building.languages import language_of
from ..cases.find import CaseError, Found
from ..cases.folder import Store, paths_in
from ..errors import JudgeError
from ..problem import is_file_name
from ..rules import CMS_MODE, Comparison, JurySource, Protocol, Rules
from .package import Package, cases_in, task_file
from .yaml import Settings

_CHECKERS = {"check": "checker", "cor": "correttore"}  # The checker's name in each folder.
_TEST_IN_GEN = rb"(?m)^[ \t]*(?:[^#\s]|#[ \t]*COPY:)"  # Any other line is blank or a comment.


def read(store: Store) -> Package:
    file = task_file(store)
    task = Settings(os.path.normpath(os.path.join(store.root, file)), store.read(file))
    if (task.text("output_only") or "no").lower() not in ("no", "false", "off", "0"):
        task.refuse("output_only", "cannot judge a task whose submissions are output files")
    for folder in _CHECKERS:
        for name in _files_called("manager", store.below(folder)):
            path = os.path.join(store.root, folder, name)
            raise JudgeError(f"{path}: cannot judge a task that has a manager")
    graders = {}
    for name in _files_called("grader", store.below("sol")):
        language = language_of(name)
        graders[language.name if language else name] = f"sol/{name}"
    checker = _checker(store)
    rules = Rules(
        time_limit=task.number("time_limit") or task.number("timeout"),
        memory_limit=task.number("memory_limit") or task.number("memlimit"),
        input_file=_named_file(task, "infile", "input.txt"),
        output_file=_named_file(task, "outfile", "output.txt"),
        checker=checker,
        judges_mode=CMS_MODE,
        default_comparison=None if checker else Comparison(same_lines=True),
    )
    cases, skipped, errors = _tests(store, task, file)
    missing = errors[0] if errors else None
    return Package("CMS", store.root, cases, rules, skipped, graders=graders, missing=missing)


def _tests(store: Store, task: Settings, file: str) -> Found:
    """CMS takes input0.txt and on, as many as the task counts. Later numbers are no tests."""
    found = cases_in(store)
    counter, count = file, int(task.number("n_input") or 0)
    if not count and store.has("gen/GEN"):
        counter, count = "gen/GEN", len(re.findall(_TEST_IN_GEN, store.read("gen/GEN")))
    if not count:
        return found
    cases, present = [], set()
    for case in found.cases:
        numbered = re.fullmatch(r"(?i)input/input([0-9]+)", case.name)
        if numbered and int(numbered[1]) >= count:
            continue
        cases.append(case)
        if numbered and case.is_whole:
            present.add(int(numbered[1]))
    absent = next((number for number in range(count) if number not in present), None)
    if absent is None:
        return found._replace(cases=cases)
    path = os.path.join(store.root, f"input/input{absent}.txt")
    why = f"{counter} counts {count} tests, and only {len(present)} are here: generate the rest"
    return Found(cases, found.skipped, [CaseError(path, why)])


def _named_file(task: Settings, key: str, default: str) -> str:
    """An empty name means the standard stream."""
    name = task.text(key) or ("" if key in task.keys_in() else default)
    if name and not is_file_name(name):
        task.refuse(key, f"expected a file name without a path, found '{name}'")
    return name


def _checker(store: Store) -> JurySource | None:
    for folder, stem in _CHECKERS.items():
        inside = store.below(folder)
        names = _files_called(stem, inside)
        sources = list(filter(language_of, names))
        if sources:  # A source is better than a binary, which may be for another system.
            files = {path: inside.read(path) for path in paths_in(inside)}
            return JurySource(f"{folder}/{sources[0]}", Protocol.CMS, files, sources[0])
        if stem in names:
            return JurySource(f"{folder}/{stem}", Protocol.CMS, {"run": inside.read(stem)})
        if names:
            error = f"cannot build {os.path.join(inside.root, names[0])}"
            return JurySource(f"{folder}/{names[0]}", Protocol.CMS, {}, error=error)
    return None


def _files_called(stem: str, folder: Store) -> list[str]:
    return [name for name in folder.names_in("") if name.partition(".")[0] == stem]
