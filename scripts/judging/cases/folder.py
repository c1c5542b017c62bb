"""List and read the files in a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

from ..errors import JudgeError

MAX_BYTES = 1 << 30


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def refuse_if_huge(what: str, size: int) -> None:
    if size > MAX_BYTES:
        raise JudgeError(f"{what} has {size} bytes, over the limit of {MAX_BYTES >> 30} GiB")


def read_file(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        refuse_if_huge(path, os.fstat(file.fileno()).st_size)
        return file.read()


class Folder:
    def __init__(self, root: str, enters: Callable[[str], bool] = lambda _: True) -> None:
        self.root, self._enters = root, enters

    def paths(self) -> Iterator[str]:
        """Relative to the root. A folder that several links lead to is listed once."""
        return self._walk("", set())

    def read(self, path: str) -> bytes:
        full = os.path.join(self.root, path)
        if not os.path.isfile(full):  # Opening a named pipe would wait for ever.
            raise JudgeError(f"{path} is a broken link or no regular file")
        return read_file(full)

    def _walk(self, prefix: str, seen: set[str]) -> Iterator[str]:
        folder = os.path.join(self.root, prefix)
        if (real := os.path.realpath(folder)) in seen:
            return
        seen.add(real)
        for name in sorted(os.listdir(folder)):
            if is_clutter(name):
                continue
            if not os.path.isdir(folder + name):
                yield prefix + name
            elif self._enters(prefix + name):
                yield from self._walk(f"{prefix}{name}/", seen)
