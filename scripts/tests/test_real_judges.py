"""A source is built as its own judge builds it, and by all that its package says."""

import os
import sys

from .support import needs, plan_for, shell
from .test_package_features import CMS, KATTIS, POLYGON, FeatureTest

WHICH = "import os; print(os.environ.get('IS_PYPY', 0))"


class Builds(FeatureTest):
    def test_kattis_runs_pypy_unless_the_user_has_chosen(self):
        self.script_file("bin/pypy3", f'IS_PYPY=1 exec "{sys.executable}" "$@"')
        self.script_file("bin/python3.0", f'exec "{sys.executable}" "$@"')
        self.new(KATTIS, top="p")
        path = f"{self.folder}/bin"
        for first_line, variables, code, phrase in [
            ("#!/usr/bin/env python3", {}, 0, "on pypy3 as at its judge"),
            ("#!/usr/bin/env python3.0", {}, 1, 'found "0"'),
            ("", {"PYTHON": sys.executable}, 1, 'found "0"'),
            ("", {"PATH": os.devnull}, 1, "its judge's pypy3 is not installed"),
        ]:
            self.write({"x.py": f"{first_line}\n{WHICH}"})
            with self.subTest(first_line, variables=variables):
                self.expect(self.judge("x.py", "p", **{"PATH": path, **variables}), code, phrase)

    def test_where_the_judge_chose_pypy_a_crash_or_a_compile_error_gives_its_version(self):
        self.script_file("bin/pypy3", f'exec "{sys.executable}" "$@"')
        self.new(KATTIS, top="p")
        advice = "this pypy3 is Python {}.{}: PYTHON=python3 picks".format(*sys.version_info)
        for code, words, variables, is_given in [
            ("(", "x.py p", {}, True),
            ("1 / 0", "x.py p", {}, True),
            ("1 / 0", "run x.py p/data/secret/1.in", {}, True),
            ("", "x.py p", {}, False),
            ("", "run x.py p/data/secret/1.in", {}, False),
            ("1 / 0", "x.py p", {"PYTHON": "pypy3"}, False),
        ]:
            self.write({"x.py": code})
            with self.subTest(code, words=words, variables=variables):
                done = self.judge(*words.split(), PATH=f"{self.folder}/bin", **variables)
                self.assertEqual(advice in done.stdout + done.stderr, is_given, done)

    @needs("g++", "CXX")
    def test_a_polygon_checker_is_built_in_its_own_standard_with_its_header(self):
        xml = POLYGON["problem.xml"].replace('check.py"', 'check.cpp" type="cpp.g++17"')
        header = "static_assert(__cplusplus == 201703);\n#include <stdio.h>"
        code = (
            '#include "testlib.h"\nint main(int, char **v) { return getc(fopen(v[2], "r")) > 0; }'
        )
        files = {"problem.xml": xml, "files/check.cpp": code, "files/testlib.h": header}
        top = self.new(POLYGON, files, {"stresses/001": ""})
        for command, code, flags in [("true", 0, ""), ("echo", 1, "-std=c++11")]:
            with self.subTest(command):
                done = self.judge(top, f"--command={command}", CXXFLAGS=flags)
                self.expect(done, code, "2 passed" if code == 0 else "2 failed")
                self.assertEqual(done.stderr, "")

    def test_which_standard_a_polygon_source_states(self):
        for kind, expected in [
            ("cpp.g++11", "11"),
            ("cpp.g++14", "14"),
            ("cpp.ms2017", "17"),
            ("cpp.gcc11-64-winlibs-g++20", "20"),
            ("cpp.gcc14-64-msys2-g++23", ""),
            ("java11", ""),
        ]:
            xml = POLYGON["problem.xml"].replace('check.py"', f'check.py" type="{kind}"')
            with self.subTest(kind):
                package, _, _ = self.read(self.new(POLYGON, {"problem.xml": xml}))
                self.assertEqual(package.rules.checker.standard, expected)

    def test_of_our_problems_only_the_one_from_kattis_runs_pypy(self):
        pythons = [
            plan_for(None, named=name).suites[0].rules.mode.python
            for name in ("breakingbranches", "castle")
        ]
        self.assertEqual(pythons, ["pypy3", ""])

    @needs("gcc", "CC")
    def test_cms_defines_eval_and_not_online_judge(self):
        lines = ["#include <stdio.h>", "int main() {", "#if EVAL && !ONLINE_JUDGE"]
        lines += ['freopen("output.txt", "w", stdout);', "#endif", 'puts("1"); }']
        self.write({"x.c": "\n".join(lines)})
        self.expect(self.judge("x.c", self.new(CMS)), 0, "1 passed")


