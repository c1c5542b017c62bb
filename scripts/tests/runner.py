"""Run the script's tests, class by class on all cores, and name what was skipped."""

import compileall
import io
import multiprocessing
import sys
import unittest
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from judging import ROOT


@cache
def suites():
    def split(suite):
        nested = [inner for inner in suite if isinstance(inner, unittest.TestSuite)]
        return [part for inner in nested for part in split(inner)] if nested else [suite]

    scripts = str(ROOT / "scripts")
    return split(unittest.defaultTestLoader.discover(f"{scripts}/tests", top_level_dir=scripts))


def run(index):
    log = io.StringIO()
    result = unittest.TextTestRunner(log).run(suites()[index])
    failed, skipped = len(result.failures + result.errors), len(result.skipped)
    report = "".join(f"skipped {test.id()}: {why}\n" for test, why in result.skipped)
    if failed:
        report += log.getvalue()
    return report, result.testsRun - failed - skipped, failed, skipped


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "scripts" / "judging", quiet=1)  # It starts hundreds of times.
    # The tests fork workers, which is safe only from a process without threads.
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        reports, *counts = zip(*pool.map(run, range(len(suites()))))
    passed, failed, skipped = map(sum, counts)
    print(f"{''.join(reports)}script: {passed} passed, {failed} failed, {skipped} skipped")
    sys.exit(1 if failed or not passed else 0)
