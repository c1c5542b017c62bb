"""Run a program under limits, in a work directory. This keeps runs apart, but is no security."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import IO

from ..errors import writing_in
from ..rules import NO_FILES, NamedFiles
from .folders import remove_tree
from .limits import MB, Limits, OutputFile, RunResult
from .process import Monitor, Program


class Runner:
    """Files and directories are emptied and used again, which is quicker than making new ones."""

    def __init__(self, directory: str) -> None:
        """`directory` holds all its temporary files, and the worker removes it."""
        self.directory = directory
        self.monitor = Monitor()
        self._spare_files: list[IO[bytes]] = []
        self._spare_directories: list[str] = []

    def run(
        self,
        program: Program,
        limits: Limits,
        stdin: IO[bytes] | None = None,
        files: NamedFiles = NO_FILES,
        attachments: Collection[tuple[str, bytes]] = (),
    ) -> RunResult:
        """`attachments` are the names and contents of further files for its work directory."""
        with self.work_directory(program, files, attachments) as directory:
            if directory is None:
                return self._run_in(None, program, limits, stdin)
            if stdin and files.input:
                with self.writing(), open(os.path.join(directory, files.input), "wb") as file:
                    shutil.copyfileobj(stdin, file)
                stdin.seek(0)
                stdin = None if files.replaces_stdin else stdin
            is_bare = program.is_isolated and not attachments
            provided = files.names if is_bare else _names_in(directory) | files.names
            run = self._run_in(directory, program, limits, stdin)
            run = run._replace(leftovers=sorted(_names_in(directory) - provided))
            if files.output:
                return _with_output_file(run, os.path.join(directory, files.output))
            return run

    @contextmanager
    def scratch_file(self, data: bytes = b"") -> Iterator[IO[bytes]]:
        """A file without a name that holds `data`, to be read from its start."""
        if not self._spare_files:
            with self.writing():
                self._spare_files.append(TemporaryFile(buffering=0, dir=self.directory))  # noqa: SIM115
        file = self._spare_files.pop()
        try:
            written = 0
            while written < len(data):
                with self.writing():
                    written += os.pwrite(file.fileno(), memoryview(data)[written:], written)
            del data  # Our memory is the floor of what can be measured of the program's.
            yield file
        finally:
            if file.seek(0, os.SEEK_END):
                file.truncate(0)
                file.seek(0)
            self._spare_files.append(file)

    def writing(self) -> AbstractContextManager[None]:
        """In this block, a failed write is a judge error that names the temporary folder."""
        return writing_in(os.path.dirname(self.directory))

    def write(self, path: Path, data: bytes) -> None:
        with self.writing():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)

    @contextmanager
    def empty_directory(self) -> Iterator[str]:
        """Whatever is written in it is removed when the block ends."""
        if not self._spare_directories:
            with self.writing():
                self._spare_directories.append(mkdtemp(dir=self.directory))
        directory = self._spare_directories.pop()
        try:
            yield directory
        finally:
            if _is_untouched(directory):
                self._spare_directories.append(directory)
            else:
                remove_tree(directory)

    @contextmanager
    def work_directory(
        self,
        program: Program,
        files: NamedFiles = NO_FILES,
        attachments: Collection[tuple[str, bytes]] = (),
    ) -> Iterator[str | None]:
        """Yields None for the current directory.

        The judge never writes there. If a program that is not isolated needs files from the judge,
        it gets a temporary directory, with a link to each other file of the current one.
        """
        if not (program.is_isolated or files.names or attachments):
            yield None
            return
        with self.empty_directory() as directory:
            for name, data in attachments:
                self.write(Path(directory, name), data)
            if not program.is_isolated:
                for name in set(os.listdir()) - files.names - _names_in(directory):
                    os.symlink(os.path.abspath(name), os.path.join(directory, name))
            yield directory

    def _run_in(
        self, directory: str | None, program: Program, limits: Limits, stdin: IO[bytes] | None
    ) -> RunResult:
        if stdin is None:
            with self.scratch_file() as empty:
                return self._run_in(directory, program, limits, empty)
        # Files, not pipes: the system then stops endless output, and no child can block our read.
        with self.scratch_file() as stdout, self.scratch_file() as stderr, self.monitor:
            streams = [file.fileno() for file in (stdin, stdout, stderr)]
            tree = self.monitor.start(program, limits, streams, directory)
            while tree.is_running:
                elapsed = self.monitor.wait()
                if elapsed:
                    tree.idle += 0 if tree.is_runnable() else elapsed
                    self.monitor.enforce_limits()
            output, errors = contents(stdout, limits), contents(stderr, limits)
            run = tree.result()._replace(output=output, errors=errors)
            # On a full disk the program's output may be cut short. A write of our own finds out.
            with self.writing():
                os.pwrite(stdout.fileno(), b"\0", len(output) + 4096)
            return run


def contents(file: IO[bytes], limits: Limits) -> bytes:
    """What a program wrote to a file. If that is over the limit, only the first MB."""
    size = os.fstat(file.fileno()).st_size
    return os.pread(file.fileno(), size if size <= limits.output else MB, 0)


def _with_output_file(run: RunResult, path: str) -> RunResult:
    """A regular file at this path takes the place of standard output."""
    if not os.path.lexists(path):
        return run._replace(output_file=OutputFile.MISSING)
    status = os.lstat(path)
    if not stat.S_ISREG(status.st_mode):
        return run._replace(output_file=OutputFile.IRREGULAR)
    state = OutputFile.WRITTEN
    if run.output and not status.st_size:
        state = OutputFile.EMPTY_BUT_PRINTED
    usage = run.usage._replace(output_file=status.st_size)
    with open(path, "rb") as file:
        return run._replace(output=contents(file, run.limits), output_file=state, usage=usage)


def _is_untouched(directory: str) -> bool:
    try:
        mode = os.lstat(directory).st_mode
        return mode == stat.S_IFDIR | stat.S_IRWXU and not os.listdir(directory)
    except OSError:
        return False


def _names_in(directory: str) -> set[str]:
    try:
        return set(os.listdir(directory))
    except OSError:  # The program has removed or locked its directory.
        return set()
