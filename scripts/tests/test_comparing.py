"""Other problems' ways to compare: letter case, a tolerance, a testlib checker."""

import shlex
import sys
import unittest
from itertools import count

from judging.building.build import Build
from judging.cases.case import Case
from judging.checkers import compare as comparing
from judging.checkers.jury import JuryProgram
from judging.errors import WrongAnswer
from judging.rules import Comparison
from judging.running.limits import Limits
from judging.running.process import Program
from judging.running.worker import in_worker
from judging.tokens import Tokens

from .support import ScriptTest, shell


def compare(answer, output, **options):
    """The outcome and the notes."""
    feedback = comparing.compare(Case(b"", answer.encode()), output.encode(), Comparison(**options))
    return feedback.outcome.name, tuple(filter(None, feedback.notes))


class Tokenwise(unittest.TestCase):
    def test_a_tolerance_is_absolute_or_relative(self):
        for outcome, pairs in {
            "RIGHT": "1=1.1 1=.9 0=-0.1 1000=1100 -1000=-900 1=1e0 1=+1. nan=nan x=x "
            "1e999=1.05e999",
            "WRONG": "1=1.1001 0=0.11 1000=1101 1000=899 1=nan nan=1 1=inf inf=Infinity 1e999=inf "
            "10=1_0 1_0=10 1=\u0661 1=0x1 1=1,0 x=X 1=1e999999999 1=1e99999999999999999999 1= =1",
        }.items():
            for pair in pairs.split():
                with self.subTest(pairs=pairs, pair=pair):
                    found, _ = compare(*pair.split("="), absolute="0.1", relative="0.1")
                    self.assertEqual(found, outcome, pair)

    def test_letter_case(self):
        for output, outcome in [
            ("yes \u0434\u0430", "RIGHT"),
            ("yes no", "WRONG"),
            ("Yes", "WRONG"),
        ]:
            with self.subTest(output=output):
                self.assertEqual(
                    compare("YES \u0414\u0410", output, ignore_case=True), (outcome, ())
                )

    def test_a_near_miss_is_measured_and_no_tolerance_is_made_up(self):
        ask = ": if the statement allows an error, give the one that it states as --tolerance"
        within = {"absolute": "1e-6", "relative": "1e-6"}
        for answer, output, options, note in [
            ("0.333333", "0.333", {}, f"this number is off by 0.00033{ask}"),
            ("200.0", "201.9", {}, f"this number is off by 1.9, or 0.0095 of the answer{ask}"),
            ("200.0", "202.1", {}, ""),
            ("109.12", "109.120000", {}, f"equal, but spelled differently{ask}"),
            ("2.0", "2.00000000000000000001", {}, f"off by 1e-20, or 5e-21 of the answer{ask}"),
            ("0.0", "1e-999", {}, f"off by 1e-999{ask}"),
            ("0.5", "0.501", within, "this number is off by 0.001, and the tolerance is 1e-6"),
            ("2", "2.0", {}, "the numbers are equal, but spelled differently"),
            ("2.0", "x", {}, ""),
            ("1e999", "2e999", {}, ""),
            ("1000000000", "1000000001", {}, ""),
            ("YES", "Yes", {}, "letter case: if the statement allows that, give --ignore-case"),
            ("YES", "Yes", within, "give --ignore-case --tolerance 1e-6"),
        ]:
            with self.subTest(answer=answer, output=output):
                outcome, notes = compare(answer, output, **options)
                self.assertEqual((outcome, len(notes)), ("WRONG", bool(note)))
                self.assertTrue("".join(notes).endswith(note), notes)

    def test_a_note_takes_no_more_work_on_a_longer_output(self):
        def work(answer, output, size):
            calls = count()
            sys.setprofile(lambda *_: next(calls))
            try:
                self.assertTrue(compare(answer * size, output * size)[1])
            finally:
                sys.setprofile(None)
            return next(calls)

        for pair in [("3.0 ", "3 "), ("YES ", "yes  ")]:
            with self.subTest(pair):
                self.assertGreaterEqual(work(*pair, 10), work(*pair, 1000))

    def test_the_line_that_is_named_is_one_that_exists(self):
        for answer, output, line in [
            ("YES\n2 2 2\n", "YES\n2 2\n", 2),
            ("1\n2\n", "1\n\n\n", 2),
            ("1\n", "1\n\n2\n", 3),
            ("1 2\n", "1\n3\n", 2),
        ]:
            with self.subTest(answer=answer, output=output):
                feedback = comparing.compare(Case(b"", answer.encode()), output.encode())
                self.assertRegex(feedback.message, f"^line {line}:")

    def test_cms_compares_line_by_line(self):
        for answer, output, reason in [
            ("1\n2\n", " 1 \r\n\t2\n\n \n", ""),
            ("1 2", "1   2\n", ""),
            ("1\n2\n", "1 2\n", "line 1: its number of tokens is 2, not 1"),
            ("0\n1 2\n", "0\n1\n2\n", "line 2: its number of tokens is 1, not 2"),
            ("1\n2\n", "1\n\n2\n", "line 2: its number of tokens is 0, not 1"),
            ("1\n", "\n1\n", "line 1: its number of tokens is 0, not 1"),
        ]:
            with self.subTest(answer=answer, output=output):
                case, options = Case(b"", answer.encode()), Comparison(same_lines=True)
                feedback = comparing.compare(case, output.encode(), options)
                self.assertEqual(feedback.message.partition(";")[0], reason)
        self.assertEqual(compare("A\nB", "A B", same_lines=True), ("WRONG", ()))
        self.assertIn("--ignore-case", compare("A\nB", "a\nb", same_lines=True)[1][0])

    def test_a_tokens_place_is_given_in_a_line_of_over_five(self):
        for output, place in [
            ("0\n1 x 3 4 5\n6", "line 2:"),
            ("0\n1 x 3 4 5 6", "line 2, token 2:"),
            ("0\n 1\t2  3 4 5 x", "line 2, token 6:"),
            ("0\n" + " " * 2000 + "1 2 3 4 5 x", "line 2, token 6:"),
        ]:
            feedback = comparing.compare(Case(b"", b"0\n1 2 3 4 5 6"), output.encode())
            with self.subTest(output):
                self.assertEqual(feedback.message.partition(" expected")[0], place)

    def test_where_the_difference_is(self):
        long, exact, spacing = "9" * 5000, {"exact": True}, {"same_spacing": True}
        for answer, output, options, offsets, reason in [
            ("a bc", "a  bd", {}, (2, 3), 'line 1: expected "bc", found "bd"'),
            ("a\tbc", "a\tb", {}, (2, 2), 'line 1: expected "bc", found "b"'),
            ("a", "a b", {}, (1, 2), 'line 1: expected the end of the output, found "b"'),
            ("a b", "a ", {}, (2, 2), 'line 1: expected "b", found the end of the output'),
            (long + "1", long + "2", {}, (4976, 4976), f'"...{long[:24]}2"'),
            (long[:24] + "1", long[:24] + "2", {}, (0, 0), f'found "{long[:24]}2"'),
            ("a 123456789", "a  23456789", exact, (2, 2), '"12345678", found " 2345678"'),
            ("a\nb c", "a\nb  c", spacing, (3, 3), 'line 2: expected the spacing " ", found "  "'),
            ("a\nb c", "a \nb\nc", {"same_lines": True}, (2, 3), "line 2: its number"),
        ]:
            with self.subTest(answer=answer[-30:], output=output[-30:]):
                case = Case(b"", answer.encode())
                feedback = comparing.compare(case, output.encode(), Comparison(**options))
                self.assertEqual(feedback.mismatch[1:3], offsets)
                self.assertIn(reason, feedback.message)

    def test_what_each_option_lets_pass(self):
        for answer, output, options, outcome in [
            ("A", "a", {"ignore_ascii_case": True}, "RIGHT"),
            ("a", "A", {"ignore_ascii_case": True}, "RIGHT"),
            ("A", "b", {"ignore_ascii_case": True}, "WRONG"),
            ("\u0414", "\u0434", {"ignore_ascii_case": True}, "WRONG"),
            ("\u0434", "\u0414", {"ignore_case": True}, "RIGHT"),
            ("100", "101", {"absolute": "1"}, "RIGHT"),
            ("100", "102", {"absolute": "1"}, "WRONG"),
            ("100", "110", {"relative": "0.1"}, "RIGHT"),
            ("0", "0.01", {"relative": "0.1"}, "WRONG"),
            ("a b\r\n", "a b\n", {"same_spacing": True}, "RIGHT"),
            ("a b\n", "a b", {"same_spacing": True}, "WRONG"),
            ("a b", "a c", {"same_spacing": True}, "WRONG"),
            ("a\nb", "a\nc", {"same_lines": True}, "WRONG"),
            ("a\r\n", "a\n", {"exact": True}, "RIGHT"),
            ("a\r\n", "a\r\n", {"exact": True}, "RIGHT"),
            ("a\n", "a\r\n", {"exact": True}, "WRONG"),
            ("a\r\n", "a \n", {"exact": True}, "WRONG"),
        ]:
            with self.subTest(answer=answer, output=output, options=options):
                self.assertEqual(compare(answer, output, **options)[0], outcome)

    def test_which_spacing_earns_a_note(self):
        for answer, output, options, note in [
            ("1 2", "1 2\n", {}, ""),
            ("1 2\n\n", "1 2\n", {}, ""),
            ("1 2\r\n", "1 2\r\n", {}, ""),
            ("1 2\n", "1  2 \r\n\n", {}, "spacing differs"),
            ("1 2\n", "1\n2\n", {}, "line breaks differ"),
            ("a\n", "A \n", {"ignore_case": True}, ""),
        ]:
            with self.subTest(answer=answer, output=output):
                notes = (f"same tokens, but {note}",) if note else ()
                self.assertEqual(compare(answer, output, **options), ("RIGHT", notes))

    def test_a_kattis_package_has_forgotten_no_flag(self):
        self.assertEqual(compare("1.0", "1", is_kattis=True), ("WRONG", ()))

    def test_a_checker_gets_the_answer_only_for_an_output_that_needs_its_conversion(self):
        for output, given in [("a\xa0b", "a b\n"), ("a  b", "a  b"), ("a c", "a c")]:
            with self.subTest(output):
                case = Case(b"", "a\xa0b\r\n".encode())
                self.assertEqual(
                    comparing.output_for_a_checker(case, output.encode()), given.encode()
                )
        self.assertEqual(comparing.output_for_a_checker(Case(b"", b"\xef\xbb\xbfa\n"), b"a"), b"a")

    def test_the_tolerances_of_kattis(self):
        for arguments, expected in [
            ("float_absolute_tolerance 0", ("0", "")),
            ("float_relative_tolerance 1", ("", "1")),
            ("float_tolerance 1", ("1", "1")),
        ]:
            with self.subTest(arguments):
                options = comparing.with_kattis_arguments(Comparison(), arguments.split())
                self.assertEqual((options.absolute, options.relative), expected)
        for value in ("-1", "nan"):
            with self.subTest(value), self.assertRaises(ValueError):
                comparing.with_kattis_arguments(Comparison(), ["float_tolerance", value])

    def test_the_tolerance_flag_wins_over_a_packages(self):
        flags = Comparison(absolute="1", relative="1")
        options = comparing.with_kattis_arguments(flags, ["float_tolerance", "9"])
        self.assertEqual((options.absolute, options.relative), ("1", "1"))

    def test_hooks_read_bounded_real_numbers(self):
        tokens = Tokens(b"1.5 -2e-1 3", "output")
        self.assertEqual([tokens.real("x", -1, 3) for _ in range(3)], [1.5, -0.2, 3])
        for token in [b"nan", b"inf", b"1_0", b"1e999", b"-1.01", b""]:
            with (
                self.subTest(token),
                self.assertRaisesRegex(WrongAnswer, "x: expected a number from -1 to inf"),
            ):
                Tokens(token, "output").real("x", -1, float("inf"))


