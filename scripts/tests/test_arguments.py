"""What a command line means, and the command that is shown for running it again."""

import os
import shlex
import sys
from pathlib import Path
from unittest import mock

from judging import problem
from judging.building.build import Build
from judging.building.languages import language_of
from judging.commands import common
from judging.commands.arguments import parse
from judging.commands.options import Options
from judging.errors import JudgeError
from judging.rules import JurySource, Rules
from judging.running.process import Program
from judging.terminal import script
from judging.verdicts.judge import Judge

from .support import InFolderTest, captured


class ArgumentsTest(InFolderTest):
    def setUp(self):
        super().setUp()
        names = [
            "a.py",
            "g.py",
            "b.py",
            "-c.py",
            "notes",
            "x/1.in",
            "d.py/1.in",
            "p.zip",
            "it's",
            "c2.in",
            "c2.judge",
        ]
        self.write(dict.fromkeys(names, ""))
        self.write({f"{name}.judge": "" for name in ("q", "x", "built", "mismars")})
        self.script_file("built", "")


class Meaning(ArgumentsTest):
    def test_what_each_plain_argument_is(self):
        castle = {"problems": ["castle"]}
        stress = {"source": "a.py", "generator": JurySource("g.py")}
        for line, expected in [
            ("test", {}),
            ("castle", castle),
            ("a.py", {"source": "a.py"}),
            ("--debug a.py", {"source": "a.py", "rules": Rules(debug=True)}),
            ("-d a.py", {"source": "a.py", "rules": Rules(debug=True)}),
            ("run -d a", {"source": "a.py", "rules": Rules(debug=True)}),
            ("a", {"source": "a.py"}),
            ("run a c2", {"source": "a.py", "case_names": ["c2"]}),
            ("A a2", {"source": "a.py", "case_names": ["a2"]}),
            ("castle sample-1", {"case_names": ["sample-1"], **castle}),
            ("a.py x 1", {"source": "a.py", "cases": [Path("x")], "case_names": ["1"]}),
            ("a.py g", {"source": "a.py", "case_names": ["g"]}),
            ("a.py c2", {"source": "a.py", "case_names": ["c2"]}),
            ("c2 a.py", {"source": "a.py", "problems": ["c2.judge"]}),
            ("stress a.py 'g.py 9'", {**stress, "generator": JurySource("g.py 9")}),
            ("-- -c.py", {"source": "./-c.py"}),
            ("built", {"source": "built"}),
            ("a.py --jobs=1 castle", {"source": "a.py", "jobs": 1, **castle}),
            ("castle --command=cat", {"command": ["cat"], **castle}),
            ("castle x", {"cases": [Path("x")], **castle}),
            ("d.py a.py", {"source": "a.py", "cases": [Path("d.py")]}),
            ("p.zip/1 a.py", {"source": "a.py", "cases": [Path("p.zip/1")]}),
            ("p.zip a.py", {"source": "a.py", "cases": [Path("p.zip")]}),
            ("p.tar a.py", {"source": "a.py", "cases": [Path("p.tar")]}),
            ("7.in a.py", {"source": "a.py", "cases": [Path("7.in")]}),
            ("a.py notes --cases=x", {"source": "a.py", "cases": [Path("x"), Path("notes")]}),
            ("--command=cat notes", {"command": ["cat"], "cases": [Path("notes")]}),
            ("a.py --checker=it's", {"source": "a.py", "rules": Rules(checker=JurySource("it's"))}),
            ("stress", {}),
            ("stress castle a.py", {"source": "a.py", **castle}),
            ("stress a.py g.py", stress),
            ("stress a.py g.py built", {**stress, "brute": JurySource("./built")}),
            ("stress a.py b.py --generator=g.py", {**stress, "brute": JurySource("b.py")}),
            (f"stress --count={sys.maxsize}", {"seed_count": sys.maxsize}),
            ("q a.py", {"source": "a.py", "problems": ["q.judge"]}),
            ("a.py q", {"source": "a.py", "case_names": ["q"]}),
            ("a.py x.judge", {"source": "a.py", "problems": ["x.judge"]}),
            ("x a.py", {"source": "a.py", "problems": ["x.judge"]}),
            ("a.py x", {"source": "a.py", "cases": [Path("x")]}),
            ("q --command=cat", {"command": ["cat"], "problems": ["q.judge"]}),
            ("built a.py", {"source": "a.py", "problems": ["built.judge"]}),
            ("mismars", {"problems": ["mismars"]}),
            ("a.py mismars", {"source": "a.py", "problems": ["mismars.judge"]}),
            ("stress built g.py", {**stress, "source": "built"}),
            ("stress q a.py g.py", {**stress, "problems": ["q.judge"]}),
            (
                "stress built a.py g.py --brute=b",
                {**stress, "problems": ["built.judge"], "brute": JurySource("b")},
            ),
            ("run q a.py notes", {"source": "a.py", "input": "notes", "problems": ["q.judge"]}),
            ("run built notes", {"source": "built", "input": "notes"}),
            ("add q new.cpp", {"source": "new.cpp", "problems": ["q.judge"]}),
            ("run a.py", {"source": "a.py"}),
            ("run a.py notes", {"source": "a.py", "input": "notes"}),
            ("add new.cpp", {"source": "new.cpp"}),
            ("receive --port=0", {"port": 0}),
            ("receive --port=65535", {"port": 65535}),
            ("check p i o a r", {"problems": ["p"], "files": [*"ioar"]}),
        ]:
            with self.subTest(line):
                options = parse(shlex.split(line) if line.endswith("'") else line.split())._asdict()
                defaults = Options(options["action"])._asdict()
                given = {k: v for k, v in options.items() if v not in (defaults[k], [])}
                self.assertEqual(given, expected)

    def test_what_is_refused(self):
        for line, cause in [
            ("notes a.py", "no source file"),
            (
                "gone a.py",
                "unknown problem 'gone', and no such file: the sources here are -c.py, a",
            ),
            ("gone.py", "the sources here are -c.py, a.py, b.py"),
            ("x/gone", "choose from breakingbranches"),
            ("stress a.py d.py", "unknown problem"),
            ("stress a.py notes", "no source file"),
            ("stress --command=cat", "--generator and --brute"),
            ("q", "name a SOURCE after q"),
            ("q.judge", "name a SOURCE for q.judge"),
            ("q castle a.py", "one PROBLEM"),
            ("--command=cat", "with --cases"),
            ("x", "one PROBLEM"),
            ("castle mismars a.py", "one PROBLEM"),
            ("castle mismars a.py x", "one PROBLEM"),
            ("castle mismars --command=cat", "one PROBLEM"),
            ("--checker=cat", "one PROBLEM"),
            ("--interactor=cat", "one PROBLEM"),
            ("stress --generator=cat", "one PROBLEM"),
            ("stress --brute=cat", "one PROBLEM"),
            ("a.py b.py", "not both a.py and b.py"),
            ("a.py --checker='", "quotation"),
            ("a.py --time-limit=inf", "positive"),
            ("a.py --tolerance=-1e-9", "0 or more"),
            ("a.py --tolerance=inf", "0 or more"),
            ("a.py --input-file=", "without a path"),
            ("a.py --output-file=..", "without a path"),
            ("a.py --exact --checker=cat", "cannot go with"),
            ("a.py --exact --ignore-case", "cannot go with"),
            ("a.py --checker=cat --tolerance=0", "cannot go with"),
            ("a.py --save", "a rule to keep"),
            ("add a.py b.py", "one SOURCE"),
            ("receive --port=-1", "from 0 to 65535"),
            (f"stress --count={sys.maxsize + 1}", "positive"),
            ("check p i o", "three files"),
        ]:
            with self.subTest(line):
                self.assertIn(cause, self.refusal(line))

    def test_a_source_is_suggested_only_for_its_own_name(self):
        self.write({"a.cpp": "", "x.py": ""})
        for line, meant in [
            ("A", "a.cpp or a.py?"),
            ("x.cpp", "x.py?"),
            ("run x/../a", "x/../a.cpp or x/../a.py?"),
            ("castle mismars x/ b.py", ""),
            ("ab", ""),
            ("gone/a", ""),
        ]:
            with self.subTest(line):
                self.assertEqual(self.refusal(line).partition("did you mean ")[2].strip(), meant)

    def refusal(self, line):
        with captured() as printed, self.assertRaises((SystemExit, JudgeError)) as raised:
            parse(line.split())
        return printed.getvalue().partition("error: ")[2] or str(raised.exception)


