"""Precompile bits/stdc++.h, on which most of a contest solution's build is spent."""

from __future__ import annotations

import fcntl
import os
import re
import shutil
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import JudgeError
from ..workspace import cache_directory
from . import cache
from .compiler import Compiler

_MOST_KEPT = 3  # Each takes over 100 MB.
_MOST_SECONDS = 120  # By the clock. On a busy machine, it gets little of a core.
# Anything but comments above the include could change its meaning, and so could a backslash.
_STARTS_WITH_IT = rb"""(?x) (?:\xef\xbb\xbf)?
    (?: \s | //[^\\\r\n]*[\r\n] | /\*(?:[^*\\]|\*(?!/))*\*/ )*
    \#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]"""


class Header(NamedTuple):
    path: Path  # Told to include this, a compiler takes the .gch file beside it.
    hashes: dict[str, str]  # Of the files that went into it.

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


def can_use_a_header(source: Path, compiler: Compiler) -> bool:
    """Only if it cannot change what the source means."""
    if not (compiler.language.precompiles and re.match(_STARTS_WITH_IT, source.read_bytes())):
        return False
    comes_earlier = any(re.match("--?(include|imacros)", word) for word in compiler.users_words)
    has_its_own = (compiler.source.parent / "bits").exists()
    return not (comes_earlier or has_its_own) and compiler.lists_all_that_it_reads()


def header_for(compiler: Compiler) -> Header | None:
    try:
        folder = cache.look_up(cache_directory("headers"), cache.key_of(compiler.recipe()))
        return Header(folder / "all.h", cache.stamp_of(folder)) if folder else None
    except OSError:  # Another judge has removed it.
        return None


def make_in_the_background(compiler: Compiler) -> None:
    """That takes as long as three builds. A fork of the script does it, and outlives the script."""
    headers = cache_directory("headers")
    # If the cache is read-only, or another header is being made, a later build asks again.
    with suppress(OSError), ExitStack() as stack:
        headers.mkdir(exist_ok=True)
        lock = os.open(headers, os.O_RDONLY)
        stack.callback(os.close, lock)
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if not header_for(compiler) and os.fork() == 0:
            try:
                _detach(lock)
                _make(headers, compiler)
            finally:
                os._exit(0)


def _detach(lock: int) -> None:
    """Keep no file but the lock, so that whoever reads the script's output does not wait for us."""
    os.setsid()
    os.nice(10)
    os.dup2(lock, 0)
    os.closerange(1, 1024)
    sys.stdout, sys.stderr = open(os.devnull, "w"), open(os.devnull, "w")  # noqa: SIM115
    signal.signal(signal.SIGALRM, signal.default_int_handler)  # It raises, so all is cleaned up.
    signal.alarm(_MOST_SECONDS)


def _make(headers: Path, compiler: Compiler) -> None:
    key = cache.key_of(compiler.recipe())
    failed = cache_directory("judge") / f"no-header-{key}"  # It expires as a build does.
    if failed.exists():
        return
    _make_room(headers, compiler)
    with cache.new_build(headers, key) as out:
        source = out / "all.h"
        (out / "compiler").write_text(f"{compiler.command!a}\n{compiler.identity!a}")
        source.write_text("#include <bits/stdc++.h>\n")
        run = compiler.run(compiler.language.precompiles, [source], out, None)
        read = [path for path in compiler.dependencies(out) or [] if path != str(source)]
        if run.failure or not read:
            failed.mkdir()
            raise JudgeError("the header does not compile")
        cache.stamp(out, read, dict.fromkeys(compiler.shadowing_paths(read), cache.ABSENT))


def _make_room(headers: Path, compiler: Compiler) -> None:
    """Remove the headers of this compiler's earlier versions, and then the least recently used."""
    for record in headers.glob("*/compiler"):
        command, _, identity = record.read_text().partition("\n")
        if command == ascii(compiler.command) and identity != ascii(compiler.identity):
            shutil.rmtree(record.parent, ignore_errors=True)
    latest_first = sorted(headers.glob("*"), key=os.path.getmtime, reverse=True)
    for folder in latest_first[_MOST_KEPT - 1 :]:
        shutil.rmtree(folder, ignore_errors=True)
