"""Run the script as a user would, in a scratch folder and with a cache of its own."""

import gc
import importlib
import os
import pkgutil
import re
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
import unittest
from pathlib import Path

import judging
from judging import ROOT
from judging.rules import Rules
from judging.running.process import Program
from judging.running.worker import in_worker
from judging.verdicts.decide import Facts, decide

PROGRAMS = Path(__file__).parent / "programs"  # PROBLEM/NAME.py is a right program.
# Loaded once here, so that each fork of the script starts at once.
MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(judging.__path__, "judging.")
    if not module.name.endswith("compile_python")
]
for name in ("difflib", "textwrap"):
    importlib.import_module(name)
SCRIPT = compile((ROOT / "scripts/judge.py").read_bytes(), "judge.py", "exec")
os.environ.pop("PYTHON", None)  # `make test PYTHON=...` exports it, and the judge would obey it.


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
    return re.findall(r"(?m)^(?:AC|WA|TLE|MLE|OLE|RTE|CE|JE)(?= )", done.stdout)


def passed(done):
    """The names of the cases that passed."""
    return re.findall(r"(?m)^AC .* ms  (.*)$", done.stdout)


def run_alone(command, limits):
    """Run a command on an empty input, in a worker as the script would."""
    return in_worker(lambda sandbox: sandbox.run(Program(command), limits))


def verdict_of(run):
    return decide(Facts(run), Rules()).verdict.name


