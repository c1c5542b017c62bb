"""Interactive problems: who is blamed, and what is shown."""

import re
import signal
from unittest import mock

from judging.building.build import Build
from judging.cases.case import Case
from judging.checkers.jury import JuryProgram
from judging.problem import OurProblem
from judging.rules import JurySource, Rules
from judging.running.limits import Limits
from judging.running.process import Program
from judging.running.worker import in_worker
from judging.verdicts.judge import Judge

from .support import ScriptTest, on_linux, python, shell, verdicts
from .test_cleanup import CleanupTest

# It sends the input, and wants it back.
ECHO = 'cat "$0"; read reply; [ "$reply" = "$(cat "$0")" ] || { echo "got $reply" >&2; exit 1; }'
SPIN = "while :; do :; done"


def interact(program, interactor, seconds, interactor_seconds):
    """The result of two lines of shell, with a time limit for each."""
    program, interactor = (Build(Program(["sh", "-c", code])) for code in (program, interactor))
    rules = Rules(time_limit=seconds, interactor=JurySource(""))
    jury = JuryProgram("the interactor", interactor, Limits(interactor_seconds, 2048, 1))
    judge = Judge(program, rules, OurProblem(""), interactor=jury)
    return in_worker(lambda runner: judge.judge(runner, lambda: Case(b"7\n")).result)


class Talk(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"cases/1.in": "7\n"})

    def talk(self, program, *arguments, interactor=ECHO):
        return self.judge_cases(shell(program), "--interactor", shell(interactor), *arguments)


