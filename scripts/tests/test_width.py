"""On a terminal no word is broken, and no command to paste."""

import os
from unittest import mock

from judging.terminal import fitted, progress
from judging.text import width

from .support import ScriptTest, captured


class Width(ScriptTest):
    @mock.patch("sys.argv", ["/j"])
    def test_where_a_line_is_broken(self):
        for columns, line, expected in [
            ("", "one two " * 20, "one two " * 20),
            ("9", "one  two.", "one  two."),
            ("9", "one two 34", "one two\n    34"),
            ("9", "a/very-long/path x", "a/very-long/path\n    x"),
            ("9", "now type this: /j run a.py", "now type\n    this:\n    /j run a.py"),
            ("9", "    /j run a.py", "    /j run a.py"),
        ]:
            with self.subTest(line), mock.patch.dict(os.environ, COLUMNS=columns):
                self.assertEqual(fitted(line), expected)
        with mock.patch.dict(os.environ, COLUMNS="9"):
            self.assertEqual(fitted("one two 3", indent=0, taken=2), "one two\n  3")

    def test_a_field_and_the_progress_line_fill_the_terminal(self):
        for columns, field, shown in [("", 86, 79), ("120", 108, 119), ("20", 48, 19)]:
            with self.subTest(columns), mock.patch.dict(os.environ, COLUMNS=columns):
                with captured() as printed, mock.patch.object(printed, "isatty", lambda: True):
                    progress("x" * 200)
                self.assertEqual((width(), printed.getvalue().count("x")), (field, shown))

    def test_every_row_of_a_report_fits(self):
        self.write({"a.judge": "# " + "A long title " * 7, "b1.in": ""})
        numbers = " ".join(["0.50"] * 15)
        for name, text in [("a1", numbers), ("a2", numbers), ("a3", numbers * 3)]:
            self.write({f"{name}.in": "", f"{name}.ans": text})
        self.write({"a4.in": "", "a4.ans": f"0.5 {numbers[:40]} 7 {numbers}"})
        self.write({"a.py": f"print('0.5 {numbers}')", "some other name.in": ""})
        for words in (
            ["a.py"],
            ["a.py", "a4"],
            ["c" * 30],
            ["x.py"],
            ["a.py", "--jobs=" + "x " * 30],
        ):
            with self.subTest(words):
                done = self.judge(*words, COLUMNS="70")
                rows = (done.stdout + done.stderr).splitlines()
                rows = [row for row in rows if str(self.script) not in row and "usage:" not in row]
                self.assertLessEqual(max(map(len, rows)), 70, done)
                self.assertGreater(max(map(len, rows)), 55)
