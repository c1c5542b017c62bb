"""Run the script as a user would, in a scratch folder."""

import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from judging import ROOT
from judging.running.launch import Program
from judging.running.run import run
from judging.running.scratch import scratch_file
from judging.running.worker import in_worker

PROGRAMS = Path(__file__).parent / "programs"  # PROBLEM/NAME.py is a right program.


def python(code):
    return shlex.join([sys.executable, "-S", "-c", code])


def shell(code):
    return shlex.join(["sh", "-c", code])


def unlimited(kind, needed=None):
    """Skips a test that an outer `ulimit` leaves too little room."""
    limit = resource.getrlimit(kind)[0]
    enough = limit == resource.RLIM_INFINITY or (needed is not None and limit >= needed)
    return unittest.skipUnless(enough, "an outer ulimit is in the way")


any_address_space = unlimited(resource.RLIMIT_AS)
any_file_size = unlimited(resource.RLIMIT_FSIZE, 2 << 30)
on_linux = unittest.skipUnless(sys.platform == "linux", "needs Linux")


def needs(compiler, variable=""):
    compiler = (os.environ.get(variable) or compiler).split()[0]
    return unittest.skipUnless(shutil.which(compiler), f"{compiler} is not installed")


def verdicts(done):
    return re.findall(r"(?m)^[A-Z]+(?= )", done.stdout)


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
            timeout=900,
        )

    def judge_after(self, line, *arguments):
        """Run a line of shell, which then becomes the script."""
        command = ["sh", "-c", f'{line}\nexec "$@"', "sh", *self.command(*arguments)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")

    def make(self, *arguments):
        command = ["make", *arguments, f"PYTHON={sys.executable}"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")

    def again(self, done):
        """Paste the first `again` line into a shell."""
        line = re.search(r"again +(.*)", done.stdout)[1]
        line = line.replace(str(self.script), shlex.join(self.command()), 1)
        options = {"cwd": self.folder, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run(["bash", "-c", line], **options)

    def tree(self, below="."):
        """Every file and its contents."""
        paths = (self.folder / below).rglob("*")
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def script_file(self, name, code):
        self.write({name: f"#!/bin/sh\n{code}\n"})
        (self.folder / name).chmod(0o755)

    def judge_cases(self, command, *arguments):
        return self.judge("test", "--cases", "cases", "--command", command, *arguments)

    def expect(self, done, code, *phrases):
        text = done.stdout + done.stderr
        self.assertEqual(done.returncode, code, text)
        self.assertNotRegex(text, r'(judge.py|/judging/.*)", line')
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


class SourceTest(ScriptTest):
    """With a cache of its own, and one case: doubling 21."""

    def setUp(self):
        super().setUp()
        self.copy_scripts()
        self.write({"cases/1.in": "21\n", "cases/1.ans": "42\n"})

    def judge_source(self, name, code, *arguments, **environment):
        if code is not None:
            self.write({name: code})
            os.utime(self.folder / name, (0, 0))
        return self.judge("test", "--cases=cases", name, *arguments, **environment)

    def builds(self):
        return sorted(self.folder.glob("target/judge/*"))