class Blame(Talk):
    def test_a_right_program_needs_no_answer_file(self):
        self.write({"cases/input2.txt": "8\n"})
        done = self.talk("read n; echo $n")
        self.expect(done, 0, "2 passed")
        self.assertNotIn("program:", done.stdout)

    def test_the_order_of_problemtools(self):
        for program, interactor, verdict in [
            ("exit 3", "read x; kill -SEGV $$", "RTE"),
            ("echo 0; exit 3", "read x; kill -SEGV $$", "JE"),
            ("true", "read x; kill -SEGV $$", "JE"),
            (SPIN, "exit 9", "JE"),
            ("echo 0; " + SPIN, ECHO, "WA"),
            ("read n; echo 0; read n || exit 3", ECHO, "WA"),
            ("read n; " + SPIN, ECHO, "TLE"),
            ("read n; exit 3", ECHO, "RTE"),
            ("echo 0; exit 3", "cat > /dev/null; exit 1", "RTE"),
            ("read n; echo $n; read n; exit 3", ECHO, "RTE"),
            ("read n; echo $n; " + SPIN, ECHO, "TLE"),
            ("true", ECHO, "WA"),
            ("wc -l", "echo; exec >&-; read n; [ $n = 1 ]", "AC"),
            ("cat > /dev/null; echo 2", "echo; exec >&-; read n; [ $n = 1 ]", "WA"),
            ("read n || exit 3", "exec >&-; sleep 0.05; exit 1", "WA"),
        ]:
            result = interact(program, interactor, 0.1 if verdict == "TLE" else 20, 20)
            with self.subTest(program=program, interactor=interactor):
                self.assertEqual(result.verdict.name, verdict)

    def test_a_wrong_answer_and_a_crash_in_one_breath_are_no_race(self):
        self.write({f"cases/{n}.in": "7\n" for n in range(12)})
        interactor = "exec " + python("raise SystemExit(input() != '7')")  # It is slow to start.
        done = self.talk("echo 0; exit 3", "--jobs=4", interactor=interactor)
        self.assertEqual(verdicts(done), ["WA"] * 12)

    @on_linux
    def test_the_interactors_time_and_memory_are_not_the_programs(self):
        work = "import time; x = b'x' * (99 << 20); time.sleep(0.35)\n"
        work += "while time.process_time() < 0.35: pass"
        limits = "--time-limit=0.1", "--memory-limit=48"
        self.expect(self.talk("read n; echo $n", *limits, interactor=f"{python(work)}; {ECHO}"), 0)

    def test_neither_is_blocked_or_killed_for_talking_to_one_who_has_left(self):
        flood = "head -c 999999 /dev/zero"
        self.expect(self.talk("true", interactor=f"cat; {flood}"), 0)
        self.expect(self.talk(f"cat; {flood}", interactor="true"), 0)

    def test_a_checker_judges_what_a_testlib_interactor_wrote(self):
        self.write({"cases/1.ans": "right"})
        for said, code in [("right", 0), ("wrong", 1)]:
            with self.subTest(said=said, code=code):
                checker = "--checker", shell('cmp "$1" "$2"')
                self.expect(self.talk(f"printf {said}", *checker, interactor='cat > "$1"'), code)

    def test_a_slow_interactor_still_rejects_what_came_before_a_crash(self):
        on_another_pipe = "import os, threading; r, w = os.pipe()\n"
        on_another_pipe += "threading.Timer(0.1, os.close, [w]).start(); os.read(r, 1); os._exit(1)"
        for interactor in [
            "sleep 0.1; read n; exit 1",
            "read n; sleep 0.1 | cat; exit 1",
            "exec " + python(on_another_pipe),
        ]:
            with self.subTest(interactor=interactor):
                self.assertEqual(interact("echo 0; exit 3", interactor, 20, 20).verdict.name, "WA")

    def test_but_it_gets_only_so_long(self):
        quick = {"CATCH_UP_CPU_SECONDS": 0.02, "CATCH_UP_IDLE_SECONDS": 0.05}
        with mock.patch.multiple("judging.running.interaction", **quick):
            for interactor in ["sleep 60", SPIN]:
                self.assertEqual(interact("exit 3", interactor, 20, 3).verdict.name, "RTE")

    def test_an_interactor_that_dies_at_the_end_of_its_input_is_not_blamed(self):
        simple = "exec " + python("input()")
        for program, verdict in [("exit 3", "RTE"), ("read reply", "TLE")]:
            with self.subTest(program=program):
                result = interact(program, simple, 0.1 if verdict == "TLE" else 20, 20)
                self.assertEqual(result.verdict.name, verdict)
                self.assertNotIn("EOFError", " ".join(result.notes))

    def test_a_program_that_hangs_after_it_was_accepted_fails(self):
        self.assertEqual(interact("sleep 60", "true", 0.05, 20).verdict.name, "TLE")

    @on_linux
    def test_a_program_may_send_many_queries_before_it_reads(self):
        program = "seq 100000 130000; head -n 30001 > /dev/null"
        self.assertEqual(interact(program, "cat", 5, 20).verdict.name, "AC")

    @mock.patch("judging.running.interaction.CATCH_UP_IDLE_SECONDS", 0.05)
    def test_flooding_a_slow_interactor_is_the_programs_failure(self):
        slow = "while read n; do sleep 0.05; done"
        done = self.talk("exec yes", "--time-limit=0.1", interactor=slow)
        self.expect(done, 1, "TLE", "faster than the interactor could read", "program:    y")

    @mock.patch("judging.running.interaction.CATCH_UP_IDLE_SECONDS", 0.05)
    def test_a_flood_ends_at_the_programs_limit_and_not_at_the_interactors(self):
        result = interact("exec yes", "while read n; do sleep 0.05; done", 0.1, 20)
        self.assertEqual(result.verdict.name, "TLE")
        self.assertIn("0.1 s", result.reason)

    def test_an_interactors_score_is_never_ignored(self):
        for interactor, verdict in [
            ("echo points 5 >&2; exit 7", "JE"),
            ("echo 'partially correct (0) no' >&2", "WA"),
        ]:
            with self.subTest(interactor=interactor):
                self.assertEqual(interact("true", interactor, 20, 20).verdict.name, verdict)

    def test_a_note_says_that_only_a_checker_judges_tout(self):
        self.expect(self.talk("echo 999", interactor='cat > "$1"'), 0, "only a --checker judges")
        self.assertNotIn("TOUT", self.talk("true", interactor='cat > "$1"').stdout)

    def test_kattis(self):
        interactor = 'read n; echo "got $n" > "$2"judgemessage.txt; [ $n = 7 ] && exit 42; exit 43'
        self.expect(self.talk("echo 7", "--protocol=kattis", interactor=interactor), 0)
        self.expect(self.talk("echo 8", "--protocol=kattis", interactor=interactor), 1, "got 8")
        full_marks = 'echo 1 > "$2"score_multiplier.txt; exit 42'
        self.expect(self.talk("cat", "--protocol=kattis", interactor=full_marks), 0)
        self.expect(self.talk("echo 7", interactor=interactor), 2, "--protocol kattis")
        self.expect(self.talk("echo 7", "--protocol=cms"), 2, "is for checkers")
        self.expect(self.talk("echo 7", "--exact"), 2, "cannot go with an interactor")


