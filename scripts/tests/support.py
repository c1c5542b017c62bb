"""Run the script as a user would, in a scratch folder and with a cache of its own."""

import fcntl
import gc
import importlib
import io
import os
import pkgutil
import re
import resource
import shlex
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
import unittest
import zipfile
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import judging
from judging import ROOT
from judging.building import python as interpreters
from judging.cases.find import Found
from judging.checkers import Feedback, Outcome
from judging.plan.plan import make_plan
from judging.rules import Rules
from judging.running.environment import clean_environment
from judging.running.process import Program
from judging.running.worker import QUIT_SIGNALS, in_worker
from judging.verdicts.decide import Facts, decide

PROGRAMS = Path(__file__).parent / "programs"  # PROBLEM/NAME.py is a right program.
MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(judging.__path__, "judging.")
    if not module.name.endswith(("compile_python", ".receive"))
]
INTERPRETER_FOR = interpreters.interpreter_for
SCRIPT = compile((ROOT / "scripts/judge.py").read_bytes(), "judge.py", "exec")
os.environ.pop("PYTHON", None)  # The judge would obey it.
os.environ.pop("COLUMNS", None)  # These two lines hide the width of the terminal.
sys.__stdout__ = None
clean_environment()  # For the tests that start a program without the script, or the script itself.


def as_a_new_process(undo, root, cwd, environment, streams):
    """Give this process the state that the script starts with. `undo` restores the old one."""

    def replace(owner, name, value):
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    undo.callback(os.chdir, os.getcwd())
    os.chdir(cwd)
    undo.enter_context(mock.patch.dict(os.environ, environment))
    for number, (name, stream) in enumerate(zip(("stdin", "stdout", "stderr"), streams)):
        original = os.dup(number)
        undo.callback(os.close, original)
        undo.callback(os.dup2, original, number)
        os.dup2(stream.fileno(), number)
        replace(sys, name, stream)
    undo.callback(signal.set_wakeup_fd, -1)
    for number in (*QUIT_SIGNALS, signal.SIGCHLD):
        undo.callback(signal.signal, number, signal.getsignal(number))
    replace(sys, "unraisablehook", sys.unraisablehook)
    undo.callback(
        resource.setrlimit, resource.RLIMIT_STACK, resource.getrlimit(resource.RLIMIT_STACK)
    )
    for module in MODULES:
        for name in {"ROOT", "SOLUTIONS"} & vars(module).keys():
            replace(module, name, root / getattr(module, name).relative_to(ROOT))
    replace(gc, "freeze", lambda: None)
    if "PATH" not in environment:  # So that a test does not depend on whether PyPy is installed.
        replace(interpreters, "interpreter_for", lambda source, _: INTERPRETER_FOR(source, ""))
    undo.callback(gc.enable)
    pid, exit_a_fork = os.getpid(), os._exit
    replace(os, "_exit", lambda code: sys.exit(code) if os.getpid() == pid else exit_a_fork(code))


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


@contextmanager
def captured():
    """Gives one stream with all that is printed meanwhile."""
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        yield printed


def zip_member(name, is_link=False):
    """The contents of a link are its target."""
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK if is_link else stat.S_IFREG) << 16
    return member


def plan_for(source, *places, named="", **typed):
    return make_plan(named, source and str(source), list(map(Path, places)), Rules(**typed))


def found_for(source, *places, **typed):
    """The cases of all the suites, what is skipped, and the errors."""
    plan = plan_for(source, *places, **typed)
    cases = [case for suite in plan.suites for case in suite.cases]
    return Found(cases, plan.skipped, [error for suite in plan.suites for error in suite.errors])


def run_alone(command, limits):
    """Run a command on an empty input, in a worker as the script would."""
    return in_worker(lambda runner: runner.run(Program(command), limits))


