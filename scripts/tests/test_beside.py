"""`judge test a.py` finds the cases by itself, and names those that it leaves out."""

import os
import shutil
from itertools import count
from unittest import mock

from judging.rules import JurySource

from .support import PROGRAMS, ScriptTest, found_for, passed


class Choice(ScriptTest):
    """A row has a source, the other files as for `write_listed`, what runs, and what is named."""

    def expect_rows(self, *rows, **typed):
        folders = (self.folder / f"row{n}" for n in count(len(os.listdir(self.folder))))
        for (source, files, run, named), folder in zip(rows, folders):
            self.write_listed(folder, f"{source} {files}")
            nearby = found_for(folder / source, **typed)
            paths = [case.path for case in nearby.cases], [item.name for item in nearby.skipped]
            found = [{os.path.relpath(p, folder).removesuffix(".in") for p in ps} for ps in paths]
            with self.subTest(source=source, files=files):
                self.assertEqual(found, [set(run.split()), set(named.split())])

    def test_rule_1_a_source_follows_the_file_that_its_name_extends(self):
        b = "b.judge:--url=b,--sample=b1.in b1"
        self.expect_rows(
            ("b_fast.py", f"{b} b_fast", "b1 b_fast", ""),
            ("b.py", f"{b} b_fast.py b_fast b_fast-stress-1", "b1 b_fast b_fast-stress-1", ""),
            ("b2.py", f"{b} b2.judge:--exact b2-1 b2/7", "b1 b2-1 b2/7", ""),
            ("b2.py", f"{b} b2.judge:--url=b2 b2-1", "b2-1", ""),
            ("b2_x.py", f"{b} b2.judge:--url=b2 b2-1", "b2-1", ""),
            ("b2.py", "b.judge:--exact b1 b2-1", "b1 b2-1", ""),
            ("bb.py", f"{b} 1", "1", ""),
        )

    def test_a_general_name_follows_the_only_problem_file(self):
        b = "b.judge:--url=b,--sample=b1.in b1"
        self.expect_rows(
            ("Main.java", f"{b} 1", "b1", "1"),
            ("sol2.py", f"{b} b_fast.judge", "b1", ""),
            ("solution.py", f"{b} solution.judge solution-stress-1", "b1 solution-stress-1", ""),
            ("main.py", f"{b} main/7 sol.py sol1", "b1 main/7", "sol1"),
            ("main.py", f"{b} c.judge c1 1", "1", ""),
            ("main.py", f"{b} main.judge:--url=m main1", "main1", ""),
            ("solve.py", b, "", ""),
        )

    def test_a_source_in_src_is_looked_up_from_its_project(self):
        b = "b.judge:--url=b,--sample=b1.in b1"
        self.expect_rows(
            ("src/main.rs", "test/1", "test/1", ""),
            ("src/bin/b.rs", b, "b1", ""),
            ("src/bin/b.rs", f"{b} src/bin/b7", "b1 src/bin/b7", ""),
            ("src/bin/c.rs", "src/bin/b.rs tests/b1", "", "tests"),
            ("src/b.rs", f"{b} src/b.judge", "", ""),
            ("src/b.rs", "src/1 test/1", "src/1", ""),
            ("src/b.rs", "src/tests/1 test/1", "src/tests/1", ""),
            ("src/b.rs", "src/B/1 test/1", "src/B/1", ""),
            ("bin/b.rs", b, "", ""),
            ("src/x/b.rs", b, "", ""),
        )

    def test_rule_2_a_case_belongs_to_the_file_that_lists_it(self):
        self.expect_rows(
            ("c.py", "c.judge:--sample=tests/b1.in b.py tests/b1 tests/2", "tests/b1", "tests/2"),
            ("c.py", "c.judge:--sample=x.in d.judge:--sample=x.in x", "x", ""),
            ("d.py", "c.judge:--sample=x.in d.judge:--sample=x.in x", "x", ""),
            ("c1.py", "c.judge:--sample=c1.in c1 c1.judge:--url=c1", "", ""),
            ("c.py", "c.judge:--sample=c1.in,--sample=c2.in c2", "c2", "c1"),
            ("c.py", "c.judge:--sample=tests/2.in c1 tests/2.in", "c1 tests/2", ""),
            ("d.py", "c.judge:--sample=1.in,--x=' 1 2", "2", ""),
        )

    def test_rule_2_or_else_to_the_longest_name_that_it_extends(self):
        self.expect_rows(
            ("a.py", "a A1 a-2 a_big ab", "a A1 a-2 a_big", "ab"),
            ("a.py", "a1 a_big a_big.py", "a1", "a_big"),
            ("a1.py", "a1 a1-2 a12 a2", "a1 a1-2", "a12 a2"),
            ("sol.py", "1 big big.py", "1", "big"),
            ("a.py", "b.py tests/a/b1 tests/b/a1", "tests/a/b1", "tests/b/a1"),
            ("a.py", "a_input0.txt a_output0.txt 1", "a_input0.txt", "1"),
            ("b.py", "b1 b-stress.py b-stress-1", "b1 b-stress-1", ""),
            ("a.py", "test.py test/1", "test/1", ""),
            ("a.py", "test.py test 1", "1", "test"),
            # A copy of a source takes no numbered case, and a number is only a number in a folder.
            ("a.py", "a1 a2 a2-1 a2.py", "a1 a2", "a2-1"),
            ("a.py", "a1 a2 a2.py a2.judge:--url=x", "a1", ""),
            ("a.py", "a1 tests/a2/1 a2.py", "a1", "tests"),
            ("c1.py", "c2.py c1 c2", "c1", "c2"),
            ("1.py", "2.py 1 2", "1", "2"),
            ("1.py", "2.py tests/1 tests/2 tests/2/1", "tests/1 tests/2", "tests/2/1"),
        )

    def test_rule_3_a_problems_cases_run_from_every_place(self):
        self.expect_rows(
            ("a.py", "a/1 a7 in/a8.txt out/a8.txt", "a/1 a7 in/a8.txt", ""),
            ("a.py", "a1 tests/a2 samples/a/1 tests/3", "a1 tests/a2 samples/a/1", "tests/3"),
            ("a.py", "A/1 TESTS/a2 test/a3", "A/1 TESTS/a2 test/a3", ""),
            ("a.py", "./ a1 2", "data/secret/1 a1", "2"),
        )

    def test_rule_4_a_problem_without_cases_takes_the_first_that_there_are(self):
        self.expect_rows(
            ("b_fast.py", "b.py b/1 b7 tests/1", "b/1 b7", "tests"),
            ("b_fast.py", "b.py b1 b_fast1", "b_fast1", "b1"),
            ("b_x_y.py", "b.py b_x.py b1 b_x1", "b_x1", "b1"),
            ("b_x_y.py", "b.py b_x.py b1 b_x-stress-1", "b1 b_x-stress-1", ""),
            ("b2.py", "b.py b1 b2", "b1 b2", ""),
            ("b2.py", "b.py 1", "1", ""),
            ("a.py", "1 samples/2 tests/n100", "samples/2 tests/n100", "1"),
            ("a.py", "t1", "t1", ""),
            ("a.py", "a.judge:--exact 1", "1", ""),
            ("a.py", "a.judge:--url=x 1", "", "1"),
        )

    def test_rule_4_saved_cases_and_half_cases_run_but_do_not_count(self):
        self.expect_rows(
            ("a.py", "1 a-stress-1 a-added-1.in", "1 a-stress-1 a-added-1", ""),
            ("a.py", "a.judge:--unanswered=2.in 1 2", "1 2", ""),
            ("a.py", "a.in tests/1", "a tests/1", ""),
            ("a.py", "1 tests/2.in", "1", "tests"),
            ("a.py", "1.in tests/2.in a-stress-1", "tests/2 a-stress-1", "1"),
            ("a.py", "1.in", "1", ""),
            ("a.py", "a1.in 1.in", "a1", "1"),
            ("a.py", "a1 in2.txt ans3.txt", "a1", "in2.txt ans3.txt"),
            ("b.py", "b.judge b1 b_fast.py b_fast.out my.out b2.out", "b1 b2.out", ""),
        )
        self.expect_rows(
            ("a.py", "a.in tests/1", "a", "tests"),
            ("a.py", "a1.ans in2.txt", "a1.ans in2.txt", ""),
            interactor=JurySource("i"),
        )

    def test_rule_5_what_is_left_is_named_unless_its_problem_has_a_file(self):
        self.expect_rows(
            ("a.py", "a1 b.py b1 c1 tests/b2", "a1", "b1 c1 tests"),
            ("a.py", "a1 b.judge b1 b/1 b.zip tests/b2 b_input0.txt", "a1", ""),
            ("a.py", "a1 data/1 data/gen.py notes/1.txt b/1 other/1 other/x.cpp", "a1", "data b"),
            ("a.py", "a1 a.tar.gz data.zip a_big.zip x.zip", "a1", "a.tar.gz data.zip a_big.zip"),
            ("a.py", "a1 input.txt output.txt eggs/", "a1", "eggs"),
        )

    def test_the_named_output_file_is_no_answer_where_other_cases_exist(self):
        self.expect_rows(
            ("cow.py", "cow/1 cow.in cow.out", "cow/1", "cow"),
            ("cow.py", "tests/1 cow.in cow.out", "tests/1", "cow"),
            ("sol.py", "1 cow.in cow.out", "1", "cow"),
            ("sol.py", "1 cow.out", "1", ""),
            ("cow.py", "cow.in cow.out", "cow", ""),
            ("cow.py", "cow.in cow.out cow-stress-1", "cow cow-stress-1", ""),
            ("cow.py", "cow/1 cow cow.out", "cow/1 cow", ""),
            ("cow.py", "cow/1 cow/cow.in cow/cow.out", "cow/1 cow/cow", ""),
            ("cow.py", "cow/1 cow.in cow.out cow.judge:--sample=cow.in", "cow/1 cow", ""),
            output_file="cow.out",
        )


