"""A deliberately faulty program earns each verdict, and nothing of it is left running."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from unittest import mock, skipUnless

from judging.programs import memory
from judging.programs.run import OUTPUT_LIMIT, Limits, Program, run
from judging.verdict import Verdict

from .support import ScriptTest, python, shell

# It stops at a gigabyte, in case the limit does not work.
HOG = "import time; hoard = [b'x' * 2**22 for _ in range(256)]; time.sleep(5)"


class Verdicts(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"cases/1.in": "3\n", "cases/1.ans": "Bob\n"})

    def test_accepted_despite_standard_error(self):
        done = self.judge_cases(shell("echo debug >&2; echo Bob"))
        self.expect(done, 0, "AC ", "slowest")
        self.assertTrue(done.stdout.endswith("\n1 passed, 0 failed\n"))

    def test_wrong_answer(self):
        for output, reason in [
            ("bob", 'line 1: expected "Bob", found "bob"'),
            ("", 'expected "Bob", found the end of the output'),
            ("Bob 1", 'expected the end of the output, found "1"'),
        ]:
            self.expect(self.judge_cases(f"echo {output}"), 1, "WA ", reason, "0 passed, 1 failed")

    def test_line_breaks_are_ignored_but_mentioned(self):
        self.write({"cases/1.ans": "1 2\n"})
        self.expect(self.judge_cases(r"printf '1\n2\n'"), 0, "line breaks differ")
        done = self.judge_cases(r"printf '1  2 \r\n\n'")
        self.expect(done, 0)
        self.assertNotIn("line breaks", done.stdout)

    def test_exact_compares_bytes_without_the_checker(self):
        self.expect(self.judge_cases("printf Bob", "--exact"), 1, r'expected "\n"')
        self.write({"cases/1.in": "4\n", "cases/1.ans": "Alice\n1\n"})
        self.expect(self.judge_cases(r"printf 'Alice\n1\n'", "breakingbranches", "--exact"), 0)
        self.expect(self.judge_cases(r"printf 'Alice\n2\n'", "breakingbranches", "--exact"), 1)
        self.expect(self.judge_cases(r"printf 'Alice\n2\n'", "breakingbranches"), 0)

    def test_run_time_error_despite_the_right_output(self):
        self.expect(self.judge_cases(shell("echo Bob; exit 3")), 1, "RTE", "exit code 3")
        self.expect(self.judge_cases(shell("echo Bob; kill -SEGV $$")), 1, "RTE", "SIGSEGV")

    def test_the_judges_time_limit_holds_by_default(self):
        self.expect(self.judge_cases("sleep 20", "breakingbranches"), 1, "TLE", "limit of 1 s")

    def test_the_time_limit_stops_the_program(self):
        done = self.judge_cases(shell("sleep 5; touch late"), "--time-limit=0.1")
        self.expect(done, 1, "TLE")
        self.assertFalse((self.folder / "late").exists())

    def test_a_late_run_fails_though_it_ends_well(self):
        self.expect(self.judge_cases("echo Bob", "--time-limit=0.00001"), 1, "TLE")

    def test_the_memory_limit_stops_the_program(self):
        done = self.judge_cases(python(HOG + "; open('late', 'w')"), "--time-limit=60")
        self.expect(done, 1, "MLE", "256 MB")
        self.assertFalse((self.folder / "late").exists())

    def test_a_childs_memory_counts(self):
        done = self.judge_cases(shell(python(HOG) + " & wait"), "mismars", "--time-limit=20")
        self.expect(done, 1, "MLE", "64 MB")

    @skipUnless(shutil.which("ps"), "needs ps")
    def test_memory_limit_without_proc(self):
        with mock.patch.object(memory, "HAS_PROC", False):
            ran = run(Program(["sh", "-c", python(HOG) + " & wait"]), b"", Limits(20, 64))
        self.assertEqual(ran.fault.verdict, Verdict.MLE)

    def test_peak_memory_is_the_programs_own(self):
        done = self.judge_cases(python("x = b'x' * (50 << 20); print('Bob')"))
        self.assertTrue(50 < float(re.search(r"peak memory (\S+) MB", done.stdout)[1]) < 80)
        ballast = b"x" * (50 << 20)
        self.assertLess(run(Program(["true"]), b"", Limits(20, 30)).peak, len(ballast) // 5)

    def test_output_limit(self):
        for flood in ["yes", "yes >&2", "trap '' XFSZ; yes; sleep 20"]:
            self.expect(self.judge_cases(shell(flood), "--time-limit=20"), 1, "OLE", "64 MiB")

    def test_output_limit_from_both_sides(self):
        for size, verdict in [(OUTPUT_LIMIT, None), (OUTPUT_LIMIT + 1, Verdict.OLE)]:
            command = ["sh", "-c", f"head -c {size} /dev/zero >&2"]
            fault = run(Program(command), b"", Limits(20, 256)).fault
            self.assertEqual(fault and fault.verdict, verdict)

    def test_judge_error(self):
        self.write({"cases/1.in": "3 2 1\n2 2 2\n", "cases/1.ans": "4\n2 2 2 2\n"})
        self.expect(self.judge_cases("echo 3 2 2 2", "mismars"), 2, "JE ", "bad answer file")

    def test_wrong_usage(self):
        for arguments, cause in [
            (["test", "nosuch\x1b"], r"unknown problem 'nosuch\x1b'"),
            (["test", "--\x1b"], "unrecognized"),
            (["test", "--cases", "cases"], "one PROBLEM"),
            (["test", "castle", "--command", "./missing"], "cannot run ./missing"),
            (["test", "castle", "--command", " "], "empty"),
            (["test", "castle", "--command", "'"], "quotation"),
            (["test", "--time-limit", "nan"], "positive"),
            (["stress", "--count", "0"], "positive"),
        ]:
            self.expect(self.judge(*arguments), 2, cause)

    def test_the_command_meets_no_shell(self):
        self.expect(self.judge_cases("echo Bob; touch made $HOME"), 1, "Bob; touch made $HOME")


class Cleanup(ScriptTest):
    """The program hands its child a named pipe, which reads as closed once both are gone."""

    STUBBORN = "trap '' TERM INT HUP; exec 3> pipe; sleep 60 & echo >&3; echo 1"

    def setUp(self):
        super().setUp()
        self.write({"cases/1.in": "", "cases/1.ans": "1\n"})
        os.mkfifo(self.folder / "pipe")
        self.pipe = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, self.pipe)

    def wait_for(self, data):
        for _ in range(1000):
            with suppress(BlockingIOError):
                if os.read(self.pipe, 1) == data:
                    return
            time.sleep(0.01)
        self.fail(f"the pipe never gave {data}")

    def assert_child_ends(self):
        self.wait_for(b"\n")
        self.wait_for(b"")

    def test_after_a_pass(self):
        self.expect(self.judge_cases(shell(self.STUBBORN)), 0)
        self.assert_child_ends()

    def test_after_the_time_limit(self):
        done = self.judge_cases(shell(self.STUBBORN + "; wait"), "--time-limit=0.5")
        self.expect(done, 1, "TLE", "0.5 s")
        self.assert_child_ends()

    def test_when_the_script_is_interrupted(self):
        program = shell(self.STUBBORN + "; wait")
        command = self.command("test", "--cases=cases", "--time-limit=30", "--command", program)
        for number, code in [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)]:
            with subprocess.Popen(
                command,
                cwd=self.folder,
                stderr=subprocess.PIPE,
                # A test run in the background would pass on an ignored SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as script:
                self.wait_for(b"\n")
                script.send_signal(number)
                self.assertEqual((script.wait(10), script.stderr.read()), (code, b""))
            self.wait_for(b"")
