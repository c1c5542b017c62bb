"""From what a user named, a source file or a command, to a Program."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from ..errors import CompileError, JudgeError
from ..running.diagnostics import first_error, in_one_line
from ..running.launch import Program
from ..running.limits import Limits
from ..running.run import Helper
from ..text import split_words
from .build import build
from .languages import language_of


def from_source(path: str, limits: Limits) -> Program:
    language = language_of(path)
    assert language
    return build(Path(path), language, limits)


def from_command(command: Sequence[str]) -> Program:
    first, advice = command[0], ""
    if _is_source(first):
        advice = (
            f"; it is a source file, so give it without --command: judge.py test PROBLEM {first}"
        )
    elif os.sep not in first and os.path.isfile(first):
        advice = f"; for the file in this folder, write ./{first}"
    return Program(command, advice=advice)


def from_either(role: str, text: str, limits: Limits) -> Program:
    """One of the jury's programs. A source file may be followed by arguments too."""
    first, *arguments = [text] if os.path.isfile(text) else split_words(text)
    if not _is_source(first):
        return from_command([first, *arguments])
    try:
        program = from_source(first, limits)
    except CompileError as error:
        cause = in_one_line(first_error(str(error).encode())[:4])
        raise JudgeError(f"{role} does not compile: {cause}") from error
    return program.given(*arguments)


def _is_source(path: str) -> bool:
    return bool(language_of(path)) and os.path.isfile(path)


def helper(role: str, text: str, limits: Limits) -> Helper:
    """`text` is a source file or a command, and `limits` are the contestant's."""
    generous = limits.for_helpers()
    return Helper(role, from_either(role, text, generous), generous)
