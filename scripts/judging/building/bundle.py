"""Build a program that comes with a package. That happens on a copy, never in the package."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import JudgeError
from ..running.launch import Place, Program
from ..running.limits import Limits
from ..running.run import Helper
from ..workspace import BUILDS
from . import cache
from .build import build
from .compiler import call, message_of
from .languages import language_of
from .programs import blaming_the_jury, is_executable

_MAIN_FUNCTION = re.compile(rb"\b[Mm]ain\s*\(|__main__")


class Bundle(NamedTuple):
    path: str  # Inside the package.
    files: Mapping[str, bytes]
    source: str = ""  # The one of them to build, if the package says.
    trouble: str = ""  # Why it cannot be built. That matters only if no flag replaces it.


def helper_from(role: str, bundle: Bundle, limits: Limits) -> Helper:
    """`limits` are the contestant's."""
    if bundle.trouble:
        raise JudgeError(bundle.trouble)
    generous = limits.for_helpers()
    folder = _unpacked(role, bundle)
    with blaming_the_jury(role):
        program = _program(bundle, folder, generous)
    return Helper(role, program._replace(place=Place.EMPTY), generous)


def _unpacked(role: str, bundle: Bundle) -> Path:
    """A copy of its files, after its `build` script if it has one."""
    key = cache.key_of(sorted(bundle.files.items()))
    known = cache.look_up(BUILDS, key)
    if known:
        return known / "files"
    with cache.new_build(BUILDS, key) as out:
        folder = out / "files"
        for name, data in bundle.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
            (folder / name).chmod(0o755)  # An archive may not have kept which are scripts.
        if "build" in bundle.files:
            ran = call(_script(folder / "build"), folder)
            if ran.fault:
                failure = f"{role}'s build script failed ({ran.fault.reason})"
                raise JudgeError(f"{failure}: {' '.join(message_of(ran).split())[-500:]}")
        cache.stamp(out, [])
    return folder


def _program(bundle: Bundle, folder: Path, limits: Limits) -> Program:
    if not bundle.source and (folder / "run").is_file():
        return Program(_script(folder / "run"))
    sources = [bundle.source] if bundle.source else sorted(filter(language_of, bundle.files))
    if not sources:
        raise JudgeError(f"cannot build {bundle.path}: it has no source in a language of ours")
    mains = [name for name in sources if Path(name).stem in ("main", "__main__")]
    mains = mains or [name for name in sources if _MAIN_FUNCTION.search(bundle.files[name])]
    mains = mains or sources
    if len(mains) > 1:
        raise JudgeError(f"cannot tell whether {mains[0]} or {mains[1]} starts {bundle.path}")
    language = language_of(mains[0])
    assert language
    others = [folder / name for name in sources if name != mains[0]]
    return build(folder / mains[0], language, limits, [] if language.finds_modules else others)


def _script(path: Path) -> list[str]:
    return [str(path)] if is_executable(str(path)) else ["sh", str(path)]
