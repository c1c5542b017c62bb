"""Keep a build for as long as all that went into it is the same.

Each build has a folder of its own and never changes, so judges side by side share nothing that
moves. Its stamp is written last. A folder without one serves only the command that made it.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_hash
from pathlib import Path

from ..workspace import fresh_folder


def key_of(*ingredients: object) -> str:
    return source_hash(repr(ingredients).encode()).hex()


def look_up(shelf: Path, key: str) -> Path | None:
    for file in shelf.glob(f"{key}-*/stamp"):
        # A file that it read may be gone, or another judge may be clearing it away.
        with suppress(OSError):
            digest, *paths = _fields(file)
            if digest == _digest(paths):
                os.utime(file.parent)
                return file.parent
    return None


@contextmanager
def new_build(shelf: Path, key: str) -> Iterator[Path]:
    """An empty folder, which is removed unless the block succeeds."""
    out = fresh_folder(shelf, f"{key}-")
    try:
        (out / "started").touch()
        yield out
    except BaseException:
        shutil.rmtree(out, ignore_errors=True)
        raise


def stamp(out: Path, paths: Sequence[str]) -> None:
    """Offer a build for reuse while these files, which it has read, keep their contents."""
    with suppress(OSError):
        record = "\0".join([_digest(paths), *paths])
        # A file that was saved meanwhile may not be the one that the compiler read.
        started = (out / "started").stat().st_ctime_ns
        if all(os.stat(path).st_ctime_ns < started for path in paths):
            (out / "stamp").write_bytes(os.fsencode(record))


def files_of(out: Path) -> list[str]:
    """Those that it was stamped with."""
    return _fields(out / "stamp")[1:]


def _fields(stamp: Path) -> list[str]:
    return os.fsdecode(stamp.read_bytes()).split("\0")


def _digest(paths: Sequence[str]) -> str:
    """Staleness goes by content, since file times can lie."""
    return key_of(*(_hash(path, os.stat(path).st_ctime_ns) for path in paths))


@cache
def _hash(path: str, _changed: int) -> object:
    """One build asks twice about each of the 500 files behind bits/stdc++.h."""
    with open(path, "rb", buffering=0) as file:
        return source_hash(file.read())
