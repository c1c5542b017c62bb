"""Where builds and saved outputs are kept: under target/, or else in the user's cache."""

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


def cache_directory(name: str) -> Path:
    """docs/judge.md lists the names. The directory may not exist yet."""
    target = ROOT / "target"
    nearest = target if target.exists() else ROOT
    # Root may write anywhere, but should respect a folder that was made read-only.
    writable = os.access(nearest, os.W_OK) and nearest.stat().st_mode & stat.S_IWUSR
    if writable and not (ROOT / MANIFEST).exists():
        return target / name
    cache = os.environ.get("XDG_CACHE_HOME", "")
    return Path(cache if os.path.isabs(cache) else os.path.expanduser("~/.cache"), PROJECT, name)


def new_folder(parent: Path, prefix: str) -> Path:
    """Make a folder that no other run will write to."""
    parent.mkdir(parents=True, exist_ok=True)
    return Path(mkdtemp(prefix=prefix, dir=parent))


def remove_unused(parent: Path) -> None:
    """Remove the folders in it that were last used over two days ago."""
    for folder in parent.glob("*"):
        with suppress(OSError):  # Another run may be removing it too.
            if folder.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(folder)
