"""Something that can be run, and how it is started."""

from __future__ import annotations

import os
import resource
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from ..errors import JudgeError
from .limits import Limits


class CannotStart(JudgeError):
    pass


class Place(Enum):
    """The folder in which a program starts."""

    CURRENT = auto()
    EMPTY = auto()  # A new one for each run.
    MIRROR = auto()  # A new one too, with a link to each file of the current one.


class Program(NamedTuple):
    command: Sequence[str]
    environment: Mapping[str, str] = MappingProxyType({})  # On top of the script's own.
    # Allowed beyond the limit, for a virtual machine or a sanitizer.
    runtime_megabytes: float = 0
    out_of_memory: bytes = b""  # A pattern of what a virtual machine says when its heap is full.
    advice: str = ""  # Added to the error if it cannot be started.
    place: Place = Place.CURRENT
    # If it was built: its source, the compiler's warnings, and the variables that had a say.
    code: bytes = b""
    warnings: str = ""
    settings: Mapping[str, str] = MappingProxyType({})

    def given(self, *arguments: str) -> Program:
        return self._replace(command=[*self.command, *arguments])


def launch(
    program: Program, streams: Sequence[int], limits: Limits, folder: str | None
) -> subprocess.Popen[bytes]:
    """Start it in a session of its own, on three standard streams, under the system's limits."""
    # One byte more than the limit shows that the program went past it.
    largest_file = limits.output + 1
    outer_limit = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    if outer_limit != resource.RLIM_INFINITY:
        largest_file = min(largest_file, outer_limit)
    stdin, stdout, stderr = streams
    with inheriting(resource.RLIMIT_FSIZE, largest_file):
        return start(program, limits.stack, stdin, stdout, stderr, folder, apart=True)


def start(
    program: Program,
    stack: int,
    stdin: int | None,
    stdout: int | None = None,
    stderr: int | None = None,
    folder: str | None = None,
    apart: bool = False,
) -> subprocess.Popen[bytes]:
    """What is None is the same as the script's. Set `apart`, it is out of the terminal's reach."""
    try:
        with inheriting(resource.RLIMIT_STACK, stack), inheriting(resource.RLIMIT_CORE, 0):
            return subprocess.Popen(
                program.command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=folder,
                env={**os.environ, **program.environment} if program.environment else None,
                start_new_session=apart,
            )
    except OSError as error:
        cause = f"{program.command[0]}: {error.strerror}{program.advice}"
        raise CannotStart(f"cannot run {cause}") from error


@contextmanager
def inheriting(kind: int, wanted: int) -> Iterator[int]:
    """Set a limit of ours for a moment, for a child to inherit. Yields what the system granted."""
    soft, hard = resource.getrlimit(kind)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError):  # macOS refuses any change to the stack.
        resource.setrlimit(kind, (allowed, hard))
    try:
        yield resource.getrlimit(kind)[0]
    finally:
        with suppress(ValueError):
            resource.setrlimit(kind, (soft, hard))
