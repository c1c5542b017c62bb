"""`judge add`, on a real terminal."""

import os
import shutil
import signal
import subprocess
import termios
import time
import unittest
from contextlib import suppress
from threading import Thread
from unittest import mock

from judging.cases.write import save_case
from judging.commands import add
from judging.commands.paste import Typing
from judging.errors import JudgeError
from judging.plan.new_case import place_for_added, places_for_samples

from .support import ScriptTest, found_for, plan_for

END = b"\x04"


class Destination(ScriptTest):
    def test_a_new_case_joins_the_others_and_hides_none(self):
        for row, (source, cases, expected) in enumerate(
            [
                ("a.py", "", "a1"),
                ("a.py", "a1.in a1.ans a2.out a3.py b4.in", "a4"),
                ("a.py", "a1.in", "a2"),
                ("p1.py", "", "p1-1"),
                ("p1.py", "p1.in p1.ans", "p1-1"),
                ("b.py", "a1.in a1.ans", "b1"),
                ("a.py", "1.in 1.ans", "2"),
                ("a.py", "tests/sample-1.in tests/sample-1.out", "tests/sample-2"),
                ("a.py", "b.py tests/a1.in tests/a1.ans tests/b1.in tests/b1.ans", "tests/a2"),
                ("a.py", "a/in1.txt a/ans1.txt", "a1"),
                ("a.py", "a.in a.ans", "a1"),
                ("a.py", "big.in big.ans", "a-added-1"),
                ("a.py", "a/problem.yaml a/data/secret/1.in a/data/secret/1.ans", "a1"),
                ("castle.py", "", "castle-added-1"),
                ("a.py", "a2.py tests/a1.in tests/a1.ans", "tests/a3"),
                ("a2.py", "a.py a1.in a1.ans", "a2-1"),
                ("a2.py", "a.py", "a2-1"),
                ("a_star.py", "a_star/1.in a_star/1.ans a1.in a1.ans", "a_star/2"),
                ("a_star.py", "1.in 1.ans", "a_star-added-1"),
                ("a.py", "a2.py a2-1.in a2-1.ans", "a1"),
                ("A_Sum.py", "a1.in a1.ans", "a_sum1"),
                ("main.py", "b1.in b1.ans", "b2"),
                ("a.py", "a1.in a1.ans x1.in x1.ans", "a2"),
                ("x.py", "l.in l.ans y.in y.ans", "x1"),
                ("a.py", "1.in 1.ans 2.py", "3"),
                ("a.py", "1.in", "a-added-1"),
                ("a.py", "a-stress-1.in", "a1"),
                ("a.py", "a1", "a2"),
                ("a.py", "A1.in A1.ans A2.x.y", "A3"),
                ("a.py", "tests/1.in tests/1.ans 2.py", "tests/2"),
            ]
        ):
            folder = self.folder / f"{row}"
            self.write({folder / name: "" for name in [source, *cases.split()]})
            with self.subTest(source=source, cases=cases):
                before = {case.path for case in found_for(folder / source).cases}
                path = place_for_added(plan_for(folder / source))
                self.assertEqual(path, folder / f"{expected}.in")
                save_case(path, b"", b"")
                after = {case.path for case in found_for(folder / source).cases}
                self.assertEqual(after, before | {str(path)})

    def test_nothing_is_added_to_an_archive(self):
        self.write({"x/1.in": "", "x/1.ans": ""})
        shutil.make_archive(self.folder / "a", "zip", self.folder / "x")
        self.assertEqual(place_for_added(plan_for(self.folder / "a.py")), self.folder / "a1.in")

    def test_a_name_that_another_problem_lists_is_taken_only_in_its_own_folder(self):
        self.write({"b.judge": "--sample=tests/a1.in --sample=a2.in", "a.judge": "--url=a"})
        paths = places_for_samples(plan_for(self.folder / "a.py").problem)
        self.assertEqual([next(paths).name for _ in range(2)], ["a1.in", "a3.in"])

    def test_only_a_letter_is_followed_directly_by_a_samples_number(self):
        for source, name in [("a", "a1"), ("1", "1-sample-1"), ("ab", "ab-sample-1")]:
            with self.subTest(source):
                paths = places_for_samples(plan_for(self.folder / f"{source}.py").problem)
                self.assertEqual(next(paths).stem, name)

    def test_a_hidden_source_is_refused(self):
        self.expect(self.judge("add", ".a.py", stdin="1"), 2, "hidden")

    def test_half_a_case_is_never_left_and_no_file_is_overwritten(self):
        self.write({"a1.ans": "mine"})
        self.assertRaises(JudgeError, save_case, self.folder / "a1.in", b"", b"")
        self.assertEqual(self.tree(), {self.folder / "a1.ans": b"mine"})


