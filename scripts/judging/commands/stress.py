"""The `stress` command: run a program against a brute force on seeded random inputs."""

from __future__ import annotations

import zlib
from argparse import Namespace
from functools import partial
from random import Random
from typing import Callable, TypeVar

from .. import ROOT
from ..cases.case import Case
from ..errors import JudgeError, explain
from ..problem import Problem
from ..programs.languages import CHECKED_RUST
from ..report import Report
from ..report.terminal import field, heading, progress
from ..shrink import record, shrink
from ..text import short_path, visible
from ..tokens import Tokens
from ..trial import Trial, attempt
from ..verdict import Verdict
from .common import judge_each, program_for, repeat, rules_for

_SHRINK_SECONDS = 30
T = TypeVar("T")


def main(args: Namespace) -> int:
    return judge_each(args.problems, partial(_stress, args))


def _stress(args: Namespace, report: Report, problem: Problem) -> None:
    if not (problem.generate and problem.brute_force):
        message = f"no generate and brute_force in scripts/problems/ for {problem.name}"
        if len(args.problems) == 1:
            raise JudgeError(message)
        print(visible(f"skipped: {message}"))
        return
    seeds, rules = range(args.seed, args.seed + args.count), rules_for(problem, args)
    generate = partial(_call_hook, "generate", problem.generate)
    brute_force = partial(_call_hook, "brute_force", problem.brute_force)
    program = program_for(problem, args, CHECKED_RUST)

    def try_input(text: str) -> Trial:
        answer = brute_force(Tokens(text.encode(), "input"))
        return attempt(program, Case(text.encode(), answer.encode()), rules)

    for seed in seeds:
        progress(f"{problem.name}: {seed - seeds[0] + 1} of {len(seeds)}")
        sample = record(generate, partial(Random(seed).randint, 0))
        failure = try_input(sample.text)
        if not failure.passed:
            break
        report.count(f"{problem.name}, seed {seed}", failure)
    else:
        heading(Verdict.AC, f"{problem.name}, seeds {seeds[0]} to {seeds[-1]}")
        return

    def fails_alike(text: str) -> bool:
        nonlocal failure
        trial = try_input(text)
        if trial.judgement.verdict is failure.judgement.verdict:
            failure = trial
        return failure is trial

    progress(f"{problem.name}: seed {seed} fails; shrinking")
    finished = shrink(generate, sample, fails_alike, _SHRINK_SECONDS)
    again = [*repeat(problem, args), f"--seed={seed}", "--count=1"]
    how = "shrunk" if finished else f"shrunk as far as {_SHRINK_SECONDS} s allowed"
    report.show(f"{problem.name}, seed {seed}, {how}", failure, again)
    assert failure.case
    field("saved", [visible(_save(problem, seed, failure.case)) + " and .ans"])


def _call_hook(name: str, hook: Callable[[T], str], argument: T) -> str:
    try:
        return hook(argument).removesuffix("\n") + "\n"
    except (Exception, SystemExit) as error:
        raise JudgeError(f"the {name} hook failed: {explain(error)}") from error


def _save(problem: Problem, seed: int, case: Case) -> str:
    """The checksum in the name keeps one finding from replacing another."""
    name = f"seed-{seed}-{zlib.crc32(case.input + case.answer):08x}.in"
    path = ROOT / "target" / "stress" / problem.name / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(case.input)
    path.with_suffix(".ans").write_bytes(case.answer)
    return short_path(path)
