"""Time, memory, stack and output are counted as judges count them."""

import errno
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from unittest import mock, skipUnless

from judging.building.build import Build
from judging.building.languages import language_of
from judging.cases.case import Case
from judging.problem import OurProblem
from judging.rules import Rules
from judging.running import procfs
from judging.running.limits import Limits
from judging.running.process import Program
from judging.running.worker import in_worker
from judging.verdicts.judge import Judge

from .support import (
    ScriptTest,
    any_address_space,
    any_file_size,
    on_linux,
    python,
    run_alone,
    shell,
    verdict_of,
    verdicts,
)

# These end by themselves, in case a limit does not work, and then leave a file to show it.
HOG = "import time; hoard = b'x' * (270 << 20); time.sleep(60); open('late', 'w')"
BURN = "import os, time\ndef burn(seconds):\n    while time.process_time() < seconds: pass\n"


class LimitTest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"cases/1.in": "3\n", "cases/1.ans": "Bob\n"})

    def expect_stopped(self, done, *phrases):
        self.expect(done, 1, *phrases)
        self.assertFalse((self.folder / "late").exists())


class Time(LimitTest):
    def test_the_judges_limit_stops_a_busy_program(self):
        self.own_project()
        self.write({"src/bin/quick.rs": "", "scripts/problems/quick.py": "TIME_LIMIT = 0.1"})
        done = self.judge_cases(python(BURN + "burn(2); open('late', 'w')"), "quick")
        self.expect_stopped(done, "TLE", "limit of 0.1 s of CPU time")
        self.assertNotIn("our default", done.stdout)

    def test_the_wall_clock_stops_an_idle_program(self):
        done = self.judge_cases(shell("sleep 60; touch late"), "--time-limit=0.1")
        self.expect_stopped(done, "TLE", "0.3 s by the wall clock")

    def test_waiting_is_not_charged(self):
        self.expect(self.judge_cases(shell("sleep 1.1; echo Bob"), "--time-limit=1"), 0)

    @on_linux
    def test_waiting_for_a_core_is_not_charged(self):
        core = {min(os.sched_getaffinity(0))}
        pin = f"import os; os.sched_setaffinity(0, {core})\n"
        for _ in range(7):
            loop = subprocess.Popen([sys.executable, "-S", "-c", pin + BURN + "burn(30)"])
            self.addCleanup(loop.wait)
            self.addCleanup(loop.kill)
        in_a_thread = "import threading; threading.Thread(target=burn, args=[0.15]).start()"
        # Linux may give a worker's session half of the core, so allow little beyond the CPU time.
        for work in ["burn(0.15)", in_a_thread]:
            with self.subTest(work=work):
                command = [sys.executable, "-S", "-c", pin + BURN + work]
                self.assertEqual(
                    run_alone(command, Limits(0.25, 256, wall_multiplier=1.1)).failure, ""
                )

    def test_system_time_counts_whether_it_ends_or_is_polled(self):
        code = "import os\nzero = open('/dev/zero', 'rb', 0); block = bytearray(1 << 22)\n"
        code += "while os.times().system < 0.15: zero.readinto(block)\n"
        command = [sys.executable, "-S", "-c", code]
        with mock.patch.object(procfs, "processes", return_value=[]):
            self.assertGreater(run_alone(command, Limits(20, 256)).usage.cpu, 0.14)
        command[-1] += "import time; time.sleep(60)"
        ran = run_alone(command, Limits(0.12, 256, wall_multiplier=50))
        self.assertIn("CPU time", ran.failure)
        self.assertLess(ran.usage.idle, 5)  # A poll stopped it, and not the wall clock.

    def test_a_late_run_fails_though_it_ends_well(self):
        ran = run_alone(["true"], Limits(1e-6, 256, wall_multiplier=1e8))
        self.assertEqual((ran.code, verdict_of(ran)), (0, "TLE"))

    @on_linux
    def test_children_count_even_if_nobody_waits_for_them(self):
        for then in ["os.wait()", "os.read(done, 1)"]:
            with self.subTest(then=then):
                code = "for _ in range(2):\n    done, _ = os.pipe()\n    if os.fork() == 0:\n"
                code += f"        os.setsid(); burn(0.07); os._exit(0)\n    os.close(_); {then}"
                limits = Limits(0.13, 256, wall_multiplier=200)
                ran = run_alone([sys.executable, "-S", "-c", BURN + code], limits)
                self.assertIn("CPU time", ran.failure)

    def test_a_program_that_leaves_its_group_is_still_stopped(self):
        code = "os.setpgid(0, os.getpgid(os.getppid())); burn(2); open('late', 'w')"
        self.expect_stopped(self.judge_cases(python(BURN + code), "--time-limit=0.1"), "TLE")

    def test_a_child_that_leaves_its_group_is_still_stopped(self):
        code = "os.wait() if os.fork() else (os.setsid(), burn(2), open('late', 'w'))"
        self.expect_stopped(self.judge_cases(python(BURN + code), "--time-limit=0.1"), "TLE")


