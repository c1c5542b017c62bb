"""List and read the files in a .zip. They are unpacked into memory, so nothing is written."""

from __future__ import annotations

import os
import posixpath
import re
import stat
from copy import copy
from functools import cache
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

from ..errors import JudgeError, explain
from .folder import is_clutter, refuse_if_huge


class Archive:
    """All of it, or what lies below one of its folders."""

    def __init__(self, file: str) -> None:
        self.root = self._file = file
        self._prefix = ""
        infos = _opened(file, os.getpid()).infolist()
        refuse_if_huge(f"{file}, unpacked,", sum(info.file_size for info in infos))
        # Names that would leave the folder that it is unpacked in. Here they are kept inside.
        self.strays = [info.filename for info in infos if leads_outside(info.filename)]
        self._members = []
        for info in infos:
            # PowerShell writes backslashes.
            *folders, name = re.split(r"[/\\]", info.filename)
            if name:
                parts = [folder for folder in folders if folder.strip(".")]
                self._members.append(("/".join([*parts, name]), info))
        self._by_path = dict(self._members)
        self._folders = {str(up) for path in self._by_path for up in PurePosixPath(path).parents}

    def below(self, folder: str) -> Archive:
        if not folder:
            return self
        view = copy(self)
        view.root, view._prefix = f"{self.root}/{folder}", f"{self._prefix}{folder}/"
        return view

    def has(self, path: str) -> bool:
        return self._prefix + path in self._by_path or self.has_folder(path)

    def has_folder(self, path: str) -> bool:
        return self._prefix + path in self._folders

    def paths(self) -> list[str]:
        inside = [path for path, _ in self._members if path.startswith(self._prefix)]
        paths = [path.removeprefix(self._prefix) for path in inside]
        return [path for path in paths if not any(map(is_clutter, path.split("/")))]

    def read(self, path: str) -> bytes:
        path = self._prefix + path
        info = self._by_path.get(path)
        if not info:
            raise JudgeError(f"{path} is no file of {self._file}")
        if _is_link(info):
            target = posixpath.join(posixpath.dirname(path), os.fsdecode(self._unpack(path, info)))
            info = self._by_path.get(posixpath.normpath(target))
            if not info or _is_link(info):
                raise JudgeError(f"{path} is a link to something that is no file of the archive")
        return self._unpack(path, info)

    def start_of(self, path: str) -> bytes:
        return self._unpack(path, self._by_path[self._prefix + path], 4)

    def _unpack(self, path: str, info: ZipInfo, size: int = 0) -> bytes:
        if info.flag_bits & 1:
            raise JudgeError(f"{path} is encrypted: unpack the archive yourself")
        try:
            with _opened(self._file, os.getpid()).open(info) as file:
                # The declared size bounds a lying archive.
                return file.read(size or info.file_size + 1)
        except Exception as error:
            raise JudgeError(f"cannot unpack {path}: {explain(error)}") from error


def leads_outside(path: str) -> bool:
    """Of a path that is meant to be relative, from any system."""
    return bool(re.match(r"[/\\]|[A-Za-z]:", path)) or ".." in re.split(r"[/\\]", path)


@cache
def _opened(path: str, _pid: int) -> ZipFile:
    """Once for each process: workers that shared it would move each other's position in it."""
    try:
        return ZipFile(path)
    except Exception as error:  # A damaged archive can raise almost anything.
        raise JudgeError(f"cannot open {path}: {explain(error)}") from error


def _is_link(info: ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)
