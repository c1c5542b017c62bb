"""What a checker or an interactor has said, in each protocol."""

import unittest
from pathlib import Path

from judging.building.build import Build
from judging.cases.case import Case
from judging.checkers.jury import JuryFiles, JuryProgram
from judging.rules import Protocol
from judging.running.limits import Limits, RunResult, Usage
from judging.running.process import Program

from .support import ScriptTest

LIMITS = Limits(1, 256)
TRACEBACK = 'Traceback:\n  File "c.py", line 1, in f\n{}: no\n'


def checker(protocol=None, note="", **how):
    build = Build(Program(["c"]), note=note)
    return JuryProgram("it", build, LIMITS, protocol and Protocol(protocol), **how)


class Calling(unittest.TestCase):
    def test_the_arguments(self):
        files, case = JuryFiles(*map(Path, "ioaf")), Case(b"")
        case.validator_arguments = ["x"]
        for protocol, with_answer, expected in [
            (None, True, "c i o a"),
            ("testlib", False, "c i o"),
            ("kattis", False, "c i a f/ x"),
            ("cms", True, "c i a o"),
        ]:
            with self.subTest(protocol):
                command = checker(protocol).given(files, case, with_answer).command
                self.assertEqual(" ".join(command), expected)


class Answers(ScriptTest):
    """A row ends in a pattern of the outcome, the score, the message and the notes."""

    def expect_rows(self, program, *rows):
        for number, (code, wrote, expected) in enumerate(rows):
            out, err, cpu = wrote.pop("out", ""), wrote.pop("err", ""), wrote.pop("cpu", 0)
            self.write({f"{number}/{name}.txt": text for name, text in wrote.items()})
            run = RunResult(LIMITS, code, Usage(cpu), out.encode(), err.encode())
            said = program.feedback(run, JuryFiles(None, None, None, self.folder / f"{number}"))
            with self.subTest(code=code, out=out, err=err[:99], cpu=cpu, files=wrote):
                parts = [said.outcome.name, f"{said.score}", said.message, *said.notes]
                self.assertRegex(" ".join(filter(None, parts)), f"^{expected}$")

    def test_testlib(self):
        self.expect_rows(
            checker("testlib"),
            (0, {"out": "0.5"}, "RIGHT 0"),
            (0, {"cpu": 1.1}, "ERROR .*time limit.*"),
            (1, {"err": "why\n  not", "out": "log", "cpu": 1}, "WRONG 0 why not"),
            (1, {"cpu": 1.1}, "ERROR .*"),
            (2, {"out": "why"}, "WRONG 0 why"),
            (2, {}, "WRONG 0 .*no reason"),
            (8, {"err": "unexpected eof"}, "WRONG 0 unexpected eof"),
            (9, {}, "ERROR .*"),
            (3, {"err": "why"}, r"ERROR 0 .*\(exit code 3\): why.* called as testlib.*"),
            (42, {}, r"ERROR 0 it failed \(exit code 42\).*"),
            (7, {"err": "points 2.5 so so"}, "POINTS 2.5 points 2.5 so so"),
            (7, {"err": "points many"}, "ERROR .*points NUMBER.*"),
            (7, {}, "ERROR .*points NUMBER.*"),
        )

    def test_a_partial_score_counts_whatever_the_exit_code_unless_it_was_stopped(self):
        said = "partially correct (5) so so"
        self.expect_rows(
            checker(),
            *((code, {"err": said}, "PARTIAL 5 so so") for code in (0, 1, 3, 7, 42)),
            (-11, {"err": said}, "ERROR .*"),
            (5, {"err": said, "cpu": 1.1}, "ERROR .*"),
        )

    def test_with_no_protocol_given_the_signs_of_another_pass_nothing(self):
        self.expect_rows(
            checker(),
            (42, {}, "ERROR .*--protocol kattis.*"),
            (43, {}, "ERROR .*--protocol kattis.*"),
            (0, {"out": " 0\n"}, "ERROR .*--protocol cms.*"),
            (0, {"out": "0.99"}, "ERROR .*--protocol cms.*"),
            (0, {"out": "1"}, "RIGHT 0"),
            (0, {"out": "-0.1"}, "RIGHT 0"),
            (0, {"out": "0 errors"}, "RIGHT 0"),
            (1, {"out": "0"}, "WRONG 0 0"),
        )

    def test_kattis(self):
        self.expect_rows(
            checker("kattis"),
            (42, {}, "RIGHT 0"),
            (42, {"score": "2.50\n"}, "SCORE 2.50"),
            (42, {"score": "many"}, "ERROR .*no number.*"),
            (43, {"judgemessage": "a", "teammessage": "b", "err": "c"}, "WRONG 0 a"),
            (43, {"teammessage": "b", "err": "c"}, "WRONG 0 b"),
            (43, {"err": "c", "score_multiplier": "1"}, "WRONG 0 c"),
            (42, {"score_multiplier": "0", "judgemessage": "a"}, "FRACTION 0 a"),
            (42, {"score_multiplier": "1"}, "FRACTION 1"),
            *((42, {"score_multiplier": n}, "ERROR .*0 to 1.*") for n in ("nan", "1.1", "-0.1")),
            (0, {}, "ERROR .*42 or 43.* called as kattis.*"),
            (1, {}, "ERROR .*"),
        )

    def test_cms(self):
        self.expect_rows(
            checker("cms"),
            (0, {"out": "\n 1.0 \nmore", "err": "fine"}, "FRACTION 1.0 fine"),
            (0, {"out": "0"}, "FRACTION 0"),
            *((0, {"out": n}, "ERROR .*0 to 1.*") for n in ("", "nan", "1.1", "-0.1")),
            (1, {"out": "1"}, "ERROR .*failed.*"),
        )

    def test_the_only_crash_that_is_a_verdict_is_an_assertion_in_python(self):
        assertion = TRACEBACK.format("AssertionError")
        in_colour = assertion.replace('"c.py"', '\x1b[1;35m"c.py"\x1b[0m')
        self.expect_rows(
            checker(),
            (1, {"err": assertion}, "WRONG 0 AssertionError: no.*"),
            (1, {"err": in_colour}, "WRONG 0 AssertionError: no.*"),
            (1, {"err": assertion, "cpu": 1.1}, "ERROR .*"),
            (3, {"err": assertion}, "ERROR .*"),
            (1, {"err": in_colour.replace("Assertion", "Value")}, "ERROR .*: ValueError: no, .*"),
            (1, {"err": TRACEBACK.format("AssertionErrors")}, "ERROR .*"),
            (1, {"err": "AssertionError: no\n    at f (c.js:1)\n\nNode.js v1"}, "ERROR .*"),
        )
        self.expect_rows(checker("kattis"), (1, {"err": assertion}, "WRONG .*"))

    def test_a_packages_failure_is_the_jurys_and_gets_no_advice(self):
        self.expect_rows(
            checker("testlib", note="its note", is_packaged=True),
            (1, {"err": TRACEBACK.format("AssertionError")}, "ERROR .*in f; its note(; an .*)?"),
        )

    def test_a_long_message_keeps_both_ends(self):
        start, end = "a" * 2048, "z" * 2048
        self.expect_rows(
            checker(),
            (1, {"err": start + end}, "WRONG 0 a+z+"),
            (1, {"err": f"{start}?{end}"}, r"WRONG 0 a{2048} \.\.\. z{2048}"),
        )
