"""Find a language's compiler, and call it."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import CompileError, JudgeError
from ..text import split_words
from .languages import Language

_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")


class Compiler:
    """The one compiler that a folder's sources get, both when it is named and when it builds."""

    def __init__(self, language: Language, source_folder: Path) -> None:
        self._language = language
        self.folder = source_folder if language.works_beside_source else Path.cwd()
        self._name = os.environ.get(language.compiler_variable) or language.compiler
        # The variable may hold a path with spaces, or several words, as in "ccache g++".
        first, *rest = [self._name] if shutil.which(self._name) else split_words(self._name)
        if not (path := shutil.which(first)):
            raise JudgeError(f"cannot run the compiler {self._name}: it is not installed")
        self._command = [os.path.abspath(path), *rest]
        flags = os.environ.get(language.flags_variable, "").strip()
        self._flags = split_words(flags) if flags else []

    def version(self) -> str:
        works, printed = self._call(["--version"])
        if not works:
            raise self._broken(printed)
        return printed

    def recipe(self) -> object:
        """All that decides what it makes of a source, but for the files that it reads."""
        changed = os.stat(self._command[0]).st_ctime_ns
        settings = [*self._flags, *filter(None, map(os.environ.get, _SEARCH_PATHS))]
        folder = self.folder if settings else None  # They may hold relative paths.
        return (
            self._command,
            changed,
            self.version(),
            self._language.arguments,
            settings,
            folder,
        )

    def compile(self, source: Path, out: Path) -> None:
        works, message = self._compile(source, out)
        if works:
            return
        if "No space left on device" in message:
            raise JudgeError(f"cannot build {source.name}: no space left on the device")
        # A missing linker, say, is not the source's fault.
        with TemporaryDirectory(dir=out) as scratch:
            smallest = Path(scratch, "smallest" + self._language.suffixes[0])
            smallest.write_text(self._language.smallest)
            works, excuse = self._compile(smallest, smallest.parent)
        raise CompileError(message) if works else self._broken(excuse)

    def _compile(self, source: Path, out: Path) -> tuple[bool, str]:
        ours = self._language.arguments
        if any(flag.startswith("-std=") for flag in self._flags):  # An old compiler refuses ours.
            ours = tuple(word for word in ours if not word.startswith("-std="))
        places = {"source": source, "beside": source.parent, "out": out}
        return self._call([*(word.format(**places) for word in ours), *self._flags])

    def _call(self, arguments: Sequence[str]) -> tuple[bool, str]:
        done = subprocess.run(
            [*self._command, *arguments], cwd=self.folder, input=b"", capture_output=True
        )
        printed = done.stderr + done.stdout if done.returncode else done.stdout
        return done.returncode == 0, printed.decode(errors="replace").strip()

    def _broken(self, message: str) -> JudgeError:
        cause = " ".join(message.split()) or "it failed in silence"
        return JudgeError(f"the compiler {self._name} does not work: {cause[:500]}")
