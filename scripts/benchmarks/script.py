"""judge.py against what a contestant would do without it, and against itself on one core."""

from __future__ import annotations

import compileall
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Callable

from judging import ROOT
from judging.errors import JudgeError

from .table import ROUNDS, benchmark_program, row, solution

MANY_ROUNDS = 45  # A brief load on the machine can decide a comparison of under a second.
COLD_ROUNDS, COLD_VERDICTS = 5, 7
SHELL_LOOP = 'for f in *.in; do "$0" < "$f" | diff - "${f%.in}.ans" || exit; done'
BY_HAND = "g++ -O2 a.cpp && ./a.out < a1.in | diff - a1.ans"
CONTEST_CPP = """#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto &value : values) cin >> value;
    %s
}
"""
# The more templates a file uses, the less a precompiled header can save.
ENDINGS = {
    "a vector": "cout << values[2] - values[0] + 2 << endl;",
    "a vector, a sort and a map": """sort(values.begin(), values.end());
    map<long long, int> times;
    for (auto value : values) times[value]++;
    cout << times.size() << endl;""",
}
GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
print(*random.choices(range(99), k=9))
"""


@contextmanager
def folder_with(files: Mapping[str, str]) -> Iterator[Path]:
    # Or, where Python may not save bytecode, every start would compile the script.
    compileall.compile_dir(ROOT / "scripts", quiet=2)
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        yield Path(folder)


def call(folder: Path, *command: object, code: int = 0) -> None:
    done = subprocess.run(list(map(str, command)), cwd=folder, stdout=subprocess.DEVNULL)
    if done.returncode != code:
        raise JudgeError(f"{done.args} exited with {done.returncode}")


def judge(folder: Path, *arguments: object, code: int = 0) -> None:
    call(folder, sys.executable, ROOT / "scripts" / "judge.py", *arguments, code=code)


def race(
    label: str, first: Callable[[], None], second: Callable[[], None], rounds: int = ROUNDS
) -> None:
    """Print the median time of each, and the first over the second. They take turns, so that load
    affects both alike, after two rounds that fill the caches."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(2 + rounds):
        for work, taken in zip((first, second), times):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    one, other = (median(taken[2:]) for taken in times)
    row(label, f"{1000 * one:.0f} ms", f"{1000 * other:.0f} ms", f"{one / other:.2f}x")


def start_up() -> None:
    print("judge.py test with a kept build, against starting Python")
    row("", "script", "python -c pass", "ratio")
    with folder_with({"1.in": "3\n", "1.ans": "Bob\n"}) as folder:
        race(
            "one tiny case",
            lambda: judge(folder, "test", solution("breakingbranches"), "."),
            lambda: call(folder, sys.executable, "-c", "pass"),
            MANY_ROUNDS,
        )


def tiny_cases() -> None:
    print("judge.py test, against a shell loop with diff")
    row("", "script", "loop", "ratio")
    files = {f"{n}.in": f"{n}\n" for n in range(2, 202)}
    files |= {f"{n}.ans": "Bob\n" if n % 2 else "Alice\n1\n" for n in range(2, 202)}
    with folder_with(files) as folder:
        race(
            "200 tiny cases",
            lambda: judge(folder, "test", "breakingbranches", "."),
            lambda: call(folder, "sh", "-c", SHELL_LOOP, solution("breakingbranches")),
            MANY_ROUNDS,
        )


def side_by_side() -> None:
    print("judge.py on all cores, against --jobs 1")
    row("", "--jobs 1", "all cores", "faster")
    most = 10**7
    files = {f"slow{n}.in": f"{most}\n" for n in range(16)}
    files |= {f"slow{n}.ans": f"{most * (most - 1) // 2}\n" for n in range(16)}
    files["slow.py"] = "print(sum(range(int(input()))))"
    files["gen.py"] = GENERATOR
    files["sol.py"] = "print(max(map(int, input().split())))"
    files["brute.py"] = "print(sorted(map(int, input().split()))[-1])"
    stress = ["stress", "sol.py", "--generator=gen.py", "--brute=brute.py", "--count=20"]
    with folder_with(files) as folder:
        race(
            "16 CPU-bound cases",
            lambda: judge(folder, "test", "slow.py", "--jobs=1"),
            lambda: judge(folder, "test", "slow.py"),
        )
        race(
            "stress, 20 seeds, all three programs in Python",
            lambda: judge(folder, *stress, "--jobs=1"),
            lambda: judge(folder, *stress),
        )


