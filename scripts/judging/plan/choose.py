"""The third step: which cases run, and which are reported as skipped. This is pure."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..cases.find import CaseFiles
from ..cases.write import saved_for
from ..rules import Rules
from ..skipped import Skipped
from .names import Names, extends
from .nearby import Candidate, Item, not_named_for
from .which_problem import Problem


class Choice(NamedTuple):
    run: Sequence[Candidate] = ()
    takes_ours: bool = False  # The samples and rules of our problem of that name.
    others: Sequence[str] = ()  # The folder's other problems.


def problems_among(candidates: Sequence[Candidate], names: Names) -> set[str]:
    """The folder's problems. Nothing that the judge has saved by itself makes one."""
    owners = {candidate.owner for candidate in candidates if candidate.makes_a_problem}
    return names.declared | {owner for owner in owners if owner and not names.is_role(owner)}


def choose(problem: Problem, rules: Rules, candidates: Sequence[Candidate]) -> Choice:
    name, names = problem.name, problem.names
    runnable = [
        candidate
        for candidate in candidates
        if not (isinstance(candidate.found, Skipped) or _is_another_attempts(candidate, problem))
    ]
    own = [candidate for candidate in runnable if problem.owns(candidate.owner)]
    others = sorted(problems_among(candidates, names) - {name})

    # Other judges have a castle too, so that name alone means ours only if it has no cases.
    has_cases = any(counts(c.found, problem, rules) for c in own if not c.is_our_sample)
    if name in names.ours and not (name in names.declared or has_cases):
        return Choice(own, True, others)
    every = [c for c in runnable if c.owner in ("", name) or names.is_role(c.owner)]
    return Choice(own if others else every, problem.is_told_ours, others)


def _is_another_attempts(candidate: Candidate, problem: Problem) -> bool:
    """c1.py and c2.py may be two problems, so neither runs a case that is named for the other."""
    are_attempts = bool(candidate.attempt and problem.attempt)
    return are_attempts and not extends(problem.attempt, candidate.attempt)


def counts(found: Item, problem: Problem, rules: Rules) -> bool:
    """Whether it is a whole case that the user has provided, or an error in reading some."""
    if not isinstance(found, CaseFiles) or found.is_jurys:
        return True
    is_whole = found.is_whole or bool(found.pair.inputs and rules.interactor)
    return is_whole and not saved_for(found.name) and not is_old_output(found, problem, rules)


def is_old_output(case: CaseFiles, problem: Problem, rules: Rules) -> bool:
    """Whether its answer is where the program, when it is run by hand, writes its output."""
    if not (rules.output_file and case.pair.answers) or case.is_jurys:
        return False
    answer = os.path.abspath(os.path.join(case.store.root, case.pair.answers[0]))
    outputs = [os.path.abspath(folder / rules.output_file) for folder in (Path(), *problem.folders)]
    return answer in outputs and os.path.abspath(case.path) not in problem.names.listed


def left_out(problem: Problem, candidates: Sequence[Candidate], choice: Choice) -> list[Skipped]:
    """All that does not run. But the problems of one round do not report each other's cases."""
    names = problem.names
    unreported = names.fixed - {problem.name} if problem.name in names.fixed else set()
    ran = {os.path.abspath(candidate.path) for candidate in choice.run}
    skipped = []
    for candidate in candidates:
        found, path = candidate.found, candidate.path
        if os.path.abspath(path) in ran or candidate.owner in unreported or candidate.is_our_sample:
            continue
        if not isinstance(found, CaseFiles):
            skipped.append(found if isinstance(found, Skipped) else Skipped(path, found.why))
        elif _is_another_attempts(candidate, problem):
            skipped.append(Skipped(path, f"named for {candidate.attempt}", is_runnable=True))
        elif found.pair.inputs:
            skipped.append(not_named_for(problem, path))

    found_paths = {os.path.abspath(candidate.path) for candidate in candidates}
    for file in problem.files:
        why = f"listed in {os.path.basename(file.path)}, but not among the cases found"
        skipped += [Skipped(p, why) for p in file.sample_paths if p not in found_paths]
    return list(dict.fromkeys(skipped))
