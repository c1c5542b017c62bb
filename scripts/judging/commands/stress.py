"""The `stress` command: run a program against an oracle on seeded random inputs."""

from __future__ import annotations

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
from ..stress.hunt import Hunt, Round
from ..verdict import Verdict
from .common import judge_each, program_for, repeat, rules_for
from .options import Options


def main(options: Options) -> int:
    return judge_each(options.problems, partial(_stress, options))


def _stress(options: Options, report: Report, problem: Problem) -> None:
    if not (options.generator or (problem.generate and (options.brute or problem.brute_force))):
        message = f"no generate and brute_force in scripts/problems/ for {problem.name}"
        if len(options.problems) == 1:
            raise JudgeError(message)
        say(f"skipped: {message}")
        return
    report.begin(options.source or problem.name)
    seeds, rules = range(options.seed, options.seed + options.seeds), rules_for(problem, options)
    program = program_for(problem, options, rules.limits, CHECKED_RUST)
    for round_ in _rounds(problem, options, rules.limits):
        if not _survives(Hunt(program, rules, round_, seeds), options, report, problem):
            return
    report.count(Verdict.AC, len(seeds))


def _survives(hunt: Hunt, options: Options, report: Report, problem: Problem) -> bool:
    """Report on one round, and return whether the program passed it."""
    prefix = f"{problem.name}, " if problem.name else ""
    seeds, title = hunt.seeds, hunt.round.title
    notes: list[str] = []
    with hunt.trials(1) as trials:
        for seed, trial in zip(seeds, trials):
            if not trial.passed:
                break
            progress(f"{title}: {seed - seeds[0] + 1} of {len(seeds)}")
            report.measure(f"{prefix}seed {seed}", trial)
            notes = notes or [f"seed {seed}: {note}" for note in trial.judgement.notes]
    if trial.passed:
        heading(Verdict.AC, remarked(f"{prefix}seeds {seeds[0]} to {seeds[-1]}, {title}", notes))
        return True

    report.count(Verdict.AC, seed - seeds[0])
    progress(f"seed {seed} fails; looking for a smaller failure")
    seed, trial, how = hunt.smallest(seed, trial)
    name = remarked(f"{prefix}seed {seed}, {title}", [how] if how else [])
    report.show(name, trial, [*repeat(problem, options), f"--seed={seed}", "--count=1"])
    if trial.case:
        field("saved", [save_case(problem.name, seed, trial.case)])
    return False


def _rounds(problem: Problem, options: Options, limits: Limits) -> Iterator[Round]:
    brute = (
        program_oracle(helper("the brute force", options.brute, limits)) if options.brute else None
    )
    if options.generator:
        # A problem's own brute force is made for small inputs, and these may be of any size.
        generator = ProgramGenerator(helper("the generator", options.generator, limits))
        title = "against the brute force" if brute else "against our solution"
        yield Round(title, generator, brute or _our_solution(problem, limits))
        return
    assert problem.generate
    small = HookGenerator("generate", problem.generate)
    if not brute:
        assert problem.brute_force
        brute = hook_oracle(problem.brute_force)
    yield Round("small inputs against the brute force", small, brute)
    if problem.generate_large and (options.source or options.command):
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