class Flags(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"cases/1.in": "in\r\n", "cases/1.ans": "YES 0.5\n".encode("utf-16")})

    def test_tolerance_and_letter_case_together(self):
        close = "echo yes 0.5000001"
        self.expect(self.judge_cases(close, "--tolerance=1e-6"), 1, "give --ignore-case")
        self.expect(self.judge_cases(close, "--tolerance=1e-6", "--ignore-case"), 0)
        self.expect(self.judge_cases(close, "--tolerance=1e-8", "--ignore-case"), 1, "=1E-8")

    def test_a_checker_gets_input_output_and_answer_and_its_exit_code_decides(self):
        for ending, code, verdict in [
            ("exit 0", 0, "AC "),
            ("exit 1", 1, "reason  in out YES 0.5\n"),
            ("exit 3", 2, "the checker failed (exit code 3): in out YES 0.5"),
            ("kill -SEGV $$", 2, "SIGSEGV"),
        ]:
            with self.subTest(ending=ending, code=code):
                checker = shell(f'cat "$0" "$@" >&2; {ending}')
                self.expect(self.judge_cases("echo out", "--checker", checker), code, verdict)

    def test_a_checker_that_crashes_with_exit_code_1_or_does_not_build_is_the_judges_error(self):
        for code, cause in [("1 / 0", "ZeroDivisionError"), ("(", "the checker does not compile")]:
            with self.subTest(code=code):
                self.write({"it's mine.py": code})
                self.expect(self.judge_cases("echo out", "--checker", "it's mine.py"), 2, cause)
        missing = shlex.join([sys.executable, "gone.py"])
        self.expect(self.judge_cases("echo out", "--checker", missing), 2, "can't open file")

    def test_a_failed_assertion_in_the_users_checker_or_interactor_is_the_reason_for_a_wa(self):
        self.write({"check.py": f"assert not {'1 + ' * 99}1, 'the sum is off'"})
        for flag in ("--checker", "--interactor"):
            with self.subTest(flag):
                done = self.judge_cases("echo out", f"{flag}=check.py")
                self.expect(done, 1, "WA ", "reason  AssertionError: the sum is off")
                self.assertNotIn("--protocol", done.stdout)

    def test_a_checker_has_limits_of_its_own_and_keeps_its_arguments(self):
        code = "import sys, time\nx = b'x' * (70 << 20)\nwhile time.process_time() < 0.25: pass\n"
        self.write({"check.py": code + "sys.exit(sys.argv[1:3] != ['a b', 'c'])"})
        limits = "--time-limit=0.2", "--memory-limit=32"
        self.expect(self.judge_cases("true", "--checker", "check.py 'a b' c", *limits), 0)

    def test_checkers_get_the_answers_plain_spelling_for_its_very_bytes(self):
        self.write({"cases/1.in": "2", "cases/1.ans": "Alice\xa01\n"})
        same = shell('cmp "$1" "$2"')
        self.expect(self.judge_cases("cat cases/1.ans", "--checker", same), 0)
        self.expect(self.judge_cases("cat cases/1.ans", "breakingbranches"), 0)

    def test_a_checker_that_hangs_is_the_judges_error(self):
        sleeper = Program([sys.executable, "-S", "-c", "import time; time.sleep(20)"])
        checker = JuryProgram("the checker", Build(sleeper), Limits(0.2, 256, 1))
        feedback = in_worker(lambda runner: checker.check(runner, Case(b"", b""), b""))
        self.assertEqual(feedback.outcome.name, "ERROR")
        self.assertRegex(feedback.message, "the checker failed .*wall clock")


