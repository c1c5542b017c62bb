"""Make the Plan that the commands go by."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..cases.find import CaseError, CaseFiles, Found, joined, without_repeats
from ..errors import JudgeError
from ..packages.cases import with_rules_of
from ..packages.disk import Disk
from ..packages.package import Package
from ..problem import NO_PROBLEM, OurProblem, load
from ..rules import Rules, overlay
from ..skipped import Skipped
from .answers import with_answers_settled
from .by_name import called, only_those_called
from .choose import Choice, choose, left_out, problems_among
from .layers import Layer, combined, layer_of, over
from .nearby import candidates_for
from .places import found_at
from .which_problem import Problem, names_in, problem_for, project_of


class Suite(NamedTuple):
    """Cases that are judged by the same rules."""

    package: Package  # Its `error` also says if the user's rules contradict it.
    rules: Rules
    cases: Sequence[CaseFiles]
    errors: Sequence[CaseError]


class Plan(NamedTuple):
    problem: Problem
    layers: Sequence[Layer]  # The user's rules.
    ours: OurProblem
    suites: Sequence[Suite]  # At least one. A new case is judged by the rules of the first.
    skipped: Sequence[Skipped]
    choice: Choice  # Empty if the user has given the paths of all the cases.


def make_plan(
    named: str,
    source: str | None,
    places: Sequence[Path],
    typed: Rules,
    case_names: Sequence[str] = (),
) -> Plan:
    """`named` is the PROBLEM on the command line. The CASES are the `places` and `case_names`."""
    disk = Disk()
    problem = find_problem(disk, named, source)
    layers = [*map(layer_of, problem.files), Layer("", typed)]
    return with_cases(disk, problem, layers, source, places, case_names)


def find_problem(disk: Disk, named: str, source: str | None) -> Problem:
    """A role, such as main.cpp or brute.py, solves its folder's problem if there is just one."""
    problem = problem_for(named, Path(source) if source else None)
    if not problem.names.is_role(problem.name):
        return problem
    problems = problems_among(candidates_for(disk, problem, Rules()), problem.names)
    return problem._replace(name=problems.pop()) if len(problems) == 1 else problem


def with_cases(
    disk: Disk,
    problem: Problem,
    layers: Sequence[Layer],
    source: str | None,
    places: Sequence[Path],
    case_names: Sequence[str] = (),
) -> Plan:
    users_rules, choice, own = combined(layers), Choice(), Found()
    typed = joined(_given(disk, place, source, users_rules) for place in places)
    prefix = f"{problem.name}/" if problem.name in problem.names.ours else ""  # As in the report.
    names = [name.removeprefix(prefix) for name in case_names]
    needs_its_own = not places or not all(called(name, typed.cases) for name in names)
    if needs_its_own and problem.is_ours:
        own = _given(disk, OurProblem(problem.name).samples, source, users_rules)
    elif needs_its_own and problem.folders:
        choice, own = _nearby(disk, problem, source, users_rules)
    found = only_those_called(disk, names, typed, own) if names else joined([typed, own])
    takes_ours = problem.is_ours or problem.is_told_ours or choice.takes_ours
    ours = load(problem.name) if takes_ours else NO_PROBLEM

    suites, skipped = [], list(found.skipped)
    for root, (cases, _, errors) in _by_package(found).items():
        package = disk.package_at(root) if root else Package()
        try:
            rules = over(overlay(ours.rules, package.rules), layers)
        except JudgeError as error:  # One package of many must not stop the others.
            package, rules = package._replace(error=package.error or str(error)), users_rules
        cases, old_outputs, _ = with_answers_settled(disk, cases, problem, rules)
        suites.append(Suite(package, rules, without_repeats(cases), errors))
        skipped += old_outputs
    return Plan(problem, layers, ours, suites, skipped, choice)


def _given(disk: Disk, place: Path, source: str | None, rules: Rules) -> Found:
    found = found_at(disk, place, rules, source)
    if found.cases or found.errors:
        return found
    why = f"no cases in {place}: a case is an input and its answer, such as 1.in and 1.ans"
    return found._replace(errors=[CaseError(str(place), why)])


def _nearby(disk: Disk, problem: Problem, source: str | None, rules: Rules) -> tuple[Choice, Found]:
    candidates = candidates_for(disk, problem, rules)
    choice = choose(problem, rules, candidates)
    chosen = [candidate.found for candidate in choice.run]
    cases = [case for case in chosen if isinstance(case, CaseFiles)]
    errors = [error for error in chosen if isinstance(error, CaseError)]
    skipped = left_out(problem, candidates, choice)
    skipped += _beside_src(disk, problem, Path(source), choice) if source else []

    # The problem's package gives its rules to the user's own cases too.
    root = next((case.package for case in cases if case.package), "")
    if root:
        cases = [case if case.package else with_rules_of(disk, root, case) for case in cases]
    found = Found(cases, skipped, errors)
    samples = OurProblem(problem.name).samples
    if choice.takes_ours and not any(candidate.is_our_sample for candidate in choice.run):
        found = joined([found_at(disk, samples, rules), found])
    elif not choice.takes_ours and problem.name in problem.names.ours:
        why = f"our samples of {problem.name}: name that PROBLEM before the source to run them"
        found = found._replace(skipped=[*skipped, Skipped(str(samples), why)])
    return choice, found


def _beside_src(disk: Disk, problem: Problem, source: Path, choice: Choice) -> list[Skipped]:
    """The project's cases, if those in src/ run in their place. They may be another problem's."""
    project = project_of(source)
    if not project or problem.folders != [source.parent] or not os.access(project, os.R_OK):
        return []
    outer = Problem(problem.name, names_in([project], source), [project], problem.source)
    why = "outside the source's folder, which has cases or rules of its own"
    skipped = left_out(outer, candidates_for(disk, outer, Rules()), choice)
    return [item._replace(why=why) if item.is_runnable else item for item in skipped]


def _by_package(found: Found) -> dict[str, Found]:
    """Cases in no package have an empty key."""
    cases: dict[str, list[CaseFiles]] = {}
    errors: dict[str, list[CaseError]] = {}
    for case in found.cases:
        cases.setdefault(case.package, []).append(case)
    for error in dict.fromkeys(found.errors):
        errors.setdefault(error.package, []).append(error)
    roots = [*cases, *errors] or [""]
    return {root: Found(cases.get(root, []), (), errors.get(root, [])) for root in roots}
