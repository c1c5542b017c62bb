"""Precompile bits/stdc++.h, on which most of a contest solution's build is spent."""

from __future__ import annotations

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..workspace import BUILDS, HEADERS
from . import cache
from .compiler import Compiler
from .languages import INCLUDE

_MOST_KEPT = 3  # Each takes over 100 MB.
# Anything but comments above the include could change its meaning. So could a spliced line.
_STARTS_WITH_IT = re.compile(
    rb"""(?:\xef\xbb\xbf)?
    (?: \s | //[^\\\r\n]*[\r\n] | /\*(?:[^*\\]|\*(?!/))*\*/ )*
    \#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]""",
    re.VERBOSE,
)


class Header(NamedTuple):
    path: Path  # A compiler that is told to include it takes the precompiled form beside it.
    read: list[str]  # The files that are inside that.

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


def header_for(source: Path, compiler: Compiler) -> Header | None:
    """One that means the same as the source's own include, if there is or should be one."""
    if not (compiler.language.precompiles and _STARTS_WITH_IT.match(source.read_bytes())):
        return None
    comes_earlier = any(re.match("--?(include|imacros)", word) for word in compiler.users_words)
    has_its_own = (compiler.source.parent / "bits").exists()
    if comes_earlier or has_its_own or not compiler.lists_all_that_it_reads():
        return None
    key = cache.key_of(compiler.recipe())
    try:
        folder = cache.look_up(HEADERS, key) or _make_on_second_request(key, compiler)
        return Header(folder / "all.h", cache.files_of(folder)) if folder else None
    except OSError:  # The disk is full, or another judge has cleared it away. We can do without.
        return None


def _make_on_second_request(key: str, compiler: Compiler) -> Path | None:
    """Making it costs three builds, which a single run of the judge would never win back."""
    requests = BUILDS / f"{key}-requests"
    requests.mkdir(exist_ok=True)
    (requests / str(os.getpid())).touch()
    if len(os.listdir(requests)) < 2 or (requests / "failed").exists():
        return None
    _make_room()
    with cache.new_build(HEADERS, key) as out:
        header = Header(out / "all.h", [])
        shutil.copyfile(INCLUDE / "precompiled.h", header.path)
        ran = compiler.attempt(compiler.language.precompiles, [header.path], out, None)
        read = compiler.dependencies(out)
    if ran.fault or not read:
        header.discard()
        (requests / "failed").touch()
        return None
    cache.stamp(out, [path for path in read if path != str(header.path)])
    shutil.rmtree(requests, ignore_errors=True)  # If it is ever cleared away, count afresh.
    return out


def _make_room() -> None:
    with suppress(OSError):
        latest_first = sorted(HEADERS.iterdir(), key=os.path.getmtime, reverse=True)
        for folder in latest_first[_MOST_KEPT - 1 :]:
            shutil.rmtree(folder, ignore_errors=True)