def verdict_of(run):
    return decide(Facts(run, checker=Feedback(Outcome.RIGHT)), Rules()).verdict.name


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

    def write_listed(self, top, files):
        """A name without a suffix stands for a .in file with its .ans, `name/` for a package with
        one case, and `name>target` for a link. `name:text` is one file, with commas for spaces and
        semicolons for line ends."""
        for name, colon, text in (word.partition(":") for word in files.split()):
            if ">" in name:
                link, target = name.split(">")
                (top / link).parent.mkdir(parents=True, exist_ok=True)
                (top / link).symlink_to(target)
                continue
            ends = [""] if colon or "." in os.path.basename(name) else [".in", ".ans"]
            if name.endswith("/"):
                ends = ["problem.yaml", "data/secret/1.in", "data/secret/1.ans"]
            text = text.replace(",", " ").replace(";", "\n")
            self.write({top / (name + end): text for end in ends})

    def script_file(self, name, code):
        self.write({name: f"#!/bin/sh\n{code}\n"})
        (self.folder / name).chmod(0o755)

    def tree(self, below="."):
        """Every file and its contents."""
        paths = (self.folder / below).rglob("*")
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def judge(self, *arguments, stdin="", cwd=".", **environment):
        """Run the script inside this process, which is far quicker than starting a Python."""
        with ExitStack() as undo:
            streams = [
                undo.enter_context(tempfile.TemporaryFile("a+", 1, "utf-8", newline=""))
                for _ in range(3)
            ]
            streams[0].write(stdin)
            streams[0].seek(0)
            with ExitStack() as process, self.assertRaises(SystemExit) as ending:
                as_a_new_process(process, self.root, self.folder / cwd, environment, streams)
                process.enter_context(
                    mock.patch("sys.argv", [str(self.script), *map(str, arguments)])
                )
                exec(SCRIPT, {"__name__": "__main__"})
            for stream in streams:
                stream.seek(0)
            printed = [stream.read() for stream in streams[1:]]
        return subprocess.CompletedProcess(arguments, ending.exception.code, *printed)

    def judge_cases(self, command, *arguments):
        return self.judge("test", "--cases", "cases", "--command", command, *arguments)

    def command(self, *arguments):
        """The command that starts the script in a new Python, with no installed package."""
        if not self.script.exists():
            parts = self.script.with_name("judging")
            parts.mkdir()
            # These two files find the project by their real paths. Links are quicker for the rest.
            shutil.copy(ROOT / "scripts/judge.py", self.script)
            shutil.copy2(ROOT / "scripts/judging/__init__.py", parts)
            for name in set(os.listdir(ROOT / "scripts/judging")) - {"__init__.py"}:
                (parts / name).symlink_to(ROOT / "scripts/judging" / name)
        return [sys.executable, "-S", str(self.script), *arguments]

    def start(self, *command, **options):
        options = {"cwd": self.folder, "capture_output": True, "encoding": "utf-8", **options}
        return subprocess.run(command, timeout=900, **options)

    def judge_after(self, line, *arguments):
        """Run a line of shell, and then the script in place of that shell."""
        return self.start("sh", "-c", f'{line}\nexec "$@"', "sh", *self.command(*arguments))

    def make(self, *arguments):
        if not self.script.exists():
            shutil.copytree(ROOT / "scripts/judging", self.script.with_name("judging"))
            for name in ("judge.py", "install.py"):
                shutil.copy(ROOT / "scripts" / name, self.script.with_name(name))
        return self.start("make", *arguments, f"JUDGE_PYTHON={shlex.quote(sys.executable)}")

    def paste(self, line, stdin=""):
        """Run a printed command. A shell splits it into its variables and words."""
        show = """sh -c 'printf "%s\\0" "$@"' sh"""
        variables, _, words = line.partition(shlex.quote(str(self.script)))
        variables, words = (
            self.start("bash", "-c", f"{show} {text}").stdout.split("\0")[:-1] if text else []
            for text in (variables, words)
        )
        return self.judge(
            *words, stdin=stdin, **dict(variable.split("=", 1) for variable in variables)
        )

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


class InFolderTest(ScriptTest):
    """For calling the script's parts: this process itself is in the folder."""

    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def patch(self, patcher):
        self.addCleanup(patcher.stop)
        return patcher.start()


class SourceTest(ScriptTest):
    """With the cache in the current folder, and one case: doubling 21."""

    def setUp(self):
        super().setUp()
        self.own_project()
        self.addCleanup(self.wait_for_the_header)
        self.write({"cases/1.in": "21\n", "cases/1.ans": "42\n"})

    def judge_source(self, name, code, *arguments, **environment):
        if code is not None:
            self.write({name: code})
            os.utime(self.folder / name, (0, 0))
        return self.judge("test", "--cases=cases", name, *arguments, **environment)

    def wait_for_the_header(self):
        for folder in self.folder.glob("target/headers"):
            lock = os.open(folder, os.O_RDONLY)
            fcntl.flock(lock, fcntl.LOCK_EX)
            os.close(lock)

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
