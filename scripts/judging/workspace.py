"""Where builds and saved cases are kept: under target/, or else in the user's cache."""

from __future__ import annotations

import os
import shutil
import stat
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from . import ROOT

PROJECT = "judge-adapter"
MANIFEST = "installed.json"  # Only an installed copy has this file at its top.
_KEEP_SECONDS = 2 * 24 * 3600


def _home() -> Path:
    target = ROOT / "target"
    nearest = target if target.exists() else ROOT
    # Root may write anywhere, but should respect a folder that was made read-only.
    writable = os.access(nearest, os.W_OK) and nearest.stat().st_mode & stat.S_IWUSR
    if writable and not (ROOT / MANIFEST).exists():
        return target
    cache = os.environ.get("XDG_CACHE_HOME", "")
    return Path(cache if os.path.isabs(cache) else os.path.expanduser("~/.cache"), PROJECT)


_HOME = _home()
BUILDS = _HOME / "judge"
HEADERS = _HOME / "headers"
FAILURES = _HOME / "failures"
FINDINGS = _HOME / "stress"  # Never cleared away.


def fresh_folder(parent: Path, prefix: str) -> Path:
    """Make a folder that no other run will write to, and clear away those long unused."""
    parent.mkdir(parents=True, exist_ok=True)
    for old in parent.iterdir():
        with suppress(OSError):  # Another run may be clearing too.
            if old.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(old)
    return Path(mkdtemp(prefix=prefix, dir=parent))
