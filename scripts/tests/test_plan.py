"""Every command goes by the same problem, rules and cases."""

from unittest import mock

from judging import ROOT

from .support import ScriptTest, passed, plan_for

RECEIVED = "# B. Pairs\n--time-limit=7\n--url=https://j/b\n--sample=b1.in\n"
KATTIS = {"a/data/secret/1.in": "", "a/data/secret/1.ans": "1"}


class Naming(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"b.judge": RECEIVED, "b1.in": "1", "b1.ans": "1"})

    def test_the_header_has_the_title_the_rules_and_the_cases(self):
        self.script_file("main", "cat")
        header = r"B. Pairs \(b.judge\): 7 s, 256 MB, 1 case\n"
        self.assertRegex(self.judge("main").stdout, f"^{header}AC .* b1\n1 passed, 0 failed\n$")

    def test_among_several_problems_the_message_lists_them_and_picks_none(self):
        self.write({"main.py": "print(1)", "a.judge": "--url=a", "a.py": "", "b_fast.judge": ""})
        self.assertNotIn("solves", self.judge("a.py").stderr)
        done = self.judge("main.py")
        self.expect(done, 2, "no cases for main.py", "the problems here are b (B. Pairs), a; ")
        command = done.stderr.partition("one of them: ")[2]
        self.expect(self.paste(command), 2, "unknown problem 'PROBLEM'")
        self.expect(self.paste(command.replace("PROBLEM", "b")), 0, "1 passed")
        self.expect(self.judge("main.py"), 0, "1 passed")

    def test_a_source_with_cases_gets_a_short_list_of_the_problems_of_a_round(self):
        self.write({"x.py": "", "x1.in": "", "x1.ans": "", "cow.py": "", "cow1.in": ""})
        self.expect(self.judge("x.py"), 0, "if x.py solves b: ")
        self.write({f"{name}.judge": "--url=u" for name in "de"} | {"c1.in": ""})
        self.expect(self.judge("x.py"), 0, "are b (B. Pairs), c, d and 1 more; ")

    def test_a_letter_is_told_of_its_parts_and_of_a_case_that_it_would_run(self):
        self.write(
            {"c.py": "", "c1.judge": "# C1. Easy\n--url=1", "c2.judge": "# C2. Hard\n--url=2"}
        )
        done = self.judge("c.py")
        self.expect(done, 2, "save c3.in and c3.ans", "are c1 (C1. Easy), c2 (C2. Hard); ")
        self.write({"c3.in": "", "c3.ans": "", "big.in": ""})
        done = self.judge("c.py")
        self.expect(done, 0, "1 passed", "big.in (not named for c); to run one")

    def test_each_command_takes_a_named_problem(self):
        self.script_file("target/x", "tr 2 3")
        self.expect(self.judge("b", "target/x"), 0, "B. Pairs", "1 passed")
        self.expect(self.judge("b", "target/x", "--exact", "--save"), 0, "target/x.judge: --exact")
        self.expect(self.judge("add", "b", "target/x", stdin="5"), 0, "saved b2.in")
        self.assertEqual(self.judge("run", "b", "target/x", "b2.in").stdout, "5")
        done = self.judge("stress", "b", "target/x", "--generator=echo", "--brute=cat", "--count=2")
        self.expect(done, 1, "B. Pairs", "saved   b-stress-1.in")
        self.expect(self.again(done), 1, "--exact", "0 passed, 1 failed")
        self.expect(self.judge("b", "--command=cat"), 0, "2 passed, 0 failed, 1 not compared")
        self.expect(self.judge("add", "castle", "target/x", stdin="5"), 2, "only our samples")

    def test_in_this_checkout_a_source_gets_our_samples_and_our_checker(self):
        for source in ("mismars.cpp", "src/bin/mismars.rs"):
            with self.subTest(source):
                plan = plan_for(ROOT / source)
                ((_, rules, cases, _),) = plan.suites
                self.assertTrue(rules.check_hook)
                self.assertEqual([item for item in plan.skipped if "samples" in item.name], [])
                self.assertEqual(len(cases), len(list(ROOT.glob("samples/mismars/*.in"))))

    def test_stress_knows_our_problem_by_the_sources_name(self):
        self.script_file("castle.sh", "echo 0")
        done = self.judge("stress", "castle.sh", "--count=1")
        self.expect(done, 1, "against the brute force", "saved   castle-stress-1.in")
        self.expect(self.again(done), 1, "castle/castle-stress-1")
        self.script_file("x.sh", "")
        self.expect(self.judge("stress", "x.sh"), 2, "--generator and --brute")


class Packages(ScriptTest):
    def test_stress_follows_the_package_that_test_does(self):
        self.write({**KATTIS, "a/problem.yaml": "validator_flags: float_tolerance 0.1"})
        self.script_file("a.sh", "echo 1.05")
        stress = "stress", "a.sh", "--generator=echo", "--count=1"
        self.expect(self.judge(*stress, "--brute=cat"), 0, "Kattis package a", "1 passed")
        done = self.judge(*stress, "--brute=echo 2")
        self.expect(done, 1, "saved   a-stress-1.in")
        self.write({"a-stress-1.ans": "1"})
        self.assertEqual(passed(self.again(done)), ["a-stress-1", "data/secret/1"])

    def test_save_refuses_what_the_problems_package_would(self):
        talk = {"a/problem.yaml": "validation: custom interactive", "a/output_validators/v.py": ""}
        self.write({**KATTIS, **talk, "a.py": "", "x/1.in": "", "x/1.ans": ""})
        before = self.tree()
        for cases in ([], ["x"]):
            with self.subTest(cases):
                done = self.judge("a.py", *cases, "--tolerance=1e-6", "--save")
                self.expect(done, 2, "nothing was saved", "cannot go with an interactor")
                self.assertEqual(self.tree(), before)


class Run(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"a.judge": "--input-file=x.in --output-file=x.out", "a1.in": "new\r\n"})
        self.write({"x.in": "stale", "x.out": "mine"})

    def test_named_files_are_in_a_work_directory_and_the_output_is_shown(self):
        self.script_file("a.sh", "cat x.in - > x.out; pwd >&2")
        before = self.tree()
        self.assertEqual(self.judge("run", "a.sh", stdin="piped").stdout, "piped")
        done = self.judge("run", "a.sh", "a1.in")
        self.assertEqual((done.stdout, self.tree()), ("new\n", before))
        self.assertFalse((self.folder / done.stderr.splitlines()[0]).exists())

    @mock.patch("judging.cases.folder.MAX_BYTES", 99)
    def test_an_input_that_never_ends_is_refused(self):
        self.script_file("a.sh", "")
        self.expect(self.judge("run", "a.sh", "/dev/zero"), 2, "over the limit")

    def test_a_missing_output_file_is_named_only_if_the_judge_needs_it(self):
        for source, is_named in [("a.sh", True), ("castle.sh", False)]:
            self.script_file(source, "")
            with self.subTest(source):
                self.assertEqual("made no" in self.judge("run", source, "a1.in").stderr, is_named)

    def test_a_packages_input_brings_its_files(self):
        self.write({"t/task.yaml": "", "t/input/input0.txt": "7", "t/output/output0.txt": ""})
        self.script_file("b.sh", "cp input.txt output.txt")
        self.assertEqual(self.judge("run", "b.sh", "t/input/input0.txt").stdout, "7")