class Exchange(Talk):
    def test_a_failure_or_verbose_shows_it_with_directions(self):
        done = self.talk("read n; echo 8")
        self.expect(done, 1, "got 8", "interactor: 7\n            program:    8\n", "--interactor=")
        self.expect(self.talk("read n; echo $n", "-v"), 0, "interactor: 7", "program:    7")

    def test_of_a_long_one_the_end_is_shown_and_the_rest_saved(self):
        self.own_project()
        interactor = "for n in $(seq 100); do echo $n; read reply; done; exit 1"
        done = self.talk("while read n; do echo $n; done", interactor=interactor)
        self.expect(done, 1, "program:    100\n")
        self.assertNotIn(" 50", done.stdout)
        saved = self.folder / re.search(r"whole +(.*)", done.stdout)[1]
        self.assertEqual(len(saved.read_text().splitlines()), 200)

    @on_linux
    def test_only_a_deadlock_suggests_flushing(self):
        done = self.talk("read n; read more", "--time-limit=0.2")
        self.expect(done, 1, "TLE", "waiting for each other: flush", "interactor: 7")
        done = self.talk("sleep 60", "--time-limit=0.2")
        self.expect(done, 1, "TLE", "wall clock")
        self.assertNotIn("flush", done.stdout)

    def test_a_note_says_if_the_recorded_run_ended_differently(self):
        done = self.talk("read n; [ -e ran ] && echo $n; touch ran")
        self.expect(done, 1, "WA ", "a second run, which got AC")

    def test_it_is_recorded_only_where_it_is_shown(self):
        self.write({"cases/2.in": "7\n", "cases/3.in": "8\n"})
        self.expect(self.talk("echo run >> log; read n; echo 8"), 1, "1 passed, 2 failed")
        self.assertEqual((self.folder / "log").read_text(), "run\n" * 4)

    def test_stress(self):
        self.own_project()
        stress = ["stress", "--generator=echo", "--interactor", shell(ECHO), "--count=5"]
        self.expect(self.judge(*stress, "--command=head -n 1"), 0, "against the interactor")
        done = self.judge(*stress, "--command", shell("read n; echo $((n % 4))"))
        self.expect(done, 1, "seed 4", "program:    0")
        self.expect(self.again(done), 1, "seed 4")


class NothingIsLeft(CleanupTest):
    def test_of_an_interactor_that_ends_or_is_interrupted(self):
        self.expect(self.judge_cases("true", "--interactor", shell(self.STUBBORN)), 0)
        self.assert_child_ends()
        test = ["test", "cases", "--command=cat", "--interactor", shell(self.STUBBORN + "; wait")]
        self.assertEqual(self.interrupt(signal.SIGINT, *test), (130, b""))

    def test_of_an_interactor_that_hangs(self):
        interactor = f'cd "{self.folder}"; {self.STUBBORN}; wait'
        result = interact("cat", interactor, seconds=20, interactor_seconds=0.3)
        self.assertEqual(result.verdict.name, "JE")
        self.assertIn("the interactor failed (still running", result.reason)
        self.assert_child_ends()