class WithoutAnAnswer(ScriptTest):
    def test_it_fails_only_while_the_program_does(self):
        self.write({"tests/1.in": "1", "tests/1.ans": "1"})
        self.script_file("a.sh", "grep 1")
        self.expect(self.judge("add", "a.sh", stdin="0\n"), 0, "saved tests/2.in")
        done = self.judge("a.sh")
        self.expect(done, 1, "RTE", "1 passed, 1 failed\n")
        self.script_file("a.sh", "echo 1")
        self.expect(self.judge("a.sh"), 0, "RAN", "output  1", "1 passed, 0 failed, 1 not compared")
        self.expect(self.again(done), 2, "0 failed, 1 not compared", "nothing was checked")
        self.write({"tests/2.ans": "2"})
        self.expect(self.judge("a.sh"), 1, "WA ")

    def test_only_the_case_is_written(self):
        for source, typed, answer, files in [
            ("a.py", "1", " \n", "a1.in"),
            ("b.py", " \n", "1", "b1.ans b1.in"),
            ("castle.py", "1", "", "castle-added-1.in"),
            ("c.py", " \n", " \n", ""),
        ]:
            before = set(os.listdir(self.folder))
            with (
                self.subTest(source),
                mock.patch.multiple(add, paste=mock.DEFAULT, sys=mock.DEFAULT),
            ):
                terminal = add.paste.terminal().__enter__()
                terminal.read.side_effect = typed.encode(), answer.encode()
                self.expect(self.judge("add", source), 0 if files else 2)
                self.assertEqual(sorted(set(os.listdir(self.folder)) - before), files.split())

    def test_it_goes_by_the_rules_in_choosing_a_place(self):
        for row, rule, files in [
            ("x", "--output-file=a.out", "a.in a.out tests/1.in tests/1.ans"),
            ("y", "--interactor=cat", "1.in 1.ans tests/1.in"),
        ]:
            self.write({f"{row}/a.judge": rule, **{f"{row}/{name}": "" for name in files.split()}})
            with self.subTest(rule):
                self.expect(self.judge("add", f"{row}/a.py", stdin="1"), 0, f"{row}/tests/2.in")


class Keys(unittest.TestCase):
    def test_what_is_kept_is_what_is_shown(self):
        for keys, expected in [
            ("1\r\n2\r\n\r\n3\r4\n\n", "1\n2\n\n3\n4\n\n"),
            ("1\x1b[A\x1bOD\x1b[1;5C\x1b[3~2", "12"),
            ("\x1b[200~1\x1b[201~", "1"),
            ("1\x1b2\x1b\x1b[A\x1b[\r3", "12\n3"),
            ("1\x01\x16\x7f 2", "1 2"),
            ("1\n\b2é\b\t\b", "1\n2"),
            ("1\t2", "1\t2"),
            ("1\x1bx2\x1b[@3", "1x23"),
        ]:
            typing = Typing({b"\b": "."})
            shown = b"".join(typing.press(bytes([key])) for key in keys.encode()).decode()
            while "\b \b" in shown:
                before, _, after = shown.partition("\b \b")
                shown = before[:-1] + after
            with self.subTest(keys):
                self.assertEqual((typing.text.decode(), shown), (expected, expected.expandtabs(1)))


