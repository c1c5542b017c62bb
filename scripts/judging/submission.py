"""The `submission` command: prove a source file ready to paste into a judge."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .build import compile_alone, rustc
from .cases import find
from .errors import CompileError, JudgeError
from .problem import Problem
from .report import Report, heading
from .text import visible
from .trial import try_case

_MAX_BYTES = 50_000
# Each edition, and the first Rust 1.x that has it.
_EDITIONS = {2015: 0, 2018: 31, 2021: 56, 2024: 85}


def submission(problems: Sequence[Problem]) -> int:
    version = rustc("--version").strip()
    editions = editions_of(version)
    print(visible(version))
    for edition in sorted(_EDITIONS.keys() - set(editions)):
        print(f"edition {edition} skipped: this compiler predates it")

    report = Report()
    for problem in problems:
        _prove(report, problem, editions)
    status = report.finish()
    if status == 0:
        for problem in problems:
            print(visible(f"paste {problem.source}"))
            print(visible(f" into {problem.url or 'your judge'}"))
    return status


def editions_of(version: str) -> list[int]:
    minor = re.match(r"rustc 1\.(\d+)", version)
    if not minor:
        raise JudgeError(f"the compiler is no rustc: it calls itself '{version}'")
    return [edition for edition, since in _EDITIONS.items() if since <= int(minor[1])]


def _prove(report: Report, problem: Problem, editions: Sequence[int]) -> None:
    code, cases = problem.source.read_bytes(), find(problem.samples)
    stage = problem.name
    try:
        _inspect(code)
        for edition in editions:
            stage = f"{problem.name}, edition {edition}"
            with TemporaryDirectory() as folder:
                binary = Path(folder, problem.name)
                flags = [f"--edition={edition}", "-O", "-Dwarnings"]
                compile_alone(problem.source, code, flags, binary)
                for case in cases:
                    trial = try_case(problem, [str(binary)], case)
                    if trial.verdict != "AC":
                        report.show(f"{stage}, {case.name}", trial, ["submission", problem.name])
                        return
                    report.count(f"{stage}, {case.name}", trial)
            heading("AC", "", stage)
    except CompileError as error:
        report.compile_error(stage, error, len(cases))


def _inspect(code: bytes) -> None:
    if len(code) > _MAX_BYTES:
        raise CompileError(f"the file has {len(code)} bytes, and judges may stop at {_MAX_BYTES}")
    for number, line in enumerate(code.split(b"\n"), 1):
        if not line.isascii():
            raise CompileError(f"line {number} is not ASCII, which a judge's form may garble")
