"""`judge test a.py` finds the cases by itself."""

import re
import shutil

from .support import PROGRAMS, ScriptTest


class Beside(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"round/a.py": "print(1)", "round/b.cpp": ""})

    def pairs(self, *names):
        self.write({f"round/{name}.{end}": "1" for name in names for end in ("in", "ans")})

    def found(self, *arguments, where=""):
        done = self.judge("test", *(arguments or ["round/a.py"]))
        self.expect(done, 0, where)
        return re.findall(r"(?m)^AC .* ms  (.*)$", done.stdout)

    def test_the_first_place_that_has_any_wins(self):
        for names, expected, where in [
            (["1", "b1", "c-2"], ["1"], "cases: the loose ones"),
            (["samples/2"], ["2"], "cases: round/samples"),
            (["tests/3"], ["3"], "cases: round/tests"),
            (["test/4"], ["4"], "cases: round/test\n"),
            (["a", "A1", "a-2", "ab"], ["a", "A1", "a-2"], "cases: those named for round/a.py"),
            (["a/5"], ["5", "a", "A1", "a-2"], "cases: round/a, and 3 more\n"),
        ]:
            self.pairs(*names)
            self.assertEqual(self.found(where=where), expected)

    def test_archives(self):
        self.pairs("hidden/1")
        for name in ("samples", "a"):
            shutil.make_archive(self.folder / "round" / name, "zip", self.folder / "round/hidden")
            self.assertEqual(self.found(where=f"cases: round/{name}.zip"), ["1"])

    def test_our_problem_of_that_name_brings_its_rules(self):
        self.pairs("tests/1")
        self.write(
            {"round/breakingbranches.py": (PROGRAMS / "breakingbranches/parity.py").read_text()}
        )
        found = self.found("round/breakingbranches.py", where="our samples of breakingbranches")
        self.assertIn("breakingbranches/many-winning-cuts", found)

    def test_another_problems_cases_are_never_run(self):
        self.write({"round/a2.py": "", "round/apple.rs": ""})
        self.pairs("b1", "c", "a2", "a2-1", "apple1", "tests/b/1", "tests/apple-1", "samples/C1")
        self.expect(self.judge("test", "round/a.py"), 2, "looked", "a.zip", "tests/", "samples.zip")
        self.pairs("tests/a/7", "tests/pear/8")
        self.assertEqual(self.found(where="1 of the 4 in round/tests"), ["7"])

    def test_numbered_cases_in_a_folder_belong_to_no_numbered_source(self):
        self.write({"round/1.py": "print(1)", "round/2.py": ""})
        self.pairs("tests/1", "tests/2", "tests/2/1")
        self.assertEqual(self.found("round/1.py"), ["1", "2"])

    def test_a_scratch_input_hides_no_cases(self):
        self.write({"round/a.in": ""})
        self.pairs("tests/1")
        self.assertEqual(self.found(), ["1"])

    def test_cases_as_plain_arguments(self):
        self.pairs("a1", "a2", "x/1", "y/1")
        files = ["round/a1.in", "round/a1.ans", "round/a2.in"]
        self.assertEqual(self.found("round/a.py", *files), ["a1", "a2"])
        found = self.found("round/x", "round/a.py", "--jobs=1", "round/y")
        self.assertEqual(found, ["round/x/1", "round/y/1"])
