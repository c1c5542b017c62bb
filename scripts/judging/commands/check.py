"""The `check` command: offer a problem's checker to other tools."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from ..cases.case import Case
from ..checkers.hook import checker_of
from ..errors import JudgeError, explain
from ..problem import load
from ..text import visible
from ..verdict import Judgement, Verdict

_TESTLIB = {Verdict.AC: 0, Verdict.WA: 1, Verdict.JE: 3}
_KATTIS = {Verdict.AC: 42, Verdict.WA: 43, Verdict.JE: 3}


def main(args: Namespace) -> int:
    if args.kattis:
        input_file, answer_file, feedback = args.files
        judgement = _judge(args.problem, input_file, None, answer_file)
    else:
        judgement = _judge(args.problem, *args.files)
    message = visible(f"{judgement.verdict.name}: {judgement.reason or 'the output is right'}")
    if args.kattis:
        (feedback / "judgemessage.txt").write_text(message + "\n", encoding="utf-8")
    print(message, file=sys.stderr, flush=True)
    return (_KATTIS if args.kattis else _TESTLIB)[judgement.verdict]


def _judge(name: str, input_file: Path, output_file: Path | None, answer_file: Path) -> Judgement:
    try:
        checker = checker_of(load(name))
        case = Case(input_file.read_bytes(), answer_file.read_bytes())
        return checker(case, output_file.read_bytes() if output_file else sys.stdin.buffer.read())
    except (JudgeError, OSError) as error:
        return Judgement(Verdict.JE, explain(error))