class Protocols(ScriptTest):
    """test_protocols.py has what their answers mean."""

    def setUp(self):
        super().setUp()
        self.write({"cases/1.in": "in\n", "cases/1.ans": "10\n"})

    def check(self, code, *arguments, output="out"):
        return self.judge_cases(f"echo {output}", "--checker", shell(code), *arguments)

    def test_each_gets_the_texts_where_it_expects_them(self):
        for protocol, code in [
            ("kattis", 'cat "$0" "$1" - > "$2"judgemessage.txt; exit 43'),
            ("cms", 'cat "$0" "$@" - >&2; echo 0'),
        ]:
            with self.subTest(protocol):
                self.expect(self.check(code, f"--protocol={protocol}"), 1, " in 10 out\n")

    def test_a_score_is_measured_against_that_of_the_answer(self):
        for said in ["points $(cat $1)", "'partially correct' \\($(cat $1)\\)"]:
            for output, code in [(10, 0), (9, 1)]:
                with self.subTest(said, output=output):
                    done = self.check(f"echo {said} >&2; exit 7", output=output)
                    self.expect(done, code, "where the answer gets 10")

    def test_points_mean_nothing_without_an_answer(self):
        (self.folder / "cases/1.ans").unlink()
        self.expect(self.check("echo points 1 >&2; exit 7"), 2, "need a checker and an answer")
