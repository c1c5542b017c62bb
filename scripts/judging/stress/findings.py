"""Save the failing case that a stress run has found."""

from __future__ import annotations

import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..cases.case import Case
from ..cases.find import CaseFiles
from ..cases.write import STRESS, save_case, saved_for, write_new
from ..errors import JudgeError, explain, writing_in
from ..plan.new_case import place_for_stress
from ..plan.plan import Plan
from ..text import short_path
from ..workspace import cache_directory


class _Saved(NamedTuple):
    path: Path
    answer: list[bytes] | None  # Its tokens.


class EarlierFindings:
    """The cases that stress has saved for a problem."""

    def __init__(self, plan: Plan) -> None:
        self._problem = plan.problem
        self._by_input: dict[bytes, list[_Saved]] = {}
        # The paths of those whose input came up again, and got another answer.
        self.contradicted: list[Path] = []
        for found, name, *_ in plan.choice.run:
            if isinstance(found, CaseFiles) and "/" not in name and saved_for(name, (STRESS,)):
                self._add(found)

    def compare_with(self, case: Case) -> None:
        for path, answer in self._by_input.get(case.input, []) if case.has_answer else []:
            if answer not in (None, case.answer.split()) and path not in self.contradicted:
                self.contradicted.append(path)

    def save(self, case: Case) -> Path:
        """Returns the path of the input. It is saved once, unless its answer has changed."""
        self.compare_with(case)
        for path, answer in self._by_input.get(case.input, []):
            if case.has_answer and answer is None:
                write_new({path.with_suffix(".ans"): case.stored_answer})
            if not case.has_answer or answer in (None, case.answer.split()):
                return path
        path = place_for_stress(self._problem)
        save_case(path, case.input, case.stored_answer if case.has_answer else None)
        return path

    def _add(self, files: CaseFiles) -> None:
        with suppress(JudgeError, OSError):  # `test` reports a case that cannot be read.
            case = files.read()
            saved = _Saved(Path(files.path), case.answer.split() if case.has_answer else None)
            self._by_input.setdefault(case.input, []).append(saved)


def save_finding(
    case: Case, problem: str, seed: int, earlier: EarlierFindings | None
) -> tuple[Path | None, list[str]]:
    """Save it in the cache and, given a source's earlier findings, beside those.

    Returns the path of the input beside the source, and a line for the report on each copy.
    """
    beside, lines = None, []
    also = " and .ans" if case.has_answer else ""
    try:
        if earlier:
            beside = earlier.save(case)
            lines.append(short_path(beside) + also)
    except (JudgeError, OSError) as error:
        lines.append(f"(not saved: {explain(error)})")
    try:
        lines.append(short_path(_save_in_cache(problem, seed, case)) + also)
    except JudgeError as error:
        lines.append(f"(not saved: {error})")
    return beside, lines


def _save_in_cache(problem: str, seed: int, case: Case) -> Path:
    """The checksum in the name keeps one finding from replacing another."""
    folder = cache_directory("stress") / problem
    path = folder / f"seed-{seed}-{zlib.crc32(case.input + case.stored_answer):08x}.in"
    with writing_in(folder):
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(case.input)
        if case.has_answer:
            path.with_suffix(".ans").write_bytes(case.stored_answer)
    return path
