"""Inputs without an answer, and old outputs in the place of one."""

from .support import ScriptTest


class Inputs(ScriptTest):
    def setUp(self):
        super().setUp()
        self.script_file("a.sh", "grep .")
        self.write({"a1.in": "1", "a1.ans": "1", "big.in": "x"})

    def test_one_is_run_and_its_output_shown(self):
        self.expect(self.judge("a.sh"), 0, "output  x\n", "1 passed, 0 failed, 1 not compared")

    def test_one_whose_answer_may_have_another_suffix_is_an_error(self):
        self.script_file("big.run", "")
        self.expect(self.judge("a.sh"), 0)
        self.write({"big.exp": "x"})
        self.expect(self.judge("a.sh"), 2, "JE ", "big.exp is beside it", "output  x\n")
        (self.folder / "big.exp").rename(self.folder / "big.ans")
        self.expect(self.judge("a.sh"), 0, "2 passed")

    def test_a_run_that_checked_nothing_is_no_success(self):
        self.write({"empty.in": "", "p/problem.yaml": "", "p/data/secret/1.in": "1"})
        self.write({"p/data/secret/1.ans": "1"})
        for words, code in [
            ("big.in", 2),
            ("big.in a1.in", 0),
            ("p big.in", 0),
            ("big.in --checker=true", 0),
            ("big.in --interactor=echo", 0),
            ("empty.in", 1),
        ]:
            with self.subTest(words):
                done = self.judge("a.sh", *words.split())
                self.expect(done, code)
                self.assertEqual("nothing was checked" in done.stderr, code == 2)

    def test_a_file_that_lists_one_still_opens(self):
        self.write({"a.judge": "--time-limit=7\n--unanswered=big.in\n"})
        self.expect(self.judge("a.sh"), 0, "7 s", "1 passed, 0 failed, 1 not compared")


class OldOutputs(ScriptTest):
    def test_a_match_is_no_pass_until_the_file_is_renamed(self):
        self.script_file("cow.sh", "cp cow.in cow.out")
        self.write({"cow.in": "1", "cow.out": "1"})
        files = "--input-file=cow.in", "--output-file=cow.out"
        for words in (
            "cow.sh",
            "cow.sh cow.in",
            "--command=./cow.sh cow.in",
            "cow.sh --checker=true",
        ):
            with self.subTest(words):
                done = self.judge(*words.split(), *files)
                self.expect(done, 0, "RAN ", "rename it cow.ans", "0 passed")
        self.write({"cow.out": "2"})
        self.expect(self.judge("cow.sh", *files), 1, "WA ")
        self.write({"1.in": "1", "1.ans": "1", "cow.out": "1"})
        (self.folder / "cow.in").rename(self.folder / "input")
        self.assertEqual(self.judge("cow.sh", ".", *files).stderr, "")
        self.write({"cow.in": "1", "cow.ans": "1"})
        self.expect(self.judge("cow.sh", *files), 0, "2 passed")
