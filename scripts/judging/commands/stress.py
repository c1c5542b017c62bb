"""The `stress` command: run a program against an oracle on seeded random inputs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..building.build import Build, build_ours
from ..building.languages import CHECKED_RUST, UNOPTIMISED_RUST
from ..building.programs import from_jury_source
from ..cases.find import Skipped
from ..checkers.jury import JuryProgram
from ..errors import CompileError, JudgeError
from ..problem import OurProblem
from ..report.details import field
from ..report.report import Report, heading, with_remarks
from ..rules import JurySource, Rules
from ..running.worker import Pool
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
from ..terminal import progress, warn
from ..text import short_path, visible
from ..verdicts.decide import Verdict
from ..verdicts.explain import Explainer
from ..verdicts.judge import Judge
from .common import again, build_judge, build_jury, jobs_for, judge_each, with_problem_file
from .options import Options


def main(options: Options) -> int:
    options = with_problem_file(options)
    if options.interactor and not options.generator:
        raise JudgeError("--interactor needs a --generator here")
    report = Report(options.verbose)
    return judge_each(options, report, partial(_stress, options, report))


def _stress(options: Options, report: Report, problem: OurProblem) -> None:
    if not (options.generator or (problem.generate and (options.brute or problem.brute_force))):
        why = "no generate and brute_force in scripts/problems/"
        if len(options.problems) == 1:
            raise JudgeError(f"{why} for {problem.name}")
        report.skip([Skipped(problem.name, why)])
        return
    report.begin(options.source or problem.name)
    rules = options.rules(problem)
    # On a problem's own small inputs, optimising our solution takes longer than it saves.
    ours = CHECKED_RUST if options.generator else UNOPTIMISED_RUST
    judge = build_judge(options, problem, rules, ours)
    brute = _brute_force(options, rules)
    generator = None
    if options.generator:
        generator = build_jury("the generator", JurySource(options.generator), rules)
    jobs = jobs_for(options, judge, *([brute.build] if brute else []))
    earlier = EarlierFindings(Path(options.source)) if options.source and not problem.name else None
    for run in _runs(options, judge, generator, brute, report):
        finding = _first_failure(run, jobs, report, options.verbose, earlier)
        if finding:
            others = [program.build for program in (brute, generator) if program]
            _show_failure(options, report, run, finding, others, earlier)
            break
    else:
        report.count(Verdict.AC, options.seed_count)
    for path in earlier.contradicted if earlier else []:
        warn(
            f"{short_path(path)} is saved already with another answer than the brute force now "
            "gives: if that one is wrong, remove the case"
        )
    report.compiler_warnings(judge.build.warnings)


def _first_failure(
    run: StressRun, jobs: int, report: Report, verbose: bool, earlier: EarlierFindings | None
) -> Finding | None:
    seeds, seen = run.seeds, Seen()
    notes: list[str] = []
    with Pool(jobs) as pool:
        for seed, judged in zip(seeds, run.results(pool)):
            if earlier and judged.case:
                earlier.compare_with(judged.case)
            if not judged.passed:
                report.count(Verdict.AC, seed - seeds[0])
                return Finding(seed, judged)
            assert judged.case
            seen.add(judged.case)
            notes = notes or [f"seed {seed}: {note}" for note in judged.result.notes]
            report.measure(_named(run, f"seed {seed}"), judged)
            if verbose:
                explained = Explainer(verbose).examine(run.judge, pool, judged)
                report.show_pass(_named(run, f"seed {seed}"), explained)
            progress(f"{run.title}: {seed - seeds[0] + 1} of {len(seeds)}")
    name = _named(run, f"seeds {seeds[0]} to {seeds[-1]}, {run.title}")
    heading(Verdict.AC, with_remarks(name, notes))
    for doubt in run.doubts(seen):
        warn(doubt)
    return None


def _show_failure(
    options: Options,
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
    if judged.case:
        beside, saved = save_finding(judged.case, run.judge.problem.name, seed, earlier)
        if beside:
            as_a_test = options._replace(action="test", generator=None, brute=None)
            command = again(as_a_test, run.judge, f"--cases={short_path(beside)}")
    name = with_remarks(_named(run, f"seed {seed}, {run.title}"), [how] if how else [])
    report.show(name, judged, command)
    field("saved", list(map(visible, saved)))


def _named(run: StressRun, what: str) -> str:
    return f"{run.judge.problem.name}, {what}" if run.judge.problem.name else what


def _brute_force(options: Options, rules: Rules) -> JuryProgram | None:
    """It gets the same work directory and named files as a solution would."""
    if not options.brute:
        return None
    role, limits = "the brute force", rules.jury_limits
    source = JurySource(options.brute)
    build = from_jury_source(
        role,
        source,
        limits,
        isolates_source=True,
        isolates_command=options.names_files,
        named=rules.files.names,
    )
    return JuryProgram(role, build, limits)


def _runs(
    options: Options,
    judge: Judge,
    generator: JuryProgram | None,
    brute: JuryProgram | None,
    report: Report,
) -> Iterator[StressRun]:
    problem, seeds = judge.problem, range(options.seed, options.seed + options.seed_count)
    oracle = program_oracle(brute, judge.rules.files) if brute else None
    if generator:
        if oracle:
            title = "against the brute force"
        elif options.interactor:
            title = "against the interactor"
        elif problem.name:  # Its brute force is made for small inputs, and these may be large.
            title, oracle = "against our solution", _our_solution(judge)
        elif options.checker:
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
    if problem.generate_large and (options.source or options.command):
        try:
            ours = _our_solution(judge)
        except JudgeError as error:
            report.skip([Skipped("large inputs", f"they need our solution: {error}")])
            return
        large = HookGenerator("generate_large", problem.generate_large, near_the_ends)
        yield StressRun("large inputs against our solution", judge, seeds, large, ours)


def _our_solution(judge: Judge) -> Oracle:
    source, limits = judge.problem.solution(), judge.rules.jury_limits
    try:
        build = build_ours(source, limits)
    except CompileError as error:
        raise JudgeError(f"{source} does not compile") from error
    return program_oracle(JuryProgram("our solution", build, limits), judge.rules.files)
