"""List and read the files in a folder."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import JudgeError

MAX_BYTES = 1 << 30
# How a compiled program starts on Linux, on macOS for one processor or for several, and on Windows.
COMPILED = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\x00")


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def refuse_if_huge(what: str, size: int) -> None:
    if size > MAX_BYTES:
        raise JudgeError(f"{what} has {size} bytes, over the limit of {MAX_BYTES >> 30} GiB")


def read_file(path: str) -> bytes:
    refuse_if_huge(path, os.stat(path).st_size)
    with open(path, "rb", buffering=0) as file:
        return file.read()


def start_of(path: str) -> bytes:
    """The first four bytes, which tell a program from a text; or none, of a pipe or a folder."""
    if not os.path.isfile(path):
        return b""
    with open(path, "rb", buffering=0) as file:
        return file.read(4)


class Folder(NamedTuple):
    root: str
    subfolders: tuple[str, ...] | None = None  # Those to enter, in lower case; by default all.

    def paths(self) -> Iterator[str]:
        """Relative to the root. A folder that several links lead to is listed once."""
        return self._walk("", set())

    def below(self, folder: str) -> Folder:
        return Folder(os.path.join(self.root, folder))

    def has(self, path: str) -> bool:
        return os.path.exists(os.path.join(self.root, path))

    def read(self, path: str) -> bytes:
        full = os.path.join(self.root, path)
        try:
            status = os.stat(full)
        except FileNotFoundError:
            raise JudgeError(f"{path} is a broken link") from None
        if not stat.S_ISREG(status.st_mode):  # Opening a named pipe would wait for ever.
            raise JudgeError(f"{path} is no regular file")
        return read_file(full)

    def start_of(self, path: str) -> bytes:
        return start_of(os.path.join(self.root, path))

    def _walk(self, prefix: str, seen: set[str]) -> Iterator[str]:
        folder = os.path.join(self.root, prefix)
        real = os.path.realpath(folder)
        if real in seen:
            return
        seen.add(real)
        for item in sorted(os.scandir(folder), key=lambda item: item.name):
            if is_clutter(item.name):
                continue
            is_folder = os.path.isdir(item) if item.is_symlink() else item.is_dir()
            if not is_folder:
                yield prefix + item.name
            elif self.subfolders is None or (prefix + item.name).lower() in self.subfolders:
                yield from self._walk(f"{prefix}{item.name}/", seen)
