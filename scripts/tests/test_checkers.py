"""The checkers take every right answer and no wrong one, and other tools can call them."""

import sys
import unittest

from judging import problem
from judging.cases.case import Case
from judging.checkers.compare import by_hook

from .support import ScriptTest

ROW, SHOTS = "4 3 1\n1 4 1 1\n", "4\n2 2 3 3\n"


class Checkers(unittest.TestCase):
    def expect(self, name, case, output, answer, verdict, reason=""):
        feedback = by_hook(
            problem.load(name).rules.check_hook,
            Case(case.encode(), answer.encode()),
            output.encode(),
        )
        outcome = {"AC": "RIGHT", "WA": "WRONG", "JE": "ERROR"}[verdict]
        self.assertEqual(feedback.outcome.name, outcome, (output, feedback))
        self.assertIn(reason, feedback.message)

    def test_any_cut_is_right(self):
        for cut in range(1, 12):
            with self.subTest(cut=cut):
                self.expect("breakingbranches", "12", f"Alice\n{cut}\n", "Alice\n1\n", "AC")

    def test_wrong_branches(self):
        for case, output, reason in [
            ("12", "Bob", "Alice wins a branch of length 12, not Bob"),
            ("12", "alice 1", 'expected Alice or Bob, found "alice"'),
            ("12", "", "found the end of the output"),
            ("12", "Alice", "found the end of the output"),
            ("12", "Alice 1 1", "expected the end of the output"),
            ("3", "Alice 1", "Bob wins"),
            ("3", "Bob 1", "expected the end of the output"),
        ]:
            with self.subTest(case=case, output=output):
                answer = "Bob" if case == "3" else "Alice 1"
                self.expect("breakingbranches", case, output, answer, "WA", reason)
        for cut in ["0", "12", "-1", "1_0", "+3", "03", "\u0663", "1.0", "9" * 5000]:
            with self.subTest(cut=cut):
                self.expect(
                    "breakingbranches", "12", f"Alice {cut}", "Alice 1", "WA", "from 1 to 11"
                )

    def test_any_shortest_lethal_list_is_right(self):
        self.expect("mismars", ROW, "4\n3 2 3 2", SHOTS, "AC")
        self.expect("mismars", "5 2 1\n0 0 5 0 0", "4\n2 3 3 4", "4\n2 4 3 3", "AC")
        self.expect("mismars", "6 2 1\n0 0 1 1 0 0", "3\n2 5 3", "3\n2 5 4", "AC")

    def test_wrong_shot_lists(self):
        for output, reason in [
            ("4\n2 2 2 3", "alien 4 survives with health 0"),
            ("3\n2 2 3", "alien 4 survives with health 0"),
            ("5\n2 2 3 3 3", "5 shots, but 4 are enough"),
            ("4\n1 2 3 3", 'shot 1: expected a whole number from 2 to 3, found "1"'),
            ("4\n2 2 3 4", 'shot 4: expected a whole number from 2 to 3, found "4"'),
            ("4\n2 2 3 +3", 'found "+3"'),
            ("4", "found the end of the output"),
            ("4\n2 2 3 3 3", "expected the end of the output"),
            (f"{10**18}\n2 2 3 3", "shot 5"),
            ("-4", "the number of shots"),
            ("", "the number of shots"),
        ]:
            with self.subTest(output=output):
                self.expect("mismars", ROW, output, SHOTS, "WA", reason)

    def test_faults_of_the_jury(self):
        self.expect("mismars", ROW, SHOTS, "5\n2 2 3 3 3", "JE", "kills every alien with 4")
        self.expect("mismars", ROW, "3\n2 2 3", "3\n2 2 3", "JE", "bad answer file: alien 4")
        self.expect(
            "mismars", "4 3 1\n1 4", SHOTS, SHOTS, "JE", "bad input file: health of alien 3"
        )
        self.expect("breakingbranches", "2", "Alice 1", "Bob", "JE", "bad answer file")
        self.expect("breakingbranches", "2", "Alice 1", "Alice 2", "JE", "bad answer file")


class CheckCommand(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"in": ROW.encode("utf-16"), "good": SHOTS, "long": "5\n2 2 3 3 3\n"})

    def test_testlib_order(self):
        for output, answer, code, reason in [
            ("good", "good", 0, "AC"),
            ("long", "good", 1, "5 shots, but 4 are enough"),
            ("good", "long", 3, "bad answer file"),
            ("good", "missing", 3, "missing: No such file"),
        ]:
            with self.subTest(output=output, answer=answer):
                done = self.judge("check", "mismars", "in", output, answer)
                self.assertEqual((done.returncode, done.stdout), (code, ""))
                self.assertIn(reason, done.stderr)

    def test_a_fourth_file_gets_the_report(self):
        self.expect(self.judge("check", "mismars", "in", "long", "good", "report"), 1)
        self.assertIn("5 shots, but 4", (self.folder / "report").read_text())
        self.expect(self.judge("check", "mismars", "in", "long", "good", "./good"), 3, "overwrite")

    def test_it_needs_no_standard_output(self):
        self.expect(self.judge_after("exec >&-", "check", "mismars", "in", "long", "good"), 1)

    def test_wrong_usage_is_never_the_contestants_fault(self):
        for arguments in [[], ["mismars", "in"], ["mismars", *"abcde"], ["mismars", *"abc", "--x"]]:
            with self.subTest(arguments=arguments):
                self.expect(self.judge("check", *arguments), 3, "usage")

    def test_without_a_checker_tokens_are_compared(self):
        self.expect(self.judge("check", "castle", "in", "good", "good"), 0)
        self.expect(self.judge("check", "castle", "in", "long", "good"), 1, 'expected "4"')
        self.expect(self.judge("check", "nosuch", "in", "good", "good"), 3, "unknown problem")

    def test_kattis(self):
        for output, answer, code, reason in [
            (SHOTS, "good", 42, "AC"),
            ("3 2 2 3", "good", 43, "alien 4 survives"),
            (SHOTS, "long", 3, "bad answer file"),
        ]:
            with self.subTest(output=output, answer=answer):
                self.expect(
                    self.judge("check", "mismars", "--kattis", "in", answer, ".", stdin=output),
                    code,
                )
                self.assertIn(reason, (self.folder / "judgemessage.txt").read_text())
        done = self.judge("check", "mismars", "--kattis", "in", "good", "nowhere", stdin=SHOTS)
        self.expect(done, 3, "nowhere")

    def test_kattis_may_pass_further_arguments(self):
        further = ["case_sensitive", "space_change_sensitive", "float_tolerance", "1e-6", "--x"]
        for output, code in [(SHOTS, 42), ("3 2 2 3", 43)]:
            with self.subTest(output=output, code=code):
                call = ["check", "mismars", "--kattis", "in", "good", ".", *further]
                self.expect(self.judge(*call, stdin=output), code)

    @unittest.skipUnless(sys.platform == "linux", "needs /dev/full and a working ulimit -v")
    def test_its_own_failure_never_reads_as_a_wrong_answer(self):
        for line, *arguments in [
            ("exec 2>/dev/full", "in", "long", "good"),
            ("exec 2>/dev/full", "in", "good", "good"),
            ("exec <long 2>/dev/full", "--kattis", "in", "good", "."),
            ("exec <&-", "--kattis", "in", "good", "."),
            ("ulimit -v 200000", "in", "/dev/zero", "good"),
        ]:
            with self.subTest(line=line, arguments=arguments):
                self.expect(self.judge_after(line, "check", "mismars", *arguments), 3)
