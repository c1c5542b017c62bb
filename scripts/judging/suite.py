"""The `test` command: run a program on folders of cases."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from pathlib import Path

from .build import build
from .cases import find
from .errors import CompileError
from .problem import Problem
from .report import Report
from .text import short_path
from .trial import try_case


def test(
    problems: Sequence[Problem],
    place: Path | None,
    command: Sequence[str] | None,
    time_limit: float | None,
    exact: bool,
) -> int:
    options = [
        *([f"--command={shlex.join(command)}"] if command else []),
        *([f"--time-limit={time_limit:g}"] if time_limit else []),
        *(["--exact"] if exact else []),
    ]
    suites = [(problem, find(place or problem.samples)) for problem in problems]
    report = Report()
    for problem, cases in suites:
        try:
            program = command or [str(build(problem.source))]
        except CompileError as error:
            report.compile_error(problem.name, error, len(cases))
            continue
        limited = problem._replace(time_limit=time_limit or problem.time_limit)
        named = [problem.name] if problem.name else []
        for case in cases:
            again = ["test", *named, f"--cases={short_path(case.path)}", *options]
            trial = try_case(limited, program, case, exact)
            report.show("/".join([*named, case.name]), trial, again)
    return report.finish()
