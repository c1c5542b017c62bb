"""Build a source file, or reuse an earlier build of it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .. import ROOT
from ..errors import CompileError, JudgeError, writing_in
from ..rules import USUAL_MODE, Mode
from ..running.limits import Limits
from ..running.process import Program
from ..terminal import remark
from ..text import short_path
from ..workspace import cache_directory, remove_unused
from . import cache
from .compiler import Compiler, message_of
from .copies import in_utf_8
from .languages import PYTHON, RUST, Language
from .runtimes import Compiled

_SECOND_EDITION = "second-edition"  # A build that needed it has a file of this name.


class Build(NamedTuple):
    """A program, and what the report may say about it. A command has nothing but the program."""

    program: Program
    language: Language | None = None
    mode: Mode = USUAL_MODE
    source_text: bytes = b""
    warnings: str = ""
    note: str = ""  # What a user may not expect of it, such as its interpreter.
    advice: str = ""  # What to say if it crashes.


def build(
    source: Path, language: Language, limits: Limits, mode: Mode, others: Sequence[Path] = ()
) -> Build:
    """`others` are further sources of the same program. They must never change."""
    source = source.absolute()
    if language is PYTHON:
        from .python import interpreter_for  # Loaded only when needed, for a quick start.

        compiler, note, advice = interpreter_for(source, mode.python)
    else:
        compiler, note, advice = Compiler(language, source, mode), "", ""
    try:
        out = _cached_or_new(source, others, compiler)
    except CompileError as error:
        raise CompileError(f"{_as_typed(str(error), source)}\n{advice or note}".rstrip()) from None
    if language.second_edition and (out / _SECOND_EDITION).exists():
        remark(f"{short_path(source)} builds only with {language.second_edition}, so it got that")
    with writing_in(out):
        program = language.start(Compiled(out, source, compiler.command, mode), limits)
    warnings = _as_typed((out / "warnings").read_bytes().decode(errors="replace"), source)
    program = program._replace(is_isolated=True)
    return Build(program, language, mode, source.read_bytes(), warnings, note, advice)


def build_ours(
    source: Path, limits: Limits, language: Language = RUST, mode: Mode = USUAL_MODE
) -> Build:
    """Build a file of this project as a judge gets it: alone, with no other file beside it."""
    alone = language._replace(copy=lambda _, text: (str(source.relative_to(ROOT)), text))
    return build(source, alone, limits, mode)


def _cached_or_new(source: Path, others: Sequence[Path], compiler: Compiler) -> Path:
    saved, text = source.stat().st_ctime_ns, source.read_bytes()
    copy = compiler.language.copy
    if b"\0" in text[:4] and not copy:  # No compiler reads UTF-16.
        copy = in_utf_8
    headers = compiler.headers_in(source.parent)
    paths = source, source.resolve(), others
    key = cache.key_of(compiler.recipe(), paths, headers, bool(copy), text)
    builds = cache_directory("judge")
    known = cache.look_up(builds, key)
    if known:
        return known

    remove_unused(builds)
    with cache.new_build(builds, key) as out:
        built = source
        if copy:
            name, contents = copy(source, text)
            built = out / name
            built.parent.mkdir(parents=True, exist_ok=True)
            built.write_bytes(contents)
        try:
            warnings, read, hashed = _compile(compiler, [built, *others], out)
        except CompileError as error:
            raise CompileError(_renamed(str(error), built, source)) from None
        (out / "warnings").write_bytes(_renamed(warnings, built, source).encode(errors="replace"))
        if read is not None and (copy or source.stat().st_ctime_ns == saved):
            read = [path for path in read if path != str(built)]
            precompiled = [path for path, known in hashed.items() if known != cache.ABSENT]
            absent = compiler.shadowing_paths([*read, *precompiled], source.parent)
            cache.stamp(out, read, {**dict.fromkeys(absent, cache.ABSENT), **hashed})
    return out


def _compile(
    compiler: Compiler, sources: list[Path], out: Path
) -> tuple[str, list[str] | None, dict[str, str]]:
    """Returns the warnings, the files that it read if known, and the hashes of further ones."""
    from . import precompiled  # Loaded only when needed, for a quick start.

    wants_one = len(sources) == 1 and precompiled.can_use_a_header(sources[0], compiler)
    header = precompiled.header_for(compiler) if wants_one else None
    if header:
        try:
            warnings = compiler.compile(sources, out, header.path)
            read = compiler.dependencies(out) or []
            # The build outlives the precompiled header, but depends on the files inside that.
            outside = [path for path in read if not path.startswith(str(header.path))]
            return warnings, outside, header.hashes
        except JudgeError:  # Not even an empty program builds with it.
            header.discard()
    warnings = _compile_in_either_edition(compiler, sources, out)
    if wants_one:
        precompiled.make_in_the_background(compiler)
    return warnings, compiler.dependencies(out), {}


def _compile_in_either_edition(compiler: Compiler, sources: list[Path], out: Path) -> str:
    """Returns the warnings. Judges differ in Rust's edition, and a source may need the later."""
    try:
        return compiler.compile(sources, out)
    except CompileError as first:
        edition = compiler.language.second_edition
        if not edition or compiler.was_given_an_edition():
            raise
        second = compiler.run([*compiler.language.arguments, edition], sources, out, None)
        if not second.failure:
            (out / _SECOND_EDITION).touch()
            return message_of(second)
        # An error that only asks for the later edition is not the one to fix.
        asks_for_it = re.search(rf"(?m)^error.*(Rust|edition) {edition[-4:]}", str(first))
        if asks_for_it and sources[0].name in message_of(second):
            raise CompileError(message_of(second)) from None
        raise


def _renamed(message: str, copy: Path, source: Path) -> str:
    if copy == source:
        return message
    return message.replace(str(copy), str(source)).replace(os.path.relpath(copy), str(source))


def _as_typed(message: str, source: Path) -> str:
    return message.replace(str(source), short_path(source))
