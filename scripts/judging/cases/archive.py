"""List and read the files in a .zip. They are unpacked into memory, so nothing is written."""

from __future__ import annotations

import re
import stat
from zipfile import ZipFile

from ..errors import JudgeError, explain
from .folder import is_clutter, refuse_if_huge


class Archive:
    def __init__(self, root: str) -> None:
        self.root = root
        try:
            self._zip = ZipFile(root)
        except Exception as error:  # A damaged archive can raise almost anything.
            raise JudgeError(f"cannot open {root}: {explain(error)}") from error
        refuse_if_huge(f"{root}, unpacked,", sum(info.file_size for info in self._zip.infolist()))
        self._members = []
        for info in self._zip.infolist():
            # PowerShell writes backslashes.
            *folders, name = re.split(r"[/\\]", info.filename)
            parts = [folder for folder in folders if folder.strip(".")] + [name]
            if name and not any(map(is_clutter, parts)):
                self._members.append(("/".join(parts), info))
        self._by_path = dict(self._members)

    def paths(self) -> list[str]:
        return [path for path, _ in self._members]

    def read(self, path: str) -> bytes:
        info = self._by_path[path]
        if stat.S_ISLNK(info.external_attr >> 16):
            raise JudgeError(f"{path} is a link, which an archive may not hold")
        if info.flag_bits & 1:
            raise JudgeError(f"{path} is encrypted: unpack the archive yourself")
        try:
            with self._zip.open(info) as file:
                return file.read(info.file_size + 1)  # The declared size bounds a lying archive.
        except Exception as error:
            raise JudgeError(f"cannot unpack {path}: {explain(error)}") from error