def from_saving_to_verdict() -> None:
    print("From saving a C++ file with bits/stdc++.h to its verdict")
    if not shutil.which("g++"):
        row("skipped: g++ is not installed")
        return
    row("", "g++ -O2 and diff", "script", "faster")
    with folder_with({"a1.in": "3\n5 7 5\n", "a1.ans": "2\n"}) as folder:
        edits = count()

        def edit_and_judge() -> None:
            with open(folder / "a.cpp", "a") as source:
                source.write(f"// Edit {next(edits)}\n")
            judge(folder, "test", "a.cpp")

        for label, ending in ENDINGS.items():
            (folder / "a.cpp").write_text(CONTEST_CPP % ending)
            race(label, lambda: call(folder, "sh", "-c", BY_HAND), edit_and_judge, MANY_ROUNDS)


def from_a_cold_cache() -> None:
    print("Saving that file and judging it, again and again, with no precompiled header at first")
    if not shutil.which("g++"):
        row("skipped: g++ is not installed")
        return
    row("", "time", "against the first")
    source = CONTEST_CPP % ENDINGS["a vector, a sort and a map"]
    times: list[list[float]] = [[] for _ in range(COLD_VERDICTS)]
    with folder_with({"a1.in": "3\n5 7 5\n", "a1.ans": "2\n"}) as folder:
        for attempt in range(COLD_ROUNDS):
            copy = folder / f"copy{attempt}"  # A copy of the script has a cache of its own.
            shutil.copytree(ROOT / "scripts", copy / "scripts")
            for number, taken in enumerate(times):
                (folder / "a.cpp").write_text(f"{source}// Edit {number}\n")
                start = time.perf_counter()
                call(folder, sys.executable, copy / "scripts" / "judge.py", "a.cpp")
                taken.append(time.perf_counter() - start)
    for number, middle in enumerate(map(median, times), 1):
        row(f"verdict {number}", f"{1000 * middle:.0f} ms", f"{middle / median(times[0]):.2f}x")


def wrong_answers() -> None:
    print("A WA on numbers such as 3, where the answer has 3.0, against an AC")
    row("", "WA", "AC", "ratio")
    for megabytes in (5, 50):
        numbers = megabytes * 250_000
        files = {"1.in": "", "1.ans": "3.0 " * numbers, "wrong": "3 " * numbers}
        with folder_with(files) as folder:
            test = "test", "--cases=1.in", "--command"
            wrong = partial(judge, folder, *test, "cat wrong", code=1)
            race(f"{megabytes} MB", wrong, partial(judge, folder, *test, "cat 1.ans"))


def round_trips() -> None:
    print("An interactive case, against the two programs joined by bare pipes")
    row("", "script", "pipes", "ratio")
    player = benchmark_program("volley")
    with folder_with({"1.in": "100000\n"}) as folder:

        def joined() -> None:
            pipe = subprocess.PIPE
            with subprocess.Popen([player], stdin=pipe, stdout=pipe) as program:
                served = subprocess.run(
                    [player, folder / "1.in"], stdin=program.stdout, stdout=program.stdin
                )
            if served.returncode or program.returncode:
                raise JudgeError("the two programs failed on bare pipes")

        test = ["test", player, "1.in", "--interactor", player, "--time-limit=20"]
        race("100,000 round trips", lambda: judge(folder, *test), joined)


SECTIONS = [
    start_up,
    tiny_cases,
    side_by_side,
    from_saving_to_verdict,
    from_a_cold_cache,
    wrong_answers,
    round_trips,
]
