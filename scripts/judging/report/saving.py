"""Keep what a failure leaves behind, under target/."""

from __future__ import annotations

import zlib

from .. import ROOT
from ..cases.case import Case
from ..text import short_path, visible


def save_case(problem: str, seed: int, case: Case) -> str:
    """Say where it went. The checksum in the name keeps one finding from replacing another."""
    name = f"seed-{seed}-{zlib.crc32(case.input + case.stored_answer):08x}.in"
    path = ROOT / "target" / "stress" / problem / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(case.input)
    path.with_suffix(".ans").write_bytes(case.stored_answer)
    return f"{visible(short_path(path))} and .ans"
