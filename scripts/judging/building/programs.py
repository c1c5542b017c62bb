"""From what a user named, a source file or a command, to a Program."""

from __future__ import annotations

import os
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..cases.folder import COMPILED, start_of
from ..errors import CompileError, JudgeError
from ..running.diagnostics import first_error, in_one_line
from ..running.launch import Place, Program
from ..running.limits import Limits
from ..running.run import Helper
from ..text import split_words
from .build import build
from .languages import language_of
from .runtimes import Mode, sanitizers_allowed_for


def from_source(path: str, limits: Limits, mode: Mode = Mode.ONLINE_JUDGE) -> Program:
    """`path` is in one of our languages, or else executable."""
    language = language_of(path)
    if not language:
        return from_command([os.path.abspath(path)], limits, Place.EMPTY)
    return build(Path(path), language._replace(mode=mode), limits)


def is_executable(path: str) -> bool:
    """Going by its permissions is not enough: on a Windows drive, every file has them all."""
    return os.access(path, os.X_OK) and start_of(path).startswith((b"#!", *COMPILED))


def from_command(
    command: Sequence[str], limits: Limits, place: Place, named: Container[str] = ()
) -> Program:
    """`named` are the files that the judge provides, whatever the current folder holds."""
    first, *arguments = command
    advice = ""
    if _is_source(first):
        advice = f"; it is a source file, so give it without --command: judge.py test {first}"
    elif os.sep not in first and os.path.isfile(first):
        advice = f"; for the file in this folder, write ./{first}"
    arguments = [_seen_from(place, word, named) for word in arguments]
    if os.sep not in first:  # It is looked for on the PATH.
        return Program([first, *arguments], place=place, advice=advice)
    program = Program([_seen_from(place, first, named), *arguments], place=place, advice=advice)
    return sanitizers_allowed_for(program, limits)


def helper(role: str, text: str, limits: Limits) -> Helper:
    """A generator or a checker. `text` is a source file or a command, with any arguments.

    It keeps the current folder. `limits` are the contestant's.
    """
    return _housed(role, text, limits, Place.CURRENT, Place.CURRENT)


def brute_force(text: str, limits: Limits, place: Place, named: Container[str]) -> Helper:
    """As `helper`, but housed as a solution: in an empty folder or, if a command, in `place`."""
    return _housed("the brute force", text, limits, Place.EMPTY, place, named)


def _housed(
    role: str,
    text: str,
    limits: Limits,
    if_source: Place,
    if_command: Place,
    named: Container[str] = (),
) -> Helper:
    generous = limits.for_helpers()
    first, *arguments = [text] if os.path.isfile(text) else split_words(text)
    if _is_source(first):
        with blaming_the_jury(role):
            program = from_source(first, generous)._replace(place=if_source)
        program = program.given(*(_seen_from(if_source, word, named) for word in arguments))
    else:
        program = from_command([first, *arguments], generous, if_command, named)
    return Helper(role, program, generous)


@contextmanager
def blaming_the_jury(role: str) -> Iterator[None]:
    try:
        yield
    except CompileError as error:
        cause = in_one_line(first_error(str(error).encode(errors="replace"))[:4])
        raise JudgeError(f"{role} does not compile: {cause}") from error


def _seen_from(place: Place, word: str, named: Container[str]) -> str:
    """A word that names a file, alone or as in `--table=FILE`, must name it from `place` too."""
    option, equals, path = word.partition("=") if word.startswith("-") else ("", "", word)
    if place is Place.CURRENT or (place is Place.MIRROR and not path.startswith("..")):
        return word
    if os.path.normpath(path) in named or not os.path.exists(path):
        return word
    return option + equals + os.path.join(os.getcwd(), path)


def _is_source(path: str) -> bool:
    return bool(language_of(path)) and os.path.isfile(path)