@any_address_space
class Memory(LimitTest):
    def test_the_limit_stops_the_program(self):
        self.expect_stopped(self.judge_cases(python(HOG), "--time-limit=20"), "MLE", "256 MB")

    def test_the_flag_replaces_the_judges_limit(self):
        holds_70 = python("x = b'x' * (70 << 20); print('Bob')")
        self.expect(self.judge_cases(holds_70, "--memory-limit=60"), 1, "MLE", "--memory-limit=60")
        self.expect(self.judge_cases(holds_70, "--memory-limit=100"), 0)

    def test_a_tiny_limit_leaves_the_program_a_stack_to_start_on(self):
        self.expect(self.judge_cases("sleep 60", "--memory-limit=0.001"), 1, "MLE")

    def test_a_virtual_machines_full_heap_is_mle(self):
        for said, verdict in [("java.lang.OutOfMemoryError", "MLE"), ("java.lang.Error", "RTE")]:
            with self.subTest(said=said):
                program = Program(["sh", "-c", f"echo {said} >&2; exit 1"])
                judge = Judge(Build(program, language_of("a.java")), Rules(), OurProblem(""))
                judged = in_worker(partial(judge.judge, load=lambda: Case(b"")))
                self.assertEqual(judged.result.verdict.name, verdict)

    def test_a_childs_memory_counts(self):
        done = self.judge_cases(shell(python(HOG) + " & wait"), "mismars", "--time-limit=20")
        self.expect_stopped(done, "MLE", "64 MB")

    @skipUnless(shutil.which("ps"), "needs ps")
    def test_the_limits_stop_a_program_without_proc(self):
        for code, limits, verdict in [
            (HOG.replace("270", "70"), Limits(20, 64), "MLE"),
            (BURN + "burn(4); open('late', 'w')", Limits(0.1, 64, wall_multiplier=200), "TLE"),
        ]:
            with self.subTest(code=code, limits=limits):
                program = ["sh", "-c", f'cd "$0"; {python(code)}', str(self.folder)]
                with mock.patch.object(procfs, "HAS_PROC", False):
                    ran = run_alone(program, limits._replace(poll_seconds=0.1))
                self.assertEqual(verdict_of(ran), verdict)
                self.assertFalse((self.folder / "late").exists())

    @on_linux
    def test_pages_shared_after_a_fork_count_once_and_private_ones_add_up(self):
        hold, fork = "x = b'x' * (40 << 20)", "os.fork()"
        for first, second, sleep, verdict in [(hold, fork, 0.3, "AC"), (fork, hold, 50, "MLE")]:
            with self.subTest(first=first, second=second):
                code = f"import os, time; {first}; {second}; time.sleep({sleep})"
                ran = run_alone([sys.executable, "-S", "-c", code], Limits(20, 64))
                self.assertEqual(verdict_of(ran), verdict)

    @on_linux
    def test_starting_a_command_does_not_double_the_memory(self):
        # The child shares all its parent's memory until it has opened the pipe, and calls exec.
        os.mkfifo(self.folder / "pipe")
        code = "import os; x = b'x' * (40 << 20); os.system('(sleep 0.2; echo > pipe) &'); "
        code += "wait = [(os.POSIX_SPAWN_OPEN, 0, 'pipe', os.O_RDONLY, 0)]; "
        code += "os.posix_spawnp('true', ['true'], os.environ, file_actions=wait); print(2, 2, 2)"
        self.write({"cases/1.in": "3 2 1 1 1 1", "cases/1.ans": "2 2 2"})
        self.expect(self.judge_cases(python(code), "mismars"), 0)

    def test_a_large_case_hides_no_later_peak(self):
        freed = b"x" * (100 << 20)
        del freed
        brief = [sys.executable, "-S", "-c", "b'x' * (70 << 20)"]
        with mock.patch("judging.running.procfs.memory_of", return_value=0):  # Between two polls.
            self.assertEqual(verdict_of(run_alone(brief, Limits(20, 64))), "MLE")

    @on_linux
    @any_file_size
    def test_the_size_of_a_case_hides_no_brief_peak(self):
        # The system's peak for a program never reads below that of its parent.
        large = (b"1" * 1022 + b"\r\n") * (18 << 10)
        for index in (1, 2):
            self.write({f"cases/{index}.in": large, f"cases/{index}.ans": "True"})
        is_small = "import os; status = open(f'/proc/{os.getppid()}/status').read(); "
        is_small += "print(int(status.split('VmHWM:')[1].split()[0]) < 30 << 10)"
        test = ["test", "cases", "--command"]
        self.expect(self.start(*self.command(*test, python(is_small))), 0, "2 passed")
        spike = python("import os; x = b'x' * (62 << 20); os.write(1, b'True'); os._exit(0)")
        done = self.start(*self.command(*test, spike, "--memory-limit=64"))
        self.assertEqual(re.findall(r"(?m)^[A-Z]+", done.stdout), ["MLE"] * 2)

    def test_peak_memory_is_the_programs_own(self):
        ran = run_alone([sys.executable, "-S", "-c", "x = b'x' * (50 << 20)"], Limits(20, 256))
        self.assertTrue(50 < ran.usage.memory >> 20 < 80)
        ballast = b"x" * (50 << 20)
        self.assertLess(run_alone(["true"], Limits(20, 30)).usage.memory, len(ballast) // 5)

    @on_linux
    def test_nothing_is_said_of_memory_that_cannot_be_measured(self):
        self.assertEqual(run_alone(["true"], Limits(20, 256)).usage.memory, 0)

    @on_linux
    def test_the_stack_is_as_large_as_the_memory_limit_or_as_the_system_allows(self):
        for ulimit, kilobytes in [("ulimit -S -s 8192", 256 << 10), ("ulimit -s 9000", 9000)]:
            with self.subTest(ulimit=ulimit, kilobytes=kilobytes):
                self.write({"cases/1.in": "ulimit -s", "cases/1.ans": f"{kilobytes}\n"})
                self.expect(self.judge_after(ulimit, "test", "--cases=cases", "--command=sh"), 0)


class OuterLimits(LimitTest):
    @on_linux
    @any_address_space
    def test_a_note_names_the_limit_that_leaves_threads_no_room(self):
        threads = "import threading, time\nfor _ in range(9): "
        threads += "threading.Thread(target=time.sleep, args=[60], daemon=True).start()"
        test = ["test", "--cases=cases", "--command", python(threads)]
        self.expect(self.judge_after("ulimit -v 900000", *test), 1, "RTE", "an outer `ulimit -v`")
        done = self.judge_cases("false")
        self.expect(done, 1, "RTE")
        self.assertNotIn("ulimit", done.stdout)


@any_file_size
class Output(LimitTest):
    def test_a_flood_is_stopped(self):
        self.expect_stopped(self.judge_cases("yes", "--time-limit=20"), "OLE", "64 MiB")
        for flood in ["yes >&2", "trap '' XFSZ; yes; sleep 20; touch late"]:
            with self.subTest(flood), mock.patch("judging.running.limits.OUTPUT_LIMIT", 1 << 20):
                done = self.judge_cases(shell(flood), "--time-limit=20")
                self.expect_stopped(done, "OLE", "1 MiB")

    def test_an_output_file_has_the_same_limit(self):
        for size, verdict in [(9000, "WA"), (9001, "OLE")]:
            with self.subTest(size), mock.patch("judging.running.limits.OUTPUT_LIMIT", 9000):
                program = shell(f"head -c {size} /dev/zero > out; true")
                self.assertEqual(
                    verdicts(self.judge_cases(program, "--output-file=out")), [verdict]
                )

    def test_the_limit_from_both_sides(self):
        for size, verdict in [(9000, "AC"), (9001, "OLE")]:
            with self.subTest(size=size):
                command = ["sh", "-c", f"head -c {size} /dev/zero >&2"]
                self.assertEqual(
                    verdict_of(run_alone(command, Limits(20, 256, output=9000))), verdict
                )

    def test_a_full_cache_is_named(self):
        self.write({"sol.py": ""})
        full = OSError(errno.ENOSPC, "No space left on device")
        with mock.patch("pathlib.Path.write_bytes", side_effect=full):
            done = self.judge("sol.py", "cases")
        self.expect(done, 2, f"cannot write in {self.root}/target/judge: No space left")

    @on_linux
    def test_a_full_temporary_folder_is_the_judges_error(self):
        (self.folder / "small").mkdir()
        mount = 'mount -t tmpfs -o size=64k tmpfs small && TMPDIR=small exec "$@"'
        private = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
        options = {"cwd": self.folder, "capture_output": True, "encoding": "utf-8"}
        if not shutil.which("unshare") or subprocess.run([*private, "true"], **options).returncode:
            self.skipTest("needs a private mount")
        large = "1\n" * 50_000
        self.write({"large": large, "cases/1.in": "cat large", "cases/2.in": "cat large; true"})
        self.write({"cases/3.in": "#" + large, **{f"cases/{n}.ans": large for n in (1, 2, 3)}})
        command = self.command("test", "--cases=cases", "--command=sh")
        done = subprocess.run([*private, *command], **options)
        self.expect(done, 2, "No space left")
        self.assertEqual(re.findall(r"(?m)^[A-Z]+", done.stdout), ["JE"] * 3)
