"""What the benchmarks share."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from judging import ROOT
from judging.building.build import build_ours
from judging.problem import OurProblem
from judging.running.limits import Limits

ROUNDS = 9


def row(label: str, first: object = "", second: object = "", ratio: str = "") -> None:
    print(f"  {label:<52}{first!s:>22}{second!s:>22}{ratio:>9}".rstrip(), flush=True)


def solution(name: str) -> Path:
    return _built(OurProblem(name).solution())


def benchmark_program(name: str) -> Path:
    return _built(ROOT / "scripts" / "benchmarks" / f"{name}.rs")


@cache
def _built(source: Path) -> Path:
    return Path(build_ours(source, Limits(seconds=1, megabytes=256)).program.command[0])
