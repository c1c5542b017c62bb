"""The `stress` command: run a program against an oracle on seeded random inputs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ..building.build import build_ours
from ..building.languages import CHECKED_RUST
from ..building.programs import brute_force, helper
from ..checkers.compare import anything_goes
from ..errors import CompileError, JudgeError
from ..problem import Problem
from ..report import Report
from ..report.saving import save_case
from ..report.terminal import field, heading, progress, remarked, say, warn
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
from ..stress.variety import Variety
from ..trials.trial import Trial
from ..verdict import Verdict
from .common import judge_each
from .options import Options
from .setup import Setup


def main(options: Options) -> int:
    return judge_each(options, partial(_stress, options))


def _stress(options: Options, report: Report, problem: Problem) -> None:
    if not (options.generator or (problem.generate and (options.brute or problem.brute_force))):
        message = f"no generate and brute_force in scripts/problems/ for {problem.name}"
        if len(options.problems) == 1:
            raise JudgeError(message)
        say(f"skipped: {message}")
        return
    report.begin(options.source or problem.name)
    setup = Setup(options, problem)
    rules, program = setup.rules(), setup.program(CHECKED_RUST)
    brute = _brute_force(setup)
    jobs = setup.jobs(program, brute.program) if brute else setup.jobs(program)
    seeds = range(options.seed, options.seed + options.seeds)
    for round_ in _rounds(setup, brute):
        if not (round_.oracle or options.checker):
            rules = rules._replace(checker=anything_goes)
        if not _survives(Hunt(program, rules, round_, seeds), jobs, setup, report):
            break
    else:
        report.count(Verdict.AC, len(seeds))
    report.compiler_warnings(program.warnings)


def _survives(hunt: Hunt, jobs: int, setup: Setup, report: Report) -> bool:
    """Report on one round, and return whether the program passed it."""
    seeds, title = hunt.seeds, hunt.round.title
    variety = Variety()
    notes: list[str] = []
    with hunt.trials(jobs) as trials:
        for seed, trial in zip(seeds, trials):
            if not trial.passed:
                break
            assert trial.case
            variety.add(trial.case)
            notes = notes or [f"seed {seed}: {note}" for note in trial.judgement.notes]
            report.measure(_named(setup, f"seed {seed}"), trial)
            if setup.options.verbose:
                report.show_pass(_named(setup, f"seed {seed}"), trial)
            progress(f"{title}: {seed - seeds[0] + 1} of {len(seeds)}")
    if not trial.passed:
        report.count(Verdict.AC, seed - seeds[0])
        _show_failure(hunt, seed, trial, setup, report)
        return False
    name = _named(setup, f"seeds {seeds[0]} to {seeds[-1]}, {title}")
    heading(Verdict.AC, remarked(name, notes))
    for doubt in variety.doubts(hunt.first_input_again(), has_answers=bool(hunt.round.oracle)):
        warn(doubt)
    return True


def _show_failure(hunt: Hunt, seed: int, failure: Trial, setup: Setup, report: Report) -> None:
    progress(f"seed {seed} fails; looking for a smaller failure")
    seed, trial, how = hunt.smallest(seed, failure)
    name = remarked(_named(setup, f"seed {seed}, {hunt.round.title}"), [how] if how else [])
    report.show(name, trial, setup.again(f"--seed={seed}", "--count=1"))
    if trial.case:
        field("saved", [save_case(setup.problem.name, seed, trial.case)])


def _named(setup: Setup, what: str) -> str:
    return f"{setup.problem.name}, {what}" if setup.problem.name else what


def _brute_force(setup: Setup) -> Helper | None:
    if not setup.options.brute:
        return None
    place = setup.place_of_commands()
    brute = brute_force(setup.options.brute, setup.limits, place, setup.files.names)
    setup.remember(brute.program)
    return brute


def _rounds(setup: Setup, brute: Helper | None) -> Iterator[Round]:
    options, problem = setup.options, setup.problem
    oracle = program_oracle(brute, setup.files) if brute else None
    if options.generator:
        generator = ProgramGenerator(helper("the generator", options.generator, setup.limits))
        setup.remember(generator.helper.program)
        if oracle:
            yield Round("against the brute force", generator, oracle)
        elif options.interactor:
            yield Round("against the interactor", generator, None)
        elif problem.name:  # Its brute force is made for small inputs, and these may be large.
            yield Round("against our solution", generator, _our_solution(setup))
        elif options.checker:
            yield Round("by the checker alone; answers were not compared", generator, None)
        else:
            yield Round("for crashes and limits only; answers were not compared", generator, None)
        return

    assert problem.generate
    if not oracle:
        assert problem.brute_force
        oracle = hook_oracle(problem.brute_force)
    small = HookGenerator("generate", problem.generate)
    yield Round("small inputs against the brute force", small, oracle)
    if problem.generate_large and (options.source or options.command):
        try:
            ours = _our_solution(setup)
        except JudgeError as error:
            say(f"skipped: large inputs, which need our solution: {error}")
            return
        large = HookGenerator("generate_large", problem.generate_large, near_the_ends)
        yield Round("large inputs against our solution", large, ours)


def _our_solution(setup: Setup) -> Oracle:
    source, limits = setup.problem.solution(), setup.limits.for_helpers()
    try:
        program = build_ours(source, limits)
    except CompileError as error:
        raise JudgeError(f"{source} does not compile") from error
    return program_oracle(Helper("our solution", program, limits), setup.files)
