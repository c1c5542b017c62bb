"""Name a new case, so that its problem runs it and loses no other."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..cases.folder import is_clutter
from ..cases.write import ADDED, STRESS
from ..errors import JudgeError
from .choose import counts
from .names import DIGITS, before_a_number
from .nearby import Candidate
from .plan import Plan
from .which_problem import Problem


def place_for_added(plan: Plan) -> Path:
    """The path of the input. It continues the names of the problem's cases where it can."""
    problem, (run, takes_ours, _) = plan.problem, plan.choice
    own = [candidate for candidate in run if candidate.attempt == problem.attempt]
    numbered = [
        c for c in own if _is_numbered(c) and counts(c.found, problem, plan.suites[0].rules)
    ]
    if numbered and not takes_ours:
        last = max(reversed(numbered), key=lambda candidate: candidate.owner == problem.name)
        folder, series = os.path.split(last.name.rstrip(DIGITS))
        following = next(_free_paths(problem, Path(last.path).parent, series))
        if problem.names.owner_of(os.path.join(folder, following.stem)) == last.owner:
            return following
    # A case with the mark makes no problem, so it takes no unnamed case from another source.
    needs_the_mark = takes_ours or any(candidate.owner != problem.name for candidate in run)
    name = problem.attempt or problem.name
    prefix = name + ADDED if needs_the_mark else before_a_number(name)
    return next(_free_paths(problem, problem.folders[0], prefix))


def _is_numbered(candidate: Candidate) -> bool:
    """As sample-1.in is. The name of a package's case is that of its folder."""
    path = candidate.path
    return candidate.name[-1:].isdigit() and path.endswith(".in") and os.path.isfile(path)


def place_for_stress(problem: Problem) -> Path:
    name = problem.attempt or problem.name
    return next(_free_paths(problem, problem.folders[0], name + STRESS))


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