class FromStartToEnd(FeatureTest):
    """A row has a package, and for each program what the report says of it."""

    def expect_rows(self, *rows):
        for layers, reports in rows:
            top = self.new(*layers)
            for program, (code, phrase) in reports.items():
                with self.subTest(layers[-1], program=program):
                    self.expect(self.judge(top, f"--command={shell(program)}"), code, phrase)

    def test_kattis(self):
        scores = {"output_validator/run": 'cat > "$3"score.txt; exit 42'}
        multiplies = {"output_validator/run": 'cat > "$3"score_multiplier.txt; exit 42'}
        talks = {**scores, "problem.yaml": KATTIS["problem.yaml"] + "type: interactive"}
        stalls = {"problem.yaml": KATTIS["problem.yaml"] + "limits: {validation_time: 0.02}"}
        unanswered = {"data/secret/1.ans": "none"}
        half = "secret/1  (score 0.5, where the answer gets 1)\n0 passed"
        self.expect_rows(
            ([KATTIS, scores], {"echo 1.0": (0, "1 passed"), "echo 0.5": (0, half)}),
            ([KATTIS, scores, unanswered], {"echo 1": (0, "no score of an answer")}),
            ([KATTIS, multiplies], {"echo 1": (0, "1 passed"), "echo 0.5": (1, "score 0.5 of 1")}),
            ([KATTIS, talks], {"echo 7": (0, "RAN "), "echo 7; exit 3": (1, "RTE")}),
            ([KATTIS, stalls, {"output_validator/run": "sleep 60"}], {"true": (2, "of 0.02 s")}),
        )

    def test_cms(self):
        streams = {"task.yaml": "infile: ''\noutfile: ''", "output/output0.txt": "1 2\n"}
        binary = {"cor/correttore": '#!/bin/sh\ncat "$3"'}
        self.expect_rows(
            ([CMS, streams], {"echo 1 2": (0, "1 passed"), "echo 1; echo 2": (1, "by line")}),
            ([CMS, streams, binary], {"echo 1.0": (0, "1 passed"), "echo 0": (1, "score 0 of 1")}),
        )

    def test_a_packages_checker_that_needs_no_answer_gives_ac_without_one(self):
        interactor = '<interactor><source path="files/talk.py"/></interactor></assets>'
        files = {"problem.xml": POLYGON["problem.xml"].replace("</assets>", interactor)}
        files |= {"files/talk.py": "import sys; open(sys.argv[2], 'w').write('1')"}
        files |= {"tests/01": "", "tests/02": ""}
        needs_one = "import sys; sys.exit(not open(sys.argv[3]).read())"
        self.expect_rows(
            ([files, {"files/check.py": ""}], {"true": (0, "2 passed")}),
            ([files, {"files/check.py": needs_one}], {"true": (0, "2 not compared")}),
            ([POLYGON, {"files/check.py": "print('log')"}], {"echo 1": (0, "tests/02\n")}),
        )
        self.new(files, {"files/check.py": ""}, top="x")
        self.script_file("x.sh", "")
        self.expect(self.judge("stress", "x.sh", "--generator=echo", "--count=1"), 0, "RAN ")

    def test_a_contests_time_limit_and_stopping_at_its_first_failure(self):
        self.write({"c/problems.yaml": "- {id: a, time_limit: 0.02}"})
        for name in "ab":
            self.new(KATTIS, top=f"c/{name}")
        done = self.judge("c", "--command=sleep 60", "--fail-fast")
        self.expect(done, 1, "TLE", "a time limit of 0.02 s", "0 passed, 1 failed")


class Settings(FeatureTest):
    def test_a_package_that_cannot_be_read_keeps_its_own_error_beside_a_contradiction(self):
        for text, cause in [("type: multi-pass", "cannot judge"), ("", "needs a --checker")]:
            with self.subTest(text):
                top = self.new(KATTIS, {"problem.yaml": text})
                self.expect(self.judge(top, "--command=cat", "--protocol=cms"), 2, cause)

    def test_the_flags_at_the_top_of_problem_yaml_and_unknown_keys(self):
        usual = "name: x\nlicense: y\nlimits:\n  time_multipliers: {a: 1}\n  memory: 9\n"
        for text, flags, unknown in [
            ("output_validator_flags: float_tolerance 1e-6", "float_tolerance 1e-6", []),
            (
                "validator_flags: case_sensitive\noutput_validator_flags: float_tolerance 1",
                "case_sensitive",
                ["output_validator_flags"],
            ),
            (usual, "", []),
            (f"{usual}  memroy: 9\ntime limit: 1", "", ["time limit", "limits: memroy"]),
            ("limits: {name: 1}\nmemory:", "", ["memory", "limits: name"]),
        ]:
            with self.subTest(text):
                _, (case,), skipped = self.read(self.new(KATTIS, {"problem.yaml": text}))
                self.assertEqual(" ".join(case.validator_arguments), flags)
                self.assertEqual(skipped, [f"problem.yaml: {key}" for key in unknown])

    def test_an_old_cms_task_is_described_beside_its_folder(self):
        files = {name: text for name, text in CMS.items() if name != "task.yaml"}
        self.new(files, {"cor/correttore.py": ""}, top="contest/sum")
        self.write({"contest/sum.yaml": "title: notes"})
        self.assertEqual(self.read(self.folder / "contest/sum")[0].format, "")
        self.write({"contest/sum.yaml": "timeout: 3"})
        archive = self.zipped(self.folder / "contest", "contest.zip")
        for place in (self.folder / "contest/sum", archive / "sum"):
            with self.subTest(place):
                rules = self.read(place)[0].rules
                self.assertEqual((rules.time_limit, rules.checker.name), (3, "cor/correttore.py"))
