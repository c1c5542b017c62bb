"""Compile a Python source. Its own interpreter runs this: compile_python.py TEXT SOURCE PYC

TEXT is the file SOURCE, or a copy of it in UTF-8. The result behaves as `python SOURCE` does, but
saving the source again does not change it in the middle of a run.

That interpreter may be Python 2, so this file has no annotations and no f-strings.
"""

import ast
import marshal
import os
import sys
from importlib import import_module

text, source, pyc = sys.argv[1:4]
sys.setrecursionlimit(20000)  # A sum of a thousand terms is a tree that deep.
# Modules are looked for beside the source and, if that is a link, first beside its target.
folders = [os.path.dirname(path) for path in (os.path.realpath(source), source)]
prelude = "__file__ = __import__('sys').argv[0] = {!r}; __import__('sys').path[:1] = {!r}"

try:
    with open(text, "rb") as file:
        tree = ast.parse(file.read(), text)
    # The docstring and any `from __future__` must stay first.
    start = 0 if ast.get_docstring(tree) is None else 1
    while start < len(tree.body) and getattr(tree.body[start], "module", "") == "__future__":
        start += 1
    tree.body[start:start] = ast.parse(prelude.format(source, folders)).body
    bytecode = compile(tree, text, "exec")
except (SyntaxError, ValueError) as error:
    import traceback  # Slow to load.

    sys.exit("".join(traceback.format_exception_only(type(error), error)))

version = tuple(sys.version_info[:2])
if version >= (3, 4):
    magic = import_module("importlib.util").MAGIC_NUMBER
else:
    magic = import_module("imp").get_magic()
# The rest of the header describes the source, which only an import would check.
rest_of_header = 12 if version >= (3, 7) else 8 if version >= (3, 3) else 4
with open(pyc, "wb") as result:
    result.write(magic + b"\0" * rest_of_header + marshal.dumps(bytecode))
