"""The `stress` command: run a program against a brute force on seeded random inputs."""

from __future__ import annotations

import shlex
import sys
import zlib
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Callable, TypeVar

from . import ROOT
from .build import build
from .errors import CompileError, JudgeError, explain
from .problem import Problem
from .report import Report, field, heading
from .shrink import record, shrink
from .text import short_path, visible
from .tokens import Tokens
from .trial import Trial, attempt

_SHRINK_SECONDS = 30
T = TypeVar("T")


def stress(problems: Sequence[Problem], command: Sequence[str] | None, seeds: range) -> int:
    lacking = [p.name for p in problems if not (p.generate and p.brute_force)]
    if lacking:
        message = f"no generate and brute_force in scripts/problems/ for {', '.join(lacking)}"
        if len(lacking) == len(problems):
            raise JudgeError(message)
        print(visible(f"skipped: {message}"))
    report = Report()
    for problem in problems:
        if problem.name in lacking:
            continue
        try:
            _stress(report, problem, command, seeds)
        except CompileError as error:
            report.compile_error(problem.name, error, 1)
        finally:
            _progress("")
    return report.finish()


def _stress(report: Report, problem: Problem, command: Sequence[str] | None, seeds: range) -> None:
    assert problem.generate and problem.brute_force
    generate = partial(_call_hook, "generate", problem.generate)
    brute_force = partial(_call_hook, "brute_force", problem.brute_force)
    program = command or [str(build(problem.source, "checked"))]

    def try_input(text: str) -> Trial:
        answer = brute_force(Tokens(text.encode(), "input"))
        return attempt(problem, program, text.encode(), answer.encode())

    for seed in seeds:
        _progress(f"{problem.name}: {seed - seeds[0] + 1} of {len(seeds)}")
        sample = record(generate, partial(Random(seed).randint, 0))
        failure = try_input(sample.text)
        if failure.verdict != "AC":
            break
        report.count(f"{problem.name}, seed {seed}", failure)
    else:
        _progress("")
        heading("AC", "", f"{problem.name}, seeds {seeds[0]} to {seeds[-1]}")
        return

    def fails_alike(text: str) -> bool:
        nonlocal failure
        trial = try_input(text)
        if trial.verdict == failure.verdict:
            failure = trial
        return failure is trial

    _progress(f"{problem.name}: seed {seed} fails; shrinking")
    finished = shrink(generate, sample, fails_alike, _SHRINK_SECONDS)
    _progress("")
    again = ["stress", problem.name, f"--seed={seed}", "--count=1"]
    again += [f"--command={shlex.join(command)}"] if command else []
    how = "shrunk" if finished else f"shrunk as far as {_SHRINK_SECONDS} s allowed"
    report.show(f"{problem.name}, seed {seed}, {how}", failure, again)
    field("saved", [visible(_save(problem, seed, failure)) + " and .ans"])


def _call_hook(name: str, hook: Callable[[T], str], argument: T) -> str:
    try:
        return hook(argument).removesuffix("\n") + "\n"
    except (Exception, SystemExit) as error:
        raise JudgeError(f"the {name} hook failed: {explain(error)}") from error


def _save(problem: Problem, seed: int, trial: Trial) -> str:
    """The checksum in the name keeps one finding from replacing another."""
    name = f"seed-{seed}-{zlib.crc32(trial.case + trial.answer):08x}.in"
    path = ROOT / "target" / "stress" / problem.name / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(trial.case)
    path.with_suffix(".ans").write_bytes(trial.answer)
    return short_path(path)


def _progress(message: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{visible(message)}", end="", file=sys.stderr, flush=True)
