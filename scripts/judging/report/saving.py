"""Keep what a failure leaves behind, and say where it went or why it could not be kept."""

from __future__ import annotations

import re
import zlib
from itertools import count
from pathlib import Path

from ..cases.case import Case
from ..errors import explain
from ..running.run import Run
from ..text import short_path, visible
from ..workspace import FAILURES, FINDINGS, fresh_folder


class Outputs:
    """What the failed cases of one command printed."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self._numbers = count(1)

    def save(self, name: str, run: Run) -> list[str]:
        stem = f"{next(self._numbers)}-" + "-".join(re.findall(r"\w+", name))[-50:]
        try:
            self.folder = self.folder or fresh_folder(FAILURES, "run-")
            files = {f"{stem}.stdout": run.output, f"{stem}.stderr": run.errors}
            return [_write(self.folder / file, data) for file, data in files.items()]
        except OSError as error:
            return [_not_saved(error)] * 2


def save_case(problem: str, seed: int, case: Case) -> str:
    """The checksum in the name keeps one finding from replacing another."""
    name = f"seed-{seed}-{zlib.crc32(case.input + case.stored_answer):08x}"
    try:
        (FINDINGS / problem).mkdir(parents=True, exist_ok=True)
        _write(FINDINGS / problem / f"{name}.ans", case.stored_answer)
        return _write(FINDINGS / problem / f"{name}.in", case.input) + " and .ans"
    except OSError as error:
        return _not_saved(error)


def _write(path: Path, data: bytes) -> str:
    path.write_bytes(data)
    return visible(short_path(path))


def _not_saved(error: OSError) -> str:
    return visible(f"(not saved: {explain(error)})")
