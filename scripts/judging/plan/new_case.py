"""Name a new case, so that its problem runs it and loses no other."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..cases.find import CaseFiles
from ..cases.folder import Folder, is_clutter
from ..cases.write import ADDED, STRESS
from ..errors import JudgeError
from .choose import counts, is_saved
from .names import DIGITS, before_a_number
from .nearby import owner_of
from .plan import Plan
from .which_problem import Problem


def place_for_added(plan: Plan) -> Path:
    """The path of the input. It continues the names of the problem's cases where it can."""
    problem, choice, home = plan.problem, plan.choice, plan.problem.folders[0]
    numbered = next(_free_paths(problem, home, before_a_number(problem.name)))
    # A case with this name does not count in rule 4, so the problem keeps those that it takes.
    marked = next(_free_paths(problem, home, problem.name + ADDED))
    if choice.ours or choice.taken_from:
        return marked
    counted = [c for c in choice.run if counts(c.found, problem, plan.suites[0].rules)]
    if not counted:
        takes_none = all(c.owner and is_saved(c.found, problem) for c in choice.run)
        return numbered if takes_none else marked

    last = counted[-1]
    case = last.found
    if not isinstance(case, CaseFiles) or case.is_jurys or not isinstance(case.store, Folder):
        return marked
    path, series = Path(case.path), last.name.rstrip(DIGITS)
    if series != last.name and path.suffix == ".in":  # As in sample-1.in and sample-2.in.
        following = next(_free_paths(problem, path.parent, os.path.basename(series)))
        name = os.path.join(os.path.dirname(series), following.stem)
        if owner_of(name, problem) == last.owner:
            return following
    return numbered if last.owner else marked


def place_for_stress(problem: Problem) -> Path:
    return next(_free_paths(problem, problem.folders[0], problem.name + STRESS))


def places_for_samples(problem: Problem) -> Iterator[Path]:
    """The problem runs them because its file will list them."""
    name = problem.name
    # A longer name may end in a digit, and c11.in does not extend c1.
    prefix = name if len(name) == 1 and name.isalpha() else f"{name}-sample-"
    return _free_paths(problem, problem.folders[0], prefix)


def _free_paths(problem: Problem, folder: Path, prefix: str) -> Iterator[Path]:
    """A source takes a name too, and so does a case that another problem lists, even if gone."""
    if is_clutter(prefix):
        raise JudgeError(f"cannot save a case for {problem.name}: hidden files are never run")
    taken = set(problem.names.known) if prefix else set()
    for name in os.listdir(folder):
        parts = name.casefold().split(".")
        taken |= {".".join(parts[:end]) for end in range(1, len(parts) + 1)}
    for number in count(1):
        path = folder / f"{prefix}{number}.in"
        owners = problem.names.listed.get(os.path.abspath(path), [])
        if path.stem.casefold() not in taken and all(map(problem.owns, owners)):
            yield path
