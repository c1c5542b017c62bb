"""Run the script as a user would, in a scratch folder."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from judging import ROOT
from judging.running.launch import Program
from judging.running.run import run, scratch_file
from judging.running.worker import in_worker


def python(code):
    return shlex.join([sys.executable, "-S", "-c", code])


def shell(code):
    return shlex.join(["sh", "-c", code])


class ScriptTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.script = ROOT / "scripts" / "judge.py"

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def copy_scripts(self):
        """Make the scratch folder a project of its own."""
        shutil.copytree(ROOT / "scripts", self.folder / "scripts")
        shutil.copy(ROOT / "Makefile", self.folder)
        self.script = self.folder / "scripts" / "judge.py"

    def command(self, *arguments):
        return [sys.executable, "-S", str(self.script), *arguments]  # -S: no installed package.

    def judge(self, *arguments, stdin="", **environment):
        return subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            env={**os.environ, **environment},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def judge_after(self, line, *arguments):
        """Run a line of shell, which then becomes the script."""
        command = ["sh", "-c", f'{line}\nexec "$@"', "sh", *self.command(*arguments)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")

    def make(self, *arguments):
        command = ["make", *arguments, f"PYTHON={sys.executable}"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")

    def judge_cases(self, command, *arguments):
        return self.judge("test", "--cases", "cases", "--command", command, *arguments)

    def expect(self, done, code, *phrases):
        text = done.stdout + done.stderr
        self.assertEqual(done.returncode, code, text)
        self.assertNotIn('judge.py", line', text)
        self.assertTrue(text.replace("\n", "").isprintable(), repr(text))
        # Where a message wraps depends on the paths in it.
        unwrapped = text.replace("\n" + " " * 12, " ")
        for phrase in phrases:
            self.assertTrue(phrase in text or phrase in unwrapped, f"no {phrase!r} in:\n{text}")


def run_alone(command, limits):
    """Run a command on an empty input, in a worker as the script would."""

    def work():
        with scratch_file() as stdin:
            return run(Program(command), stdin, limits)

    return in_worker(work)
