"""List and read the files in a folder. An archive offers the same methods."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterator
from typing import Callable, NamedTuple, Protocol

from ..errors import JudgeError

MAX_BYTES = 1 << 30
MOST_DEPTH = 100  # Of folders in folders.
# How a compiled program starts on Linux, on macOS for one processor or for several, and on Windows.
COMPILED = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\x00")


class Store(Hashable, Protocol):
    """A folder or an archive. Paths in it are relative to its root."""

    @property
    def root(self) -> str: ...
    def below(self, folder: str) -> Store: ...
    def names_in(self, folder: str) -> list[str]:
        """Sorted. The name of a folder ends in a slash."""

    def has(self, path: str) -> bool:
        """True for a broken link too."""

    def is_broken_link(self, path: str) -> bool: ...
    def real_path(self, path: str) -> str: ...
    def read(self, path: str) -> bytes: ...
    def start_of(self, path: str) -> bytes: ...


class Folder(NamedTuple):
    root: str
    subfolders: tuple[str, ...] | None = None  # Those to enter, in lower case; by default all.

    def below(self, folder: str) -> Folder:
        return Folder(os.path.join(self.root, folder))

    def names_in(self, folder: str) -> list[str]:
        if not os.path.isdir(os.path.join(self.root, folder)):
            return []
        names = []
        for item in sorted(os.scandir(os.path.join(self.root, folder)), key=lambda item: item.name):
            is_folder = os.path.isdir(item) if item.is_symlink() else item.is_dir()
            if not is_folder:
                names.append(item.name)
            elif self.subfolders is None or (folder + item.name).lower() in self.subfolders:
                names.append(f"{item.name}/")
        return names

    def has(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self.root, path))

    def is_broken_link(self, path: str) -> bool:
        return not os.path.exists(os.path.join(self.root, path)) and self.has(path)

    def real_path(self, path: str) -> str:
        return os.path.realpath(os.path.join(self.root, path))

    def read(self, path: str) -> bytes:
        full = os.path.join(self.root, path)
        if not os.path.isfile(full):  # Opening a named pipe would wait for ever.
            kind = "a broken link" if self.is_broken_link(path) else "no regular file"
            raise JudgeError(f"{path} is {kind}")
        return read_file(full)

    def start_of(self, path: str) -> bytes:
        return start_of(os.path.join(self.root, path))


def paths_in(
    store: Store,
    every_link: bool = False,
    on_error: Callable[[str, Exception], None] | None = None,
) -> Iterator[str]:
    """All its files but the hidden ones. A folder that several links lead to is listed once,
    unless `every_link` is set. `on_error` is told of each subfolder that cannot be listed."""
    entered: set[str] = set()

    def names_in(folder: str) -> list[str]:
        try:
            if folder.count("/") > MOST_DEPTH:
                raise JudgeError(f"{store.root} has folders nested over {MOST_DEPTH} deep")
            return store.names_in(folder)
        except (JudgeError, OSError) as error:
            if not (folder and on_error):
                raise
            on_error(folder.removesuffix("/"), error)
            return []

    def walk(folder: str) -> Iterator[str]:
        real = store.real_path(folder)
        if real in entered:
            return
        entered.add(real)
        for name in names_in(folder):
            if not is_clutter(name.removesuffix("/")):
                yield from walk(folder + name) if name.endswith("/") else [folder + name]
        if every_link:
            entered.remove(real)

    return walk("")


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
    """The first four bytes, which tell a program from a text. Empty for a pipe or a folder."""
    if not os.path.isfile(path):
        return b""
    with open(path, "rb", buffering=0) as file:
        return file.read(4)
