"""The temporary files that stand for a program's standard streams."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile, gettempdir
from typing import IO

from ..errors import JudgeError
from .limits import Limits
from .memory import MB

# Emptied and used again: new ones would make the benchmark's tiny cases a twentieth slower.
_spare_files: list[IO[bytes]] = []


@contextmanager
def scratch_file(data: bytes = b"") -> Iterator[IO[bytes]]:
    """A file without a name that holds `data`, to be read from its start."""
    file = _spare_files.pop() if _spare_files else TemporaryFile(buffering=0)  # noqa: SIM115
    try:
        fill(file, data)
        yield file
    finally:
        if file.seek(0, os.SEEK_END):
            file.truncate(0)
            file.seek(0)
        _spare_files.append(file)


def fill(file: IO[bytes], data: bytes) -> None:
    written = 0
    while written < len(data):
        with blaming_the_disk():
            written += os.pwrite(file.fileno(), memoryview(data)[written:], written)


@contextmanager
def blaming_the_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        temporary = os.path.dirname(gettempdir())  # Above the worker's own folder.
        raise JudgeError(f"cannot write in {temporary}: {error.strerror}") from error


def contents(file: IO[bytes], limits: Limits) -> bytes:
    """What a program wrote to a file. Of a flood, only the start."""
    size = os.fstat(file.fileno()).st_size
    return os.pread(file.fileno(), size if size <= limits.output else MB, 0)
