"""Behind `make install` and `make uninstall`: install.py install|uninstall PREFIX

A manifest lists each installed file with a checksum. No file is replaced or removed unless it is
on that list and has not been changed since.
"""

from __future__ import annotations

import compileall
import hashlib
import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from judging import ROOT
from judging.building.build import build_ours
from judging.errors import CompileError, JudgeError, explain
from judging.problem import SOLUTIONS
from judging.running.limits import Limits
from judging.text import visible
from judging.workspace import MANIFEST, PROJECT

HOME = Path("share", PROJECT)
JUDGE = Path("bin", "judge")
PARTS = ["scripts/judge.py", "scripts/judging/**/*", "scripts/problems/**/*"]
PARTS += ["samples/**/*", "src/bin/*.rs"]


def install(prefix: Path) -> None:
    copies = _copies()
    ours = _unchanged(prefix)
    for path in (JUDGE, *copies):
        if os.path.lexists(prefix / path) and path not in ours:
            raise JudgeError(f"{prefix / path} is not ours, or was changed: move it away first")
    _remove(prefix, ours)
    for path in (JUDGE, *copies):
        (prefix / path).parent.mkdir(parents=True, exist_ok=True)

    # The manifest comes first, so that half an installation can be removed too.
    script = HOME / "scripts" / "judge.py"
    originals = {JUDGE: copies[script], **copies}
    manifest = {str(path): _checksum(original) for path, original in originals.items()}
    (prefix / HOME / MANIFEST).write_text(json.dumps(manifest, indent=1))
    for path, original in copies.items():
        shutil.copyfile(original, prefix / path)
        is_program = path == script or path.parent == JUDGE.parent
        (prefix / path).chmod(0o755 if is_program else 0o644)
    (prefix / JUDGE).symlink_to(
        os.path.relpath((prefix / script).resolve(), (prefix / JUDGE.parent).resolve())
    )
    compileall.compile_dir(prefix / HOME / "scripts", quiet=2)  # Its users may not write there.

    programs = sorted(path.name for path in originals if path.parent == JUDGE.parent)
    print(visible(f"installed {', '.join(programs)} in {prefix / JUDGE.parent}"))
    if str(prefix / JUDGE.parent) not in os.get_exec_path():
        print("that folder is not on your PATH yet")


def uninstall(prefix: Path) -> None:
    if not (prefix / HOME / MANIFEST).exists():
        print(visible(f"nothing is installed in {prefix}"))
        return
    listed = _listed(prefix)
    _remove(prefix, _unchanged(prefix))
    for path in listed:
        if os.path.lexists(prefix / path):
            print(visible(f"kept {prefix / path}, which was changed"))
    print(visible(f"uninstalled from {prefix}"))


def _copies() -> dict[Path, Path]:
    """From each path below the prefix to the file that goes there."""
    files = [path for part in PARTS for path in ROOT.glob(part) if path.is_file()]
    copies = {HOME / path.relative_to(ROOT): path for path in files if path.suffix != ".pyc"}
    for source in SOLUTIONS.glob("[!.]*.rs"):
        program = build_ours(source, Limits(seconds=1, megabytes=256)).program
        copies[JUDGE.with_name(source.stem)] = Path(program.command[0])
    return copies


def _listed(prefix: Path) -> dict[Path, str]:
    manifest = prefix / HOME / MANIFEST
    checksums = json.loads(manifest.read_text()) if manifest.exists() else {}
    return {Path(name): checksum for name, checksum in checksums.items()}


def _unchanged(prefix: Path) -> set[Path]:
    return {path for path, saved in _listed(prefix).items() if _checksum(prefix / path) == saved}


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""


def _remove(prefix: Path, paths: set[Path]) -> None:
    for path in paths:
        (prefix / path).unlink()
    (prefix / HOME / MANIFEST).unlink(missing_ok=True)
    for folder, _, _ in os.walk(prefix / HOME, topdown=False):
        if os.path.basename(folder) == "__pycache__":
            shutil.rmtree(folder)
        with suppress(OSError):  # It holds something of the user's.
            os.rmdir(folder)


if __name__ == "__main__":
    action, where = sys.argv[1:]
    try:
        # A shell does not expand the ~ in `make install PREFIX=~/x`.
        {"install": install, "uninstall": uninstall}[action](Path(where).expanduser().absolute())
    except (CompileError, JudgeError, OSError) as error:
        sys.exit(visible(f"cannot {action}: {explain(error)}"))
