"""The parts of scripts/judge.py. docs/structure.md follows one case through them.

Hooks import `problem`, `tokens` and `errors`, so those must keep their paths and names.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