class Terminal(ScriptTest):
    def add(self, *pastes, early=b""):
        """Answer each prompt with a paste, or with a signal."""
        ours, theirs = os.openpty()
        modes = termios.tcgetattr(theirs)
        os.write(ours, early)
        with subprocess.Popen(
            self.command("add", "a.py"),
            cwd=self.folder,
            stdin=theirs,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=as_a_job,
        ) as script:
            echo = Thread(target=read_to_the_end, args=[ours])
            echo.start()
            for paste in pastes:
                while (line := script.stderr.readline()) and b"Ctrl-D" not in line:
                    pass
                if callable(paste):
                    paste = paste(script, theirs, modes)
                if isinstance(paste, bytes):
                    with open(ours, "wb", closefd=False) as keyboard:
                        keyboard.write(paste)
                else:
                    script.send_signal(paste)
            printed = b"".join(script.communicate(timeout=120)).decode()
        self.assertEqual(termios.tcgetattr(theirs), modes)
        os.close(theirs)
        echo.join()
        os.close(ours)
        return script.returncode, printed.strip()

    def saved(self):
        return {path.name: data for path, data in self.tree().items()}

    def test_a_long_line_arrives_whole_and_erase_works(self):
        line = b"7 " * 5000
        ended = self.add(line + b"\r2" + END, "no\x15yé\x7fes no \x17\b\n".encode() + END)
        self.assertEqual(ended, (0, "saved a1.in and a1.ans"))
        self.assertEqual(self.add(b"3\n" + END, b"\n" + END), (0, "saved a2.in"))
        expected = {"a1.in": line + b"\n2\n", "a1.ans": b"yes\n", "a2.in": b"3\n"}
        self.assertEqual(self.saved(), expected)

    def test_ctrl_c_saves_nothing_and_nor_does_a_line_that_was_cut(self):
        self.assertEqual(self.add(b"1\n" + END, signal.SIGINT)[0], 130)
        code, printed = self.add(END, early=b"7" * 5000 + b"\n")
        self.assertEqual((code, "over 4095 bytes" in printed), (2, True))
        self.assertEqual(self.add(END, early=b"1\r\n2\r\n")[0], 2)
        self.assertEqual(self.saved(), {})

    def test_after_ctrl_z_and_fg_a_long_line_still_arrives_whole(self):
        def stop_and_go_on(script, terminal, usual):
            script.send_signal(signal.SIGTSTP)
            os.waitpid(script.pid, os.WUNTRACED)
            self.assertEqual(termios.tcgetattr(terminal), usual)
            script.send_signal(signal.SIGCONT)
            while termios.tcgetattr(terminal) == usual:
                time.sleep(0.005)
            return b"7" * 5000 + b"\r\n" + END

        self.assertEqual(self.add(stop_and_go_on, b"8" + END)[0], 0)
        self.assertEqual(self.saved(), {"a1.in": b"7" * 5000 + b"\n", "a1.ans": b"8\n"})

    def test_a_pipe_gives_the_input(self):
        self.expect(self.judge("add", "a.py", stdin="1 2\n"), 0, "saved a1.in\n")
        self.expect(self.judge("add", "a.py"), 2, "nothing was saved")
        self.expect(self.judge("add", "notes.txt"), 2, "expected one SOURCE")
        self.assertEqual(self.saved(), {"a1.in": b"1 2\n"})


def as_a_job():
    os.setpgrp()  # The system stops no process in a group that has no parent outside it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A test run in the background ignores it.


def read_to_the_end(terminal):
    with suppress(OSError):  # Linux ends a terminal's output with an error.
        while os.read(terminal, 1 << 16):
            pass
