"""The cases of a source that was given without any: look, choose, and apply packages' rules."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from ..cases.find import CaseFiles, Found, Skipped, joined
from ..problem import OurProblem
from ..text import short_path
from .choose import Choice, choose
from .disk import Disk
from .nearby import Nearby, problem_files, with_unanswered
from .paths import find_cases, with_rules_of
from .skipped import OLD_OUTPUT, skipped_in


class Beside(NamedTuple):
    found: Found
    description: str  # Where the cases are.
    our_problem: str | None  # The one whose samples and rules were taken.


def cases_beside(disk: Disk, nearby: Nearby, needs_answer: bool = True) -> Beside:
    choice, source = choose(nearby), nearby.source
    errors = [candidate.error for candidate in choice.run if candidate.error]
    found = Found(_cases_of(disk, nearby, choice), skipped_in(nearby, choice), errors)
    description, stem, our_problem = _describe(nearby, choice), choice.stems[0], None

    if choice.first and choice.first.place is None:
        our_problem = stem
        found = joined([find_cases(disk, OurProblem(stem).samples, needs_answer), found])
    elif stem in nearby.our_problems:
        why = f"our samples of {stem}: `judge test {stem} {source}` runs them"
        found = joined([found, Found(skipped=[Skipped(str(OurProblem(stem).samples), why)])])

    root = disk.package_root(os.path.abspath(source.parent))
    if root:
        if disk.package_at(root).format == "CMS":  # Only the task says which inputs are tests.
            inputs = os.path.join(root, "input", "")
            cases = [c for c in found.cases if not os.path.abspath(c.path).startswith(inputs)]
            found = found._replace(cases=cases)
        found = joined([find_cases(disk, Path(root), needs_answer), found])
        description = ", and ".join(filter(None, [f"the package {short_path(root)}", description]))
    run = {os.path.abspath(case.path) for case in found.cases}
    skipped = [item for item in found.skipped if os.path.abspath(item.name) not in run]
    return Beside(found._replace(skipped=skipped), description, our_problem)


def as_if_beside(found: Found, source: Path, output_file: str) -> Found:
    """What the source's folder tells holds too for cases that the user names: which were saved
    without an answer, and that the output file there is no answer if there are other cases."""
    cases = with_unanswered(found.cases, problem_files(source).values())
    output = os.path.abspath(source.parent / output_file)
    old = [
        case
        for case in cases
        if any(os.path.abspath(Path(case.store.root, a)) == output for a in case.pair.answers)
    ]
    others = [case for case in cases if case not in old]
    if not any(case.is_whole for case in others):
        return found._replace(cases=cases)
    skipped = [Skipped(case.path, OLD_OUTPUT) for case in old if case.pair.inputs]
    return Found(others, [*found.skipped, *skipped], found.errors)


def _cases_of(disk: Disk, nearby: Nearby, choice: Choice) -> list[CaseFiles]:
    """If the first group is a package, the cases from other places get its rules."""
    first, cases = choice.first, [candidate.case for candidate in choice.run if candidate.case]
    if not (first and first.members):
        return cases
    if len(first.members) < sum(candidate.place == first.place for candidate in nearby.candidates):
        cases = list(map(_without_folders, cases))
    root = first.members[0].package
    if root and {candidate.package for candidate in choice.run} == {root, ""}:
        cases = [case if case.package else with_rules_of(disk, root, case) for case in cases]
    return cases


def _without_folders(case: CaseFiles) -> CaseFiles:
    return case if case.is_jurys else case._replace(name=os.path.basename(case.name))


def _describe(nearby: Nearby, choice: Choice) -> str:
    first, problem = choice.first, choice.stems[0]
    is_an_attempt = problem != nearby.stem
    source = problem if is_an_attempt else str(nearby.source)
    description = f"those named for {source}" if choice.run else ""
    if first:
        description = first.description.replace("{source}", source)
        more = len(choice.run) - len(first.members)
        description += f", and {more} more" if more > 0 else ""
    if description and is_an_attempt:
        description += f"; {nearby.source} has none of its own, so it takes those of {problem}"
    return description
