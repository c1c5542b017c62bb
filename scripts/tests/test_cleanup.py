"""Nothing of a program is left running, and nothing else is killed."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from unittest import skipUnless

from .support import ScriptTest, python, shell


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
        done = self.judge_cases(shell(self.STUBBORN + "; wait"), "--time-limit=0.2")
        self.expect(done, 1, "TLE", "0.2 s")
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

    @skipUnless(sys.platform == "linux", "only Linux hands us the orphans")
    def test_a_daemon_in_a_session_of_its_own(self):
        daemon = """if 1:
            import os, time
            pipe = os.open('pipe', os.O_WRONLY)
            detached, tell = os.pipe()
            if os.fork() == 0:
                os.setsid()
                if os.fork() == 0:
                    os.write(pipe, b'\\n'), os.write(tell, b'1'), time.sleep(60)
                os._exit(0)
            print(os.read(detached, 1).decode())
        """
        self.expect(self.judge_cases(python(daemon)), 0)
        self.assert_child_ends()

    def test_the_scripts_other_children_are_spared(self):
        self.write({"cases/1.in": "echo 1", "cases/2.in": "touch go; echo 1", "cases/2.ans": "1"})
        bystander = "(until [ -e go ]; do sleep 0.02; done; echo alive) &"
        self.expect(
            self.judge_after(bystander, "test", "--cases=cases", "--command=sh"), 0, "alive"
        )
