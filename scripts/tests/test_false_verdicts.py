"""Ways in which a wrong program could pass, or a right one fail, with no fault in the judging."""

import unittest

from judging.checkers.jury import JuryFiles
from judging.running.limits import RunResult

from .support import ScriptTest, shell
from .test_protocols import LIMITS, checker

# It first compares YES or NO with the jury's, and then wants two numbers that add up to the input.
USUAL_CHECKER = """read n < "$1"; read said a b < "$2"; read jury _ < "$3"
[ "$said" = "$jury" ] || exit 1
[ "$said" = NO ] || [ $((a + b)) = "$n" ] || exit $INVALID"""


class PrintedVerdicts(unittest.TestCase):
    def outcome(self, printed, protocol=None):
        files = JuryFiles(*"ioaf")
        return checker(protocol).feedback(RunResult(LIMITS), files, printed.encode()).outcome.name

    def test_a_plain_rejection_with_exit_code_0_is_an_error(self):
        for outcome, texts in {
            "ERROR": "WA|Wrong Answer: 3|incorrect|NO|no\r|False|-1|[FAIL]|Case 1: OK\nCase #2: WA",
            "RIGHT": "|OK|1|YES|ok no way\nwrong|no errors|0 wrong|failed tests: 0|water|got: NO",
        }.items():
            for text in texts.split("|"):
                with self.subTest(text):
                    self.assertEqual(self.outcome(text), outcome)
        self.assertEqual(self.outcome("WA", "testlib"), "RIGHT")


class Checkers(ScriptTest):
    def test_one_that_only_prints_passes_only_a_right_program(self):
        self.write({"cases/1.in": "", "cases/1.ans": "NO\n"})
        prints = f"--checker={shell('printf log >&2; cmp -s $1 $2 && echo OK || echo WA')}"
        self.expect(self.judge_cases("echo YES", prints), 2, "printed 'WA'", "exit with 1")
        self.expect(self.judge_cases("echo NO", prints), 0, "1 passed")
        self.expect(self.judge_cases("echo NO", f"--checker={shell('cat $1')}"), 0, "1 passed")

    def test_of_an_interactor_only_the_last_line_is_its_verdict(self):
        self.write({"cases/1.in": ""})
        for log, code in [("echo wrong; echo found", 0), ("echo found; echo wrong", 2)]:
            with self.subTest(log):
                self.expect(self.judge_cases("true", f"--interactor={shell(f'({log}) >&2')}"), code)

    def test_a_tout_that_no_checker_judges_is_not_a_pass(self):
        self.write({"cases/1.in": ""})
        for text, totals in [("7", "0 passed, 0 failed, 1 not"), ("", "1 passed")]:
            with self.subTest(text):
                done = self.judge_cases("true", f"--interactor={shell(f'echo {text} > $1')}")
                self.expect(done, 0, totals)

    def test_a_missing_answer_is_never_the_programs_fault(self):
        self.write({"cases/1.in": "5\n"})
        self.script_file("check", USUAL_CHECKER)
        for output, invalid, code, phrase in [
            ("YES 2 3", "1", 0, "1 not compared"),
            ("NO", "1", 0, "cannot tell a wrong NO"),
            ("YES 2 2", "1", 1, "WA "),
            ("YES 2 2", "3", 1, "WA "),  # testlib's code for a wrong answer file.
        ]:
            with self.subTest(output, invalid=invalid):
                arguments = "--cases=cases", f"--command=echo {output}", "--checker=./check"
                self.expect(self.judge(*arguments, INVALID=invalid), code, phrase)

    def test_stress_without_a_brute_force_saves_no_case_of_a_right_program(self):
        self.script_file("check", USUAL_CHECKER)
        self.script_file("s.sh", "read n; echo YES 0 $n")
        done = self.judge("stress", "s.sh", "--generator=echo", "--checker=./check", "--count=2")
        self.expect(done, 0, "cannot tell a wrong NO")
        self.assertEqual(list(self.folder.glob("*.in")), [])


class Answers(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"sort.in": "2 1", "sort.out": "1 2", "1.in": "1", "1.ans": "1"})
        self.script_file("sort.sh", "cat sort.in | tee sort.out")

    def test_no_run_changes_an_answer(self):
        self.write({"sort.py": "print(2, 1)"})
        before = self.tree()
        for words, code in [
            ("run sort.sh sort.in", 0),
            ("--command=./sort.sh sort.in", 1),
            ("--command=./sort.sh .", 1),
            ("stress sort.py --generator=echo --brute=./sort.sh --count=1", 0),
        ]:
            with self.subTest(words):
                done = self.judge(*words.split())
                self.expect(done, code, "the answer sort.out was overwritten")
                self.assertNotRegex(done.stdout, "(?m)^AC .* sort$")
                self.assertEqual(self.tree(), before)

    def test_what_took_its_place_is_kept_and_a_removed_one_comes_back(self):
        self.judge("run", "sort.sh", "sort.in")
        (copy,) = self.root.glob("target/failures/*/*.out")
        self.assertEqual(copy.read_text(), "2 1")
        self.judge("--command=rm sort.out", "sort.in")
        self.assertEqual((self.folder / "sort.out").read_text(), "1 2")

    def test_standard_input_is_a_given_case_and_the_shell_may_write_an_answer(self):
        self.judge_after("exec < sort.in", "run", "sort.sh")
        self.assertEqual((self.folder / "sort.out").read_text(), "1 2")
        self.judge_after("exec > 1.ans", "run", "sort.sh", "1.in")
        self.assertEqual((self.folder / "1.ans").read_text(), "2 1")


class Make(ScriptTest):
    def test_a_target_that_would_ignore_src_refuses_it(self):
        self.own_project()
        self.write({"samples/x/1.in": "", "samples/x/1.ans": "1", "mine.py": "print(2)"})
        self.expect(self.make("test", "SRC=mine.py"), 2, "samples in place of test")
        done = self.make("submission", "P=x", "SRC=mine.py")
        self.expect(done, 2, "To test mine.py: scripts/judge.py x mine.py\n")
        self.expect(self.judge("x", "mine.py"), 1, "WA ")
