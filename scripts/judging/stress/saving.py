"""Save the failing case that a stress run has found."""

from __future__ import annotations

import zlib
from pathlib import Path

from ..cases.case import Case
from ..cases.saving import save_case
from ..errors import JudgeError, writing_in
from ..text import short_path
from ..workspace import cache_directory


def save_finding(
    case: Case, problem: str, seed: int, source: str | None
) -> tuple[Path | None, list[str]]:
    """Save it in the cache and, given a source, beside that.

    Returns the path of the input beside the source, and a line for the report on each copy.
    """
    beside, lines = None, []
    also = " and .ans" if case.has_answer else ""
    try:
        if source:
            beside = _save_beside(Path(source), case)
            lines.append(short_path(beside) + also)
    except JudgeError as error:
        lines.append(f"(not saved: {error})")
    try:
        lines.append(short_path(_save_in_cache(problem, seed, case)) + also)
    except JudgeError as error:
        lines.append(f"(not saved: {error})")
    return beside, lines


def _save_beside(source: Path, case: Case) -> Path:
    """An earlier run may have saved it already."""
    prefix, answer = f"{source.stem}-stress-", case.stored_answer if case.has_answer else None
    for path in sorted(source.parent.glob("*-stress-*.in")):
        if path.name.startswith(prefix) and path.is_file() and path.read_bytes() == case.input:
            its_answer = path.with_suffix(".ans")
            if answer is None or (its_answer.is_file() and its_answer.read_bytes() == answer):
                return path
    return save_case(source.parent, prefix, case.input, answer)[0]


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
