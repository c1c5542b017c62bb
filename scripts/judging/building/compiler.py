"""Find a language's compiler, and call it."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from ..cases.folder import start_of
from ..errors import CompileError, JudgeError
from ..rules import USUAL_MODE, Mode
from ..running.limits import MB, Limits, RunResult, address_space_note
from ..running.process import Program
from ..running.runner import Runner
from ..running.worker import in_worker
from ..text import split_words
from .languages import INCLUDE, SEARCH_PATHS, Language

# A minute is what Kattis allows.
LIMITS = Limits(60, 8192, wall_multiplier=1, output=512 * MB, stack_megabytes=64, poll_seconds=0.1)
# Flags that make a compiler read files which its list of dependencies leaves out.
_UNTRACKED = r"@|-(L|M|B|T|X|Wp,|include-pch|specs|fplugin|fprofile|Wl,.*([./@]|-L)|-extern)"
_UNTRACKED += r"|(-C)?link"
_SEARCH_FLAG = r"-(?:I|iquote|isystem|idirafter)"
_HOLDS_NO_PATH = r"-([DUOWfglm]|st|pedantic|pthread)"


def call(command: Sequence[str], folder: Path) -> RunResult:
    """Run a build tool. Its temporary files are removed even if it is killed."""

    def work(runner: Runner) -> RunResult:
        os.chdir(folder)
        return runner.run(Program(command, {"TMPDIR": runner.directory}), LIMITS)

    return in_worker(work)


def message_of(run: RunResult) -> str:
    return (run.errors + run.output).decode(errors="replace").strip()


class Compiler:
    """The compiler of one source, with the user's flags for it."""

    def __init__(
        self, language: Language, source: Path, mode: Mode = USUAL_MODE, name: str = ""
    ) -> None:
        self.language, self.source, self._mode = language, source, mode
        self._folder = source.parent if language.works_beside_source else Path.cwd()
        self._name = name or os.environ.get(language.compiler_variable) or language.compiler
        # The variable may hold a path with spaces, or several words, as in "ccache g++".
        first, *rest = [self._name] if shutil.which(self._name) else split_words(self._name)
        path = shutil.which(first)
        if not path:
            raise JudgeError(f"cannot run the compiler {self._name}: it is not installed")
        self.command = [os.path.abspath(path), *rest]
        flags = os.environ.get(language.flags_variable, "").strip()
        self.flags = split_words(flags) if flags else []
        self.flags += [f"-std=gnu++{mode.standard}"] if mode.standard else []
        self.users_words = [*rest, *self.flags]

    def is_wrapper(self) -> bool:
        """Whether it may start another program, as ccache and pyenv's scripts do."""
        path, *rest = self.command
        if not all(word.startswith("-") for word in rest):
            return True
        if sys.platform == "darwin" and path.startswith("/usr/bin/"):
            return True
        # g++ may be a link to x86_64-linux-gnu-g++-12, but a link to ccache is a wrapper.
        _, found, after = os.path.basename(os.path.realpath(path)).rpartition(Path(path).name)
        return not found or after[:1].isalpha() or start_of(path).startswith(b"#!")

    def ask(self, arguments: Sequence[str], folder: Path) -> str:
        run = call([*self.command, *arguments], folder)
        if run.failure:
            raise self._broken(run)
        return (run.output or run.errors).decode(errors="replace").strip()

    def version(self) -> str:
        return self.ask([self.language.version], self._folder)

    @cached_property
    def identity(self) -> str:
        """This changes when the compiler does. Only a wrapper is started to find out."""
        path = os.path.realpath(self.command[0])
        version: object = ""
        rustup = Path(self.command[0]).with_name("rustup")
        if self.language.works_beside_source and rustup.exists() and rustup.samefile(path):
            version = _rustup_state(self._folder)
        elif self.language.version and self.is_wrapper():
            version = self.version()
        return repr((path, os.stat(path).st_ctime_ns, version))

    def recipe(self) -> object:
        """All that decides what it makes of a source, apart from the files that it reads."""
        arguments = self.language.arguments, self.language.flags(self._mode), self.flags
        variables = self.language.variables_set()
        headers = [self.headers_in(Path(folder).absolute()) for folder in self._searched()]
        has_paths = headers or not all(re.match(_HOLDS_NO_PATH, flag) for flag in self.flags)
        folder = self._folder if has_paths else None  # The paths may be relative.
        return self.command, self.identity, arguments, variables, headers, folder

    def headers_in(self, folder: Path) -> list[str]:
        """A source may ask with __has_include whether one of these is there."""
        if not (self.language.searches_for_headers and folder.is_dir()):
            return []
        return [str(folder / name) for name in sorted(os.listdir(folder)) if ".h" in name]

    def shadowing_paths(self, read: Sequence[str], *also_in: Path) -> set[str]:
        """Where nothing is yet, but a new file could be included in place of one that was read."""
        if not self.language.searches_for_headers:
            return set()
        searched = [*map(str, also_in), *(str(self._folder / name) for name in self._searched())]
        # An include in quotes is first looked for beside the file that has it.
        own = [path for path in read if path.startswith(tuple(f"{top}/" for top in searched))]
        folders = {*searched, *map(os.path.dirname, own)}
        # The list does not say how much of a path its #include had spelled out.
        names = {tuple(path.split("/")[-size:]) for path in read for size in (1, 2, 3)}
        return {path for folder in folders for path in _absent_below(folder, names)}

    def lists_all_that_it_reads(self) -> bool:
        """Its list of dependencies leaves out a second source or a library among the flags."""
        for before, word in zip(["", *self.users_words], self.users_words):
            if re.match(_UNTRACKED, word) or (os.path.isfile(word) and before != "-include"):
                return False
        return "LIBRARY_PATH" not in self.language.variables_set()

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
        run = self.run(self.language.arguments, sources, out, header)
        message = message_of(run)
        if not run.failure:
            return message
        if run.exceeded:
            raise CompileError(f"the compiler was stopped: {run.failure}")
        full = re.search("No space left on device|Disk quota exceeded", message, re.IGNORECASE)
        if full:
            raise JudgeError(f"cannot write in {out.parent} or {gettempdir()}: {full[0]}")
        if not header and re.search(re.escape(sources[0].name) + r"[:(]\d", message):
            raise CompileError(message)
        # The error names no line. It may be a missing linker, so try the smallest program too.
        with TemporaryDirectory(dir=out) as scratch:
            smallest = Path(scratch, "smallest" + self.language.suffixes[0])
            smallest.write_text(self.language.smallest)
            control = self.run(self.language.arguments, [smallest], smallest.parent, header)
        if control.failure:
            raise self._broken(control)
        raise CompileError(message)

    def run(
        self, arguments: Sequence[str], sources: Sequence[Path], out: Path, header: Path | None
    ) -> RunResult:
        ours = self._suited_to_the_user([*arguments, *self.language.flags(self._mode)])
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

    def was_given_an_edition(self) -> bool:
        return any(word.startswith("--edition") for word in self.users_words)

    def _suited_to_the_user(self, ours: list[str]) -> list[str]:
        # rustc refuses a second edition, and an old one refuses -O beside an opt-level.
        editions = [word for word in ours if word.startswith("--edition")]
        replaced = editions if self.was_given_an_edition() else editions[:-1]
        ours = [word for word in ours if word not in replaced]
        if "-O" in self.users_words:
            ours = [word for word in ours if not word.startswith("-Copt-level")]
        if any(word.startswith("-std=") for word in self.flags):  # An old compiler may lack ours.
            ours = [word for word in ours if not word.startswith("-std=")]
        if "-Werror" in self.users_words:  # A warning that only we asked for must not be an error.
            ours = [word for word in ours if word != "-Wall"]
        if any(word.startswith("-fsanitize") for word in self.users_words):
            ours = [*ours, "-g"]  # Or its reports would name no lines.
        return ours

    def _searched(self) -> list[str]:
        """The folders in which the user has told it to look for headers."""
        folders = []
        for before, flag in zip(["", *self.flags], self.flags):
            attached = re.fullmatch(f"(?s){_SEARCH_FLAG}(.+)", flag)
            if re.fullmatch(_SEARCH_FLAG, before):
                folders.append(flag)
            elif attached:
                folders.append(attached[1])
        for name, value in self.language.variables_set().items():
            if name in SEARCH_PATHS:
                folders += value.split(os.pathsep)
        return folders

    def _broken(self, run: RunResult) -> JudgeError:
        cause = " ".join(message_of(run).split())[:500] or run.failure
        failure = f"the compiler {self._name} does not work: {cause}"
        return JudgeError("; ".join(filter(None, [failure, address_space_note(LIMITS)])))


def _rustup_state(folder: Path) -> list[tuple[str, int]]:
    """Each file by which rustup picks a rustc for this folder, with the time of its last change."""
    home = os.environ.get("RUSTUP_HOME") or os.path.expanduser("~/.rustup")
    toolchains = os.listdir(f"{home}/toolchains") if os.path.isdir(f"{home}/toolchains") else []
    files = [f"{home}/settings.toml"]
    files += [f"{home}/toolchains/{name}/bin/rustc" for name in sorted(toolchains)]
    real = folder.resolve()
    for parent in (real, *real.parents):
        files += [f"{parent}/rust-toolchain", f"{parent}/rust-toolchain.toml"]
    return [(file, os.stat(file).st_ctime_ns) for file in files if os.path.exists(file)]


def _absent_below(path: str, names: Iterable[tuple[str, ...]]) -> Iterator[str]:
    """Follow each name's parts down from the path, and give the first step that does not exist."""
    if not os.path.exists(path):
        yield path
        return
    rests: dict[str, list[tuple[str, ...]]] = {}
    for name in filter(None, names):
        rests.setdefault(name[0], []).append(name[1:])
    for first, rest in rests.items():
        yield from _absent_below(os.path.join(path, first), rest)
