"""What a failure looks like."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress

from .support import ScriptTest, needs, python, shell


class Failures(ScriptTest):
    def fail_with(self, output, answer, *phrases):
        self.write({"cases/1.in": output, "cases/1.ans": answer})
        done = self.judge_cases("cat")
        self.expect(done, 1, *phrases)
        return done.stdout

    def test_the_input_the_first_difference_and_a_diff(self):
        shown = self.fail_with("a\nb x\nd\n", "a\nb c\nd\n")
        expected = """\
    reason  line 2: expected "c", found "x"
    input   a
            b x
            d
    diff    - answer  + output
              a
            - b c
            + b x
              d
"""
        self.assertIn(expected, shown)

    def test_invisible_bytes_are_spelled_out(self):
        self.write({"cases/1.in": "", "cases/1.ans": "1\n"})
        done = self.judge_cases(r"printf '\357\273\2771\033[2J\377\t \n'")
        self.expect(done, 1, r"+ \ufeff1\x1b[2J\xff" + "\n")

    def test_a_trailing_space_is_shown_only_where_it_counts(self):
        self.assertNotIn("x20", self.fail_with("a \nb \n", "a\nc\n", "   a\n"))
        self.expect(self.judge_cases("cat", "--exact"), 1, r"+ a\x20")

    def test_long_text_fits_a_screen_and_shows_the_place(self):
        line = "12345 " * 5000
        output, answer = (f"{line}\n" * 40 + f"{line}{word} {line}\n" * 9 for word in ("no", "yes"))
        lines = self.fail_with(output, answer, "line 41, token 5001", "12345 no 12345").splitlines()
        self.assertLessEqual(len(lines), 24)
        self.assertLessEqual(max(len(line) for line in lines if "again" not in line), 100)

    def test_a_checker_gives_the_only_reason(self):
        self.write({"cases/1.in": "100\n", "cases/1.ans": "Alice\n1\n"})
        done = self.judge_cases("echo Alice 2 extra", "breakingbranches")
        self.expect(done, 1, 'expected the end of the output, found "extra"', "Alice 2 extra")
        self.assertIn("    answer  Alice\n            1\n", done.stdout)
        self.assertNotIn('expected "1"', done.stdout)
        self.assertNotIn("diff", done.stdout)

    def test_a_traceback_keeps_its_kind_file_and_line(self):
        code = "import json, sys\nprint('debug\\n' * 9, file=sys.stderr)\njson.loads('x')\n"
        self.write({"cases/1.in": "", "cases/1.ans": "", "folder-" * 20 + "/sol.py": code})
        done = self.judge_cases(f"{sys.executable} {'folder-' * 20}/sol.py")
        self.expect(done, 1, 'folder-/sol.py",', "line 3", "JSONDecodeError")

    def test_a_long_panic_keeps_its_path_whole(self):
        self.write({"cases/1.in": "", "cases/1.ans": ""})
        for words in (9, 10, 11, 200):
            with self.subTest(words=words):
                panic = f"thread 'main' panicked at '{'word ' * words}', src/bin/a-b.rs:4:35"
                done = self.judge_cases(python(f"raise SystemExit({panic!r})"))
                self.assertIn("src/bin/a-b.rs:4:35\n", done.stdout)

    def test_what_is_cut_is_saved_whole_and_its_path_shown(self):
        self.own_project()
        lines = "".join(f"{n}\n" for n in range(1, 1001))
        self.write({"cases/1.in": "", "cases/1.ans": lines.replace("732", "x")})
        done = self.judge_cases(shell("seq -f %.0f 1000; seq -f %.0f 1000 >&2"))
        self.expect(done, 1, "line 732")
        paths = re.findall(r"target/failures/\S+", done.stdout)
        self.assertEqual([(self.folder / path).read_text() for path in paths], [lines, lines])

    def test_what_fits_a_screen_is_shown_whole(self):
        lines = [f"line {n}" for n in range(15)] + ["long " * 60 + "end"]
        self.write({"cases/1.in": "\n".join(lines), "cases/1.ans": "other"})
        done = self.judge_cases(shell("tee /dev/stderr"))
        for line in lines:
            with self.subTest(line=line):
                self.assertEqual(
                    done.stdout.count(f" {line}\n"), 2 if "long" in line else 3, done.stdout
                )
        self.assertNotIn("whole", done.stdout)

    def test_a_cut_input_gets_its_path_or_that_of_a_copy(self):
        self.own_project()
        self.write({"cases/1.in": "1\n" * 99, "cases/1.ans": "1"})
        self.expect(self.judge_cases("true"), 1, "whole   cases/1.in\n")
        shutil.make_archive(self.folder / "cases", "zip", self.folder / "cases")
        done = self.judge("test", "cases.zip", "--command=true")
        copy = re.search(r"whole +(.*)", done.stdout)[1]
        self.assertEqual((self.folder / copy).read_text(), "1\n" * 99)

    def test_verbose_shows_every_case(self):
        for n, answer in [(1, "out 1"), (2, "no"), (3, "no")]:
            self.write({f"cases/{n}.in": f"{n}\n", f"cases/{n}.ans": answer})
        done = self.judge_cases(shell("read n; echo out $n; echo log $n >&2"), "-v")
        for n in (1, 2, 3):
            with self.subTest(n=n):
                self.expect(done, 1, f"input   {n}\n    output  out {n}\n", f"stderr  log {n}\n")

    def test_a_verdict_does_not_depend_on_saving(self):
        self.own_project()
        self.write({"cases/1.in": "", "cases/1.ans": "1\n", "target": "a file"})
        self.expect(self.judge_cases("seq 2 99"), 1, "WA ", "not saved")

    def test_one_cause_is_explained_once(self):
        self.write({"sol.py": "n = int(input())\nif n < 4: [][n]\nif n < 5: [][n]\nprint(n)\n"})
        for n in range(1, 7):
            self.write({f"cases/{n}.in": f"{n}\n", f"cases/{n}.ans": "0\n"})
        done = self.judge("test", "sol.py", "--cases=cases")
        self.expect(done, 1, '6  (line 1: expected "0", found "6")')
        explained = re.findall(r"ms  (\d)\n    reason", done.stdout)
        self.assertEqual(explained, ["1", "4", "5"])

    @needs("bash")  # It knows $'...'.
    def test_the_command_shown_runs_that_case_again(self):
        odd = "cases/it's $a\x1b\\"
        self.write({f"{odd}.in": "1", f"{odd}.ans": "1\n", "cases/2.in": "", "cases/2.ans": ""})
        done = self.judge_cases(shell("cat; :"), "--exact")
        self.expect(done, 1, "1 passed, 1 failed")
        self.expect(self.again(done), 1, "WA ", "0 passed, 1 failed")

    @needs("bash")
    def test_the_command_shown_keeps_the_limits_and_the_files(self):
        self.write({"cases/1.in": "1", "cases/1.ans": "1"})
        late = shell("[ -e in ] && echo 1 > out && sleep 1")
        done = self.judge_cases(late, "--time-limit=0.05", "--input-file=in", "--output-file=out")
        self.expect(done, 1, "TLE", "--output-file=out")
        self.expect(self.again(done), 1, "TLE")

    def test_colour_and_progress_only_on_a_terminal(self):
        def on_terminal(no_color):
            ours, theirs = os.openpty()
            environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
            command = self.command("stress", "--command=cat", "--generator=echo", "--count=2")
            command.append("--brute=cat")
            with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment):
                os.close(theirs)
                shown = b""
                with suppress(OSError):  # Linux ends a terminal's output with an error.
                    while chunk := os.read(ours, 4096):
                        shown += chunk
            os.close(ours)
            return shown

        self.assertRegex(on_terminal(""), rb"(?s)2 of 2.*\x1b\[32mAC")
        self.assertNotIn(b"\x1b[32m", on_terminal("1"))
