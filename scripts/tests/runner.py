"""Run the tests of one folder on all cores, and name those that were skipped: runner.py FOLDER"""

import compileall
import gc
import io
import multiprocessing
import os
import signal
import sys
import tempfile
import unittest
import venv
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[1]
tests = []  # The workers are forks, and are sent only an index into this.


def flat(suite):
    if not isinstance(suite, unittest.TestSuite):
        return [suite]
    return [test for inner in suite for test in flat(inner)]


def load(folder):
    package = ".".join(Path(folder).resolve().relative_to(SCRIPTS).parts)
    modules = [f"{package}.{path.stem}" for path in sorted(Path(folder).glob("test_*.py"))]
    return flat(unittest.defaultTestLoader.loadTestsFromNames(modules))


def run(index):
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("the test has hung"))
    signal.alarm(900)
    log = io.StringIO()
    result = unittest.TextTestRunner(log).run(tests[index])
    if not result.wasSuccessful():
        return "failed", log.getvalue()
    if result.skipped:
        return "skipped", "".join(f"skipped {test.id()}: {why}\n" for test, why in result.skipped)
    return "passed", ""


def use_memory_for_scratch_files():
    """That saves about a twentieth of the time. The tests must be able to run programs there."""
    if "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK):
        disk = os.statvfs("/dev/shm")
        if disk.f_bavail * disk.f_frsize > 4 << 30 and not disk.f_flag & os.ST_NOEXEC:
            os.environ["TMPDIR"] = "/dev/shm"


if __name__ == "__main__":
    (folder,) = sys.argv[1:]
    sys.path[0] = str(SCRIPTS)
    compileall.compile_dir(SCRIPTS / "judging", quiet=1)
    use_memory_for_scratch_files()
    with tempfile.TemporaryDirectory() as environment:
        # A Python with no installed package proves that none is needed, and starts sooner.
        venv.create(environment, symlinks=True)
        sys.executable = f"{environment}/bin/python"
        tests += load(folder)
        gc.freeze()  # Or each collection in a fork would copy all of its memory.
        workers = (os.cpu_count() or 1) + 2  # Some tests spend their time waiting for a limit.
        with multiprocessing.get_context("fork").Pool(workers) as pool:
            outcomes, reports = zip(*pool.map(run, range(len(tests)), chunksize=1))
    counts = ", ".join(f"{outcomes.count(kind)} {kind}" for kind in ("passed", "failed", "skipped"))
    print(f"{''.join(reports)}{folder}: {counts}")
    sys.exit(1 if "failed" in outcomes or "passed" not in outcomes else 0)
