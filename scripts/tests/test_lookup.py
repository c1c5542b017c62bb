"""What the lookup says of the cases that it chooses: their names, their rules, and its reasons."""

import os
import unittest
from itertools import count
from pathlib import Path

from judging.cases.find import Found, Skipped
from judging.lookup.beside import as_if_beside, cases_beside
from judging.lookup.choose import choose
from judging.lookup.disk import Disk, format_of
from judging.lookup.names import extended_by, extends
from judging.lookup.nearby import look, problem_files
from judging.lookup.paths import find_cases, is_jurys_file

from .support import InFolderTest


class LookupTest(InFolderTest):
    """Each row has a folder of its own, with its files listed as for `write_listed`."""

    def setUp(self):
        super().setUp()
        self.numbers = count()

    def enter(self, files):
        top = self.folder / f"row{next(self.numbers)}"
        top.mkdir()
        os.chdir(top)
        self.write_listed(top, files)

    def near(self, files):
        """The first of the files is the source."""
        self.enter(files)
        return look(Disk(), Path(files.split()[0]))

    def beside(self, files):
        return cases_beside(Disk(), self.near(files))


class Beside(LookupTest):
    def test_whose_cases_and_rules_a_source_takes(self):
        for files, expected in [
            ("b2.py b.py", "b2"),
            ("b2.py b.py tests/1", "b2"),
            ("b2.py b.judge", "b b2"),
            ("b2.py b.py b1", "b b2"),
            ("b2.py b.py b.zip", "b b2"),
            ("b2.py b.py b1 b2.judge:--exact", "b b2"),
            ("b2.py b.py b1 b2.judge:--url=x", "b2"),
            ("b2.py b.py b1 b2.judge:--sample=gone.in", "b2"),
            ("b2.py b.py b1 b2-1.ans", "b b2"),
            ("b_x_y.py b_x.py b.py b1", "b b_x b_x_y"),
            ("castle2.py castle.py", "castle castle2"),
        ]:
            with self.subTest(files):
                self.assertEqual(choose(self.near(files)).stems, expected.split())

    def test_where_it_says_that_the_cases_are(self):
        for files, expected in [
            ("a.py", ""),
            ("a.py a-stress-1", "those named for a.py"),
            ("a.py A/1 a/x.py", "A"),
            ("a.py Tests/1", "Tests"),
            ("a.py tests/a1 tests/b1 a-added-1", "1 of the 2 in tests, and 1 more"),
            ("a2.py a.judge", ""),
            ("a2.py a.py a1", "those named for a; a2.py has none .* those of a"),
            ("a2.py a.judge tests/1", "tests; a2.py has none .*"),
            ("a.py ./", "the package .*"),
            ("a.py ./ a1", "the package .*, and those named for a.py"),
        ]:
            with self.subTest(files):
                self.assertRegex(self.beside(files).description, f"^{expected}$")

    def test_a_share_of_a_folder_is_named_without_its_subfolders(self):
        for files, names in [
            ("a.py tests/a/1 7", "a/1"),
            ("a.py tests/a/1 tests/b/1", "1"),
            ("a.py tests/a/ tests/b/", "data/sample/1"),
        ]:
            with self.subTest(files):
                self.assertEqual([case.name for case in self.beside(files).found.cases], [names])

    def test_a_loose_case_gets_a_packages_rules_only_if_that_is_the_only_one(self):
        for files, expected in [
            ("a.py a/ a1", "a* a"),
            ("a.py a/ tests/a/ a1", "a* . tests/a*"),
            ("a.py a1 tests/a/", ". tests/a*"),
        ]:
            with self.subTest(files):
                found = [
                    os.path.relpath(case.package or ".") + "*" * case.is_jurys
                    for case in self.beside(files).found.cases
                ]
                self.assertEqual(found, expected.split())

    def test_why_each_is_skipped_and_whether_it_can_be_run(self):
        for files, expected in [
            ("a.py a1 big", "big.in: not named for a.py!"),
            ("a.py a1 big.in", "big.in: no answer file!"),
            ("a.py a a2 a2.py", "a2.in: named for a2!"),
            ("a.py a1 tests/1 tests/2", "tests: not named for a.py!"),
            ("a.py a1 tests/1 tests/b1", "tests/1.in: not named for a.py!"),
            ("sol.py tests/sol/ tests/1.py tests/sol_x/ sol_x.py", "tests/sol_x: named for sol_x!"),
            ("a.py a1 a.zip", "a.zip: cannot open"),
            ("a.py a1 Tests.TAR", "Tests.TAR: unpack it first$"),
            ("a.py a1 Data.ZIP", "Data.ZIP: not a place that we search!"),
            ("a.py a1 more/in/1.txt more/out/1.txt", "more: not a place that we search!"),
            ("a.py a1 more/1 more/2.in", "more: not a place that we search!"),
            ("a.py a1 a_old/", "a_old: a package of another name!"),
            ("a.py a1 tests/x.py tests/gone.cpp>nowhere", "tests/gone.cpp: a broken link$"),
            ("a.py a1 a.zip>nowhere", "a.zip: a broken link$"),
            ("a.py a.judge:--sample=a1.in", "a1.in: listed in a.judge"),
            # Nothing is worth naming in these.
            ("a.py a1 .hidden/1 more/1.in more/deep/1 gone.cpp>nowhere x.zip>nowhere2 x.py", ""),
            ("a.py a1 IN/a7.in IN/a7.ans B_input0.txt", ""),
            ("a.py ./ more/1.py other.tar data.zip", ""),
            ("a.py a1 b.judge:--sample=gone.in", ""),
            ("a.py a1 x.judge:--sample=big.in big", ""),
            ("a2.py a.py a1 a_x.judge:--url=x a_x1", ""),
            ("sol.py 1 egg.py egg/", ""),
        ]:
            with self.subTest(files):
                lines = [
                    f"{os.path.normpath(name)}: {why}{'!' * is_runnable}"
                    for name, why, is_runnable in self.beside(files).found.skipped
                ]
                self.assertEqual(len(lines), bool(expected), lines)
                self.assertRegex("".join(lines), f"^{expected}")

    def test_a_packages_output_file_is_no_answer_either(self):
        task = "cow/task.yaml:outfile:,cow.out cow/input/input0.txt cow/output/output0.txt"
        for files, run in [("", 1), ("cow.judge:--sample=cow.in", 2)]:
            with self.subTest(files):
                found = self.beside(f"cow.py {task} cow.in cow.out {files}").found
                self.assertEqual(len(found.cases), run)

    def test_the_problem_file_that_is_spelled_as_the_source_is_its_own(self):
        self.enter("A.judge a.judge a2.judge b.judge .a.judge")
        if len(os.listdir()) < 5:
            self.skipTest("this file system ignores letter case")
        for source, expected in [("A.py", "A"), ("a.py", "a"), ("a2.py", "a a2")]:
            with self.subTest(source):
                files = problem_files(Path(source), named_for_only=True).values()
                self.assertEqual([Path(file.path).stem for file in files], expected.split())
        self.assertEqual(sorted(problem_files(Path("a.py"))), ["a", "a2", "b"])


