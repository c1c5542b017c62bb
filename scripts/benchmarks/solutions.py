"""The solutions against an empty program, the editorial's method, and their own output."""

from __future__ import annotations

import re
import shutil
import subprocess
from pathlib import Path
from random import Random
from tempfile import TemporaryFile
from typing import NamedTuple

from judging.errors import JudgeError
from judging.running.limits import MB
from judging.running.procfs import MAXRSS_UNIT
from judging.tokens import Tokens
from problems.mismars import fire, read_row

from .table import ROUNDS, benchmark_program, row, solution


class Measurement(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes

    def __str__(self) -> str:
        return f"{1000 * self.seconds:.1f} ms, {self.megabytes:.1f} MB"


def aliens(n: int, a: int, b: int, low: int, high: int) -> bytes:
    random = Random(1)
    return f"{n} {a} {b}\n{' '.join(str(random.randint(low, high)) for _ in range(n))}\n".encode()


def measure(program: Path, case: bytes, code: int = 0) -> Measurement:
    """One whole process, from a file to a file."""
    with TemporaryFile() as stdin, TemporaryFile() as stdout:
        stdin.write(case)
        stdin.seek(0)
        command = [benchmark_program("measure"), program]
        done = subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE)
        if done.returncode != code:
            raise JudgeError(f"{program.name} ended with {done.returncode}: {done.stderr!r}")
        seconds, maxrss = map(float, done.stderr.split()[-2:])
        stdout.seek(0)
        return Measurement(seconds, maxrss * MAXRSS_UNIT / MB, stdout.read())


def race(*runs: tuple[Path, bytes]) -> list[Measurement]:
    """The median of each, taking turns so that load affects all alike."""
    rounds = [[measure(*run) for run in runs] for _ in range(ROUNDS)]
    return [sorted(column)[ROUNDS // 2] for column in zip(*rounds)]


def instructions(program: Path, case: str) -> int:
    command = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", str(program)]
    done = subprocess.run(command, input=case, capture_output=True, text=True, check=True)
    return int(re.findall(r"Collected : (\d+)", done.stderr)[0])


def inside_the_bounds() -> None:
    print("Instructions, against an empty Rust program")
    if not shutil.which("valgrind"):
        row("skipped: valgrind is not installed")
        return
    empty = instructions(benchmark_program("empty"), "")
    row("", "ours", "empty", "ratio")
    for name, label, case in [
        ("breakingbranches", "1000000000", "1000000000"),
        ("castle", "78 4934 77", "78 4934 77"),
        ("castle", "10^18-1 10^18 6*10^17", f"{10**18 - 1} {10**18} {6 * 10**17}"),
        ("mismars", "10 2 1, ten healths of 15", "10 2 1" + " 15" * 10),
    ]:
        ours = instructions(solution(name), case + "\n")
        row(f"{name}: {label}", ours, empty, f"{ours / empty:.3f}x")


def against_the_editorial() -> None:
    print("mismars, against the editorial's recurrence")
    row("", "ours", "editorial", "faster")
    for n, a, b, high in [(200_000, 2, 1, 15), (10_000, 3, 2, 100), (300, 3, 2, 500)]:
        case = aliens(n, a, b, 1, high)
        ours, theirs = race((solution("mismars"), case), (benchmark_program("editorial"), case))
        if sorted(ours.output.split()) != sorted(theirs.output.split()):
            raise JudgeError(f"mismars and the editorial disagree on {n} aliens")
        ratio = f"{theirs.seconds / ours.seconds:.1f}x"
        row(f"{n:,} aliens, a={a} b={b}, health 1..{high}", ours, theirs, ratio)


def at_scale() -> None:
    print("mismars, ten times the aliens")
    mismars = solution("mismars")
    small, large = race(*((mismars, aliens(n, 2, 1, 1, 15)) for n in (10**5, 10**6)))
    row("100,000 and 1,000,000 aliens, a=2 b=1, health 1..15", small, large)
    row(
        "ratio",
        "",
        f"{large.seconds / small.seconds:.1f}x, {large.megabytes / small.megabytes:.1f}x",
    )


def strong_aliens() -> None:
    print("mismars on strong aliens, against printing a list as long")
    row("", "ours", "list alone", "ratio")
    mismars = solution("mismars")
    for n, a, b, low, high in [
        (1000, 1, 1, 1, 1000),
        (1000, 5, 1, 1000, 1000),
        (70, 1, 1, 3770, 3770),
        (10, 5, 1, 1, 10**6),
        (1000, 4, 4, 9000, 10**4),
        (100, 7, 2, 1, 10**5),
        (1000, 10, 1, 1, 10**4),
    ]:
        case = aliens(n, a, b, low, high)
        shots = lethal(case, measure(mismars, case))
        # The last alien alone forces that many shots.
        ours, listing = race(
            (mismars, case), (mismars, f"{n} 1 1{' 0' * (n - 1)} {shots}".encode())
        )
        ratio = f"{ours.seconds / listing.seconds:.2f}x"
        row(f"{n:,} aliens, a={a} b={b}, health {low}..{high}", ours, listing, ratio)


def at_its_costliest() -> None:
    print("mismars at the edge of its budget, with equal healths")
    for n, a, b, health, code in [
        (1000, 3, 2, 2455, 0),
        (1000, 1, 2, 2453, 0),
        (120, 1, 100, 321_999, 0),
        (10**6, 1, 1, 10**9, 1),
        (15_000, 496, 2_546_698, 10**9, 1),
    ]:
        case = aliens(n, a, b, health, health)
        measured = measure(solution("mismars"), case, code)
        outcome = "refused" if code else f"{lethal(case, measured):,} shots"
        row(f"{n:,} aliens, a={a} b={b}, H={health}", measured, outcome)


def lethal(case: bytes, measured: Measurement) -> int:
    """Check that the list kills every alien, and return its length."""
    return fire(Tokens(measured.output, "output"), *read_row(Tokens(case, "input")))


SECTIONS = [inside_the_bounds, against_the_editorial, at_scale, strong_aliens, at_its_costliest]
