"""The `stress` command: run a program against an oracle on seeded random inputs."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from ..cases.generate import HookGenerator, hook_oracle, near_the_ends, program_oracle
from ..errors import CompileError, JudgeError
from ..hunt import Round, hunt
from ..problem import Problem
from ..programs.build import build_ours
from ..programs.helper import Helper
from ..programs.languages import CHECKED_RUST
from ..programs.limits import Limits
from ..report import Report
from ..report.saving import save_case
from ..report.terminal import field, heading, progress, remarked, say
from ..verdict import Verdict
from .common import judge_each, program_for, repeat, rules_for


def main(args: Namespace) -> int:
    return judge_each(args.problems, partial(_stress, args))


def _stress(args: Namespace, report: Report, problem: Problem) -> None:
    if not (problem.generate and problem.brute_force):
        message = f"no generate and brute_force in scripts/problems/ for {problem.name}"
        if len(args.problems) == 1:
            raise JudgeError(message)
        say(f"skipped: {message}")
        return
    seeds, rules = range(args.seed, args.seed + args.count), rules_for(problem, args)
    program = program_for(problem, args, CHECKED_RUST)
    for round_ in _rounds(problem, args, rules.limits.for_helpers()):

        def called(which: str, against: str = round_.title) -> str:
            return ", ".join(filter(None, [problem.name, which, against]))

        notes: tuple[str, ...] = ()
        for passed, (seed, trial, how) in enumerate(hunt(program, round_, seeds, rules, progress)):
            if not trial.passed:
                report.count(Verdict.AC, passed)
                again = [*repeat(problem, args), f"--seed={seed}", "--count=1"]
                report.show(remarked(called(f"seed {seed}"), [how] if how else []), trial, again)
                if trial.case:
                    field("saved", [save_case(problem.name, seed, trial.case)])
                return
            report.measure(called(f"seed {seed}", ""), trial)
            notes = notes or tuple(f"seed {seed}: {note}" for note in trial.judgement.notes)
        heading(Verdict.AC, remarked(called(f"seeds {seeds[0]} to {seeds[-1]}"), notes))
    report.count(Verdict.AC, len(seeds))


def _rounds(problem: Problem, args: Namespace, limits: Limits) -> Iterator[Round]:
    assert problem.generate and problem.brute_force
    small = HookGenerator("generate", problem.generate)
    yield Round("small inputs against the brute force", small, hook_oracle(problem.brute_force))
    if problem.generate_large and args.command:
        large = HookGenerator("generate_large", problem.generate_large, near_the_ends)
        try:
            ours = Helper("our solution", build_ours(problem.solution()), limits)
        except (CompileError, JudgeError) as error:
            cause = error if isinstance(error, JudgeError) else "it does not compile"
            say(f"skipped: large inputs, which need our solution: {cause}")
            return
        yield Round("large inputs against our solution", large, program_oracle(ours))