class ScriptTest(unittest.TestCase):
    """`folder` is the current one. `root` is a project with our problems, and holds the cache."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder, self.root = (Path(scratch.name, name).resolve() for name in ("work", "a root"))
        self.folder.mkdir()
        (self.root / "scripts").mkdir(parents=True)
        for part in ("samples", "src", "scripts/problems"):
            (self.root / part).symlink_to(ROOT / part)

    def own_project(self):
        """Make the current folder the project, without our solutions and samples."""
        self.root = self.folder
        shutil.copytree(ROOT / "scripts/problems", self.root / "scripts/problems")
        shutil.copy(ROOT / "Makefile", self.root)

    @property
    def script(self):
        return self.root / "scripts" / "judge.py"

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def script_file(self, name, code):
        self.write({name: f"#!/bin/sh\n{code}\n"})
        (self.folder / name).chmod(0o755)

    def tree(self, below="."):
        """Every file and its contents."""
        paths = (self.folder / below).rglob("*")
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def judge(self, *arguments, stdin="", cwd=".", **environment):
        """Run the script in a fork of this process, which is far quicker than a new Python."""
        with tempfile.TemporaryDirectory() as streams:
            paths = [Path(streams, name) for name in ("stdin", "stdout", "stderr")]
            for path, text in zip(paths, (stdin, "", "")):
                path.write_text(text, encoding="utf-8")
            pid = os.fork()
            if pid == 0:
                try:
                    self._become_the_script(arguments, paths, cwd, environment)
                except SystemExit as request:
                    sys.stdout.flush()
                    os._exit(request.code)
                except BaseException:
                    traceback.print_exc()
                finally:
                    os._exit(99)
            code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            stdout, stderr = (path.read_bytes().decode() for path in paths[1:])
        return subprocess.CompletedProcess(arguments, code, stdout, stderr)

    def _become_the_script(self, arguments, streams, cwd, environment):
        gc.disable()  # A collection would copy every page of the fork.
        signal.alarm(900)
        os.chdir(self.folder / cwd)
        os.environ.update(environment)
        tempfile.tempdir = None
        for number, (name, path) in enumerate(zip(("stdin", "stdout", "stderr"), streams)):
            os.dup2(os.open(path, os.O_RDWR | os.O_APPEND), number)
            mode = "w" if number else "r"
            setattr(sys, name, open(number, mode, 1, encoding="utf-8", closefd=False))  # noqa: SIM115
        for module in MODULES:
            for name in {"ROOT", "SOLUTIONS"} & vars(module).keys():
                setattr(module, name, self.root / getattr(module, name).relative_to(ROOT))
        sys.argv = [str(self.script), *map(str, arguments)]
        exec(SCRIPT, {"__name__": "__main__"})

    def judge_cases(self, command, *arguments):
        return self.judge("test", "--cases", "cases", "--command", command, *arguments)

    def command(self, *arguments):
        """The command that starts the script in a new Python, with no installed package."""
        if not self.script.exists():
            shutil.copytree(ROOT / "scripts/judging", self.script.with_name("judging"))
            for name in ("judge.py", "install.py"):
                shutil.copy(ROOT / "scripts" / name, self.script.with_name(name))
        return [sys.executable, "-S", str(self.script), *arguments]

    def start(self, *command, **options):
        options = {"cwd": self.folder, "capture_output": True, "encoding": "utf-8", **options}
        return subprocess.run(command, timeout=900, **options)

    def judge_after(self, line, *arguments):
        """Run a line of shell, and then the script in place of that shell."""
        return self.start("sh", "-c", f'{line}\nexec "$@"', "sh", *self.command(*arguments))

    def make(self, *arguments):
        self.command()
        return self.start("make", *arguments, f"PYTHON={shlex.quote(sys.executable)}")

    def paste(self, line):
        """Run a printed command. A shell splits it into its variables and words."""
        show = """sh -c 'printf "%s\\0" "$@"' sh"""
        variables, _, words = line.partition(shlex.quote(str(self.script)))
        variables, words = (
            self.start("bash", "-c", f"{show} {text}").stdout.split("\0")[:-1] if text else []
            for text in (variables, words)
        )
        return self.judge(*words, **dict(variable.split("=", 1) for variable in variables))

    def again(self, done):
        return self.paste(re.search(r"again +(.*)", done.stdout)[1])

    def expect(self, done, code, *phrases):
        text = done.stdout + done.stderr
        self.assertEqual(done.returncode, code, text)
        self.assertNotRegex(text, r'(judge.py|/judging/.*)", line')
        self.assertTrue(text.replace("\n", "").isprintable(), repr(text))
        # Where a message wraps depends on the paths in it.
        unwrapped = text.replace("\n" + " " * 12, " ")
        for phrase in phrases:
            self.assertTrue(phrase in text or phrase in unwrapped, f"no {phrase!r} in:\n{text}")


class SourceTest(ScriptTest):
    """With the cache in the current folder, and one case: doubling 21."""

    def setUp(self):
        super().setUp()
        self.own_project()
        self.write({"cases/1.in": "21\n", "cases/1.ans": "42\n"})

    def judge_source(self, name, code, *arguments, **environment):
        if code is not None:
            self.write({name: code})
            os.utime(self.folder / name, (0, 0))
        return self.judge("test", "--cases=cases", name, *arguments, **environment)

    def builds(self):
        return sorted(self.folder.glob("target/judge/*"))


class EveryLanguage:
    """DOUBLE is right, and has `* 2` in its fourth line."""

    def test_an_odd_name_a_cache_that_is_never_stale_and_a_compile_error(self):
        name = f"my work/1-it's $a #1.{self.SUFFIX}"
        self.expect(self.judge_source(name, "\ufeff" + self.DOUBLE), 0, "1 passed")
        built = self.builds()
        self.expect(self.judge_source(name, None), 0)
        self.assertEqual(self.builds(), built)
        wrong = self.DOUBLE.replace("* 2", "* 3").encode("utf-16")
        self.expect(self.judge_source(name, wrong), 1, 'found "63"')
        done = self.judge_source(name, self.DOUBLE.replace("* 2", "* / 2"))
        self.expect(done, 1, "CE ", "0 passed, 1 failed")
        self.assertRegex(done.stdout, rf'#1\.{self.SUFFIX}(:|", line )4')
        self.assertEqual(os.listdir(self.folder / "my work"), [os.path.basename(name)])
