"""Stress finds a planted fault and shrinks it."""

import re
import unittest
from functools import partial
from random import Random

from judging import problem
from judging.shrink import record, shrink

from .support import ScriptTest, shell

WRONG_ON_EVEN_FROM_6 = shell("read n; case $n in 2|4) echo Alice 1;; *) echo Bob;; esac")


class Stress(ScriptTest):
    def test_a_fault_is_found_shrunk_saved_and_repeatable(self):
        self.copy_scripts()
        self.write({"src/bin/breakingbranches.rs": ""})
        stress = ["stress", "breakingbranches", "--command", WRONG_ON_EVEN_FROM_6]
        done = self.judge(*stress)
        self.expect(done, 1, "WA ", "input   6\n")
        (saved,) = self.folder.glob("target/stress/breakingbranches/*.in")
        self.assertEqual(saved.read_text(), "6\n")
        self.assertEqual(saved.with_suffix(".ans").read_text(), "Alice\n1\n")
        seed = re.search(r"--seed=\d+", done.stdout)[0]
        self.expect(self.judge(*stress, seed, "--count=1"), 1, "input   6\n", saved.name)

    def test_shrinking_keeps_the_verdict(self):
        self.copy_scripts()
        self.write({"src/bin/breakingbranches.rs": ""})
        crashes_below_6 = shell("read n; [ $n -ge 6 ] && echo Carol")
        done = self.judge("stress", "breakingbranches", "--command", crashes_below_6)
        self.expect(done, 1, "WA ", "input   6\n")


class Shrinking(unittest.TestCase):
    def smallest(self, generate, faulty):
        def fails(text):
            if faulty(*map(int, text.split())):
                failures.append(text)
            return failures[-1:] == [text]

        failures, results = [], set()
        samples = (record(generate, partial(Random(seed).randint, 0)) for seed in range(200))
        for sample in samples:
            if fails(sample.text):
                self.assertTrue(shrink(generate, sample, fails, 60))
                results.add(failures[-1])
        return results

    def test_a_list_loses_items_from_anywhere(self):
        found = self.smallest(problem.load("mismars").generate, lambda n, a, b, *row: 13 in row)
        self.assertEqual(found, {f"3 2 1\n{row}\n" for row in ["13 1 1", "1 13 1", "1 1 13"]})

    def test_a_large_number_keeps_its_parity(self):
        found = self.smallest(lambda draw: str(draw(1, 10**4)), lambda n: n % 2 == 0 and n > 9000)
        self.assertEqual(found, {"9002"})

    def test_two_numbers_that_fail_only_together(self):
        found = self.smallest(lambda draw: f"{draw(1, 9)} {draw(1, 9)}", lambda a, b: a == b > 2)
        self.assertEqual(found, {"3 3"})

    def test_running_out_of_time_is_reported(self):
        sample = record(lambda draw: str(draw(0, 9)), lambda span: span)
        self.assertFalse(shrink(lambda draw: str(draw(0, 9)), sample, lambda text: True, -1))
