"""The `submission` command: prove a source file ready to paste into a judge."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..building.compiler import Compiler
from ..building.languages import RUST, rust
from ..cases.find import find
from ..errors import CompileError, JudgeError
from ..problem import SOLUTIONS, Problem
from ..report import Report
from ..report.terminal import heading, say, warn
from ..verdict import Verdict
from .common import judge_each, trials_of
from .options import Options
from .setup import Setup

_MAX_BYTES = 50_000
# Each edition, and the first Rust 1.x that has it.
_EDITIONS = {2015: 0, 2018: 31, 2021: 56, 2024: 85}


def main(options: Options) -> int:
    version = Compiler(RUST, SOLUTIONS / "any.rs").version
    editions = editions_of(version)
    say(version)
    for edition in sorted(_EDITIONS.keys() - set(editions)):
        print(f"edition {edition} skipped: this compiler predates it")

    tried: list[Problem] = []

    def prove(report: Report, problem: Problem) -> None:
        tried.append(problem)
        _prove(options, editions, report, problem)

    status = judge_each(options, prove)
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


def _prove(options: Options, editions: Sequence[int], report: Report, problem: Problem) -> None:
    source, entries = problem.solution(), find(problem.samples, warn)
    setup = Setup(options, problem)
    rules = setup.rules()
    report.begin(problem.name, len(entries))
    _inspect(source.read_bytes())
    for edition in editions:
        stage = f"{problem.name}, edition {edition}"
        report.begin(stage, len(entries))
        program = setup.program(rust(f"--edition={edition}", "-O", "-Dwarnings"))
        with trials_of(program, entries, rules, setup.jobs(program)) as trials:
            for entry, trial in zip(entries, trials):
                if not trial.passed:
                    report.show(f"{stage}, {entry.name}", trial, setup.again())
                    return
                report.count(Verdict.AC)
                report.measure(f"{stage}, {entry.name}", trial)
        heading(Verdict.AC, stage)


def _inspect(code: bytes) -> None:
    if len(code) > _MAX_BYTES:
        raise CompileError(f"the file has {len(code)} bytes, and judges may stop at {_MAX_BYTES}")
    for number, line in enumerate(code.split(b"\n"), 1):
        if not line.isascii():
            raise CompileError(f"line {number} is not ASCII, which a judge's form may garble")
