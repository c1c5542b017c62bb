"""Something that can be run, and how it is started."""

from __future__ import annotations

import os
import resource
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from types import MappingProxyType
from typing import Any, NamedTuple

from ..errors import JudgeError
from .limits import Limits

# The first is quicker, where Python has it.
_OWN_GROUP: dict[str, Any] = (
    {"process_group": 0} if sys.version_info >= (3, 11) else {"preexec_fn": os.setpgrp}
)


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
    linked_stack: int = 0  # In bytes, if the program brings its own.
    can_be_debugged: bool = False  # Whether --debug would turn a bare signal into a line.
    # If it was built: its source, the compiler's warnings, and the variables that had a say.
    code: bytes = b""
    warnings: str = ""
    settings: Mapping[str, str] = MappingProxyType({})

    def given(self, *arguments: str) -> Program:
        return self._replace(command=[*self.command, *arguments])


def launch(
    program: Program, streams: Sequence[int], limits: Limits, folder: str | None
) -> subprocess.Popen[bytes]:
    """Start it in a process group of its own, on three standard streams, under its limits."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    # One byte more than the limit shows that the program went past it.
    resource.setrlimit(resource.RLIMIT_FSIZE, (_at_most(limits.output + 1, before[0]), before[1]))
    try:
        stdin, stdout, stderr = streams
        return start(program, limits, stdin, stdout, stderr, folder, apart=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)  # We write larger files than it may.


def start(
    program: Program,
    limits: Limits,
    stdin: int | None,
    stdout: int | None = None,
    stderr: int | None = None,
    folder: str | None = None,
    apart: bool = False,
) -> subprocess.Popen[bytes]:
    """What is None is the same as the script's. `apart` gives it a process group of its own."""
    # Our own limits are the child's. These two do us no harm, so they can stay.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (granted_stack(limits), hard))
    try:
        return subprocess.Popen(
            program.command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env={**os.environ, **program.environment} if program.environment else None,
            **(_OWN_GROUP if apart else {}),
        )
    except OSError as error:
        cause = f"{program.command[0]}: {error.strerror}{program.advice}"
        raise CannotStart(f"cannot run {cause}") from error


def granted_stack(limits: Limits) -> int:
    """The bytes of stack that the system lets us give a program."""
    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    # macOS refuses any change to a process that was linked with a stack size, as Python is.
    return _at_most(limits.stack, soft if sys.platform == "darwin" else hard)


def _at_most(wanted: int, limit: int) -> int:
    return wanted if limit == resource.RLIM_INFINITY else min(wanted, limit)
