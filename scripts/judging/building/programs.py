"""Build what a user or a package names: a source file, a command, or a jury program's sources."""

import os
import re
import shutil
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

from .. import terminal
from ..cases.folder import COMPILED, start_of
from ..diagnostics import first_error
from ..errors import CompileError, JudgeError
from ..rules import USUAL_MODE, JurySource, Mode
from ..running.limits import Limits
from ..running.process import Program
from ..text import in_one_line, short_path, split_words
from ..workspace import cache_directory
from . import cache
from .build import Build, build
from .compiler import call, message_of
from .languages import language_of
from .runtimes import sanitizers_allowed_for


def is_executable(path: str) -> bool:
    """Permissions alone do not tell: on a Windows drive, every file has them all."""
    return os.access(path, os.X_OK) and start_of(path).startswith((b"#!", *COMPILED))


def from_source(path: str, limits: Limits, mode: Mode = USUAL_MODE) -> Build:
    """`path` is in one of our languages, or else an executable."""
    language = language_of(path)
    if not language:
        return from_command([os.path.abspath(path)], limits, is_isolated=True)
    return build(Path(path), language, limits, mode)


def from_command(
    command: Sequence[str], limits: Limits, is_isolated: bool, named: Container[str] = ()
) -> Build:
    """`named` are the files that the judge will put in its work directory."""
    first, *arguments = command
    is_on_path = os.sep not in first and shutil.which(first) is not None
    if os.path.isfile(first) and not is_on_path:
        if language_of(first) and not (os.sep in first and is_executable(first)):
            advice = f"give it without --command: {terminal.command(first)}"
            raise JudgeError(f"cannot run {first}: it is a source file, so {advice}")
        if os.sep not in first:
            raise JudgeError(f"cannot run {first}: for the file in this folder, write ./{first}")
    arguments = [_still_valid(word, is_isolated, named) for word in arguments]
    if os.sep not in first:
        return Build(Program([first, *arguments], is_isolated=is_isolated))
    program = Program([_still_valid(first, is_isolated, named), *arguments], {}, is_isolated)
    return Build(sanitizers_allowed_for(program, limits))


def from_jury_source(
    role: str,
    source: JurySource,
    limits: Limits,
    *,
    isolates_source: bool = False,
    isolates_command: bool = False,
    named: Container[str] = (),
) -> Build:
    """A package's program starts in an empty directory. The user's does only if asked to."""
    if source.error:
        raise JudgeError(source.error)
    try:
        if source.files is not None:
            return _from_package(role, source, source.files, limits)
        if source.named_in:
            require(source)
        first, *arguments = words_of(source.name, source.folder)
        if language_of(first) and os.path.isfile(first):
            built = from_source(first, limits)
            arguments = [_still_valid(word, isolates_source, named) for word in arguments]
            program = built.program.given(*arguments)._replace(is_isolated=isolates_source)
            return built._replace(program=program._replace(folder=source.folder or None))
        if not source.folder:
            return from_command([first, *arguments], limits, isolates_command, named)
        program = Program([first, *arguments], folder=source.folder)
        return Build(sanitizers_allowed_for(program, limits) if os.sep in first else program)
    except CompileError as error:
        cause = b" ".join(first_error(str(error).encode(errors="replace"))[:6])
        raise JudgeError(f"{role} does not compile: {in_one_line(cause)}") from error


def require(source: JurySource) -> None:
    """The user's program must exist."""
    first = words_of(source.name, source.folder)[0]
    if not (os.path.isfile(first) or shutil.which(first)):
        why = f"there is no file {short_path(first)}"
        raise JudgeError(f"{source.named_in}: {why}" if source.named_in else why)


def words_of(program: str, folder: str = "") -> list[str]:
    """A PROGRAM is one file, or else a command. Given a folder, a file in the first word gets
    a path from there."""
    is_one_file = os.path.isfile(os.path.join(folder, program))
    first, *arguments = [program] if is_one_file else split_words(program)
    is_on_path = os.sep not in first and not language_of(first) and shutil.which(first)
    return [first if is_on_path else os.path.join(folder, first), *arguments]


def _still_valid(word: str, is_isolated: bool, named: Container[str]) -> str:
    """Make a path absolute, alone or as in `--table=FILE`, if the work directory would break it."""
    option, equals, path = word.partition("=") if word.startswith("-") else ("", "", word)
    if not (is_isolated or path.startswith("../")):
        return word
    if os.path.normpath(path) in named or not os.path.exists(path):
        return word
    return option + equals + os.path.join(os.getcwd(), path)


def _from_package(
    role: str, source: JurySource, files: Mapping[str, bytes], limits: Limits
) -> Build:
    folder = _copy_of(role, files)
    if not source.main and (folder / "run").is_file():
        return Build(Program(_script(folder / "run"), is_isolated=True))
    sources = [source.main] if source.main else sorted(filter(language_of, files))
    if not sources:
        raise JudgeError(f"cannot build {source.name}: it has no source in a language of ours")
    mains = [name for name in sources if Path(name).stem in ("main", "__main__")]
    mains = mains or [
        name for name in sources if re.search(rb"\b[Mm]ain\s*\(|__main__", files[name])
    ]
    mains = mains or sources
    if len(mains) > 1:
        raise JudgeError(f"cannot tell whether {mains[0]} or {mains[1]} starts {source.name}")
    language = language_of(mains[0])
    assert language
    others = [] if language.finds_modules else [folder / n for n in sources if n != mains[0]]
    mode = USUAL_MODE._replace(standard=source.standard)
    return build(folder / mains[0], language, limits, mode, others)


def _copy_of(role: str, files: Mapping[str, bytes]) -> Path:
    """Nothing is written into a package, so its `build` script, if any, runs on this copy."""
    key, builds = cache.key_of(sorted(files.items())), cache_directory("judge")
    known = cache.look_up(builds, key)
    if known:
        return known / "files"
    with cache.new_build(builds, key) as out:
        folder = out / "files"
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
            (folder / name).chmod(0o755)  # An archive may not record which files are scripts.
        if "build" in files:
            run = call(_script(folder / "build"), folder)
            if run.failure:
                failure = f"{role}'s build script failed ({run.failure})"
                raise JudgeError(f"{failure}: {' '.join(message_of(run).split())[-500:]}")
        cache.stamp(out, [], {})
    return folder


def _script(path: Path) -> list[str]:
    return [str(path)] if is_executable(str(path)) else ["sh", str(path)]