class Again(ArgumentsTest):
    def test_it_repeats_what_was_typed(self):
        for line in [
            "test castle '--command=cat -n' --time-limit=1 --memory-limit=0.5 --exact",
            "test a.py --debug --input-file=i --output-file=o --ignore-case --tolerance=0.0",
            "stress a.py --generator=g --brute=b --checker=c --interactor=i --protocol=testlib",
        ]:
            with self.subTest(line), mock.patch("sys.argv", ["/judge"]):
                options = parse(shlex.split(line))
                shown = options.as_typed("".join(options.problems), {}, [])
                self.assertEqual(shown, f"/judge {line}")

    def test_it_has_the_variables_of_every_program_that_was_built(self):
        c, cpp, rust, go = (
            Build(Program([]), language_of(name)) for name in ("a.c", "a.cpp", "a.rs", "a.go")
        )
        judge = Judge(c, Rules(), problem.NO_PROBLEM, mock.Mock(build=cpp), mock.Mock(build=rust))
        variables = {
            "RUSTC": "1",
            "CXX": "2",
            "CC": "3",
            "GOFLAGS": "4",
            "PYTHON": "5",
            "CFLAGS": "",
        }
        with mock.patch.dict(os.environ, variables, clear=True):
            shown = common.again(parse(["a.py"]), judge, others=[go, Build(Program([]))])
        self.assertRegex(shown, r"^RUSTC=1 CXX=2 CC=3 GOFLAGS=4 .*test a\.py$")

    def test_it_starts_the_script_as_the_user_did(self):
        self.patch(mock.patch.dict(os.environ, PATH=str(self.folder)))
        for started, shown in [
            (f"{self.folder}/built", "built"),
            ("x/built", "x/built"),
            ("judge.py", "./judge.py"),
        ]:
            with self.subTest(started), mock.patch("sys.argv", [started]):
                self.assertEqual(script(), shown)


class Jobs(ArgumentsTest):
    def test_only_a_command_runs_one_case_at_a_time(self):
        self.patch(mock.patch.object(common, "affordable_jobs", lambda megabytes: megabytes))
        build = Build(Program([], runtime_megabytes=7))
        judge = Judge(build, Rules(memory_limit=100), problem.NO_PROBLEM)
        for line, jobs in [("a.py", 107), ("a.py --jobs=3", 3), ("p.zip --command=cat", 1)]:
            with self.subTest(line):
                self.assertEqual(common.jobs_for(parse(line.split()), judge), jobs)
