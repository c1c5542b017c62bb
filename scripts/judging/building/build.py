"""Build a source file, unless an earlier build of it still holds."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from .. import ROOT
from ..errors import CompileError
from ..running.launch import Place, Program
from ..running.limits import Limits
from ..text import as_utf_8, short_path
from ..workspace import BUILDS
from . import cache
from .compiler import Compiler
from .languages import RUST, Language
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
        copy = _in_utf_8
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
            message = str(error).replace(str(built), str(source))
            raise CompileError(_as_typed(message, source)) from None
        warnings = warnings.replace(str(built), str(source))
        (out / "warnings").write_bytes(warnings.encode(errors="replace"))
        if read is not None and (copy or source.stat().st_ctime_ns == saved):
            cache.stamp(out, [path for path in read if path != str(built)])
    return out


def _compile(compiler: Compiler, sources: list[Path], out: Path) -> tuple[str, list[str] | None]:
    """Returns the warnings, and the files that were read if those are known."""
    return compiler.compile(sources, out), compiler.dependencies(out)


def _in_utf_8(source: Path, code: bytes) -> tuple[str, bytes]:
    return source.name, as_utf_8(code, "source")


def _as_typed(message: str, source: Path) -> str:
    return message.replace(str(source), short_path(source))
