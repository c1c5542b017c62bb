"""Run a program in the folder that it is due, with the files that its judge names."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from ..running.launch import Place, Program
from ..running.limits import Limits
from ..running.run import Run, run
from ..running.scratch import blaming_the_disk, contents
from ..verdict import Judgement, Verdict

# A folder that its program left empty serves the next one, and goes with the worker. A new one
# for each would make the benchmark's tiny cases a tenth slower.
_unused: list[TemporaryDirectory[str]] = []


class NamedFiles(NamedTuple):
    """An empty name means that there is only the standard stream."""

    input: str = ""
    output: str = ""
    optional: bool = False  # The judge is known to take standard output as well.

    @property
    def names(self) -> set[str]:
        return {self.input, self.output} - {""}


@contextmanager
def folder_for(program: Program, files: NamedFiles) -> Iterator[str | None]:
    """Yields None for the current folder. In any other, nothing outlasts the block."""
    if program.place is Place.CURRENT:
        yield None
        return
    folder = _unused.pop() if _unused else TemporaryDirectory()
    try:
        if program.place is Place.MIRROR:
            for name in set(os.listdir()) - files.names:
                os.symlink(os.path.abspath(name), os.path.join(folder.name, name))
        yield folder.name
    finally:
        if _is_as_new(folder.name):
            _unused.append(folder)
        else:
            folder.cleanup()


def _is_as_new(folder: str) -> bool:
    try:
        return os.lstat(folder).st_mode == stat.S_IFDIR | stat.S_IRWXU and not os.listdir(folder)
    except OSError:
        return False


def run_in_folder(program: Program, stdin: IO[bytes], limits: Limits, files: NamedFiles) -> Run:
    with folder_for(program, files) as folder:
        if folder is None:
            return run(program, stdin, limits)
        if files.input:
            with blaming_the_disk(), open(os.path.join(folder, files.input), "wb") as file:
                shutil.copyfileobj(stdin, file)
            os.lseek(stdin.fileno(), 0, os.SEEK_SET)
        links = _listing(folder) if program.place is Place.MIRROR else set()
        ran = run(program, stdin, limits, folder)
        ran = ran._replace(leftovers=sorted(_listing(folder) - links - files.names))
        return _with_output_file(ran, folder, limits, files) if files.output else ran


def _listing(folder: str) -> set[str]:
    try:
        return set(os.listdir(folder))
    except OSError:  # The program has removed or locked its folder.
        return set()


def _with_output_file(ran: Run, folder: str, limits: Limits, files: NamedFiles) -> Run:
    name, path = files.output, os.path.join(folder, files.output)
    if not os.path.lexists(path):
        note = f"it made no {name}, so standard output counts"
        return ran if files.optional else ran._replace(note=note)
    status = os.lstat(path)
    if not stat.S_ISREG(status.st_mode):
        return ran._replace(fault=ran.fault or Judgement(Verdict.WA, f"{name} is no regular file"))
    if status.st_size > limits.output:
        ran = ran._replace(fault=limits.flooded(name))
    if ran.output and not status.st_size:
        ran = ran._replace(note=f"it left {name} empty, and that counts, not standard output")
    with open(path, "rb") as file:
        return ran._replace(output=contents(file, limits))
