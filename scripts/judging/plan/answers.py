"""Say which cases have lost their answer, and which have an old output in its place."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..building.languages import language_of
from ..building.programs import is_executable
from ..cases.find import CaseFiles, Found
from ..packages.disk import Disk
from ..rules import Rules
from ..skipped import Skipped
from .choose import counts, is_old_output
from .which_problem import Problem

# Besides the sources in our languages, these share a name with an input and are not its answer.
_NO_ANSWERS = {
    "other sources": "h hpp d hs jl lua ml nim pas php pl rb scala sh swift ts zig",
    "builds": "bin class exe hi ilk jar o obj pdb pyc",
    "project files": "cbp depend dsp dsw layout ncb opt plg",
    "the rest of a problem": "html judge kpp md pdf zip",
}


def with_answers_settled(
    disk: Disk, cases: Sequence[CaseFiles], problem: Problem, rules: Rules
) -> Found:
    """A case whose answer may be an old output is skipped, unless there is no other."""
    old = [case for case in cases if is_old_output(case, problem, rules)]
    if not (old and any(counts(case, problem, rules) for case in cases)):
        old = []
    why = "the named output file beside it is no answer"
    skipped = [Skipped(case.path, why) for case in old if case.pair.inputs]
    kept = [_settled(disk, case, problem, rules) for case in cases if case not in old]
    return Found(kept, skipped)


def _settled(disk: Disk, case: CaseFiles, problem: Problem, rules: Rules) -> CaseFiles:
    if is_old_output(case, problem, rules):
        answer = Path(case.pair.answers[0])
        doubt = f"{answer} may be an old output of the program: if it is the answer, rename it"
        return case._replace(doubt=f"{doubt} {answer.with_suffix('.ans')}")
    if case.pair.answers or not rules.needs_answer:
        return case
    sign = _sign_of_an_answer(disk, case, problem)
    return case._replace(missing_answer=sign and f"{case.pair.path} has no answer file, {sign}")


def _sign_of_an_answer(disk: Disk, case: CaseFiles, problem: Problem) -> str:
    """How we know that this input has an answer somewhere. Empty if we do not."""
    path = os.path.abspath(case.path)
    for other in disk.listing(case.store).others_called(case.pair.path):
        if _may_be_an_answer(os.path.join(case.store.root, other)):
            answer = Path(other).with_suffix(".ans")
            return f"but {other} is beside it: if that is the answer, rename it {answer}"
    if case.is_jurys:
        return "though it is a test of a package"
    if path in problem.names.listed:
        return "though it is a received sample: receive the problem again"
    is_ours = any(f"/samples/{name}/" in path for name in problem.names.ours)
    return "though it is one of our samples" if is_ours else ""


def _may_be_an_answer(path: str) -> bool:
    suffix = Path(path).suffix.removeprefix(".").lower()
    is_known = any(suffix in group.split() for group in _NO_ANSWERS.values())
    return bool(suffix) and not (is_known or language_of(path) or is_executable(path))
