"""Measure the solutions and the script against baselines, as ratios within one run."""

import subprocess
import sys

from judging.errors import CompileError, JudgeError, WrongAnswer
from judging.running.environment import clean_environment

from . import script, solutions

if __name__ == "__main__":
    clean_environment()  # PYTHONUNBUFFERED, for one, would slow whatever prints in Python.
    try:
        for section in (*solutions.SECTIONS, *script.SECTIONS):
            section()
    except (CompileError, JudgeError, WrongAnswer, subprocess.CalledProcessError) as error:
        sys.exit(f"bench.py: {error}")