class Named(LookupTest):
    def paths(self, found):
        return [" ".join(os.path.relpath(item[0]) for item in group) for group in found]

    def test_the_output_file_is_no_answer_beside_a_whole_case(self):
        for files, run, skipped in [
            ("1 cow.in cow.out", "1", "x cow.in"),
            ("1 cow.out", "1", "x"),
            ("1 2.in cow.in cow.out", "1 2", "x cow.in"),
            ("2.in cow.in cow.out", "2 cow", "x"),
        ]:
            self.enter(files)
            found = Found(Disk().plain_cases(Path()).cases, [Skipped("x", "")])
            with self.subTest(files):
                found = as_if_beside(found, Path("a.py"), "cow.out")
                self.assertEqual(self.paths(found), [run, skipped, ""])

    def test_what_a_path_stands_for(self):
        for files, place, source, run, skipped in [
            ("c/IN/1.txt c/OUT/1.txt c/IN/2.txt", "c/IN/1.txt", None, "1", ""),
            ("notes.md", "notes.md", None, "notes.md", ""),
            ("c/1 c/2 c/p/", "c/1.in", None, "1", ""),
            ("c/1 c/in2.txt c/p/ c/p/in3.txt", "c", None, "1 data/sample/1", "c/in2.txt"),
            ("p/ p/mine/1 p/2.ans", "p/data", None, "data/sample/1", ""),
            ("p/ p/mine/1 p/2.ans", "p", None, "data/sample/1", "p/mine/1.in"),
            ("c/a/ c/1", "c", "a.py", "1 data/sample/1", ""),
            ("c/A/ c/b/ c/A1 c/in1.txt", "c", "a.py", "A1 data/sample/1", "c/in1.txt c/b"),
            ("c/a/ c/a2/ c/b/", "c", "a.py", "data/sample/1", "c/a2 c/b"),
            ("c/a/ c/b/", "c", "A/sol.py", "data/sample/1", "c/b"),
            ("c/a/ c/b/ sol.py>c/b/a.py", "c", "sol.py", "data/sample/1", "c/a"),
            ("c/a/p/ c/b/p/", "c", "a2.py", "data/sample/1", "c/b/p"),
            ("c/a/ c/b/", "c", None, "data/sample/1 data/sample/1", ""),
        ]:
            self.enter(files)
            with self.subTest(files, place=place, source=source):
                found = find_cases(Disk(), Path(place), True, source)
                self.assertEqual(self.paths(found), [run, skipped, ""])

    def test_a_source_picks_the_package_of_the_folder_that_it_is_run_in(self):
        self.enter("c/a/ c/b/ b/sol.py")
        os.chdir("b")
        self.assertEqual(self.paths(find_cases(Disk(), Path("../c"), True, "sol.py"))[1], "../c/a")

    def test_which_cases_need_an_answer(self):
        talk = "p/problem.yaml:validation:,custom,interactive p/output_validators/v.py"
        for files, place, needs_answer, expected in [
            ("p/", "p", True, True),
            ("p/", "p", False, False),
            (f"p/ {talk}", "p", True, False),
            ("p/ p/mine/1", "p/mine", True, True),
            ("p/ p/mine/1", "p/mine", False, False),
            (f"p/ {talk} p/mine/in1.txt", "p/mine", True, False),
            (f"p/ {talk} mine/1.in>../p/data/sample/1.in", "mine", True, False),
        ]:
            self.enter(files)
            with self.subTest(files, needs_answer=needs_answer):
                (case,) = find_cases(Disk(), Path(place), needs_answer).cases
                self.assertEqual(case.needs_answer, expected)

    def test_which_files_are_the_jurys(self):
        self.enter("p/ p/mine/1 1 link.in>p/data/sample/1.in")
        paths = "p/data/sample/1.in", "link.in", "p/mine/1.in", "1.in"
        self.assertEqual([is_jurys_file(Disk(), p) for p in paths], [True, True, False, False])

    def test_what_makes_a_package(self):
        for files, expected in [
            ("problem.yaml data/secret/1", "kattis"),
            ("problem.yaml data/1", ""),
            ("data/sample/1", ""),
            ("problem.xml:<judging", "polygon"),
            ("problem.xml:<other", ""),
            ("task.yaml gen/GEN:", "cms"),
            ("task.yaml input/1", "cms"),
            ("task.yaml", ""),
            ("input/1 gen/GEN:", ""),
        ]:
            self.enter(files)
            with self.subTest(files):
                self.assertEqual(format_of(Disk().store_at(".")), expected)


class Stems(unittest.TestCase):
    def test_a_name_is_named_for_each_of_these(self):
        known = {"a", "a1", "a12", "b", "1"}
        for name, expected in [
            ("a", "a"),
            ("a12", "a a12"),
            ("a1-2", "a a1"),
            ("a b", "a"),
            ("a1x", ""),
            ("12", ""),
        ]:
            with self.subTest(name):
                self.assertEqual(extended_by(name, known), expected.split())
        self.assertFalse(extends("1", "a"))
