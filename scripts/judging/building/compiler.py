"""Find a language's compiler, and call it."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from ..errors import CompileError, JudgeError
from ..running.launch import Program
from ..running.limits import Limits
from ..running.memory import MB
from ..running.run import Run, run
from ..running.scratch import scratch_file
from ..running.worker import in_worker
from ..text import split_words
from ..verdict import Verdict
from .languages import INCLUDE, SEARCH_PATHS, Language

# A minute is what Kattis allows.
LIMITS = Limits(seconds=60, megabytes=8192, patience=1, output=512 * MB, stack_megabytes=64)
# Flags that make a compiler read files which its list of dependencies leaves out.
_UNTRACKED = re.compile(r"@|-(L|M|B|T|X|Wp,|include-pch|specs|fplugin|fprofile|Wl,.*([./@]|-L))")
_HOLDS_NO_PATH = re.compile(r"-([DUOWfglm]|st|pedantic|pthread)")


def call(command: Sequence[str], folder: Path) -> Run:
    """Run a build tool. If it is stopped, even its temporary files go."""

    def work() -> Run:
        with scratch_file() as stdin:
            return run(Program(command, {"TMPDIR": gettempdir()}), stdin, LIMITS, str(folder))

    return in_worker(work)


def message_of(ran: Run) -> str:
    return (ran.errors + ran.output).decode(errors="replace").strip()


class Compiler:
    """The one compiler that a source gets, both when it is named and when it builds."""

    def __init__(self, language: Language, source: Path) -> None:
        self.language, self.source = language, source
        self._folder = source.parent if language.works_beside_source else Path.cwd()
        self._name = os.environ.get(language.compiler_variable) or language.compiler
        # The variable may hold a path with spaces, or several words, as in "ccache g++".
        first, *rest = [self._name] if shutil.which(self._name) else split_words(self._name)
        path = shutil.which(first)
        if not path:
            raise JudgeError(f"cannot run the compiler {self._name}: it is not installed")
        self.command = [os.path.abspath(path), *rest]
        flags = os.environ.get(language.flags_variable, "").strip()
        self.flags = split_words(flags) if flags else []
        self.users_words = [*rest, *self.flags]

    @cached_property
    def version(self) -> str:
        if not self.language.version:
            return ""
        ran = call([*self.command, self.language.version], self._folder)
        if ran.fault:
            raise self._broken(ran)
        return ran.output.decode(errors="replace").strip()

    def recipe(self) -> object:
        """All that decides what it makes of a source, but for the files that it reads."""
        changed = os.stat(self.command[0]).st_ctime_ns
        arguments = self.language.arguments, self.language.flags
        settings = self.language.settings()
        # A header that appears in a folder may take the place of one found further on.
        headers = [sorted(Path(folder).absolute().glob("*.h*")) for folder in self._searched()]
        has_paths = headers or not all(map(_HOLDS_NO_PATH.match, self.flags))
        folder = self._folder if has_paths else None  # The paths may be relative.
        return self.command, changed, self.version, arguments, settings, headers, folder

    def lists_all_that_it_reads(self) -> bool:
        """Given a second source or a library, it does not."""
        for before, word in zip(["", *self.users_words], self.users_words):
            if _UNTRACKED.match(word) or (os.path.isfile(word) and before != "-include"):
                return False
        return "LIBRARY_PATH" not in self.language.settings()

    def dependencies(self, out: Path) -> list[str] | None:
        """The files that a build has read; or None, if it depends on more than we can tell."""
        listing = out / "program.d"
        rules = os.fsdecode(listing.read_bytes()).replace("\\\n", " ") if listing.exists() else ""
        if "# env-dep:" in rules or not self.lists_all_that_it_reads():  # Rust's `env!`.
            return None
        first_rule = rules.partition("\n")[0]
        paths = re.findall(r"(?:\\ |\S)+", first_rule.partition(": ")[2])
        return [str(self._folder / re.sub(r"\\([ #])|\$(\$)", r"\1\2", path)) for path in paths]

    def compile(self, sources: Sequence[Path], out: Path, header: Path | None = None) -> str:
        """Returns its warnings. `header` is included before all else."""
        ran = self.attempt(self.language.arguments, sources, out, header)
        if not ran.fault:
            return message_of(ran)
        if ran.fault.verdict is not Verdict.RTE:
            raise CompileError(f"the compiler was stopped: {ran.fault.reason}")
        if "No space left on device" in message_of(ran):
            raise JudgeError(f"cannot build {sources[0].name}: no space left on the device")
        if not header and re.search(re.escape(sources[0].name) + r"[:(]\d", message_of(ran)):
            raise CompileError(message_of(ran))
        # It blames no line, and a missing linker, say, is not the source's fault.
        with TemporaryDirectory(dir=out) as scratch:
            smallest = Path(scratch, "smallest" + self.language.suffixes[0])
            smallest.write_text(self.language.smallest)
            control = self.attempt(self.language.arguments, [smallest], smallest.parent, header)
        if control.fault:
            raise self._broken(control)
        raise CompileError(message_of(ran))

    def attempt(
        self, arguments: Sequence[str], sources: Sequence[Path], out: Path, header: Path | None
    ) -> Run:
        ours = self._suited_to_the_user([*arguments, *self.language.flags])
        # Beside a precompiled header, the usual linker would take a tenth of the time.
        if header and Path(self.command[0]).with_name("ld.gold").exists() and not self.users_words:
            ours.append("-fuse-ld=gold")
        source, *others = sources
        places = {
            "source": source,
            "original": self.source,
            "beside": self.source.parent,
            "out": out,
            "include": INCLUDE,
            "header": header or INCLUDE / "nothing.h",
        }
        words = [word.format(**places) for word in ours]
        return call([*self.command, *words, *map(str, others), *self.flags], self._folder)

    def _suited_to_the_user(self, ours: list[str]) -> list[str]:
        if any(word.startswith("-std=") for word in self.flags):  # An old compiler refuses ours.
            ours = [word for word in ours if not word.startswith("-std=")]
        if "-Werror" in self.users_words:  # Warnings that only we asked for must fail nothing.
            ours = [word for word in ours if word != "-Wall"]
        if any(word.startswith("-fsanitize") for word in self.users_words):
            ours = [*ours, "-g"]  # Or its reports would name no lines.
        return ours

    def _searched(self) -> list[str]:
        """The folders in which the user has told it to look for headers."""
        folders = []
        for before, flag in zip(["", *self.flags], self.flags):
            if before in ("-I", "-iquote", "-isystem"):
                folders.append(flag)
            elif flag.startswith("-I") and flag != "-I":
                folders.append(flag.removeprefix("-I"))
        for name, value in self.language.settings().items():
            if name in SEARCH_PATHS:
                folders += value.split(os.pathsep)
        return folders

    def _broken(self, ran: Run) -> JudgeError:
        assert ran.fault
        cause = " ".join(message_of(ran).split())[:500] or ran.fault.reason
        failure = f"the compiler {self._name} does not work: {cause}"
        return JudgeError("; ".join([failure, *ran.fault.notes]))
