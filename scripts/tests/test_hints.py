"""A note states only what a run has shown."""

import signal
import unittest
from unittest import mock

from judging.building.build import Build
from judging.building.languages import language_of
from judging.rules import KATTIS_MODE, USUAL_MODE, JurySource, Mode, NamedFiles, Rules
from judging.running.limits import MB, Limits, OutputFile, RunResult, Usage
from judging.running.process import Program
from judging.verdicts import hints
from judging.verdicts.decide import Verdict

from .support import ScriptTest

FILES = Rules(optional_files=NamedFiles("a.in", "a.out"))


def notes(verdict="WA", rules=None, source="a.cpp", text="", mode=USUAL_MODE, **run):
    program = Program([run.pop("command", "python3")])
    build = Build(program, language_of(source), mode, text.encode())
    ran = RunResult(Limits(1, run.pop("megabytes", 1)), **run)
    return list(filter(None, hints.notes(Verdict[verdict], ran, build, rules or Rules())))


class Notes(unittest.TestCase):
    def test_each_is_given_only_where_it_holds(self):
        missing, written = OutputFile.MISSING, OutputFile.WRITTEN
        slow = {"verdict": "TLE", "source": "a.py", "usage": Usage(cpu=2)}
        for facts, expected in [
            ({}, ""),
            ({"text": "'b.in'"}, "b.in.*give --input-file and --output-file$"),
            ({"text": "'b.in'", "verdict": "AC"}, ""),
            ({"text": "'b.in'", "rules": Rules(output_file="x")}, "give --input-file$"),
            ({"text": "'b.in'", "rules": FILES}, "names b.in, but the input file is a.in$"),
            ({"text": "'b.in' 'a.in'", "rules": FILES}, ""),
            ({"text": "'b.in'", "rules": Rules(interactor=JurySource("i"))}, ""),
            (
                {"leftovers": ["b"], "text": "x", "rules": Rules(input_file="x")},
                "give --output-file$",
            ),
            ({"rules": Rules(input_file="x")}, "the input is in x"),
            (
                {"leftovers": ["b.out"], "rules": FILES, "output_file": missing},
                "b.out, but.* a.out$",
            ),
            ({"leftovers": ["log"], "rules": FILES, "output_file": written}, ""),
            ({"text": "ONLINE_JUDGE"}, ""),
            ({"text": "ONLINE_JUDGE", "mode": KATTIS_MODE}, "ONLINE_JUDGE"),
            ({"mode": KATTIS_MODE}, ""),
            ({"rules": FILES, "output_file": missing}, ""),
            ({"rules": FILES, "output_file": OutputFile.EMPTY_BUT_PRINTED}, "a.out empty"),
            ({"errors": b"a.c:1: runtime error: x", "verdict": "AC"}, "sanitizer"),
            ({"output": b"1"}, ""),
            ({**slow, "command": "PyPy3"}, "--time-limit$"),
            ({"verdict": "TLE"}, "--time-limit$"),
            ({**slow, "rules": Rules(time_limit=1)}, "PyPy"),
            ({**slow, "rules": Rules(time_limit=1), "source": "a.cpp"}, ""),
            ({**slow, "rules": Rules(time_limit=1), "usage": Usage(idle=4)}, ""),
            ({"source": "a.py"}, ""),
            ({"verdict": "TLE", "rules": Rules(time_limit=2)}, ""),
            ({"verdict": "RTE", "code": -signal.SIGFPE}, "--debug"),
            ({"verdict": "RTE", "code": -signal.SIGFPE, "mode": Mode(is_debug=True)}, ""),
            ({"verdict": "RTE", "code": -signal.SIGFPE, "source": "a.py"}, ""),
            ({"verdict": "RTE", "code": -signal.SIGKILL}, ""),
        ]:
            with self.subTest(facts):
                found = [note for note in notes(**facts) if "ulimit" not in note]
                self.assertEqual(len(found), bool(expected), found)
                self.assertRegex("".join(found), expected or "^$")

    @mock.patch.object(Limits, "granted_stack", 8 * MB)
    def test_a_small_stack_is_named_only_where_it_may_be_the_cause(self):
        crash = {"code": -signal.SIGSEGV, "megabytes": 9}
        overflow = {"code": -signal.SIGABRT, "errors": b"has overflowed its stack"}
        for facts, linked, expected in [
            (crash, 0, True),
            ({**crash, "megabytes": 8}, 0, False),
            ({**crash, "code": -signal.SIGABRT}, 0, False),
            ({**crash, **overflow}, 0, True),
            (crash, 9 * MB, False),
            ({**crash, "source": "a.py"}, 9 * MB, True),
            ({**crash, "source": "command"}, 9 * MB, True),
        ]:
            with (
                self.subTest(facts, linked=linked),
                mock.patch.object(hints, "LINKED_STACK", linked),
            ):
                self.assertEqual("stack at 8 MB" in "".join(notes("RTE", **facts)), expected)

    @mock.patch.object(hints, "address_space_note", lambda _: "ulimit")
    def test_an_outer_limit_may_explain_only_a_crash_or_a_full_memory(self):
        noted = [verdict for verdict in Verdict.__members__ if "ulimit" in notes(verdict)]
        self.assertEqual(noted, ["MLE", "RTE"])


class Commands(ScriptTest):
    def test_it_says_when_our_own_solution_ran(self):
        self.own_project()
        self.write({"src/bin/x.rs": "fn main() {}", "samples/x/1.in": "", "samples/x/1.ans": ""})
        self.write({"a.py": ""})
        self.expect(self.judge("test"), 0, "our own solution")
        self.assertNotIn("our own", self.judge("x", "a.py").stdout)

    def test_a_checker_that_fails_without_an_answer_is_said_to_have_had_none(self):
        self.write({"cases/1.in": ""})
        self.expect(self.judge_cases("true", "--checker=false"), 1, "got the output in its place")
