"""Build a source file, unless an earlier build of it still holds."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from .. import ROOT
from ..errors import CompileError, JudgeError
from ..running.launch import Place, Program
from ..running.limits import Limits
from ..text import short_path
from ..workspace import BUILDS
from . import cache
from .compiler import Compiler
from .copies import in_utf_8
from .languages import RUST, Language
from .precompiled import header_for
from .runtimes import Build


def build(source: Path, language: Language, limits: Limits, others: Sequence[Path] = ()) -> Program:
    """`others` are further sources of the same program. They must never change."""
    source = source.absolute()
    compiler = Compiler(language, source)
    out = _build(source, others, compiler)
    program = language.start(Build(out, source, compiler.command, language.mode), limits)
    return program._replace(
        place=Place.EMPTY,
        code=source.read_bytes(),
        settings=language.settings(),
        warnings=_as_typed((out / "warnings").read_bytes().decode(errors="replace"), source),
    )


def build_ours(source: Path, limits: Limits, language: Language = RUST) -> Program:
    """Build a file of this project as a judge gets it: alone, with nothing beside it."""
    alone = language._replace(copy=lambda _, code: (str(source.relative_to(ROOT)), code))
    return build(source, alone, limits)


def _build(source: Path, others: Sequence[Path], compiler: Compiler) -> Path:
    saved, code = source.stat().st_ctime_ns, source.read_bytes()
    copy = compiler.language.copy
    if b"\0" in code[:4] and not copy:  # No compiler reads UTF-16.
        copy = in_utf_8
    # A header that appears beside the source may take the place of one found elsewhere.
    headers = sorted(source.parent.glob("*.h*")) if compiler.language.flags_variable else None
    place = source, source.resolve(), others
    key = cache.key_of(compiler.recipe(), place, headers, bool(copy), code)
    known = cache.look_up(BUILDS, key)
    if known:
        return known

    with cache.new_build(BUILDS, key) as out:
        built = source
        if copy:
            name, contents = copy(source, code)
            built = out / name
            built.parent.mkdir(parents=True, exist_ok=True)
            built.write_bytes(contents)
        try:
            warnings, read = _compile(compiler, [built, *others], out)
        except CompileError as error:
            raise CompileError(_as_typed(_renamed(str(error), built, source), source)) from None
        warnings = _renamed(warnings, built, source)
        (out / "warnings").write_bytes(warnings.encode(errors="replace"))
        if read is not None and (copy or source.stat().st_ctime_ns == saved):
            cache.stamp(out, [path for path in read if path != str(built)])
    return out


def _compile(compiler: Compiler, sources: list[Path], out: Path) -> tuple[str, list[str] | None]:
    """Returns the warnings, and the files that were read if those are known."""
    header = header_for(sources[0], compiler) if len(sources) == 1 else None
    if header:
        try:
            warnings = compiler.compile(sources, out, header.path)
            read = compiler.dependencies(out) or []
            # The header may be cleared away, but what is inside it must not change.
            outside = [path for path in read if not path.startswith(str(header.path))]
            return warnings, outside + header.read
        except JudgeError:  # Not even an empty program builds with it.
            header.discard()
    return compiler.compile(sources, out), compiler.dependencies(out)


def _renamed(message: str, copy: Path, source: Path) -> str:
    if copy == source:
        return message
    return message.replace(str(copy), str(source)).replace(os.path.relpath(copy), str(source))


def _as_typed(message: str, source: Path) -> str:
    return message.replace(str(source), short_path(source))
