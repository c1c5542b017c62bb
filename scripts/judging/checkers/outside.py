"""Judge an output by a program that speaks testlib's protocol."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from ..cases.case import Case
from ..running.diagnostics import in_one_line
from ..running.run import Helper
from ..verdict import Judgement, Verdict
from .compare import respelled

_WRONG = (1, 2)  # A wrong answer, and badly formed output.


def by_program(checker: Helper, case: Case, output: bytes) -> Judgement:
    files = {"input": case.input, "output": respelled(case, output), "answer": case.answer}
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        ran = checker.call(*(f"{folder}/{name}" for name in files), codes=_WRONG)
    if ran.code == 0:
        return Judgement(Verdict.AC)
    message = in_one_line([(ran.errors or ran.output)[:4096]])
    return Judgement(Verdict.WA, message or f"the checker exited with {ran.code}, in silence")
