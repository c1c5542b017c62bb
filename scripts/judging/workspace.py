"""Folders under target/ for builds and saved output."""

from __future__ import annotations

import shutil
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from . import ROOT

BUILDS = ROOT / "target" / "judge"
FAILURES = ROOT / "target" / "failures"
FINDINGS = ROOT / "target" / "stress"  # Never cleared away.
_KEEP_SECONDS = 2 * 24 * 3600


def fresh_folder(parent: Path, prefix: str) -> Path:
    """Make a folder that no other run will write to, and clear away those long unused."""
    parent.mkdir(parents=True, exist_ok=True)
    for old in parent.iterdir():
        with suppress(OSError):  # Another run may be clearing too.
            if old.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(old)
    return Path(mkdtemp(prefix=prefix, dir=parent))
