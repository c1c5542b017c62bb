"""The samples and generators: inside the judge's bounds, and strong enough to catch mistakes."""

import io
import sys
import unittest
from contextlib import suppress
from functools import partial
from pathlib import Path

from judging import problem
from judging.building.build import Build
from judging.checkers.compare import by_hook, compare
from judging.packages.disk import Disk
from judging.rules import Rules
from judging.running.process import Program
from judging.running.worker import Pool
from judging.stress.generators import HookGenerator, near_the_ends
from judging.verdicts.batch import judge_all
from judging.verdicts.judge import Judge

from .support import PROGRAMS, ScriptTest

# Each mistake edits a right program: its text, the edit, and the verdict.
WRAPPED = "((%s + 2**31) %% 2**32 - 2**31)"
MISTAKES = {
    "breakingbranches/parity.py": [
        ("n // 2", WRAPPED % "n * 5" + " // 10", "WA"),
        ("n // 2", "n // 2 + 1", "WA"),
        ("int(input())", "int(input()[:8])", "WA"),
        ("n % 2 == 0", "n & (n - 1) == 0", "WA"),
        ("n % 2 == 0", "n % 2 == 0 or n > 2**24", "WA"),
        ("n // 2", "([1] * 10**6)[n]", "RTE"),
        ("n // 2", "max(cut % 2 for cut in range(n))", "TLE"),
    ],
    "castle/every_push.py": [
        ("range(5000)", "range(4990)", "WA"),
        ("soldiers <= 0", "soldiers <= 1", "WA"),
        ("defenders > 0", "defenders >= 0", "WA"),
        ("soldiers <= 0", "soldiers <= 0 or rounds == 8", "WA"),
        ("waiting >= n or", "best < NEVER or waiting >= n or", "WA"),
        ("strength > soldiers", WRAPPED % "(strength - soldiers) * soldiers * wave" + " > 0", "WA"),
    ],
    "castle/golden_ratio.py": [
        ("* 0.6180339887", "* 0.618", "WA"),
        ("* 0.6180339887", "/ 1.618", "TLE"),
        ("s <= n:", "s == n:", "WA"),
        ("wave >= n", "wave > n", "TLE"),
    ],
    "mismars/search.py": [
        ("left < 0 and here < 0", "left < 0", "WA"),
        ("left < 0 and here < 0", "here < 0", "WA"),
        ("left // b + 1", "(left + b - 1) // b", "WA"),
        ("0), 17)", "0), 16)", "RTE"),
        ("min(plans, key=len)", "plans[0] if i < n - 3 else min(plans, key=len)", "WA"),
        ("@cache", "", "TLE"),
    ],
}


def first_failure(name, code, seconds):
    """The verdict of a Python program on a problem's samples."""
    hooks = problem.load(Path(name).parent.name)
    build = Build(Program([sys.executable, "-S", "-c", code]))
    judge = Judge(build, Rules(time_limit=seconds, check_hook=hooks.rules.check_hook), hooks)
    cases = Disk().plain_cases(hooks.samples).cases
    with Pool() as pool:
        results = judge_all(judge, pool, lambda _, n: cases[n].read(), len(cases), False)
        return next((judged.result.verdict.name for judged in results if not judged.passed), "AC")


def inputs_of(generator, count):
    return (generator.sample(seed).text.encode() for seed in range(1, count + 1))


def first_outcome(name, code):
    """What the checker says of a program that always ends. It is run in this process."""
    hooks, compiled = problem.load(Path(name).parent.name), compile(code, name, "exec")
    check = partial(by_hook, hooks.rules.check_hook) if hooks.rules.check_hook else compare
    cases = (files.read() for files in Disk().plain_cases(hooks.samples).cases)
    outcomes = (check(case, printed(compiled, case.input)).outcome.name for case in cases)
    return next((outcome for outcome in outcomes if outcome != "RIGHT"), "RIGHT")


class Samples(unittest.TestCase):
    def test_right_programs_pass(self):
        for name in MISTAKES:
            with self.subTest(name=name):
                self.assertEqual(first_outcome(name, (PROGRAMS / name).read_text()), "RIGHT", name)

    def test_each_mistake_gets_its_verdict(self):
        for name, mistakes in MISTAKES.items():
            for right, wrong, verdict in mistakes:
                with self.subTest(name=name, mistakes=mistakes):
                    code = (PROGRAMS / name).read_text().replace(right, wrong)
                    if verdict == "WA":
                        self.assertEqual(first_outcome(name, code), "WRONG", (name, wrong))
                    else:
                        seconds = 0.15 if verdict == "TLE" else 2
                        self.assertEqual(first_failure(name, code, seconds), verdict, (name, wrong))

    def test_every_sample_and_generated_input_is_inside_the_judges_bounds(self):
        bounded = [hooks for hooks in map(problem.load, problem.names()) if hooks.judge_bounds]
        self.assertTrue(bounded)
        for hooks in bounded:
            with self.subTest(hooks=hooks):
                inputs = [case.read().input for case in Disk().plain_cases(hooks.samples).cases]
                for hook in filter(None, [hooks.generate, hooks.generate_large]):
                    for generator in (
                        HookGenerator("", hook),
                        HookGenerator("", hook, near_the_ends),
                    ):
                        inputs += inputs_of(generator, 1000)
                for data in inputs:
                    self.assertEqual(hooks.outside_bounds(data), "", (hooks.name, data))


class Bounds(ScriptTest):
    def test_a_case_outside_them_is_judged_and_a_failure_says_so(self):
        self.write({"cases/1.in": "2 9000 1\n", "cases/1.ans": "8999\n"})
        done = self.judge_cases("echo 8999", "castle")
        self.expect(done, 0)
        self.assertNotIn("bounds", done.stdout)
        note = "outside the judge's bounds: s: expected a whole number from 1 to 5000"
        self.expect(self.judge_cases("echo 1", "castle"), 1, "WA ", note)
        self.write({"cases/1.in": "2 5000 1\n"})
        self.assertNotIn("bounds", self.judge_cases("echo 1", "castle").stdout)


class LargeInputs(unittest.TestCase):
    def test_they_reach_mistakes_that_small_ones_cannot(self):
        for name, right, wrong in [
            ("breakingbranches/parity.py", "int(input())", "int(input()[:8])"),
            ("castle/every_push.py", "range(5000)", "range(4990)"),
            ("castle/every_push.py", "soldiers <= 0", "soldiers <= 0 or rounds == 8"),
            ("castle/golden_ratio.py", "* 0.6180339887", "* 0.618"),
        ]:
            with self.subTest(name=name, right=right):
                hook, code = problem.load(Path(name).parent.name).generate_large, PROGRAMS / name
                inputs = inputs_of(HookGenerator("", hook, near_the_ends), 500)
                twins = [
                    compile(code.read_text().replace(right, text), name, "exec")
                    for text in (right, wrong)
                ]
                differ = (printed(twins[0], data) != printed(twins[1], data) for data in inputs)
                self.assertTrue(any(differ), wrong)


def printed(code, data):
    lines, output = iter(data.decode().split("\n")), io.StringIO()
    with suppress(SystemExit):
        exec(code, {"input": lambda: next(lines), "print": partial(print, file=output)})
    return output.getvalue().encode()
