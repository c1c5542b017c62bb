"""What the lookup says of the cases that it chooses: their names, their rules, and its reasons."""

import os
import unittest
from itertools import count
from pathlib import Path

from judging.packages.cases import is_jurys_file
from judging.packages.disk import Disk, format_of
from judging.plan.names import extended_by, extends
from judging.plan.places import find_cases
from judging.plan.save_rules import _file_for_rules
from judging.report.header import count_of_cases
from judging.rules import JurySource

from .support import InFolderTest, found_for, plan_for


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

    def beside(self, files):
        """The first of the files is the source."""
        self.enter(files)
        return found_for(files.split()[0])


class Beside(LookupTest):
    def test_the_problem_the_files_that_it_follows_and_the_one_that_save_writes(self):
        b = "b.judge:--url=b"
        for files, named, expected in [
            ("B2.py b.py b1", "", "b: > b2"),
            ("b.py b_fast.judge", "", "b: > b"),
            ("b2.py b.judge", "", "b: b > b2"),
            ("b_x_y.py b.judge b_x.judge b_y.judge", "", "b: b b_x > b_x_y"),
            ("b2.py b.judge b2.judge:--sample=x", "", "b2: b2 > b2"),
            ("B_Two.py b.judge:#,B.,Two;--url=b", "", "b: b > b"),
            ("B_Two2.py b.judge:#,B.,Two;--url=b b_two.judge", "", "b: b b_two > b_two2"),
            ("B_Two.py b.judge:#,B.,Two;--url=b b_two.judge:--exact", "", "b: b b_two > b_two"),
            ("y.py b.judge:#,Y;--url=b y.judge:--url=y", "b.judge", "b: b > y"),
            (f"B_Two.py {b}", "", "b_two: > b_two"),
            ("cow2.py cow.py cow.judge", "", "cow2: > cow2"),
            (f"main.py {b}", "", "b: b > b"),
            (f"main.py {b} brute.judge:--exact", "", "b: b > b"),
            (f"main.py {b} main.judge:--exact", "", "b: b main > main"),
            (f"main2.py {b} main.judge", "", "b: b main > main2"),
            (f"brute.py {b} sol.judge", "", "b: b sol > brute"),
            (f"main.py {b} c.judge:--url=c", "", "main: > main"),
            (f"src/bin/b2.rs {b}", "", "b: b > b2"),
            (f"x.py {b} x.judge", "b.judge", "b: b x > x"),
            (f"x.py {b} x.judge:--problem=b", "", "b: b x > x"),
            (f"y/x.py {b} y/x.judge:--problem=../b", "", "b: b y/x > y/x"),
            (f"x.py {b} x.judge:--problem=b", "c", "c: x > x"),
            (f"sol.py {b} c.judge:--url=c", "b.judge", "b: b > b"),
            (f"sol.py {b} sol.judge:--url=s", "b.judge", "b: b > b"),
            ("x.py", "castle", "our castle: > x"),
            ("x.py x.judge", "castle", "our castle: x > x"),
            ("x.py x.judge:--url=x", "castle", "our castle: > x"),
            ("x.py castle.judge", "castle.judge", "our castle: castle > x"),
            ("x.py castle.judge:--url=x", "castle.judge", "castle: castle > x"),
        ]:
            self.enter(files)
            source = Path(files.split()[0])
            problem = plan_for(source, named=named).problem
            words = [f"{'our ' * problem.is_ours}{problem.name}:"]
            words += [file.path for file in problem.files if os.path.exists(file.path)]
            words += [">", _file_for_rules(problem).path]
            with self.subTest(files, named=named):
                self.assertEqual(" ".join(words).replace(".judge", ""), expected)

    def test_when_our_problem_brings_its_samples_and_rules(self):
        for files, expected in [
            ("castle.py tests/1", "rules samples"),
            ("castle.py castle.judge:--exact castle-stress-1", "rules samples"),
            ("castle2.py castle.py", "rules samples"),
            ("castle2.py", ""),
            ("x.py x.judge:--problem=castle x1", "rules samples"),
            ("castle.py castle1", "named"),
            ("castle.py castle.judge:--url=x", ""),
            ("castle.py samples/castle/1", "rules"),
            ("src/bin/castle.rs samples/castle/1", "rules"),
        ]:
            cases, skipped, _ = self.beside(files)
            facts = {
                "rules": plan_for(files.split()[0]).suites[0].rules.time_limit == 1,
                "samples": any(case.name == "sample-1" for case in cases),
                "named": any("our samples" in item.why for item in skipped),
            }
            with self.subTest(files):
                self.assertEqual(" ".join(filter(facts.get, facts)), expected)

    def test_where_it_says_that_the_cases_are(self):
        for files, expected in [
            ("a.py a1", "1 case"),
            ("a.py A/1 a/x.py", r"1 case \(1 in A\)"),
            ("a.py tests/a1 tests/a2 a-added-1", r"3 cases \(2 in tests\)"),
            ("a.py a/ a1", "2 cases"),
            ("castle.py castle-added-1", r"\d+ cases \(with our samples\)"),
        ]:
            self.enter(files)
            plan = plan_for(files.split()[0])
            with self.subTest(files):
                self.assertRegex(count_of_cases(plan, plan.suites[0]), f"^{expected}$")

    def test_a_loose_case_gets_the_rules_of_its_problems_first_package(self):
        for files, expected in [
            ("a.py a/ a1", "a a*"),
            ("a.py a/ tests/a/ a1", "a a* tests/a*"),
            ("a.py a1 tests/a/", "tests/a tests/a*"),
        ]:
            with self.subTest(files):
                found = [
                    os.path.relpath(case.package or ".") + "*" * case.is_jurys
                    for case in self.beside(files).cases
                ]
                self.assertEqual(found, expected.split())

    def test_why_each_is_skipped_and_whether_it_can_be_run(self):
        for files, expected in [
            ("a.py a1 b1 big", "big.in: not named for a!"),
            ("a.py a1 b1 tests/1", "tests/1.in: not named for a!"),
            ("a2.py a1 b1 big", "big.in: not named for a!"),
            ("A_Way_out.py b1", "b1.in: not named for a_way_out!"),
            ("c1.py c2.py c2-1", "c2-1.in: named for c2!"),
            ("cow.py cow pig pig.py", "pig.in: not named for cow!"),
            ("a.py a1 b1 tests/p/", "tests/p/data/secret/1.in: not named for a!"),
            ("a.py a1 b1 samples.zip", "samples.zip: cannot open"),
            ("a.py a1 Tests.TAR", "Tests.TAR: unpack it first$"),
            ("a.py a1 Data.ZIP", "Data.ZIP: not named for a!"),
            ("a.py a1 more/in/1.txt more/out/1.txt", "more: not named for a!"),
            ("a.py data/secret/1", "data: not named for a!"),
            ("a.py input.txt output.txt", "input.txt: .* rename it expected.txt$"),
            ("a.py a1 more/2.in", "more: not named for a!"),
            ("a.py a1 a_old/", "a_old: not named for a!"),
            ("a.py a1 tests/x.py tests/gone.cpp>nowhere", "tests/gone.cpp: a broken link$"),
            ("a.py a1 a.zip>nowhere", "a.zip: a broken link$"),
            ("a.py a.judge:--sample=a1.in", "a1.in: listed in a.judge"),
            # Nothing is worth naming in these.
            ("a.py a1 .hidden/1 more/7: more/1.out gone.cpp>nowhere", ""),
            ("a.py input.txt expected.txt output.txt tests/input.txt", ""),
            ("a.py a1 IN/a7.in IN/a7.ans", ""),
            ("a.py ./ more/1.py other.tar data.zip", ""),
            ("a.py a1 b.judge:--sample=gone.in", ""),
            ("a.py a1 x.judge:--sample=big.in big", ""),
            ("a2.py a.py a1 a_x.judge:--url=x a_x1", ""),
            ("a.py 1 egg.judge:--url=e egg/", "1.in: not named for a!"),
        ]:
            with self.subTest(files):
                lines = [
                    f"{os.path.relpath(name)}: {why}{'!' * is_runnable}"
                    for name, why, is_runnable in self.beside(files).skipped
                ]
                self.assertEqual(len(lines), bool(expected), lines)
                self.assertRegex("".join(lines), f"^{expected}")

    def test_a_packages_output_file_is_no_answer_either(self):
        task = "cow/task.yaml:outfile:,cow.out cow/input/input0.txt cow/output/output0.txt"
        for files, run in [("", 1), ("cow.judge:--sample=cow.in", 2)]:
            with self.subTest(files):
                found = self.beside(f"cow.py {task} cow.in cow.out {files}")
                self.assertEqual(len(found.cases), run)

    def test_the_problem_file_that_is_spelled_as_the_source_is_its_own(self):
        self.enter("A.judge a.judge a2.judge b.judge .a.judge")
        if len(os.listdir()) < 5:
            self.skipTest("this file system ignores letter case")
        for source, expected in [("A.py", "A"), ("a.py", "a"), ("a2.py", "a a2")]:
            with self.subTest(source):
                files = plan_for(source).problem.files
                self.assertEqual([Path(file.path).stem for file in files], expected.split())


