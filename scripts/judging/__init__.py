"""The parts of scripts/judge.py.

A case goes one way. `cases` finds and reads it, `programs` runs a program on it under Limits,
one of the `checkers` judges the output, and `report` prints the result. `trial` joins the middle
steps, and `commands` wires up the rest.

Hooks import `problem` and `tokens`, so those two keep their paths and names.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
