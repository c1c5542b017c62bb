"""Choose the interpreter of a Python source: PYTHON, its #! line's, its judge's, or our own."""

import os
import re
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple

from ..errors import JudgeError
from ..text import as_text
from ..workspace import cache_directory
from . import cache
from .compiler import Compiler
from .languages import PYTHON

# A plain `python` or `python3` says nothing about the version, and is not followed.
_SHEBANG = r"#!.*?(\S*\b(pypy[0-9.]*|python2[0-9.]*|python3\.[0-9]+))(?!\S).*"


class Interpreter(NamedTuple):
    compiler: Compiler
    note: str = ""  # These two are as in Build.
    advice: str = ""


def interpreter_for(source: Path, judges: str) -> Interpreter:
    """`judges` is the real judge's, if that is not CPython."""
    shebang = re.match(_SHEBANG, as_text(source.read_bytes(), "source")[:256])
    chosen = os.environ.get("PYTHON", "")
    if judges and not (shebang or chosen):
        with suppress(JudgeError):
            compiler = _interpreter(source, judges)
            advice = (
                f"this {judges} is Python {_version_of(compiler)}: PYTHON=python3 picks CPython"
            )
            return Interpreter(compiler, f"on {judges} as at its judge", advice)
        note = f"on CPython since its judge's {judges} is not installed"
        return Interpreter(_interpreter(source), note)
    if not shebang or os.path.basename(chosen) == shebang[2]:
        return Interpreter(_interpreter(source))
    line, path, name = shebang[0].strip(), shebang[1], shebang[2]
    if not chosen:
        for candidate in (path, name):
            with suppress(JudgeError):
                return Interpreter(_interpreter(source, candidate))
    why = "PYTHON is set" if chosen else f"{name} is not installed"
    return Interpreter(_interpreter(source), f"`{line}` was not followed, since {why}")


def _version_of(compiler: Compiler) -> str:
    """It is kept with the builds, since starting PyPy to ask would slow every run."""
    builds, key = cache_directory("judge"), cache.key_of("version", compiler.identity)
    out = cache.look_up(builds, key)
    if not out:
        with cache.new_build(builds, key) as out:
            question = "-c", "import sys; print('%d.%d' % sys.version_info[:2])"
            (out / "version").write_text(compiler.ask(question, Path.cwd()))
            cache.stamp(out, [], {})
    return (out / "version").read_text()


def _interpreter(source: Path, name: str = "") -> Compiler:
    compiler = Compiler(PYTHON, source, name=name)
    if compiler.is_wrapper():
        # pyenv's shims pick a version by the current folder, and the program runs in another.
        question = "-c", "import sys; print(sys.executable)"
        here = compiler.ask(question, Path.cwd())
        with suppress(JudgeError):
            if here == compiler.ask(question, Path(gettempdir())):
                return compiler
        compiler.command = [here]
    return compiler
