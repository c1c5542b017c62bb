"""The compiler for Python, run by the user's interpreter: compile_python.py TEXT SOURCE PYC

TEXT is the file SOURCE, or a copy of it in UTF-8. The result behaves as `python SOURCE` does, but
saving the source again does not change it in the middle of a run.
"""

import ast
import marshal
import os
import sys
import traceback
from importlib.util import MAGIC_NUMBER

# Modules are looked for beside the source and, if that is a link, first beside its target.
_PRELUDE = "__file__ = __import__('sys').argv[0] = {!r}; __import__('sys').path[:1] = {!r}"


def must_come_first(statement: ast.stmt) -> bool:
    """A docstring and `from __future__` do."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def translate(text: str, source: str) -> bytes:
    with open(text, "rb") as file:
        tree = ast.parse(file.read(), text)
    start = 0
    while start < len(tree.body) and must_come_first(tree.body[start]):
        start += 1
    folders = [os.path.dirname(path) for path in (os.path.realpath(source), source)]
    tree.body[start:start] = ast.parse(_PRELUDE.format(source, folders)).body
    # The twelve bytes would describe the source, to tell whether this is stale.
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(tree, text, "exec"))


if __name__ == "__main__":
    text, source, pyc = sys.argv[1:4]
    sys.setrecursionlimit(20_000)  # A sum of a thousand terms is a tree that deep.
    try:
        compiled = translate(text, source)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    with open(pyc, "wb") as result:
        result.write(compiled)
