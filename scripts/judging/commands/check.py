"""The `check` command: offer a problem's checker to other tools."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from ..cases.case import Case
from ..cases.folder import read_file
from ..checkers.compare import by_hook, compare
from ..errors import JudgeError, explain
from ..problem import load
from ..rules import Rules
from ..running.limits import RunResult, limits_of
from ..text import visible
from ..verdicts.decide import Facts, Result, Verdict, decide
from .options import Options

_TESTLIB = {Verdict.AC: 0, Verdict.WA: 1, Verdict.JE: 3}
_KATTIS = {Verdict.AC: 42, Verdict.WA: 43, Verdict.JE: 3}


def main(options: Options) -> int:
    if options.kattis:
        input_file, answer_file, feedback = options.files[:3]
        output_file, report = None, os.path.join(feedback, "judgemessage.txt")
    else:
        input_file, output_file, answer_file = options.files[:3]
        report = options.files[3] if len(options.files) > 3 else ""
        if report and os.path.realpath(report) in map(os.path.realpath, options.files[:3]):
            raise JudgeError(f"the report would overwrite {report}")
    result = _judge(options.problems[0], input_file, output_file, answer_file)
    message = visible(f"{result.verdict.name}: {result.reason or 'the output is right'}")
    if report:
        Path(report).write_text(message + "\n", encoding="utf-8")
    print(message, file=sys.stderr, flush=True)
    return (_KATTIS if options.kattis else _TESTLIB)[result.verdict]


def _judge(name: str, input_file: str, output_file: str | None, answer_file: str) -> Result:
    try:
        hook = load(name).rules.check_hook
        case = Case(read_file(input_file), read_file(answer_file))
        output = sys.stdin.buffer.read() if output_file is None else read_file(output_file)
        feedback = by_hook(hook, case, output) if hook else compare(case, output)
    except (JudgeError, OSError) as error:
        return Result(Verdict.JE, explain(error))
    rules = Rules()
    return decide(Facts(RunResult(limits_of(rules)), checker=feedback), rules)
