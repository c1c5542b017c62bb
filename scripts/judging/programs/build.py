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
from ..workspace import BUILDS, fresh_folder
from .compiler import Compiler
from .languages import RUST, Language
from .run import Program


def build_ours(source: Path, language: Language = RUST) -> Program:
    """Build a file of this project as a judge gets it: alone, with nothing beside it."""
    folder = _build(source, language, source.relative_to(ROOT))
    return Program([str(folder / "program")])


def _build(source: Path, language: Language, copy_as: Path) -> Path:
    compiler, code = Compiler(language, source.parent), source.read_bytes()
    key = source_hash(compiler.recipe() + os.fsencode(source) + code).hex()
    for stamp in BUILDS.glob(f"{key}-*/stamp"):
        with suppress(OSError):
            digest, *included = os.fsdecode(stamp.read_bytes()).split("\0")
            if digest == _digest(included):
                os.utime(stamp.parent)
                return stamp.parent

    out = fresh_folder(BUILDS, f"{key}-")
    started = out.stat().st_ctime_ns
    try:
        (out / copy_as).parent.mkdir(parents=True, exist_ok=True)
        (out / copy_as).write_bytes(code)
        compiler.compile(out / copy_as, out)
    except BaseException:
        shutil.rmtree(out, ignore_errors=True)
        raise
    with suppress(OSError):
        included = [path for path in _included(out) if not Path(path).is_relative_to(out)]
        digest = _digest(included)
        # A file that was saved meanwhile may not be the one that the compiler read.
        if all(os.stat(path).st_ctime_ns < started for path in included):
            (out / "stamp").write_bytes(os.fsencode("\0".join([digest, *included])))
    return out


def _included(out: Path) -> list[str]:
    rules = os.fsdecode((out / "program.d").read_bytes()).replace("\\\n", " ")
    paths = re.findall(r"(?:\\ |\S)+", rules.partition("\n")[0].partition(": ")[2])
    return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", path) for path in paths]


def _digest(paths: Sequence[str]) -> str:
    """Staleness goes by content, since file times can lie."""
    return source_hash(b"".join(source_hash(Path(path).read_bytes()) for path in paths)).hex()
