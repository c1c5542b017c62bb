"""Tell rustup's default compiler from its files: asking takes as long as fifteen small cases."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

_TOOLCHAIN_FILES = ("rust-toolchain", "rust-toolchain.toml")


def default_toolchain(compiler: str, folder: Path) -> object:
    """Something that changes whenever the toolchain does; or None, unless that is certain."""
    folder = folder.resolve()
    pins = (parent / name for parent in (folder, *folder.parents) for name in _TOOLCHAIN_FILES)
    if os.environ.get("RUSTUP_TOOLCHAIN") or any(map(os.path.exists, pins)):
        return None
    home = Path(os.environ.get("RUSTUP_HOME") or os.path.expanduser("~/.rustup"))
    with suppress(OSError):
        if Path(compiler).samefile(Path(compiler).with_name("rustup")):
            installed = sorted(home.glob("toolchains/*/bin/rustc"))
            changed = [(path, path.stat().st_ctime_ns) for path in installed]
            return (home / "settings.toml").read_bytes(), changed
    return None
