"""Run the tests of one folder on all cores, and name those that were skipped: runner.py FOLDER"""

import compileall
import io
import multiprocessing
import os
import sys
import tempfile
import unittest
import venv
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from judging import ROOT


@cache
def tests_in(folder):
    def flat(suite):
        if not isinstance(suite, unittest.TestSuite):
            return [suite]
        return [test for inner in suite for test in flat(inner)]

    package = ".".join(Path(folder).resolve().relative_to(ROOT / "scripts").parts)
    modules = [f"{package}.{path.stem}" for path in sorted(Path(folder).glob("test_*.py"))]
    return flat(unittest.defaultTestLoader.loadTestsFromNames(modules))


def run(folder, index):
    log = io.StringIO()
    result = unittest.TextTestRunner(log).run(tests_in(folder)[index])
    if not result.wasSuccessful():
        return "failed", log.getvalue()
    if result.skipped:
        return "skipped", "".join(f"skipped {test.id()}: {why}\n" for test, why in result.skipped)
    return "passed", ""


if __name__ == "__main__":
    (folder,) = sys.argv[1:]
    compileall.compile_dir(ROOT / "scripts", quiet=1)
    workers = 2 * (os.cpu_count() or 1)  # Many tests spend their time waiting for a limit.
    context = multiprocessing.get_context("spawn")  # Tests fork, which is unsafe beside threads.
    with tempfile.TemporaryDirectory() as environment:
        # A Python with no installed package proves that none is needed, and starts sooner.
        venv.create(environment, symlinks=True)
        context.set_executable(f"{environment}/bin/python")
        with ProcessPoolExecutor(workers, context) as pool:
            results = pool.map(partial(run, folder), range(len(tests_in(folder))))
            outcomes, reports = zip(*results)
    counts = ", ".join(f"{outcomes.count(kind)} {kind}" for kind in ("passed", "failed", "skipped"))
    print(f"{''.join(reports)}{folder}: {counts}")
    sys.exit(1 if "failed" in outcomes or "passed" not in outcomes else 0)
