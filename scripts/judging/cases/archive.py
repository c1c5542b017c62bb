"""List and read the files in a .zip. They are unpacked into memory, so nothing is written."""

from __future__ import annotations

import os
import posixpath
import re
import stat
from copy import copy
from zipfile import ZipFile, ZipInfo

from ..errors import JudgeError, explain
from .folder import refuse_if_huge

_MOST_LINKS = 40  # In one path, as on Linux.


class Archive:
    """All of it, or what lies below one of its folders."""

    def __init__(self, file: str) -> None:
        self.root = self._file = file
        self._prefix = ""
        # By process id: workers that shared an open file would move each other's position in it.
        self._zip_files: dict[int, ZipFile] = {}
        infos = self._zip_file().infolist()
        refuse_if_huge(f"{file}, unpacked,", sum(info.file_size for info in infos))
        # Unpacking would put these outside its folder. Here their `..` is ignored.
        self.unsafe_names = [info.filename for info in infos if leads_outside(info.filename)]
        self._files: dict[str, ZipInfo] = {}
        self._folders: dict[str, list[str]] = {"": []}  # The names in each.
        for info in infos:
            *folders, name = re.split(r"[/\\]", info.filename)  # PowerShell writes backslashes.
            if name:
                self._add([folder for folder in folders if folder.strip(".")], name, info)

    def below(self, folder: str) -> Archive:
        if not folder:
            return self
        view = copy(self)
        view.root, view._prefix = f"{self.root}/{folder}", f"{self._prefix}{folder}/"
        return view

    def names_in(self, folder: str) -> list[str]:
        names = sorted(self._folders.get(self.real_path(folder), []))
        return [
            f"{name}/" if self.has_folder(posixpath.join(folder, name)) else name for name in names
        ]

    def has(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        path = posixpath.join(self.real_path(folder), name)
        return path in self._files or path in self._folders

    def has_folder(self, path: str) -> bool:
        return self.real_path(path) in self._folders

    def is_broken_link(self, path: str) -> bool:
        return self.has(path) and not (self.has_folder(path) or self.real_path(path) in self._files)

    def real_path(self, path: str) -> str:
        """From the top of the archive, with every link followed."""
        real, links = "", 0
        parts = (self._prefix + path).split("/")
        while parts:
            part = parts.pop(0)
            real = posixpath.normpath(posixpath.join(real, part))
            info = self._files.get(real)
            if info and stat.S_ISLNK(info.external_attr >> 16):
                target = os.fsdecode(self._unpack(real, info, 4096))
                links += 1
                if links > _MOST_LINKS or target.startswith("/"):
                    return ".."  # Like any other path outside the archive.
                real, parts = posixpath.dirname(real), target.split("/") + parts
        return "" if real == "." else real

    def read(self, path: str, size: int = 0) -> bytes:
        info = self._files.get(self.real_path(path))
        if not info and self.is_broken_link(path):
            raise JudgeError(f"{path} is a link to something that is no file of the archive")
        if not info:
            raise JudgeError(f"{self._prefix}{path} is no file of {self._file}")
        return self._unpack(path, info, size)

    def start_of(self, path: str) -> bytes:
        return self.read(path, 4)

    def _add(self, folders: list[str], name: str, info: ZipInfo) -> None:
        parent = ""
        for folder in folders:
            path = posixpath.join(parent, folder)
            if path not in self._folders:
                self._folders[parent].append(folder)
                self._folders[path] = []
            parent = path
        self._folders[parent].append(name)
        self._files[posixpath.join(parent, name)] = info

    def _zip_file(self) -> ZipFile:
        if os.getpid() not in self._zip_files:
            try:
                self._zip_files[os.getpid()] = ZipFile(self._file)
            except Exception as error:  # A damaged archive can raise almost anything.
                raise JudgeError(f"cannot open {self._file}: {explain(error)}") from error
        return self._zip_files[os.getpid()]

    def _unpack(self, path: str, info: ZipInfo, size: int) -> bytes:
        if info.flag_bits & 1:
            raise JudgeError(f"{path} is encrypted: unpack the archive yourself")
        try:
            with self._zip_file().open(info) as file:
                # Stop after the declared size, in case the archive understates it.
                return file.read(size or info.file_size + 1)
        except Exception as error:
            raise JudgeError(f"cannot unpack {path}: {explain(error)}") from error


def leads_outside(path: str) -> bool:
    """Whether a path from any system is absolute or has a `..` in it."""
    return bool(re.match(r"[/\\]|[A-Za-z]:", path)) or ".." in re.split(r"[/\\]", path)
