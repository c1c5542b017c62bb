"""List and read the files in a .zip. They are unpacked into memory, so nothing is written."""

from __future__ import annotations

import os
import posixpath
import re
import stat
from functools import cache
from zipfile import ZipFile, ZipInfo

from ..errors import JudgeError, explain
from .folder import is_clutter, refuse_if_huge


class Archive:
    def __init__(self, root: str) -> None:
        self.root = root
        infos = _opened(root, os.getpid()).infolist()
        refuse_if_huge(f"{root}, unpacked,", sum(info.file_size for info in infos))
        self._members = []
        for info in infos:
            # PowerShell writes backslashes.
            *folders, name = re.split(r"[/\\]", info.filename)
            if name:
                parts = [folder for folder in folders if folder.strip(".")]
                self._members.append(("/".join([*parts, name]), info))
        self._by_path = dict(self._members)

    def paths(self) -> list[str]:
        return [path for path, _ in self._members if not any(map(is_clutter, path.split("/")))]

    def read(self, path: str) -> bytes:
        info = self._by_path[path]
        if _is_link(info):
            target = posixpath.join(posixpath.dirname(path), os.fsdecode(self._unpack(path, info)))
            linked = self._by_path.get(posixpath.normpath(target))
            if not linked or _is_link(linked):
                raise JudgeError(f"{path} is a link to something that is no file of the archive")
            info = linked
        return self._unpack(path, info)

    def start_of(self, path: str) -> bytes:
        return self._unpack(path, self._by_path[path], 4)

    def _unpack(self, path: str, info: ZipInfo, size: int = 0) -> bytes:
        if info.flag_bits & 1:
            raise JudgeError(f"{path} is encrypted: unpack the archive yourself")
        try:
            with _opened(self.root, os.getpid()).open(info) as file:
                # The declared size bounds a lying archive.
                return file.read(size or info.file_size + 1)
        except Exception as error:
            raise JudgeError(f"cannot unpack {path}: {explain(error)}") from error


@cache
def _opened(path: str, _pid: int) -> ZipFile:
    """Once for each process: workers that shared it would move each other's position in it."""
    try:
        return ZipFile(path)
    except Exception as error:  # A damaged archive can raise almost anything.
        raise JudgeError(f"cannot open {path}: {explain(error)}") from error


def _is_link(info: ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)
