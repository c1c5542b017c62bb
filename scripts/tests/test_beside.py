"""`judge test a.py` finds the cases by itself, and names those that it leaves out."""

import os
import re
import shutil
from itertools import count
from unittest import mock

from judging.rules import JurySource

from .support import PROGRAMS, ScriptTest, found_for, passed

B = "b.judge:--url=b,--sample=b1.in b1"


class Choice(ScriptTest):
    """A row has a source, the other files as for `write_listed`, what runs, and what is named."""

    def expect_rows(self, *rows, **typed):
        folders = (self.folder / f"row{n}" for n in count(len(os.listdir(self.folder))))
        for (source, files, run, named), folder in zip(rows, folders):
            self.write({folder / source: ""})
            self.write_listed(folder, files)
            nearby = found_for(folder / source, **typed)
            paths = [case.path for case in nearby.cases], [item.name for item in nearby.skipped]
            found = [{os.path.relpath(p, folder).removesuffix(".in") for p in ps} for ps in paths]
            with self.subTest(source=source, files=files):
                self.assertEqual(found, [set(run.split()), set(named.split())])

    def test_a_flat_round(self):
        round_ = "a.py a1 a2 a2.py b.py b_fast.py b1 b-big b_fast1 c1 gen.py brute.py 1"
        self.expect_rows(
            ("a.py", round_, "a1 a2", "1"),
            ("a2.py", round_, "a1 a2", "1"),
            ("b.py", round_, "b1 b-big b_fast1", "1"),
            ("b_fast.py", round_, "b1 b-big b_fast1", "1"),
            ("C.cpp", round_, "c1", "1"),
            ("d.py", round_, "", "1"),
            ("brute.py", round_, "", "a1 a2 b1 b-big b_fast1 c1 1"),
            (
                "a.py",
                "b.py a/1 b/1 tests/a/2 tests/b/2 tests/a3 tests/b3",
                "a/1 tests/a/2 tests/a3",
                "",
            ),
            ("a.py", "b.py tests/a/b1 tests/b/a1", "tests/a/b1", ""),
            ("a.py", "a_input0.txt a_output0.txt b_input0.txt b_output0.txt", "a_input0.txt", ""),
        )

    def test_the_contest_letters_are_a_to_m(self):
        self.expect_rows(
            ("a.py", "a1 m1 1", "a1", "1"),
            ("a.py", "a1 n1 t1 ab 1", "a1 n1 t1 ab 1", ""),
            ("a.py", "a1 tests/e1", "a1 tests/e1", ""),
            ("a.py", "a1 tests/e/1", "a1", ""),
            ("m2.py", "m.py m1", "m1", ""),
            ("n2.py", "n.py n1", "", "n1"),
        )

    def test_a_received_round(self):
        round_ = f"{B} c1.judge:--sample=c1-sample-1.in c1-sample-1 c2.judge:--url=c2 c2-1 c1-2"
        self.expect_rows(
            ("b2.py", f"{round_} b2.judge:--exact b2-1 b2/7", "b1 b2-1 b2/7", ""),
            ("c1.py", round_, "c1-sample-1 c1-2", ""),
            ("c2_fast.py", round_, "c2-1", ""),
            ("bb.py", round_, "", "b1 c1-sample-1 c1-2 c2-1"),
            ("bb.py", f"{round_} bb.judge:--problem=b bb1", "b1 bb1", ""),
            ("b.py", f"{round_} bb.py bb.judge:--problem=b bb1", "b1 bb1", ""),
            ("twostones2.py", "twostones.judge:--url=t twostones1", "twostones1", ""),
        )

    def test_a_received_problem_goes_by_its_title_its_address_and_its_input_file(self):
        cover = "a.judge:#,A.,Cover,in,Water;--url=https://j/contest/1900/problem/A a1"
        cow = "cow.judge:#,Problem,1.,Signal;--url=https://j/i.php?id=665,--input-file,sig.in cow1"
        both = f"{cover} {cow}"
        self.expect_rows(
            *((source, both, "a1", "") for source in ("A_Cover_in_Water.py", "1900A.py")),
            ("a-coverinwater.py", both, "a1", ""),
            ("A. Cover in Water.py", both, "a1", ""),
            ("A_Cover_in_Water_v2.py", both, "a1", ""),
            ("1900A_brute.py", f"{both} 1900A-1", "a1 1900A-1", ""),
            *((source, both, "cow1", "") for source in ("sig.py", "665.py", "Problem1Signal.py")),
            *((source, both, "", "a1 cow1") for source in ("A_Cover.py", "1900B.py", "Signal.py")),
            ("A_Cover_in_Water_II.py", both, "", "a1 cow1"),
            ("sig.py", "cow.judge:--input-file=sig.in cow.py cow1", "", "cow1"),
        )

    def test_what_wins_over_such_a_name(self):
        def called(title, name="cow"):
            return f"{name}.judge:#,{title};--url= {name}1"

        self.expect_rows(
            ("x.py", called("X"), "cow1", ""),
            ("x.py", f"{called('X')} x.judge:--problem=b b1", "b1", ""),
            ("x.py", f"{called('X')} {called('Y', 'x')}", "x1", ""),
            ("b.py", f"{called('B')} b1", "b1", ""),
            ("b_1.py", f"{called('B')} b1", "b1", ""),
            ("main.py", f"{called('Main')} b1", "", "b1 cow1"),
            ("Main_Road.py", f"{called('Main,Road')} b1", "cow1", ""),
            ("a_x.py", f"{called('A.,X', 'a')} {called('A.,X')}", "", "a1 cow1"),
            ("_1.py", called("?"), "", "cow1"),
        )

    def test_a_title_is_no_attempt_at_its_letter(self):
        two = "A_Sum.py A_Sum1 A_Product.py A_Product-1"
        self.expect_rows(
            *((name, B, "b1", "") for name in ("B_other.py", "B2.py", "b_1.py", "b_\xe9.py")),
            *((name, B, "", "b1") for name in ("B_Other.py", "B2. Pairs.py", "b-xY.py")),
            ("B_\u548c.py", B, "", "b1"),
            ("B_Other.py", f"{B} b.py", "", "b1"),
            ("B_Other.py", f"{B} B_Other.judge:--problem=b", "b1", ""),
            ("B_Other2.py", f"{B} B_Other.judge:--problem=b", "b1", ""),
            ("cow_Fast.py", "cow.judge:--url=c cow1", "", "cow1"),
            ("Main_Fast.py", B, "b1", ""),
            ("A_Sum.py", two, "A_Sum1", "A_Product-1"),
            ("a.py", f"{two} A-Big", "A-Big", "A_Sum1 A_Product-1"),
            ("A_Sum_v2.py", two, "A_Sum1", "A_Product-1"),
            ("A_Sum2.py", "A_Sum1", "A_Sum1", ""),
            ("Two_Sets2.py", "Two_Sets.py Two_Sets1", "", "Two_Sets1"),
        )

    def test_attempts_share_the_cases_that_are_named_for_neither(self):
        parts = "c1.py c1-1 c2.py c2-1 c2/7 c2-stress-1 c1 c2"
        self.expect_rows(
            ("c1.py", parts, "c1 c2 c1-1", "c2-1 c2/7 c2-stress-1"),
            ("c2_fast.py", parts, "c1 c2 c2-1 c2/7 c2-stress-1", "c1-1"),
            ("c.py", parts, "c1 c2 c1-1 c2-1 c2/7 c2-stress-1", ""),
            ("c1.py", f"{parts} c1.judge:--problem=c", "c1 c2 c1-1 c2-1 c2/7 c2-stress-1", ""),
            ("c1.py", "c2.py c2-1 c.judge:--sample=c2-1.in", "c2-1", ""),
            ("a_star.py", "a_star1 a_plus_b.py a_plus_b1", "a_star1", "a_plus_b1"),
            ("a_star.py", "b2.py b2-1 1", "", "1"),
            ("a.py", "b2.py b2.judge:--problem=a b2-1 b1", "b2-1", ""),
            ("main2.py", "main3.py main3-1", "main3-1", ""),
        )

    def test_a_listed_case_belongs_to_each_problem_that_lists_it(self):
        self.expect_rows(
            ("c.py", "c.judge:--sample=tests/b1.in b.py tests/b1 b2", "tests/b1", ""),
            ("c.py", "c.judge:--sample=x.in d.judge:--sample=x.in x", "x", ""),
            ("d.py", "c.judge:--sample=x.in d.judge:--sample=x.in x", "x", ""),
            ("c1.py", "c.judge:--sample=c1.in c1 c1.judge:--url=c1", "", ""),
            ("c.py", "c.judge:--sample=c1.in,--sample=c2.in c2", "c2", "c1"),
            ("d.py", "c.judge:--sample=1.in,--x=' 1 2", "", "2"),
        )

    def test_a_folder_for_each_problem(self):
        self.expect_rows(
            ("Main.java", f"{B} 1", "b1 1", ""),
            ("sol2.py", f"{B} b_fast.judge c.judge:--exact", "b1", ""),
            ("solution.py", f"{B} main/7 main.py sol1 c-stress-1", "b1 main/7 sol1", ""),
            ("brute.py", "a.py a1 big", "a1 big", ""),
            ("main.py", f"{B} main.judge:--url=m main1", "main1", ""),
            ("solve.py", B, "", "b1"),
            ("solve.py", "1 big in/2.txt out/2.txt", "1 big in/2.txt", ""),
            ("sol.cpp", "testcases/1", "testcases/1", ""),
            ("a.py", "a1 other/1 other/x.cpp data/1 data/gen.py notes/1.txt", "a1", "data"),
        )

    def test_the_test_folder_of_oj(self):
        oj = "test/sample-1.in test/sample-1.out"
        self.expect_rows(
            ("main.py", oj, "test/sample-1", ""),
            ("a.py", f"{oj} a1 samples/2 TESTS/3", "test/sample-1 a1 samples/2 TESTS/3", ""),
            ("a.py", f"{oj} test.py", "test/sample-1", ""),
            ("a.py", f"{oj} main.py main-stress-1", "test/sample-1 main-stress-1", ""),
            ("x.py", f"{oj} a.py a-stress-1 a-added-1", "test/sample-1", "a-stress-1 a-added-1"),
        )

    def test_a_cargo_project(self):
        self.expect_rows(
            ("src/main.rs", "test/1", "test/1", ""),
            ("src/main.rs", f"{B} src/1", "b1 src/1", ""),
            ("src/bin/b.rs", B, "b1", ""),
            ("src/bin/b.rs", f"{B} src/bin/b7", "b1 src/bin/b7", ""),
            ("src/bin/c.rs", "src/bin/b.rs tests/b1 tests/c1", "tests/c1", ""),
            ("src/b.rs", f"{B} src/b.judge", "", "b1"),
            ("src/main.py", "src/mine test/sample-1 data/1", "src/mine", "test/sample-1 data"),
            ("src/b.rs", "src/b.judge:--sample=b1.in src/b1 b2 c1", "src/b1", "b2"),
            ("src/b.rs", "src/tests/1 test/1", "src/tests/1", "test/1"),
            ("src/b.rs", "src/B/1 test/1", "src/B/1", "test/1"),
            ("src/b.rs", "./ src/1", "data/secret/1 src/1", ""),
            ("src/A_Other.rs", "a.judge:--url=a a1 src/1", "src/1", "a1"),
            ("bin/b.rs", B, "", ""),
            ("src/x/b.rs", B, "", ""),
        )

    def test_a_practice_folder(self):
        sets = "two_sets.py two_sets1 two_sets_ii.py two_sets_ii1 two_sets.judge"
        parted = "two_sets_ii.judge:--problem=two_sets_ii"
        self.expect_rows(
            ("two_sets.py", f"{sets}:--exact", "two_sets1", "two_sets_ii1"),
            ("two_sets_ii.py", f"{sets}:--exact", "two_sets_ii1", "two_sets1"),
            ("two_sets_ii.py", f"{sets}:--url=t", "two_sets1 two_sets_ii1", ""),
            ("two_sets_ii.py", f"{sets}:--url=t {parted}", "two_sets_ii1", ""),
            ("coins.py", "coins/1 dice.py dice/1 tests/1", "coins/1", "dice tests/1"),
            ("coins.py", "coins1 dice.py dice.in 1", "coins1", "dice 1"),
            ("coins.py", "coins1 dice.py 1", "coins1 1", ""),
            # A copy of a source takes no numbered case, and a number is only a number in a folder.
            ("cow.py", "cow1 cow2 cow2-1 cow2.py", "cow1 cow2", "cow2-1"),
            ("1.py", "2.py 1 2", "1", "2"),
            ("1.py", "2.py tests/1 tests/2", "tests/1 tests/2", ""),
        )

    def test_a_school_contest(self):
        school = "tests/01/ADD.INP tests/01/ADD.OUT add.inp add.out"
        self.expect_rows(("add.cpp", f"{school} add2.inp", "tests/01/ADD.INP add.inp", "add2.inp"))

    def test_a_package(self):
        self.expect_rows(
            ("a.py", "a/ b/ a1", "a/data/secret/1 a1", ""),
            ("sol.py", "./ 2", "data/secret/1 2", ""),
            ("a.py", "a1 eggs/", "a1", "eggs"),
            ("p.py", "tests/p/ tests/q/", "tests/p/data/secret/1", "tests/q"),
        )

    def test_inputs_without_answers_and_other_files(self):
        self.expect_rows(
            ("a.py", "1 a-stress-1 a-added-1.in", "1 a-stress-1 a-added-1", ""),
            ("a.py", "a.judge:--unanswered=2.in 1 2.in", "1 2", ""),
            ("a.py", "a.in tests/1 tests/2.in", "a tests/1 tests/2", ""),
            ("a.py", "a1 in2.txt ans3.txt", "a1", "in2.txt ans3.txt"),
            ("b.py", "b1 b_fast.py b_fast.out my.out b2.out", "b1 b2.out", ""),
            ("b.py", "b1 my1.out MY2.OUT b1_my.out sol1.out x.ok 7.out 8.py 8.out", "b1 7.out", ""),
            ("b.py", "b1 b2.py b2.out b.ans", "b1", ""),
            ("b.py", "my1.ans MY2.ANS.txt 3.ok", "my1.ans MY2.ANS.txt 3.ok", ""),
            ("a.py", "a1 a.tar.gz data.zip a_big.zip x.zip", "a1", "a.tar.gz data.zip a_big.zip"),
        )
        self.expect_rows(
            ("a.py", "a1.ans in2.txt", "a1.ans in2.txt", ""), interactor=JurySource("i")
        )

    def test_usaco_where_the_named_output_file_is_no_answer_if_other_cases_exist(self):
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
        self.pairs("it's big", "tests/1", "b1", answer="2")
        self.write({"round/in2.txt": ""})
        (self.folder / "round/samples").symlink_to("nowhere")
        done = self.judge("round/a.py")
        named = (
            "round/tests/1.in",
            "round/in2.txt (no answer file)",
            "round/samples (a broken link)",
        )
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
                self.assertEqual(self.found(where=f"(1 in {name}.zip)"), ["1"])
                os.remove(self.folder / f"round/{name}.zip")

    def test_our_problem_of_that_name_brings_its_rules(self):
        self.pairs("tests/1")
        right = (PROGRAMS / "breakingbranches/parity.py").read_text()
        self.write({"round/breakingbranches.py": right})
        found = self.found("round/breakingbranches.py", where="(with our samples)")
        self.assertIn("breakingbranches/many-winning-cuts", found)
        shutil.rmtree(self.folder / "round/tests")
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
                ("a/1", "tests/x/locked", 2, "JE             1/tests/x"),
                ("1", "tests/locked", 2, "Permission denied"),
                ("tests/1", "tests/more/locked", 2, "1 passed, 1 failed"),
                ("a1", "in/locked", 0, "skipped: 4/in ("),
            ]
        ):
            files = {f"{good}.in": "", f"{good}.ans": "1", bad: ""}
            files |= {"b1.in": ""} if code == 0 else {}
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

    def test_a_command_gets_no_case_of_another_problem_and_no_advice_for_a_source(self):
        self.pairs("a1", "c1", "big")
        self.assertEqual(self.found("round/a", "--command=cat"), ["a1"])
        self.write({"round/x.judge": ""})
        self.assertNotIn("solves", self.judge("round/x", "--command=cat").stderr)

    def test_no_cases_says_how_to_get_some(self):
        self.pairs("b1")
        self.expect(self.judge("c", "--command=cat"), 2, "no cases for c: save c1.in")
        done = self.judge("round/a.py")
        self.expect(done, 2, "save round/a1.in and round/a1.ans")
        self.expect(self.paste(done.stderr.partition("paste with: ")[2], stdin="1"), 0, "a1.in")
        self.expect(self.judge("round/a.py"), 2, "1 not compared")

    def test_a_case_is_run_by_the_name_that_was_printed(self):
        self.pairs("a1", "tests/a2")
        self.assertEqual(self.found("round/a", "a2"), ["a2"])
        self.expect(self.judge("round/a.py", "a3"), 2, "a3 does not exist", "are: a1, a2")
        self.script_file("castle.sh", "")
        self.expect(self.judge("castle.sh", "castle/sample-1"), 1, "0 passed, 1 failed")
        self.write({"castle-added-1.in": "", "castle-added-1.ans": ""})
        self.expect(self.judge("castle.sh", "castle/castle-added-1"), 0, "1 passed")
        self.expect(self.judge("castle", "castle.sh", "sample-1"), 1, "0 passed, 1 failed")

    def test_a_name_means_the_same_case_in_every_command(self):
        self.write({"round/a.py": "print(input())"})
        for name in (
            "a1",
            "a2",
            "b1",
            "a/1",
            "a/x/1",
            "tests/a/Sample-1",
            "more/a1",
            "more/7",
            "a/Z",
            "a/x/z",
        ):
            self.write({f"round/{name}.in": name, f"round/{name}.ans": name})
        self.write({"round/a2.judge": ""})
        for words, expected in [
            ("A1", "a1"),
            ("a2", "a2"),
            ("b1", "b1"),
            ("1", "a/1"),
            ("./x/1", "a/x/1"),
            ("tests/a/sample-1", "tests/a/Sample-1"),
            ("sample-1.in", "tests/a/Sample-1"),
            ("a1 a2.in", "a1 a2"),
            ("more a1", "more/a1"),
            ("more/7.in sample-1", "tests/a/Sample-1 more/7"),
            ("Z", "a/Z"),
            ("more 7 a2", "a2 more/7"),
            ("more a2", "a2 more/7 more/a1"),
        ]:
            with self.subTest(words):
                done = self.judge("a.py", "-v", *words.split(), cwd="round")
                self.assertEqual(re.findall(r"output  (.*)", done.stdout), expected.split())
                if " " not in words:
                    done = self.judge("run", "a.py", words, cwd="round")
                    self.assertEqual(done.stdout, f"{expected}\n")
        self.expect(self.judge("a.py", "ample-1", cwd="round"), 2, "ample-1 does not exist")
        self.pairs("a/y/2", "a/z/2")
        self.expect(self.judge("run", "a.py", "2", cwd="round"), 2, "a/y/2.in and a/z/2.in")

    def test_cases_as_plain_arguments(self):
        self.pairs("a1", "a2", "x/1", "y/1")
        files = ["round/a1.in", "round/a1.ans", "round/a2.in"]
        self.assertEqual(self.found("round/a.py", *files), ["a1", "a2"])
        found = self.found("round/x", "round/a.py", "--jobs=1", "round/y")
        self.assertEqual(found, ["round/x/1", "round/y/1"])
