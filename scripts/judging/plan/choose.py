"""The third step: which cases run, and which are named. These are rules 3 to 5, and are pure."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..cases.find import CaseError, CaseFiles
from ..cases.write import is_saved_by_us
from ..rules import Rules
from ..skipped import Skipped
from .names import extended_by
from .nearby import Candidate, Item
from .which_problem import Problem


class Choice(NamedTuple):
    run: Sequence[Candidate] = ()
    taken_from: str = ""  # The shorter name whose cases it takes.
    ours: str = ""  # Our problem, whose samples and rules it takes.


def choose(
    problem: Problem, rules: Rules, candidates: Sequence[Candidate], ours: Collection[str]
) -> Choice:
    """`ours` are the names of our problems."""
    runnable = [candidate for candidate in candidates if not isinstance(candidate.found, Skipped)]

    def has_cases(group: Sequence[Candidate]) -> bool:
        return any(counts(candidate.found, problem, rules) for candidate in group)

    run = [candidate for candidate in runnable if problem.owns(candidate.owner)]
    if problem.names.was_received(problem.name):
        return Choice(run)
    own = run
    # Its own name comes first, and then each shorter one that it extends.
    for name in reversed(extended_by(problem.name, problem.names.known)):
        taken_from = "" if name == problem.name else name
        group = own
        if taken_from:
            group = [candidate for candidate in runnable if candidate.owner == name]
            run = run + group
        if name in ours and not has_cases([c for c in group if not is_our_sample(c, name)]):
            return Choice(run, taken_from, name)
        if has_cases(group):
            return Choice(run, taken_from)

    unowned = [candidate for candidate in runnable if not candidate.owner]
    shared = [candidate for candidate in unowned if candidate.place not in problem.folders]
    loose = [candidate for candidate in unowned if candidate.place in problem.folders]
    for group in (shared, loose):
        if has_cases(group):
            return Choice(group + own)
    # Half a case runs if there is no other, which shows its output and what it lacks.
    has_halves = not all(is_saved(candidate.found, problem) for candidate in own)
    return Choice(own if has_halves else (shared or loose) + own)


def is_our_sample(candidate: Candidate, name: str) -> bool:
    """In a checkout they lie in a shared folder, and the judge may be another, installed copy."""
    return candidate.name.startswith(f"samples/{name}/")


def counts(found: Item, problem: Problem, rules: Rules) -> bool:
    """Whether a problem that has this has cases, so that it takes no others.

    An error counts: what cannot be read must say so, and not give way to other cases.
    """
    if not isinstance(found, CaseFiles) or found.is_jurys:
        return True
    is_whole = found.is_whole or bool(found.pair.inputs and rules.interactor)
    return is_whole and not is_saved(found, problem) and not is_old_output(found, problem, rules)


def is_saved(found: Item, problem: Problem) -> bool:
    """Whether its name, or a problem file, shows that `stress` or `add` saved it."""
    if not isinstance(found, CaseFiles) or found.is_jurys:
        return False
    return is_saved_by_us(found.name) or os.path.abspath(found.path) in problem.names.unanswered


def is_old_output(case: CaseFiles, problem: Problem, rules: Rules) -> bool:
    """Whether its answer is where the program, when it is run by hand, writes its output."""
    if not (rules.output_file and case.pair.answers) or case.is_jurys:
        return False
    answer = os.path.abspath(os.path.join(case.store.root, case.pair.answers[0]))
    outputs = [os.path.abspath(folder / rules.output_file) for folder in problem.folders]
    return answer in outputs and os.path.abspath(case.path) not in problem.names.listed


def left_out(
    problem: Problem, candidates: Sequence[Candidate], choice: Choice, ours: Collection[str]
) -> list[Skipped]:
    """All that does not run, unless it belongs to another problem that has a file, or is ours."""
    seen = {os.path.abspath(candidate.path) for candidate in choice.run}
    left = []
    for candidate in candidates:
        path, found, owner = os.path.abspath(candidate.path), candidate.found, candidate.owner
        is_anothers = owner in problem.names.files and not problem.owns(owner)
        is_anothers = is_anothers or any(is_our_sample(candidate, name) for name in ours)
        is_a_lone_answer = isinstance(found, CaseFiles) and not found.pair.inputs
        if not (path in seen or is_anothers or is_a_lone_answer):
            left.append(candidate)
        seen.add(path)

    # A folder or an archive of which nothing runs is named in place of its cases.
    in_all = Counter(candidate.place for candidate in candidates)
    in_left = Counter(c.place for c in left if isinstance(c.found, CaseFiles))
    whole_places = {place for place in in_left if in_left[place] == in_all[place]}
    whole_places -= set(problem.folders)
    skipped = [_why(candidate, problem, whole_places) for candidate in left]
    return list(dict.fromkeys([*skipped, *_listed_but_not_found(problem, seen)]))


def _why(candidate: Candidate, problem: Problem, whole_places: Collection[Path]) -> Skipped:
    found, not_its = candidate.found, f"not named for {problem.name}"
    if isinstance(found, Skipped):
        return found
    if isinstance(found, CaseError):
        return Skipped(found.path, found.why)
    if candidate.place in whole_places:
        return Skipped(str(candidate.place), not_its, is_runnable=True)
    path = str(candidate.place / found.found_in) if found.found_in else found.path
    if not (found.is_whole or found.is_jurys):
        return Skipped(path, "no answer file", is_runnable=True)
    why = f"named for {candidate.owner}" if candidate.owner else not_its
    return Skipped(path, why, is_runnable=True)


def _listed_but_not_found(problem: Problem, found: Collection[str]) -> Iterator[Skipped]:
    for file in problem.files:
        why = f"listed in {os.path.basename(file.path)}, but not among the cases found"
        yield from (Skipped(path, why) for path in file.paths_of(file.samples) if path not in found)
