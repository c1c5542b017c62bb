"""Choose the interpreter of a Python source: PYTHON, its #! line's, its judge's, or our own."""

import os
import re
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from ..errors import JudgeError
from ..text import as_text
from .compiler import Compiler
from .languages import PYTHON

# A plain `python` or `python3` says nothing about the version, and is not followed.
_SHEBANG = r"#!.*?(\S*\b(pypy[0-9.]*|python2[0-9.]*|python3\.[0-9]+))(?!\S).*"


def interpreter_for(source: Path, judges: str) -> tuple[Compiler, str]:
    """`judges` is the real judge's, if that is not CPython. Also returns a note for the user."""
    shebang = re.match(_SHEBANG, as_text(source.read_bytes(), "source")[:256])
    chosen = os.environ.get("PYTHON", "")
    if judges and not (shebang or chosen):
        with suppress(JudgeError):
            return _interpreter(source, judges), f"on {judges} as at its judge"
        return _interpreter(source), f"on CPython since its judge's {judges} is not installed"
    if not shebang or os.path.basename(chosen) == shebang[2]:
        return _interpreter(source), ""
    line, path, name = shebang[0].strip(), shebang[1], shebang[2]
    if chosen:
        return _interpreter(source), f"`{line}` was not followed, since PYTHON is set"
    for candidate in (path, name):
        with suppress(JudgeError):
            return _interpreter(source, candidate), ""
    return _interpreter(source), f"`{line}` was not followed, since {name} is not installed"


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
