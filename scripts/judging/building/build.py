"""Build a source file, unless an earlier build of it still holds.

Each build has a folder of its own and never changes, so runs side by side share nothing that moves.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import source_hash  # A good hash, without hashlib's slow import.
from pathlib import Path

from .. import ROOT
from ..cases.case import as_utf_8
from ..errors import CompileError
from ..running.launch import Program
from ..running.limits import Limits
from ..text import short_path
from ..workspace import BUILDS, fresh_folder
from .compiler import Compiler
from .languages import RUST, Language


def build(source: Path, language: Language, limits: Limits) -> Program:
    source = source.absolute()
    return language.start(_build(source, language), source, limits)


def build_ours(source: Path, language: Language = RUST) -> Program:
    """Build a file of this project as a judge gets it: alone, with nothing beside it."""
    alone = language._replace(copy=lambda code: (str(source.relative_to(ROOT)), code))
    return Program([str(_build(source, alone) / "program")])


def _build(source: Path, language: Language) -> Path:
    compiler = Compiler(language, source.parent)
    saved, code = source.stat().st_ctime_ns, source.read_bytes()
    if b"\0" in code[:4] and not language.copy:  # No compiler reads UTF-16.
        language = language._replace(copy=lambda code: (source.name, as_utf_8(code, "source")))
    # A header that appears beside the source may take the place of one found elsewhere.
    headers = sorted(source.parent.glob("*.h*")) if language.flags_variable else None
    key = source_hash(
        repr((compiler.recipe(), source, headers, bool(language.copy), code)).encode()
    )
    for stamp in BUILDS.glob(f"{key.hex()}-*/stamp"):
        with suppress(OSError):
            digest, *included = os.fsdecode(stamp.read_bytes()).split("\0")
            if digest == _digest(included):
                os.utime(stamp.parent)
                return stamp.parent

    out = fresh_folder(BUILDS, f"{key.hex()}-")
    started, built = out.stat().st_ctime_ns, source
    try:
        if language.copy:
            name, contents = language.copy(code)
            built = out / name
            built.parent.mkdir(parents=True, exist_ok=True)
            built.write_bytes(contents)
        compiler.compile(built, out)
    except CompileError as error:
        shutil.rmtree(out, ignore_errors=True)
        raise CompileError(str(error).replace(str(built), short_path(source))) from None
    with suppress(OSError):
        included = [str(compiler.folder / path) for path in _included(out) if path != str(built)]
        stamped = os.fsencode("\0".join([_digest(included), *included]))
        # A file that was saved meanwhile may not be the one that the compiler read.
        settled = all(os.stat(path).st_ctime_ns < started for path in included)
        if settled and (language.copy or source.stat().st_ctime_ns == saved):
            (out / "stamp").write_bytes(stamped)
    return out


def _included(out: Path) -> list[str]:
    if not (out / "program.d").exists():
        return []
    rules = os.fsdecode((out / "program.d").read_bytes()).replace("\\\n", " ")
    paths = re.findall(r"(?:\\ |\S)+", rules.partition("\n")[0].partition(": ")[2])
    return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", path) for path in paths]


def _digest(paths: Sequence[str]) -> str:
    """Staleness goes by content, since file times can lie."""
    return source_hash(b"".join(source_hash(Path(path).read_bytes()) for path in paths)).hex()
