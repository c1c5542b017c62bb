"""Keep a build for as long as everything that went into it stays the same.

Each build has a folder of its own, which never changes, so several judges can run at once. Its
stamp is written last, and lists the files that were read. A folder without one is never reused.
"""

from __future__ import annotations

import marshal
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.util import source_hash
from pathlib import Path

from ..errors import writing_in
from ..workspace import new_folder

_STAMP = "hashes"
ABSENT = ""  # In place of the hash of a file that must not exist.


def key_of(*ingredients: object) -> str:
    return source_hash(repr(ingredients).encode()).hex()


def look_up(directory: Path, key: str) -> Path | None:
    """Files are compared by their contents, since their times can be set to anything."""
    for name in os.listdir(directory) if directory.is_dir() else []:
        if name.startswith(f"{key}-"):
            # Another judge may be writing or removing it.
            with suppress(OSError, EOFError, ValueError):
                if all(_hash(path) == known for path, known in stamp_of(directory / name).items()):
                    os.utime(directory / name)
                    return directory / name
    return None


@contextmanager
def new_build(directory: Path, key: str) -> Iterator[Path]:
    """An empty folder, which is removed unless the block succeeds."""
    with writing_in(directory):
        out = new_folder(directory, f"{key}-")
        try:
            (out / "started").touch()
            yield out
        except BaseException:
            shutil.rmtree(out, ignore_errors=True)
            raise


def stamp(out: Path, paths: Iterable[str], hashed: Mapping[str, str]) -> None:
    """Allow reuse while the files that the build read stay the same. Some are `hashed` already."""
    with suppress(OSError):
        hashes = {path: _hash(path) for path in paths if path not in hashed}
        # A file that was saved during the build may not be the one that the compiler read.
        started = (out / "started").stat().st_ctime_ns
        if all(os.stat(path).st_ctime_ns < started for path in hashes):
            (out / _STAMP).write_bytes(marshal.dumps({**hashes, **hashed}))


def stamp_of(out: Path) -> dict[str, str]:
    """The hash of each file that the build read."""
    hashes: dict[str, str] = marshal.loads((out / _STAMP).read_bytes())
    return hashes


def _hash(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return source_hash(file.read()).hex()
    except (FileNotFoundError, NotADirectoryError):
        return ABSENT
