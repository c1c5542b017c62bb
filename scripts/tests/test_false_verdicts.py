"""Ways in which a wrong program could pass, or a right one fail, with no fault in the judging."""

import sys
import unittest

from judging.checkers.printed import all_but_ok, rejection_in

from .support import ScriptTest, shell, verdicts

# It first compares YES or NO with the jury's, and then wants two numbers that add up to the input.
USUAL_CHECKER = """read n < "$1"; read said a b < "$2"; read jury _ < "$3"
[ "$said" = "$jury" ] || exit 1
[ "$said" = NO ] || [ $((a + b)) = "$n" ] || exit $INVALID"""


class PrintedVerdicts(unittest.TestCase):
    def test_which_lines_reject(self):
        rejections = "WA|Wrong Answer: 3|incorrect|NO|no\r|False|-1|[FAIL]|Case 1: OK\nCase #2: WA"
        rejections += "|WA: expected: 5, got: 0|WA: 0|wrong, got = 0|failed tests: 1|failed: 0 != 1"
        rejections += "|\x1b[1;31mWA\x1b[0m|Test 1: \x1b[31mNO\x1b[m|WA 1\nok 2"
        others = "|OK|1|YES|ok no way\nwrong|no errors|0 wrong|water|got: NO|NO\nok fine"
        rejections += "|mismatch at index: 0|wrong sum is: 0"
        others += "|Failed test cases: 0|mismatch count = 0"
        others += "|failed tests: 0|wrong answers = 0|failed: 0|\n\x1b[32mok \x1b[m1\nwrong"
        for texts, expected in [(rejections, True), (others, False)]:
            for text in texts.split("|"):
                with self.subTest(text):
                    self.assertEqual(bool(rejection_in(text.encode(), b"7")), expected)

    def test_an_echo_is_no_verdict(self):
        for printed, output, expected in [
            ("NO", "YES\nno\n", ""),
            ("NO", "NOT KNO", "NO"),
            ("Case #1: -1", "-1", ""),
            ("-1", "-10 1", "-1"),
            ("Invalid  move", "invalid\nmove", ""),
            ("Invalid move", "invalid", "Invalid move"),
            ("NO\nwrong", "NO", "wrong"),
            ("WA", "WA", "WA"),
            ("wrong answer", "wrong answer", "wrong answer"),
        ]:
            with self.subTest(printed, output=output):
                self.assertEqual(rejection_in(printed.encode(), output.encode()), expected)

    def test_what_is_shown_of_an_acceptance(self):
        for printed, expected in [
            ("\nok 3 numbers\nOK\n", ""),
            ("\x1b[32mOK\x1b[0m", ""),
            ("ok\nokay\n\x1b[31mfalsch", "okay falsch"),
            ("x" * 99, "x" * 83 + "..."),
        ]:
            with self.subTest(printed):
                self.assertEqual(all_but_ok(printed.encode()), expected)


