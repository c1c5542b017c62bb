"""`judge add`, on a real terminal."""

import os
import signal
import subprocess
import termios
from contextlib import suppress
from threading import Thread

from judging.cases.saving import save_case
from judging.commands.add import destination
from judging.commands.lookup import cases_near

from .support import ScriptTest

END = b"\x04"


class Destination(ScriptTest):
    def test_a_new_case_joins_the_others_and_hides_none(self):
        for row, (source, cases, expected) in enumerate(
            [
                ("a.py", "", "a1"),
                ("a.py", "a1.in a1.ans a2.out a3.py b4.in", "a4"),
                ("a.py", "a1.in", "a2"),
                ("c1.py", "", "c1-1"),
                ("c1.py", "c1.in c1.ans", "c1-1"),
                ("a.py", "1.in 1.ans", "2"),
                ("a.py", "tests/sample-1.in tests/sample-1.out", "tests/sample-2"),
                ("a.py", "tests/a1.in tests/a1.ans tests/b1.in tests/b1.ans", "tests/a2"),
                ("a.py", "tests/in/big.txt tests/out/big.txt", "tests/1"),
                ("a.py", "a/in1.txt a/ans1.txt", "a/1"),
                ("a.py", "a_input0.txt a_output0.txt", "a1"),
                ("a.py", "a/problem.yaml a/data/sample/1.in a/data/sample/1.ans", "a-added-1"),
                ("castle.py", "", "castle-added-1"),
            ]
        ):
            folder, twin = self.folder / f"{row}", self.folder / f"{row}-after"
            self.write(
                {top / name: "" for top in (folder, twin) for name in [source, *cases.split()]}
            )
            where, prefix = destination(folder / source)
            saved, _ = save_case(twin / where.relative_to(folder), prefix, b"", b"")
            self.assertEqual(saved, twin / f"{expected}.in")
            before, after = (len(cases_near(top / source).cases) for top in (folder, twin))
            self.assertEqual(after, before + 1, expected)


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
            # A test run in the background would pass on an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as script:
            echo = Thread(target=read_to_the_end, args=[ours])
            echo.start()
            for paste in pastes:
                while (line := script.stderr.readline()) and b"Ctrl-D" not in line:
                    pass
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
        ended = self.add(line + b"\r2" + END, "no\x15yé\x7fes\n".encode() + END)
        self.assertEqual(ended, (0, "saved a1.in and a1.ans"))
        self.assertEqual(self.add(b"3\n" + END, b"\n" + END), (0, "saved a2.in"))
        expected = {"a1.in": line + b"\n2\n", "a1.ans": b"yes\n", "a2.in": b"3\n"}
        self.assertEqual(self.saved(), expected)

    def test_ctrl_c_saves_nothing_and_nor_does_a_line_that_was_cut(self):
        self.assertEqual(self.add(b"1\n" + END, signal.SIGINT)[0], 130)
        code, printed = self.add(END, early=b"7" * 5000 + b"\n")
        self.assertEqual((code, "over 4095 bytes" in printed), (2, True))
        self.assertEqual(self.saved(), {})

    def test_a_pipe_gives_the_input(self):
        self.expect(self.judge("add", "a.py", stdin="1 2\n"), 0, "saved a1.in\n")
        self.expect(self.judge("add", "a.py"), 2, "nothing was saved")
        self.expect(self.judge("add", "notes.txt"), 2, "expected one SOURCE")
        self.assertEqual(self.saved(), {"a1.in": b"1 2\n"})


def read_to_the_end(terminal):
    with suppress(OSError):  # Linux ends a terminal's output with an error.
        while os.read(terminal, 1 << 16):
            pass
