"""Likely causes of a failure, for the report to mention. They are no part of the verdict."""

from __future__ import annotations

import re
import signal

from ..running.launch import Program, granted_stack
from ..running.limits import Limits
from ..running.memory import MB
from ..running.run import Run
from .folder import NamedFiles

_INPUT_FILE = re.compile(rb"""["'](?:\./)?(input\.txt|\w+\.in)["']""")


def on_a_failure(program: Program, ran: Run, limits: Limits, files: NamedFiles) -> list[str]:
    # Rust catches the SIGSEGV of a full stack, says this, and aborts.
    code = -signal.SIGSEGV if b"has overflowed its stack" in ran.errors else ran.code
    return [_named_files(program, ran, files), *on_a_signal(program, code, limits)]


def on_a_signal(program: Program, code: int, limits: Limits) -> list[str]:
    hints = []
    stack = program.linked_stack or granted_stack(limits)
    if code == -signal.SIGSEGV and stack < limits.stack:
        hints.append(
            f"this system keeps the stack at {stack / MB:.0f} MB, where a judge gives "
            f"{limits.stack / MB:.0f} MB: deep recursion may fail only here"
        )
    if program.can_be_debugged and -code in (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE):
        hints.append("--debug may find the line")
    return hints


def on_online_judge(program: Program) -> str:
    """For a build in which that name is not defined."""
    if b"ONLINE_JUDGE" not in program.code:
        return ""
    return "its source asks for ONLINE_JUDGE, which neither Kattis nor --debug defines"


def _named_files(program: Program, ran: Run, files: NamedFiles) -> str:
    named = [name.decode() for name in _INPUT_FILE.findall(program.code)]
    if ran.leftovers:
        sign = f"it left {ran.leftovers[0]} behind"
    elif named and files.input not in named:
        sign = f"its source names {named[0]}"
    else:
        return ""
    return f"{sign}: if the judge has named files, give --input-file and --output-file"
