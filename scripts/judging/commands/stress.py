"""The `stress` command: run a program against an oracle on seeded random inputs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ..building.build import Build, build_ours
from ..building.languages import CHECKED_RUST, UNOPTIMISED_RUST
from ..building.programs import from_jury_source
from ..checkers.jury import JuryProgram, jury_program
from ..errors import CompileError, JudgeError
from ..kept_answers import CURRENT_FOLDER, answers_kept
from ..plan.plan import Plan
from ..report.details import field
from ..report.header import header
from ..report.report import Report, heading, with_remarks
from ..rules import Rules
from ..running.limits import jury_limits_of
from ..running.worker import Pool
from ..skipped import Skipped
from ..stress.findings import EarlierFindings, save_finding
from ..stress.generators import (
    HookGenerator,
    Oracle,
    ProgramGenerator,
    hook_oracle,
    near_the_ends,
    program_oracle,
)
from ..stress.search import Finding, Seen, StressRun
from ..terminal import progress, say, warn
from ..text import short_path, visible
from ..verdicts.decide import NOT_COMPARED, Verdict
from ..verdicts.explain import Explainer
from ..verdicts.judge import Judge
from .common import after_saving, again, build_judge, build_jury, jobs_for, judge_each, names_files
from .options import Options


def main(options: Options) -> int:
    options = after_saving(options)
    report = Report(options.verbose)
    return judge_each(options, report, partial(_stress, options, report))


def _stress(options: Options, report: Report, plan: Plan) -> None:
    problem, (package, rules, _, _) = plan.ours, plan.suites[0]
    if not (options.generator or problem.name):
        raise JudgeError("name one of our problems, or give --generator and --brute")
    if not (options.generator or (problem.generate and (options.brute or problem.brute_force))):
        why = "no generate and brute_force in scripts/problems/"
        if options.problem or options.has_a_program:
            raise JudgeError(f"{why} for {problem.name}")
        report.skip([Skipped(problem.name, why)])
        return
    report.begin(options.source or problem.name)
    report.skip(package.admit(options.source))
    if rules.interactor and not options.generator:
        raise JudgeError("--interactor needs a --generator here")
    # On a problem's own small inputs, optimising our solution takes longer than it saves.
    ours = CHECKED_RUST if options.generator else UNOPTIMISED_RUST
    judge = build_judge(options, plan, rules, ours)
    say(header(plan, plan.suites[0], judge.build.note))
    brute = _brute_force(options, plan, rules)
    generator = None
    if options.generator:
        generator = build_jury("the generator", options.generator, rules)
    jobs = jobs_for(options, judge)
    earlier = EarlierFindings(plan) if plan.problem.folders and not plan.problem.is_ours else None
    passed, inputs, unchecked = options.seed_count, set(), set()
    is_isolated = all(solver.build.program.is_isolated for solver in (judge, brute) if solver)
    with answers_kept([] if is_isolated else [CURRENT_FOLDER]):
        for run in _runs(options, judge, generator, brute, report):
            run, seen = run._replace(validator_arguments=package.validator_arguments), Seen()
            finding = _first_failure(run, seen, jobs, report, options.verbose, earlier)
            inputs |= seen.hashes
            unchecked |= seen.unchecked
            if finding:
                passed = finding.seed - options.seed
                others = [program.build for program in (brute, generator) if program]
                _show_failure(options, plan, report, run, finding, others, earlier)
                break
    ran = sum(seed < options.seed + passed for seed in unchecked)
    report.count_seeds(passed - ran, ran, len(inputs))
    for path in earlier.contradicted if earlier else []:
        warn(
            f"{short_path(path)} is saved already with another answer than the brute force now "
            "gives: if that one is wrong, remove the case"
        )
    report.compiler_warnings(judge.build.warnings)


def _first_failure(
    run: StressRun,
    seen: Seen,
    jobs: int,
    report: Report,
    verbose: bool,
    earlier: EarlierFindings | None,
) -> Finding | None:
    seeds = run.seeds
    notes: list[str] = []
    with Pool(jobs) as pool:
        for seed, judged in zip(seeds, run.results(pool)):
            if earlier and judged.case:
                earlier.compare_with(judged.case)
            if not judged.passed:
                return Finding(seed, judged)
            assert judged.case
            seen.add(judged.case)
            if judged.result.verdict is Verdict.RAN:
                seen.unchecked.add(seed)
            new = [note for note in judged.result.notes if note != NOT_COMPARED]
            notes = notes or [f"seed {seed}: {note}" for note in new]
            report.measure(_named(run, f"seed {seed}"), judged)
            if verbose:
                explained = Explainer(verbose).examine(run.judge, pool, judged)
                report.show_pass(_named(run, f"seed {seed}"), explained)
            progress(f"{run.title}: {seed - seeds[0] + 1} of {len(seeds)}")
    name = _named(run, f"seeds {seeds[0]} to {seeds[-1]}, {run.title}")
    heading(Verdict.RAN if seen.unchecked else Verdict.AC, with_remarks(name, notes))
    for doubt in run.doubts(seen):
        warn(doubt)
    return None


def _show_failure(
    options: Options,
    plan: Plan,
    report: Report,
    run: StressRun,
    first: Finding,
    others: list[Build],
    earlier: EarlierFindings | None,
) -> None:
    progress(f"seed {first.seed} fails; looking for a smaller failure")
    seed, judged, how = run.smallest(first.seed, first.judged)
    with Pool() as pool:
        judged = Explainer().examine(run.judge, pool, judged)
    command = again(options, run.judge, f"--seed={seed}", "--count=1", others=others)
    saved: list[str] = []
    if judged.case and not judged.case.missing_answer:
        beside, saved = save_finding(judged.case, run.judge.ours.name, seed, earlier)
        if beside:
            as_a_test = options._replace(action="test", generator=None, brute=None)
            # A case that is named on the command line would lose the package's rules.
            alone = [] if plan.suites[0].package.root else [f"--cases={short_path(beside)}"]
            command = again(as_a_test, run.judge, *alone)
    name = with_remarks(_named(run, f"seed {seed}, {run.title}"), [how] if how else [])
    report.show(name, judged, command)
    field("saved", list(map(visible, saved)))


def _named(run: StressRun, what: str) -> str:
    return f"{run.judge.ours.name}, {what}" if run.judge.ours.name else what


def _brute_force(options: Options, plan: Plan, rules: Rules) -> JuryProgram | None:
    """It gets the same work directory and named files as a solution would."""
    if not options.brute:
        return None
    role, limits = "the brute force", jury_limits_of(rules)
    build = from_jury_source(
        role,
        options.brute,
        limits,
        isolates_source=True,
        isolates_command=names_files(plan),
        named=rules.files.names,
    )
    return jury_program(role, options.brute, build, limits)


def _runs(
    options: Options,
    judge: Judge,
    generator: JuryProgram | None,
    brute: JuryProgram | None,
    report: Report,
) -> Iterator[StressRun]:
    problem, seeds = judge.ours, range(options.seed, options.seed + options.seed_count)
    oracle = program_oracle(brute, judge.rules.files) if brute else None
    if generator:
        if oracle:
            title = "against the brute force"
        elif judge.interactor:
            title = "against the interactor"
        elif problem.name:  # Its brute force is made for small inputs, and these may be large.
            title, oracle = "against our solution", _our_solution(judge)
        elif not judge.rules.needs_answer:
            title = "by the checker alone; answers were not compared"
        else:
            title = "for crashes and limits only; answers were not compared"
        yield StressRun(title, judge, seeds, ProgramGenerator(generator), oracle)
        return

    assert problem.generate
    if not oracle:
        assert problem.brute_force
        oracle = hook_oracle(problem.brute_force)
    small = HookGenerator("generate", problem.generate)
    yield StressRun("small inputs against the brute force", judge, seeds, small, oracle)
    if problem.generate_large and options.has_a_program:
        try:
            ours = _our_solution(judge)
        except JudgeError as error:
            report.skip([Skipped("large inputs", f"they need our solution: {error}")])
            return
        large = HookGenerator("generate_large", problem.generate_large, near_the_ends)
        yield StressRun("large inputs against our solution", judge, seeds, large, ours)


def _our_solution(judge: Judge) -> Oracle:
    source, limits = judge.ours.solution(), jury_limits_of(judge.rules)
    try:
        build = build_ours(source, limits)
    except CompileError as error:
        raise JudgeError(f"{source} does not compile") from error
    return program_oracle(JuryProgram("our solution", build, limits), judge.rules.files)