class Named(LookupTest):
    def paths(self, found):
        return [" ".join(os.path.relpath(item[0]) for item in group) for group in found]

    def test_what_a_path_stands_for(self):
        for files, place, source, run, skipped in [
            ("c/IN/1.txt c/OUT/1.txt c/IN/2.txt", "c/IN/1.txt", None, "1", ""),
            ("notes.md", "notes.md", None, "notes.md", ""),
            ("c/1 c/2 c/p/", "c/1.in", None, "1", ""),
            (
                "c/1 c/in2.txt c/p/ c/p/in3.txt",
                "c",
                None,
                "1 data/secret/1",
                "c/p/in3.txt c/in2.txt",
            ),
            ("p/ p/mine/1 p/2.ans", "p/data", None, "data/secret/1", ""),
            ("p/ p/mine/1 p/2.ans", "p", None, "data/secret/1", "p/mine/1.in"),
            ("c/a/ c/1", "c", "a.py", "1 data/secret/1", ""),
            ("c/A/ c/b/ c/A1 c/in1.txt", "c", "a.py", "A1 data/secret/1", "c/in1.txt c/b"),
            ("c/a/ c/a2/ c/b/", "c", "a.py", "data/secret/1", "c/a2 c/b"),
            ("c/a/ c/b/", "c", "A/sol.py", "data/secret/1", "c/b"),
            ("c/a/ c/b/ sol.py>c/b/a.py", "c", "sol.py", "data/secret/1", "c/a"),
            ("c/a/p/ c/b/p/", "c", "a2.py", "data/secret/1", "c/b/p"),
            ("c/a/ c/b/", "c", None, "data/secret/1 data/secret/1", ""),
        ]:
            self.enter(f"{files} A/x.txt")
            with self.subTest(files, place=place, source=source):
                found = found_for(source, place)
                self.assertEqual(self.paths(found), [run, skipped, ""])

    def test_a_source_picks_the_package_of_the_folder_that_it_is_run_in(self):
        self.enter("c/a/ c/b/ b/sol.py")
        os.chdir("b")
        self.assertEqual(self.paths(find_cases(Disk(), Path("../c"), "sol.py"))[1], "../c/a")

    def test_an_input_lacks_its_answer_only_if_it_is_known_to_have_one(self):
        talk = "p/problem.yaml:validation:,custom,interactive p/output_validators/v.py"
        checker, bare = {"checker": JurySource("c")}, "p/problem.yaml p/data/secret/1.in"
        sources = "a.py a.rb a.judge a.EXE a.o a.zip a: a.in.bak b.exp a.d/x.txt"
        for files, place, typed, expected in [
            (bare, "p", {}, "^data/secret/1.in has no answer file, .* package"),
            (bare, "p", checker, ""),
            (f"{bare} {talk}", "p", {}, ""),
            (f"p/ {talk} p/mine/in1.txt", "p/mine", {}, ""),
            ("p/ p/mine/1.in", "p/mine", {}, ""),
            (f"{bare} mine/1.in>../p/data/secret/1.in", "mine", {}, "package"),
            ("big.in", ".", {}, ""),
            ("notes.txt", "notes.txt", {}, ""),
            ("a1.in a.judge:--unanswered=a1.in", "a1.in", {}, ""),
            ("a1.in a.judge:--sample=a1.in", "a1.in", {}, "received"),
            ("samples/castle/1.in", "samples", {}, "our samples"),
            ("samples/cow/1.in", "samples", {}, ""),
            ("a2.in a2.exp", "a2.in", {}, "a2.exp is beside it.* a2.ans"),
            ("t/A2.in.txt t/a2.exp.txt", ".", {}, "t/a2.exp.txt"),
            ("a2.in a2.txt", ".", {}, "a2.txt"),
            (f"a.in {sources}", "a.in", {}, ""),
        ]:
            self.enter(files)
            with self.subTest(files, typed=typed):
                (case,) = found_for("a.py", place, **typed).cases
                self.assertRegex(case.missing_answer, expected or "^$")

    def test_which_files_are_the_jurys(self):
        self.enter("p/ p/mine/1 1 link.in>p/data/secret/1.in")
        paths = "p/data/secret/1.in", "link.in", "p/mine/1.in", "1.in"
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
