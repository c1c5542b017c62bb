"""`judge test a.py` finds the cases by itself, and names those that it leaves out."""

import os
import shutil
from itertools import count
from unittest import mock

from .support import PROGRAMS, ScriptTest, beside, passed


class Choice(ScriptTest):
    """A row's files are listed as for `write_listed`."""

    def expect_rows(self, *rows, output_file=""):
        folders = (self.folder / f"row{n}" for n in count(len(os.listdir(self.folder))))
        for (source, files, run, named), folder in zip(rows, folders):
            self.write_listed(folder, f"{source} {files}")
            nearby = beside(folder / source, output_file)
            paths = [case.path for case in nearby.cases], [item.name for item in nearby.skipped]
            found = [{os.path.relpath(p, folder).removesuffix(".in") for p in ps} for ps in paths]
            with self.subTest(source=source, files=files):
                self.assertEqual(found, [set(run.split()), set(named.split())])

    def test_the_first_place_with_a_whole_case_runs_and_later_ones_are_named(self):
        self.expect_rows(
            ("a.py", "1", "1", ""),
            ("a.py", "1 samples/2", "samples/2", "1"),
            ("a.py", "samples/2 tests/3", "tests/3", "samples"),
            ("a.py", "tests/3 test/4", "test/4", "tests"),
            ("a.py", "test/4 a A1 a-2 a_big ab", "a A1 a-2 a_big", "test ab"),
            ("a.py", "a1 tests/1 tests/2", "a1", "tests"),
            ("a.py", "a1 data/1 notes/1.txt b/1 other/1 other/sol.cpp", "a1", "data"),
            (
                "a.py",
                "a1 a.tar.gz data.zip a_big.zip x.zip x.rar b.zip",
                "a1",
                "a.tar.gz data.zip a_big.zip",
            ),
            ("a.py", "a1 data/1 data/gen.py in/x.txt out/x.txt", "a1", "data in/x.txt"),
        )

    def test_cases_named_for_the_source_run_from_every_place(self):
        self.expect_rows(
            ("a.py", "a/1 a7", "a/1 a7", ""),
            ("a.py", "a1 tests/a2 samples/a/1 tests/3", "a1 tests/a2 samples/a/1", "tests/3"),
            ("a.py", "tests/a1 tests/2", "tests/a1", "tests/2"),
            ("a.py", "A/1 TESTS/a2 TESTS/3", "A/1 TESTS/a2", "TESTS/3"),
        )

    def test_whose_a_name_is(self):
        self.expect_rows(
            ("a1.py", "a1 a1-2 a12 a2", "a1 a1-2", "a12 a2"),
            ("a.py", "a1 a2 a2-1 a2.py", "a1", "a2 a2-1"),
            ("a2.py", "a1 a2", "a2", "a1"),
            ("a2.py", "a1.py a1 a2", "a2", "a1"),
            ("s.py", "tests/1 tests/n100", "tests/1", "tests/n100"),
            ("a.py", "a1 tests/00-sample-1", "a1", "tests"),
            ("1.py", "1 2 2.py tests/2", "1", "tests"),
            ("sol.py", "tests/1 b1", "tests/1", "b1"),
            ("a.py", "a1 big t2 gen2 tests/n100", "a1", "big t2 gen2 tests"),
            ("a.py", "tests/1 tests/n100", "tests/1", "tests/n100"),
            ("1.py", "2.py tests/1 tests/2 tests/2/1", "tests/1 tests/2", ""),
            ("sol.py", "1 b1", "1 b1", ""),
            ("a.py", "tests/1 tests/e1", "tests/1", "tests/e1"),
            ("b.py", "b1 b-stress.py b-stress-1", "b1 b-stress-1", ""),
            ("1.py", "tests/1/1 tests/7", "tests/1/1 tests/7", ""),
            (
                "a.py",
                "tests/a1 tests/a1-sample-1 tests/x-sample-1",
                "tests/a1 tests/a1-sample-1",
                "tests/x-sample-1",
            ),
            ("a.py", "a1 tests/a-stress-1 a-stress.py", "a1", "tests"),
            ("a.py", "a1 zz-stress-1", "a1", "zz-stress-1"),
            ("z.py", "z1.py z2.py z1 z2 z-1", "z-1", "z1 z2"),
            ("z1.py", "z2.py z1 z2", "z1", ""),
            ("test_a.py", "test.py test/test_a1", "test/test_a1", ""),
        )

    def test_a_copy_of_a_source_takes_no_numbered_case_away(self):
        self.expect_rows(
            ("a.py", "a1 a1.py", "a1", ""),
            ("a1.py", "a.py a1", "a1", ""),
            ("a.py", "a1 a2 a2.py", "a1 a2", ""),
            ("a.py", "a1 a2 a1.py a2.py", "a1 a2", ""),
            ("a.py", "tests/a1 tests/a2 a2.py", "tests/a1 tests/a2", ""),
            ("a.py", "a1 a1.py tests/1", "a1 tests/1", ""),
            ("a.py", "a.judge a2 a2.py 1", "a2", "1"),
            ("a.py", "a1 a2 a2.py a2.judge:--exact", "a1 a2", ""),
            ("a.py", "a2.py a2 a-stress-1", "a2 a-stress-1", ""),
            ("a.py", "b.py b1.py b1 1", "1", ""),
            # Here the longer name shows itself a problem of its own.
            ("p1.py", "p.py p1 p2 p2.py", "p1", "p2"),
            ("a.py", "a a2 a2.py", "a", "a2"),
            ("a.py", "a/1 a2 a2.py", "a/1", "a2"),
            ("a.py", "a1 a2 a2/1 a2.py", "a1", "a2"),
            ("a.py", "a1 a2 a2.py a2.judge:--url=x", "a1", ""),
            ("a.py", "a1 a2.in a2.ans a2.py a2.judge:--unanswered=a2.in", "a1", ""),
            ("a.py", "a.judge a a2 a2.py", "a", "a2"),
            ("a.py", "a_big a2 a2.py", "a_big", "a2"),
        )

    def test_an_attempt_takes_the_cases_of_its_problem(self):
        self.expect_rows(
            ("b2.py", "b.py b1 b2", "b1 b2", ""),
            ("b_fast.py", "b.py b/1 b7", "b/1 b7", ""),
            ("b_fast2.py", "b.py b_fast.py b1 b_fast-stress-1", "b1 b_fast-stress-1", ""),
            ("b_fast.py", "b.py b1 b_fast-added-1 b_fast.out", "b1 b_fast-added-1", ""),
            ("b_fast.py", "b.py b1 tests/1", "b1 tests/1", ""),
            ("b1.py", "b.judge b1", "b1", ""),
            ("b_fast.py", "b.py b1 b_fast1", "b_fast1", "b1"),
            ("b2.py", "b.py b1 b2/1", "b2/1", "b1"),
            ("b2.py", "b.judge:--url=x b1 tests/1 b2-added-1", "b1 b2-added-1", "tests"),
            ("b2.py", "b.judge:--exact b1 tests/1", "b1 tests/1", ""),
            ("b2.py", "b.py b1 b/7 tests/b_big", "b/7 b1 tests/b_big", ""),
            ("bb.py", "b.py b1", "", ""),
        )

    def test_what_a_problem_file_lists_beats_what_a_name_suggests(self):
        received = "c.judge:--url=c,--sample=c1.in,--sample=c2.in c1 c2"
        self.expect_rows(
            ("c.py", f"{received} c1.py c2.py c1-1 c2/1 1", "c1 c2", "1 c1-1 c2"),
            ("c1.py", f"{received} c2.py 1", "c1 c2", "1"),
            ("c1.py", f"{received} c1.judge:--url=c1", "", ""),
            ("sol.py", f"{received} 1", "1", ""),
            ("c.py", "c.judge:--sample=tests/b1.in b.py tests/b1 tests/2", "tests/b1", "tests/2"),
            ("c.py", "c.judge:--sample=x.in d.judge:--sample=x.in x", "x", ""),
            ("c.py", "c.judge:--sample=c1.in,--sample=c2.in c2", "c2", "c1"),
            ("c.py", "c.judge:--unanswered=c1.in c1.in tests/1", "c1 tests/1", ""),
            ("d.py", "c.judge:--sample=x.in d.judge:--sample=x.in x", "x", ""),
            ("c.py", "c.judge:--sample=c1.in,--sample=c2.in c1 c2.in", "c1 c2", ""),
            ("c.py", "c.judge:--sample=tests/2.in c1 tests/2.in", "c1 tests/2", ""),
            (
                "c.py",
                "c.judge:--unanswered=tests/c1.in tests/c1.in tests/2",
                "tests/c1 tests/2",
                "",
            ),
            ("d.py", "c.judge:--sample=1.in,--x=' 1 2", "2", ""),
        )

    def test_the_named_output_file_is_no_answer_where_other_cases_exist(self):
        self.expect_rows(
            ("cow.py", "cow/1 cow.in cow.out", "cow/1", "cow"),
            ("cow.py", "tests/1 cow.in cow.out", "tests/1", "cow"),
            ("cow.py", "cow1 cow.out", "cow1", ""),
            ("sol.py", "1 cow.in cow.out", "1", "cow"),
            ("cow.py", "cow.in cow.out", "cow", ""),
            ("cow.py", "cow.in cow.out cow-stress-1", "cow cow-stress-1", ""),
            ("cow.py", "cow/1 cow cow.out", "cow/1 cow", ""),
            ("cow.py", "cow/1 cow/cow.in cow/cow.out", "cow/1 cow/cow", ""),
            ("cow.py", "cow/1 cow.in cow.out cow.judge:--sample=cow.in", "cow/1 cow", ""),
            ("cow.py", "cow.in cow.out 1.in", "cow", "1"),
            ("cow.py", "cow/1 cow7.in", "cow/1", "cow7"),
            output_file="cow.out",
        )

    def test_a_contests_folder_does_not_nag(self):
        self.expect_rows(
            ("a.py", "a1 b1 c h-2 b.cpp tests/b/1 samples/C1 b2.in d_input0.txt", "a1", ""),
            ("a.py", "a1 h1 i1 j1 l1", "a1", "l1"),
            ("a.py", "a1 apple.rs apple1 tests/apple-1 zoz-sample-1", "a1", ""),
            ("c1.py", "c1-sample-1 c2-sample-1 c2.py", "c1-sample-1", ""),
            ("a.py", "a1 input.txt output.txt my.out", "a1", ""),
            ("a.py", "b1 tests/b/1", "", ""),
            ("hello.py", "hello1 b1 eggs/problem.yaml eggs/data/sample/1", "hello1", ""),
            ("sol.py", "eggs/problem.yaml eggs/data/sample/1", "", "eggs"),
            ("p1.py", "p1 p2 p2.py", "p1", ""),
            ("a.py", "a1 i.py j1", "a1", ""),
            ("a.py", "a1 i/x.py j1", "a1", ""),
            ("a.py", "a1 j1", "a1", "j1"),
            ("sol.py", "tests/b1 tests/sol.py a.zip", "tests/b1", ""),
            ("sol.py", "b/1", "", "b"),
        )

    def test_half_a_case_hides_nothing_and_is_named(self):
        self.expect_rows(
            ("a.py", "a.in tests/1", "tests/1", "a"),
            ("a.py", "a1 a2.in", "a1 a2", ""),
            ("a.py", "a1.in", "a1", ""),
            ("a.py", "a1 in2.txt tests/in3.txt", "a1", "in2.txt tests/in3.txt"),
            ("a.py", "a1 ans2.txt", "a1", "ans2.txt"),
        )

    def test_informal_layouts_and_saved_cases_hide_nothing(self):
        self.expect_rows(
            ("a.py", "a_input0.txt a_output0.txt b_input0.txt b_output0.txt", "a_input0.txt", ""),
            ("a.py", "a_input0.txt a_output0.txt tests/1", "a_input0.txt tests/1", ""),
            (
                "a.py",
                "in1: out1: in2.txt out2.txt input.txt expected.txt",
                "in1 in2.txt input.txt",
                "",
            ),
            ("a.py", "test/in1.txt test/out1.txt samples/1", "test/in1.txt samples/1", ""),
            ("a.py", "a1 in1.txt out1.txt", "a1", "in1.txt"),
            ("a.py", "a/1 tests/in1.txt tests/out1.txt", "a/1", "tests"),
            ("a.py", "tests/1 tests/in2.txt tests/out2.txt", "tests/1 tests/in2.txt", ""),
            ("a.py", "a1.in in1: out1:", "in1", "a1"),
            ("a.py", "tests/a-stress-1 1", "tests/a-stress-1", "1"),
            ("a.py", "1 a-stress-1 a-added-1.in", "1 a-stress-1 a-added-1", ""),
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
        self.pairs("a1", "b1")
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
                self.assertEqual(self.found(where=f"cases: round/{name}.zip"), ["1"])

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

    def test_what_cannot_be_read_is_skipped_beside_good_cases_and_is_else_an_error(self):
        scandir = os.scandir

        def locked(path):  # Root can read any folder.
            if os.path.exists(f"{path}/locked"):
                raise PermissionError(13, "Permission denied", str(path))
            return scandir(path)

        for row, (good, bad, code, phrase) in enumerate(
            [
                ("a/1", "a.zip", 0, "skipped: 0/a.zip (cannot open"),
                ("a1", "a.zip", 0, "skipped: 1/a.zip (cannot open"),
                ("a/1", "tests/locked", 0, "skipped: 2/tests (2/tests"),
                ("tests/1", "tests/more/locked", 0, "skipped: 3/tests/more ("),
                ("tests/1", "samples.zip", 0, "skipped: 4/samples.zip"),
                ("a1", "in/locked", 0, "skipped: 5/in ("),
                ("tests/1", "a.zip", 2, "JE             6/a.zip"),
                ("1", "tests/locked", 2, "Permission denied"),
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
        for cases in ([], ["round"]):
            with self.subTest(cases=cases):
                found = self.found(
                    "round/a.py", *cases, "--output-file=a.out", where="round/a.in ("
                )
                self.assertEqual(len(found), 1)
        self.expect(self.judge("round/a.py", "round/a.in", "--output-file=a.out"), 1, '"old"')

    def test_no_cases_says_how_to_get_some(self):
        self.write({"round/a2.py": "", "round/apple.rs": ""})
        self.pairs("b1", "c", "a2", "a2-1", "apple1", "tests/b/1", "tests/apple-1", "samples/C1")
        advice = "a1.in with a1.ans", "judge add", "judge receive", "a.zip", "tests/", "samples.zip"
        self.expect(self.judge("test", "round/a.py"), 2, *advice, "skipped: round/a2.in")
        self.pairs("tests/a/7", "tests/pear/8")
        self.assertEqual(self.found(where="1 of the 4 in round/tests"), ["7"])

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
