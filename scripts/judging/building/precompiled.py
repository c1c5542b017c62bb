"""Precompile bits/stdc++.h, on which most of a contest solution's build is spent."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from ..errors import JudgeError
from ..terminal import remark
from ..workspace import cache_directory
from . import cache
from .compiler import Compiler

_MOST_KEPT = 3  # Each takes over 100 MB.
# Anything but comments above the include could change its meaning, and so could a backslash.
_STARTS_WITH_IT = rb"""(?x) (?:\xef\xbb\xbf)?
    (?: \s | //[^\\\r\n]*[\r\n] | /\*(?:[^*\\]|\*(?!/))*\*/ )*
    \#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]"""


class Header(NamedTuple):
    path: Path  # Told to include this, a compiler takes the .gch file beside it.
    hashes: dict[str, str]  # Of the files that went into it.

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


def header_for(source: Path, compiler: Compiler) -> Header | None:
    """The precompiled header, if using it cannot change what the source means."""
    if not (compiler.language.precompiles and re.match(_STARTS_WITH_IT, source.read_bytes())):
        return None
    comes_earlier = any(re.match("--?(include|imacros)", word) for word in compiler.users_words)
    has_its_own = (compiler.source.parent / "bits").exists()
    if comes_earlier or has_its_own or not compiler.lists_all_that_it_reads():
        return None
    key, headers = cache.key_of(compiler.recipe()), cache_directory("headers")
    try:
        folder = cache.look_up(headers, key) or _make_on_second_request(headers, key, compiler)
        return Header(folder / "all.h", cache.stamp_of(folder)) if folder else None
    except (JudgeError, OSError):  # The disk is full, or another judge has removed it.
        return None


def _make_on_second_request(headers: Path, key: str, compiler: Compiler) -> Path | None:
    """Making it takes as long as three builds, which a single run would never win back."""
    requests = cache_directory("judge") / f"{key}-requests"
    requests.mkdir(exist_ok=True)
    (requests / str(os.getpid())).touch()
    if len(os.listdir(requests)) < 2 or (requests / "failed").exists():
        return None
    remark("precompiling bits/stdc++.h, once for this compiler and these flags (about 10 s)")
    _make_room(headers, compiler)
    with cache.new_build(headers, key) as out:
        header = Header(out / "all.h", {})
        (out / "compiler").write_text(f"{compiler.command!a}\n{compiler.identity!a}")
        header.path.write_text("#include <bits/stdc++.h>\n")
        run = compiler.run(compiler.language.precompiles, [header.path], out, None)
        read = compiler.dependencies(out)
    if run.failure or not read:
        header.discard()
        (requests / "failed").touch()
        return None
    read = [path for path in read if path != str(header.path)]
    cache.stamp(out, read, dict.fromkeys(compiler.shadowing_paths(read), cache.ABSENT))
    shutil.rmtree(requests, ignore_errors=True)
    return out


def _make_room(headers: Path, compiler: Compiler) -> None:
    """Remove the headers of this compiler's earlier versions, and then the least recently used."""
    for record in headers.glob("*/compiler"):
        command, _, identity = record.read_text().partition("\n")
        if command == ascii(compiler.command) and identity != ascii(compiler.identity):
            shutil.rmtree(record.parent, ignore_errors=True)
    latest_first = sorted(headers.glob("*"), key=os.path.getmtime, reverse=True)
    for folder in latest_first[_MOST_KEPT - 1 :]:
        shutil.rmtree(folder, ignore_errors=True)
