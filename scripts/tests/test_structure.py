"""The script's folders depend on each other in one direction only, and load only when needed."""

import ast
import os
import re
import unittest
from collections import defaultdict
from graphlib import TopologicalSorter

from judging import ROOT

from .support import ScriptTest

PARTS = ROOT / "scripts" / "judging"


class Structure(unittest.TestCase):
    def test_no_parts_import_each_other(self):
        imports = defaultdict(set)
        for path in PARTS.rglob("*.py"):
            top, *below = path.relative_to(PARTS).with_suffix("").parts
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.ImportFrom) and node.level == len(below) + 1:
                    names = [node.module] if node.module else [name.name for name in node.names]
                    imports[top] |= {name.split(".")[0] for name in names}
        order = list(TopologicalSorter(imports).static_order())  # It raises on a cycle.
        self.assertEqual(order[-1], "commands")


class StartUp(ScriptTest):
    def test_a_plain_run_loads_no_slow_module(self):
        self.write({"a.py": "", "a1.in": "", "a1.ans": ""})
        done = self.start(*self.command("a.py"), env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
        loaded = set(re.findall(r"(?m)\| +(\S+)$", done.stderr))
        slow = {"decimal", "difflib", "http", "json", "xml", "zipfile", "judging.checkers.jury"}
        self.assertEqual(
            (done.returncode, "judging.rules" in loaded, loaded & slow), (0, True, set())
        )