class Checkers(ScriptTest):
    def test_one_that_only_prints_passes_only_a_right_program(self):
        self.write({"cases/1.in": "", "cases/1.ans": "NO\n"})
        prints = f"--checker={shell('printf log >&2; cmp -s $1 $2 && echo OK || echo WA')}"
        self.expect(self.judge_cases("echo YES", prints), 2, "printed 'WA'", "exit with 1")
        self.expect(self.judge_cases("echo NO", prints), 0, "1 passed")
        self.expect(self.judge_cases("echo NO", f"--checker={shell('cat $1')}"), 0, "1 passed")

    def test_what_it_prints_on_accepting_another_output_than_the_answer_is_shown(self):
        self.write({"cases/1.in": "", "cases/1.ans": "1 2\n"})
        for output, says, flags, expected in [
            ("2 1", "echo falsch", [], "1  (the checker printed 'falsch')"),
            ("1  2", "echo falsch", [], "1"),
            ("1 2", "echo WA", [], "1"),
            ("2 1", "echo ok fine >&2", [], "1"),
            ("2 1", "echo WA", ["--protocol=testlib"], "1  (the checker printed 'WA')"),
            ("2 1", "echo 1; echo fine >&2", ["--protocol=cms"], "1"),
            ("2 1", "echo fine; exit 42", ["--protocol=kattis"], "1"),
            ("NO", "cat $1", [], "1  (the checker printed 'NO')"),
        ]:
            with self.subTest(output, says=says):
                done = self.judge_cases(f"echo '{output}'", f"--checker={shell(says)}", *flags)
                self.expect(done, 0, f"ms  {expected}\n1 passed")

    def test_a_printed_rejection_is_an_error_only_with_exit_code_0(self):
        self.write({"cases/1.in": ""})
        for output, says, expected in [
            ("1", "echo WA; exit 1", "WA"),
            ("1", "yes OK | head -n 2000; echo WA", "JE"),
            ("", "echo WA", "JE"),
        ]:
            with self.subTest(says):
                done = self.judge_cases(f"echo {output}", f"--checker={shell(says)}")
                self.assertEqual(verdicts(done), [expected])

    def test_without_an_answer_the_users_checker_never_gives_ac(self):
        self.write({"cases/1.in": ""})
        echoes = f"--checker={shell('cat $1')}"
        self.expect(self.judge_cases("echo 999.0", "--checker=true"), 0, "RAN ", "0 passed")
        self.expect(self.judge_cases("echo -1", echoes), 0, "RAN ", "printed '-1'")
        done = self.judge("stress", "--command=echo NO", "--generator=echo", echoes, "--count=2")
        self.expect(done, 0, "RAN ", "0 passed, 0 failed, 2 not compared")

    def test_what_an_interactor_logs_last_is_a_verdict_unless_it_may_be_a_reply(self):
        self.write({"cases/1.in": ""})
        for reply, log, expected in [
            ("1", "echo wrong; echo found", "AC"),
            ("1", "echo found; echo wrong", "JE"),
            ("NO", "echo $reply", "AC"),
            ("! -1", "echo -1", "AC"),
            ("1", "echo False", "AC"),
            ("INVALID", "echo $reply", "AC"),
            ("1", "echo INVALID >&3; echo INVALID", "JE"),
            ("WA", "echo WA", "JE"),
            ("1", "echo wrong answer; exit 1", "WA"),
        ]:
            with self.subTest(reply, log=log):
                interactor = shell(f"read reply; exec 3>&1 >&2; {log}")
                done = self.judge_cases(f"echo {reply}", f"--interactor={interactor}")
                self.assertEqual(verdicts(done), [expected], done.stdout)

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
            ("run sort.sh", 0),
            ("--command=./sort.sh .", 1),
            ("--command=./sort.sh --cases=1.in", 1),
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

    def test_the_shell_may_write_an_answer(self):
        self.write({"2.in": "", "2.out": "old"})
        self.judge_after("exec > 2.out", "run", "sort.sh", "2.in")
        self.assertEqual((self.folder / "2.out").read_text(), "2 1")

    def test_only_what_a_program_is_likely_to_write_is_put_back(self):
        for given, answer, words, is_put_back in [
            ("a1.in", "a1.ans", "run edit.sh a1.in", False),
            ("a2.in", "a2.ok", "--command=./edit.sh a2.in", False),
            ("test/1.in", "test/1.out", "run edit.sh test/1.in", False),
            ("test/1.in", "test/1.out", "--command=./edit.sh test/1.in", True),
            ("in3.txt", "out3.txt", "run edit.sh", True),
            ("input4.txt", "output4.txt", "run edit.sh", True),
            ("X.INP", "X.OUT", "--command=./edit.sh test/1.in", True),
        ]:
            self.write({given: "", answer: "old"})
            self.script_file("edit.sh", f"printf new > {answer}")
            with self.subTest(answer, words=words):
                self.judge(*words.split())
                expected = "old" if is_put_back else "new"
                self.assertEqual((self.folder / answer).read_text(), expected)

    def test_a_case_that_is_deleted_meanwhile_stays_deleted(self):
        removes = "--brute=rm -f sort.in sort.out"
        self.expect(
            self.judge("stress", "--command=true", "--generator=echo", removes, "--count=1"), 0
        )
        self.assertEqual(list(self.folder.glob("sort.[io]*")), [])


class Make(ScriptTest):
    def test_a_target_that_would_ignore_src_refuses_it(self):
        self.own_project()
        self.write({"samples/x/1.in": "", "samples/x/1.ans": "1", "mine.py": "print(2)"})
        self.expect(self.make("test", "SRC=mine.py"), 2, "samples in place of test")
        done = self.make("submission", "P=x", "SRC=mine.py")
        self.expect(done, 2, "To test mine.py: scripts/judge.py x mine.py\n")
        self.expect(self.judge("x", "mine.py"), 1, "WA ")

    def test_python_picks_the_interpreter_of_the_solution_alone(self):
        self.own_project()
        self.write({"samples/x/1.in": "", "samples/x/1.ans": "1"})
        self.write({"mine.py": "import os; print(os.environ['CHOSEN'])"})
        refuses = 'case "$1" in *judge.py) exit 9;; esac'
        self.script_file("other", f'{refuses}; CHOSEN=1 exec "{sys.executable}" "$@"')
        self.make("help")  # It copies the script.
        done = self.start("env", "PYTHON=./other", "make", "samples", "P=x", "SRC=mine.py")
        self.expect(done, 0, "1 passed")
