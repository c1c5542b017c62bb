"""Hold the judge to the verdicts of real juries: jury_verdicts.py FOLDER

FOLDER has kattis/, polygon/ and cms/, each with published packages, which are not ours to ship.
One submission needs `python2` on the PATH.
"""

import re
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from judging import ROOT
from judging.building.languages import language_of

# Kattis has no MLE.
KATTIS = {
    "accepted": {"AC"},
    "wrong_answer": {"WA"},
    "time_limit_exceeded": {"TLE"},
    "run_time_error": {"RTE", "MLE"},
}
POLYGON = {"main": {"AC"}, "accepted": {"AC"}, "rejected": {"WA", "TLE", "MLE", "RTE"}}
# These packages state no time limit, and these submissions run for about as long as our default,
# so the machine's speed would pick the verdict. Each gets a limit far from what it needs.
TIME_LIMITS = {
    # About 2 s on secret/17, and wrong on secret/20. The accepted ones need at most 0.2 s.
    "falling_ulf_n2.cpp": "--time-limit=0.5",
    # Over 1 s to fill its memory.
    "memory_limit.cc": "--time-limit=10",
}


def submissions(top, scratch):
    """Each source, the arguments that judge it, and the verdicts that its jury allows."""
    for source in sorted(top.glob("kattis/*/submissions/*/*")):
        if source.parent.name in KATTIS:
            yield source, [source.parents[2]], KATTIS[source.parent.name]
    for package in sorted(top.glob("polygon/*.zip")):
        with zipfile.ZipFile(package) as archive:
            for solution in ElementTree.fromstring(archive.read("problem.xml")).iter("solution"):
                source = archive.extract(solution.find("source").get("path"), scratch)
                yield Path(source), [package], POLYGON[solution.get("tag")]
    for task in sorted(top.glob("cms/*")):
        for source in sorted(task.glob("sol/*")):
            yield source, [task], {"AC"}
        wrong = Path(scratch, "wrong.py")
        wrong.write_text("print(-777)")
        yield wrong, [task], {"WA"}


def verdict(source, arguments):
    command = [sys.executable, ROOT / "scripts/judge.py", "test", source, *arguments, "--fail-fast"]
    done = subprocess.run(command, capture_output=True, text=True)
    failures = re.findall(r"(?m)^(WA|TLE|MLE|OLE|RTE|CE|JE) ", done.stdout)
    found = "AC" if done.returncode == 0 else failures[0] if failures else "an error"
    return found, done.stdout + done.stderr


def main(top):
    passed = failed = 0
    with TemporaryDirectory() as scratch:
        for source, arguments, allowed in submissions(top, scratch):
            if not language_of(source.name):
                continue
            limit = [TIME_LIMITS[source.name]] if source.name in TIME_LIMITS else []
            found, printed = verdict(source, [*arguments, *limit])
            print(f"{found:<4}{source.parent.name}/{source.name}", *limit, flush=True)
            if found in allowed:
                passed += 1
            else:
                failed += 1
                print(f"expected {' or '.join(sorted(allowed))}:\n{printed}")
    print(f"juries: {passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
