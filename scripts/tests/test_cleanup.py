"""Nothing of a program is left running, and nothing else is killed."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from unittest import mock

from judging.running import procfs

from .support import ScriptTest, needs, on_linux, python, shell, verdicts


class CleanupTest(ScriptTest):
    """The program hands its child a named pipe, which reads as closed once both are gone."""

    STUBBORN = "trap '' TERM INT HUP; exec 3> pipe; sleep 60 & echo >&3; echo 1"

    def setUp(self):
        super().setUp()
        self.write({"cases/1.in": "", "cases/1.ans": "1\n"})
        os.mkfifo(self.folder / "pipe")
        self.pipe = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, self.pipe)

    def wait_for(self, data):
        for _ in range(12000):
            with suppress(BlockingIOError):
                if os.read(self.pipe, 1) == data:
                    return
            time.sleep(0.01)
        self.fail(f"the pipe never gave {data}")

    def assert_child_ends(self):
        self.wait_for(b"\n")
        self.wait_for(b"")

    def interrupt(self, number, *arguments, **environment):
        """Signal the script once its program has started. Returns its exit code and errors."""
        (self.folder / "tmp").mkdir(exist_ok=True)
        with subprocess.Popen(
            self.command(*arguments),
            cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.folder / "tmp"), **environment},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            # A test run in the background would pass on an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as script:
            self.wait_for(b"\n")
            script.send_signal(number)
            ended = script.wait(120), script.stderr.read()
        self.wait_for(b"")
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        return ended


class Cleanup(CleanupTest):
    def test_after_a_pass(self):
        self.expect(self.judge_cases(shell(self.STUBBORN)), 0)
        self.assert_child_ends()

    def test_after_the_time_limit(self):
        done = self.judge_cases(shell(self.STUBBORN + "; wait"), "--time-limit=0.3")
        self.expect(done, 1, "TLE", "0.3 s")
        self.assert_child_ends()

    def test_when_the_script_is_interrupted(self):
        program = shell(self.STUBBORN + "; wait")
        test = ["test", "--cases=cases", "--time-limit=30", "--command", program]
        for number, code in [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)]:
            with self.subTest(number=number, code=code):
                self.assertEqual(self.interrupt(number, *test), (code, b""))

    @on_linux
    def test_when_the_script_is_killed_outright(self):
        program = shell(f"touch litter; cd {self.folder}; {self.STUBBORN}; wait")
        test = ["test", "--cases=cases", "--time-limit=30", "--input-file=in", "--command", program]
        self.assertEqual(self.interrupt(signal.SIGKILL, *test), (-signal.SIGKILL, b""))

    def test_a_compiler_ends_with_the_script(self):
        self.own_project()
        self.write({"sol.c": ""})
        self.script_file("cc", f'[ "$1" = --version ] && exit; mktemp; {self.STUBBORN}; wait')
        ended = self.interrupt(signal.SIGTERM, "test", "--cases=cases", "sol.c", CC="./cc")
        self.assertEqual(ended, (-signal.SIGTERM, b""))
        self.assertEqual(os.listdir(self.folder / "target/judge"), [])

    @on_linux
    def test_a_worker_that_dies_is_the_judges_error(self):
        self.write({"cases/1.in": self.STUBBORN + "; kill -KILL $PPID; wait"})
        self.write({"cases/2.in": "echo 2", "cases/2.ans": "2"})
        self.expect(self.judge_cases("sh"), 2, "JE ", "has died", "1 passed, 1 failed")
        self.assert_child_ends()

    def test_the_other_workers_outlive_it(self):
        self.write({"cases/1.in": "until [ -e started ]; do sleep 0.01; done; kill -KILL $PPID"})
        self.write({"cases/2.in": "touch started; until [ -e go ]; do sleep 0.01; done"})
        self.write({"cases/2.ans": "", "cases/3.in": "touch go", "cases/3.ans": ""})
        done = self.judge_cases("sh", "--jobs=2", "--time-limit=20")
        self.assertEqual(verdicts(done), ["JE", "AC", "AC"])

    def test_a_reader_that_leaves_ends_the_script_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        (self.folder / "tmp").mkdir()
        done = subprocess.run(
            self.command("test", "--cases=cases", "--command=echo 1"),
            cwd=self.folder,
            env={**os.environ, "TMPDIR": "tmp"},
            stdout=writer,
            stderr=subprocess.PIPE,
        )
        self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, b""))
        self.assertEqual(os.listdir(self.folder / "tmp"), [])

    @on_linux  # Only Linux hands us the orphans.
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

    @on_linux
    def test_a_workers_death_kills_no_job_in_another_session(self):
        self.write({"cases/1.in": "until [ -e up ]; do sleep 0.01; done; kill -KILL $PPID"})
        self.write({"cases/2.in": "touch go; echo 1", "cases/2.ans": "1"})
        job = "setsid sh -c 'touch up; until [ -e go ]; do sleep 0.02; done; echo alive' &"
        self.expect(self.judge_after(job, "cases", "--command=sh"), 2, "has died", "alive")

    @on_linux
    @needs("ps")
    def test_no_process_is_signalled_after_it_has_been_reaped(self):
        def watching(send):
            def watched(pid, number):
                if number and procfs.session_of(abs(pid)) is None:
                    self.write({"signalled": ""})
                send(pid, number)

            return watched

        # The program ends while the interactor runs on.
        arguments = "true", "--interactor", shell("cat; sleep 0.05")
        for has_proc in (True, False):
            with self.subTest(has_proc=has_proc):
                spies = {"kill": watching(os.kill), "killpg": watching(os.killpg)}
                with (
                    mock.patch.multiple(os, **spies),
                    mock.patch.object(procfs, "HAS_PROC", has_proc),
                ):
                    self.expect(self.judge_cases(*arguments), 0)
        self.assertFalse((self.folder / "signalled").exists())

    @needs("ps")
    def test_where_orphans_cannot_be_adopted(self):
        with mock.patch.multiple(procfs, LIBC=None, HAS_PROC=False):
            self.expect(self.judge_cases(shell(self.STUBBORN)), 0)
        self.assert_child_ends()

    def test_a_work_directory_is_removed_whatever_its_depth_and_no_link_is_followed(self):
        code = f"import os; print(os.getcwd(), file=open({str(self.folder / 'log')!r}, 'w'))\n"
        code += f"os.symlink({str(self.folder / 'cases')!r}, 'link')\n"
        code += "for _ in range(1500): os.mkdir('deep'); os.chdir('deep')\nprint(1)"
        self.expect(self.judge_cases(python(code), "--input-file=in", "--time-limit=20"), 0)
        self.assertFalse(os.path.exists(os.path.dirname((self.folder / "log").read_text())))
        self.assertEqual(len(os.listdir(self.folder / "cases")), 2)

    def test_a_python_without_poll_will_do(self):
        start = "import select, runpy, sys; del select.poll, sys.argv[0]; "
        start += "sys.path[0] = sys.argv[0].rpartition('/')[0]; "
        start += "runpy.run_path(sys.argv[0], None, '__main__')"
        interpreter, flag, *script = self.command(
            "cases", "--command=cat", "--interactor", shell("sleep 0.05")
        )
        self.expect(self.start(interpreter, flag, "-c", start, *script), 0, "1 passed")

    def test_the_scripts_other_children_are_spared(self):
        self.write({"cases/1.in": "echo 1", "cases/2.in": "touch go; echo 1", "cases/2.ans": "1"})
        bystander = "(until [ -e go ]; do sleep 0.02; done; echo alive) &"
        self.expect(
            self.judge_after(bystander, "test", "--cases=cases", "--command=sh"), 0, "alive"
        )
