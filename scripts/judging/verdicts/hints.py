"""Notes for the report: mostly the likely causes of a failure. They never change a verdict."""

import os
import re
import signal
from contextlib import suppress

from ..building.build import Build
from ..building.languages import CPP, PYTHON, RUST, C
from ..building.runtimes import LINKED_STACK
from ..cases.case import Case
from ..diagnostics import sanitizer_note
from ..errors import JudgeError
from ..rules import DEFAULT_SECONDS, Rules
from ..running.limits import MB, Limit, Limits, OutputFile, RunResult, address_space_note
from ..text import is_utf_8
from .decide import PASSING, Verdict


def notes(verdict: Verdict, run: RunResult, build: Build, rules: Rules) -> list[str]:
    """Some of them may be empty."""
    found: list[str] = []
    if run.output_file is OutputFile.EMPTY_BUT_PRINTED:
        found.append(f"it left {rules.files.output} empty, and that counts, not standard output")
    if verdict in PASSING:
        return [*found, sanitizer_note(run.errors)]
    found += _on_named_files(run, build, rules)
    if verdict is Verdict.TLE and not rules.time_limit:
        found.append(
            f"no time limit is stated, and {DEFAULT_SECONDS} s is our default: see --time-limit"
        )
    is_cpython = build.language is PYTHON and "pypy" not in build.program.command[0].lower()
    if run.exceeded is Limit.CPU and is_cpython:
        found.append("this was CPython: many judges run the quicker PyPy, which PYTHON=pypy3 picks")
    if verdict is Verdict.RTE:
        found.append(build.advice)
    if verdict in (Verdict.RTE, Verdict.MLE):
        found.append(address_space_note(run.limits))
    if build.mode.defines != "ONLINE_JUDGE" and b"ONLINE_JUDGE" in build.source_text:
        found.append("its source mentions ONLINE_JUDGE, which Kattis and CMS leave out")
    # Rust catches the SIGSEGV of a full stack, prints this, and aborts.
    code = -signal.SIGSEGV if b"has overflowed its stack" in run.errors else run.code
    return found + on_a_signal(build, code, run.limits)


def on_encodings(case: Case) -> list[str]:
    texts = {"input": case.input}
    with suppress(JudgeError):  # The answer may be broken UTF-16.
        texts["answer"] = case.answer
    why = "file is not UTF-8, and its bytes were taken as they are"
    return [f"the {role} {why}" for role, text in texts.items() if not is_utf_8(text)]


def on_a_signal(build: Build, code: int, limits: Limits) -> list[str]:
    hints = []
    is_native = bool(build.language and build.language.name in (C.name, CPP.name, RUST.name))
    stack = LINKED_STACK if LINKED_STACK and is_native else limits.granted_stack
    if code == -signal.SIGSEGV and stack < limits.stack:
        hints.append(
            f"this system keeps the stack at {stack / MB:.0f} MB, where most judges give "
            f"{limits.stack / MB:.0f} MB: deep recursion may fail only here"
        )
    can_be_debugged = build.language in (C, CPP) and not build.mode.is_debug
    if can_be_debugged and -code in (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE):
        hints.append("--debug may find the line")
    return hints


def _on_named_files(run: RunResult, build: Build, rules: Rules) -> list[str]:
    if rules.interactor:
        return []
    files, hints, signs = rules.files, [], []
    if run.leftovers and not files.output:
        signs.append(f"it left {run.leftovers[0]} behind")
    elif run.leftovers and run.output_file is OutputFile.MISSING:
        hints.append(f"it wrote {run.leftovers[0]}, but the output file is {files.output}")
    pattern = rb"""["'](?:\./)?(input\.txt|[\w-]+\.in)["']"""
    named = [name.decode() for name in re.findall(pattern, build.source_text)]
    if named and not files.input:
        signs.append(f"its source names {named[0]}")
    elif named and files.input not in named:
        hints.append(f"its source names {named[0]}, but the input file is {files.input}")
    elif files.replaces_stdin and os.fsencode(files.input) not in build.source_text:
        hints.append(f"the input is in {files.input}, and not on standard input")
    if signs:
        flags = [] if files.input else ["--input-file"]
        flags += [] if files.output else ["--output-file"]
        hints.append(f"{signs[0]}: if the judge has named files, give {' and '.join(flags)}")
    return hints
