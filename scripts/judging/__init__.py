"""The parts of scripts/judge.py."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
