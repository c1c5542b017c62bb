"""A source is built as its own judge builds it, and by all that its package says."""

import os
import sys

from .support import needs, plan_for
from .test_package_features import CMS, KATTIS, FeatureTest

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


class Settings(FeatureTest):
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
