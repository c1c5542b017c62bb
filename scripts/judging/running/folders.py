"""Remove a temporary directory, whatever a program has made of it."""

import os
import stat
from contextlib import suppress
from tempfile import mkdtemp


def remove_tree(top: str) -> None:
    """No link is followed. Each inner folder is moved up to the top before it is emptied, so that
    no depth makes a path too long or a recursion too deep."""
    if os.path.islink(top) or not os.path.isdir(top):
        with suppress(FileNotFoundError):
            os.unlink(top)
        return
    os.chmod(top, stat.S_IRWXU)
    pending = _remove_files_in(top)
    while pending:
        folder = pending.pop()
        for inner in _remove_files_in(folder):
            pending.append(mkdtemp(dir=top))
            os.replace(inner, pending[-1])
        os.rmdir(folder)
    os.rmdir(top)


def _remove_files_in(folder: str) -> list[str]:
    """Returns its subfolders, which it unlocks."""
    subfolders = []
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            os.chmod(entry.path, stat.S_IRWXU)
            subfolders.append(entry.path)
        else:
            os.unlink(entry.path)
    return subfolders