class Beside(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"round/a.py": "print(1)", "round/b.cpp": ""})

    def pairs(self, *names, answer="1"):
        for name in names:
            self.write({f"round/{name}.in": "1", f"round/{name}.ans": answer})

    def found(self, *arguments, where=""):
        done = self.judge("test", *(arguments or ["round/a.py"]))
        self.expect(done, 0, where)
        return passed(done)

    def test_one_line_names_the_rest_with_a_command_that_runs_it(self):
        self.pairs("a1")
        self.assertEqual(self.judge("a.py", cwd="round").stderr, "")
        self.pairs("it's big", "tests/1", answer="2")
        self.write({"round/in2.txt": ""})
        (self.folder / "round/samples").symlink_to("nowhere")
        done = self.judge("round/a.py")
        named = "round/tests", "round/in2.txt (no answer file)", "round/samples (a broken link)"
        self.expect(done, 0, *named)
        (line,) = done.stderr.splitlines()
        self.expect(self.paste(line.partition("to run one: ")[2]), 1, "WA ", "it's big")

    def test_archives(self):
        self.pairs("hidden/1")
        for name in ("samples", "a"):
            with self.subTest(name=name):
                shutil.make_archive(
                    self.folder / "round" / name, "zip", self.folder / "round/hidden"
                )
                self.assertEqual(self.found(where=f"cases: 1 in round/{name}.zip"), ["1"])

    def test_our_problem_of_that_name_brings_its_rules(self):
        self.pairs("tests/1")
        right = (PROGRAMS / "breakingbranches/parity.py").read_text()
        self.write({"round/breakingbranches.py": right})
        found = self.found("round/breakingbranches.py", where="our samples of breakingbranches")
        self.assertIn("breakingbranches/many-winning-cuts", found)
        self.write({"round/breakingbranches1.in": "3", "round/breakingbranches1.ans": "Bob"})
        self.found("round/breakingbranches.py", where="(our samples of breakingbranches")

    def test_a_folder_with_the_name_of_our_problem_is_named(self):
        self.write({"castle/1.in": "", "castle/1.ans": "1"})
        done = self.judge("round/a.py", "castle", "--fail-fast")
        self.expect(done, 1, "`castle` was taken as our problem", " test round/a.py ./castle\n")
        self.assertEqual(self.found("round/a.py", "./castle"), ["1"])

    def test_what_cannot_be_read_is_an_error_if_it_would_run_and_is_else_named(self):
        scandir = os.scandir

        def locked(path):  # Root can read any folder.
            if os.path.exists(f"{path}/locked"):
                raise PermissionError(13, "Permission denied", str(path))
            return scandir(path)

        for row, (good, bad, code, phrase) in enumerate(
            [
                ("a1", "a.zip", 2, "JE             0/a.zip"),
                ("a/1", "tests/locked", 0, "skipped: 1/tests (1/tests"),
                ("1", "tests/locked", 2, "Permission denied"),
                ("tests/1", "tests/more/locked", 2, "1 passed, 1 failed"),
                ("a1", "in/locked", 0, "skipped: 4/in ("),
            ]
        ):
            files = {f"{good}.in": "", f"{good}.ans": "1", bad: ""}
            self.script_file(f"{row}/a.sh", "echo 1")
            self.write({f"{row}/{name}": text for name, text in files.items()})
            with self.subTest(good=good, bad=bad), mock.patch("os.scandir", locked):
                self.expect(self.judge(f"{row}/a.sh"), code, phrase)
        with mock.patch("os.scandir", locked):
            self.expect(self.judge("3/a.sh", "3/tests"), 2, "1 passed, 1 failed")

    def test_a_link_into_an_unreadable_folder_is_skipped(self):
        self.pairs("a/1")
        (self.folder / "round/tests").symlink_to("locked/tests")
        stat = os.stat

        def locked(path, **options):
            if os.path.basename(path) == "tests" and options.get("follow_symlinks", True):
                raise PermissionError(13, "Permission denied", str(path))
            return stat(path, **options)

        with mock.patch("os.stat", locked):
            self.assertEqual(self.found(where="skipped: round/tests"), ["1"])

    def test_the_output_file_is_no_answer_among_named_cases_either(self):
        self.pairs("a1")
        self.write({"round/a.in": "", "round/a.out": "old"})
        self.write({"round/a.py": "open('a.out', 'w').write('1')"})
        for cases in ([], ["round"]):
            with self.subTest(cases=cases):
                found = self.found(
                    "round/a.py", *cases, "--output-file=a.out", where="round/a.in ("
                )
                self.assertEqual(len(found), 1)
        self.expect(self.judge("round/a.py", "round/a.in", "--output-file=a.out"), 1, '"old"')

    def test_no_cases_says_how_to_get_some(self):
        self.pairs("b1")
        advice = "a1.in with a1.ans", "judge add", "judge receive", "a.zip", "tests/", "samples.zip"
        self.expect(self.judge("test", "round/a.py"), 2, *advice, "skipped: round/b1.in")

    def test_cases_as_plain_arguments(self):
        self.pairs("a1", "a2", "x/1", "y/1")
        files = ["round/a1.in", "round/a1.ans", "round/a2.in"]
        self.assertEqual(self.found("round/a.py", *files), ["a1", "a2"])
        found = self.found("round/x", "round/a.py", "--jobs=1", "round/y")
        self.assertEqual(found, ["round/x/1", "round/y/1"])

    def test_an_input_without_an_answer_is_run_and_its_output_shown(self):
        self.write({"c.py": "print(input() * 2)", "c1.in": "x", "c2.in": "y", "input.txt": "z"})
        self.expect(self.judge("c.py"), 2, "c1.in has no answer", "output  xx\n", "output  yy\n")
        self.expect(self.judge("c.py", "input.txt"), 2, "JE ", "output  zz\n")
        self.expect(self.judge("c.py", "--checker=true"), 0, "2 passed")
        self.expect(self.judge("c.py", "--checker=false"), 1, "0 passed, 2 failed")
