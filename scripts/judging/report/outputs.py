"""Save what a failed case printed, and say where it went or why it could not be saved."""

from __future__ import annotations

import re
from itertools import count
from pathlib import Path

from ..errors import JudgeError, writing_in
from ..text import short_path, visible
from ..workspace import cache_directory, new_folder, remove_unused


class SavedOutputs:
    """The files that one command saves. Their folder is made when the first one comes."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self._numbers = count(1)

    def of(self, name: str) -> SavedFiles:
        words = "-".join(re.findall(r"\w+", name))
        return SavedFiles(self, f"{next(self._numbers)}-{words[-50:]}")

    def write(self, name: str, data: bytes) -> Path:
        failures = cache_directory("failures")
        with writing_in(short_path(failures)):
            if not self.folder:
                remove_unused(failures)
                self.folder = new_folder(failures, "run-")
            (self.folder / name).write_bytes(data)
        return self.folder / name


class SavedFiles:
    """The files of one case, which differ in their suffix. Each is written once."""

    def __init__(self, outputs: SavedOutputs, stem: str) -> None:
        self._outputs, self._stem = outputs, stem
        self._shown: dict[str, str] = {}

    def save(self, suffix: str, data: bytes) -> str:
        """Returns its path, ready to print."""
        if suffix not in self._shown:
            try:
                shown = short_path(self._outputs.write(f"{self._stem}.{suffix}", data))
            except JudgeError as error:
                shown = f"(not saved: {error})"
            self._shown[suffix] = visible(shown)
        return self._shown[suffix]
