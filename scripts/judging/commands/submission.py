"""The `submission` command: prove a source file ready to paste into a judge."""

import re
from collections.abc import Sequence

from ..building.compiler import Compiler
from ..building.languages import RUST, rust
from ..errors import CompileError, JudgeError
from ..plan.plan import Plan
from ..problem import SOLUTIONS, OurProblem
from ..report.report import Report, heading
from ..running.worker import Pool
from ..skipped import Skipped
from ..terminal import say
from ..verdicts.decide import Verdict
from ..verdicts.explain import Explainer
from .common import again, build_judge, jobs_for, judge_each, judge_files
from .options import Options

_MAX_BYTES = 50_000
# Each edition, and the first Rust 1.x that has it.
_EDITIONS = {2015: 0, 2018: 31, 2021: 56, 2024: 85}


def main(options: Options) -> int:
    version = Compiler(RUST, SOLUTIONS / "any.rs").version()
    editions = editions_of(version)
    say(version)
    report = Report()
    for edition in sorted(_EDITIONS.keys() - set(editions)):
        report.skip([Skipped(f"edition {edition}", "this compiler predates it")])

    tried: list[OurProblem] = []

    def prove(plan: Plan) -> None:
        tried.append(plan.ours)
        _prove(options, editions, report, plan)

    status = judge_each(options, report, prove)
    if status == 0:
        for problem in tried:
            say(f"paste {problem.solution()}")
            say(f" into {problem.url or 'your judge'}")
    return status


def editions_of(version: str) -> list[int]:
    minor = re.match(r"rustc 1\.(\d+)", version)
    if not minor:
        raise JudgeError(f"the compiler is no rustc: it calls itself '{version}'")
    return [edition for edition, since in _EDITIONS.items() if since <= int(minor[1])]


def _prove(options: Options, editions: Sequence[int], report: Report, plan: Plan) -> None:
    problem, (_, rules, cases, errors) = plan.ours, plan.suites[0]
    source = problem.solution()
    report.skip(plan.skipped)
    for error in errors:
        raise JudgeError(error.why)
    report.begin(problem.name, len(cases))
    _inspect(source.read_bytes())
    for edition in editions:
        stage = f"{problem.name}, edition {edition}"
        report.begin(stage, len(cases))
        language = rust(f"--edition={edition}", "-O", "-Dwarnings")
        judge = build_judge(options, plan, rules, language)
        with Pool(jobs_for(options, judge)) as pool:
            for files, judged in judge_files(judge, pool, cases, Explainer()):
                if not judged.passed:
                    report.show(f"{stage}, {files.name}", judged, again(options, judge))
                    return
                report.count(Verdict.AC)
                report.measure(f"{stage}, {files.name}", judged)
        heading(Verdict.AC, stage)


def _inspect(text: bytes) -> None:
    if len(text) > _MAX_BYTES:
        raise CompileError(f"the file has {len(text)} bytes, and judges may stop at {_MAX_BYTES}")
    for number, line in enumerate(text.split(b"\n"), 1):
        if not line.isascii():
            raise CompileError(f"line {number} is not ASCII, which a judge's form may garble")
