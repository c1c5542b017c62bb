"""Keep what a failure leaves behind, and say where it went or why it could not be kept."""

from __future__ import annotations

import re
import zlib
from itertools import count
from pathlib import Path

from ..cases.case import Case
from ..errors import explain
from ..text import short_path, visible
from ..workspace import FAILURES, FINDINGS, fresh_folder


class Outputs:
    """The texts that one command keeps, in a folder that is made when the first one comes."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self._numbers = count(1)

    def shelf(self, name: str) -> Shelf:
        return Shelf(self, f"{next(self._numbers)}-" + "-".join(re.findall(r"\w+", name))[-50:])


class Shelf:
    """The texts of one case, which differ in their suffix. Each is written once."""

    def __init__(self, outputs: Outputs, stem: str) -> None:
        self._outputs, self._stem = outputs, stem
        self._saved: dict[str, str] = {}

    def save(self, suffix: str, data: bytes) -> str:
        try:
            if suffix not in self._saved:
                folder = self._outputs.folder or fresh_folder(FAILURES, "run-")
                self._outputs.folder = folder
                self._saved[suffix] = _write(folder / f"{self._stem}.{suffix}", data)
            return self._saved[suffix]
        except OSError as error:
            return _not_saved(error)


def save_case(problem: str, seed: int, case: Case) -> str:
    """The checksum in the name keeps one finding from replacing another."""
    name = f"seed-{seed}-{zlib.crc32(case.input + case.stored_answer):08x}"
    try:
        (FINDINGS / problem).mkdir(parents=True, exist_ok=True)
        saved = _write(FINDINGS / problem / f"{name}.in", case.input)
        if not case.has_answer:
            return saved
        _write(FINDINGS / problem / f"{name}.ans", case.stored_answer)
        return f"{saved} and .ans"
    except OSError as error:
        return _not_saved(error)


def _write(path: Path, data: bytes) -> str:
    path.write_bytes(data)
    return visible(short_path(path))


def _not_saved(error: OSError) -> str:
    return visible(f"(not saved: {explain(error)})")
