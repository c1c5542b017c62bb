"""The `stress` command: run a program against an oracle on seeded random inputs."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from ..building.build import build_ours
from ..building.languages import CHECKED_RUST
from ..building.programs import helper
from ..errors import CompileError, JudgeError
from ..problem import Problem
from ..report import Report
from ..report.saving import save_case
from ..report.terminal import field, heading, progress, remarked, say
from ..running.limits import Limits
from ..running.run import Helper
from ..stress.generators import (
    HookGenerator,
    Oracle,
    ProgramGenerator,
    hook_oracle,
    near_the_ends,
    program_oracle,
)
from ..stress.hunt import Round, hunt
from ..verdict import Verdict
from .common import judge_each, program_for, repeat, rules_for


def main(args: Namespace) -> int:
    return judge_each(args.problems, partial(_stress, args))


def _stress(args: Namespace, report: Report, problem: Problem) -> None:
    if not (args.generator or (problem.generate and (args.brute or problem.brute_force))):
        message = f"no generate and brute_force in scripts/problems/ for {problem.name}"
        if len(args.problems) == 1:
            raise JudgeError(message)
        say(f"skipped: {message}")
        return
    report.begin(args.source or problem.name)
    seeds, rules = range(args.seed, args.seed + args.count), rules_for(problem, args)
    program = program_for(problem, args, rules.limits, CHECKED_RUST)
    prefix = f"{problem.name}, " if problem.name else ""
    for round_ in _rounds(problem, args, rules.limits):
        notes: list[str] = []
        for passed, (seed, trial, how) in enumerate(hunt(program, round_, seeds, rules, progress)):
            if not trial.passed:
                report.count(Verdict.AC, passed)
                name = remarked(f"{prefix}seed {seed}, {round_.title}", [how] if how else [])
                report.show(name, trial, [*repeat(problem, args), f"--seed={seed}", "--count=1"])
                if trial.case:
                    field("saved", [save_case(problem.name, seed, trial.case)])
                return
            report.measure(f"{prefix}seed {seed}", trial)
            notes = notes or [f"seed {seed}: {note}" for note in trial.judgement.notes]
        name = f"{prefix}seeds {seeds[0]} to {seeds[-1]}, {round_.title}"
        heading(Verdict.AC, remarked(name, notes))
    report.count(Verdict.AC, len(seeds))


def _rounds(problem: Problem, args: Namespace, limits: Limits) -> Iterator[Round]:
    brute = program_oracle(helper("the brute force", args.brute, limits)) if args.brute else None
    if args.generator:
        # A problem's own brute force is made for small inputs, and these may be of any size.
        generator = ProgramGenerator(helper("the generator", args.generator, limits))
        title = "against the brute force" if brute else "against our solution"
        yield Round(title, generator, brute or _our_solution(problem, limits))
        return
    assert problem.generate
    small = HookGenerator("generate", problem.generate)
    if not brute:
        assert problem.brute_force
        brute = hook_oracle(problem.brute_force)
    yield Round("small inputs against the brute force", small, brute)
    if problem.generate_large and (args.source or args.command):
        try:
            ours = _our_solution(problem, limits)
        except JudgeError as error:
            say(f"skipped: large inputs, which need our solution: {error}")
            return
        large = HookGenerator("generate_large", problem.generate_large, near_the_ends)
        yield Round("large inputs against our solution", large, ours)


def _our_solution(problem: Problem, limits: Limits) -> Oracle:
    try:
        program = build_ours(problem.solution())
    except CompileError as error:
        raise JudgeError(f"{problem.solution()} does not compile") from error
    return program_oracle(Helper("our solution", program, limits.for_helpers()))
