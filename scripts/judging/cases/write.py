"""Write the cases that the judge saves, and tell them by their names. No file is overwritten."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from ..errors import writing_in

# What comes between a source's name and a number, as in a-stress-1.in.
STRESS, ADDED = "-stress-", "-added-"


def saved_for(name: str, marks: tuple[str, ...] = (STRESS, ADDED)) -> str:
    """The source that a case was saved for, if its name has one of these marks."""
    prefix = name.rstrip("0123456789")
    for mark in marks:
        if prefix != name and prefix.endswith(mark):
            return os.path.basename(prefix.removesuffix(mark))
    return ""


def save_case(path: Path, data: bytes, answer: bytes | None) -> list[Path]:
    """`path` is that of the input. Returns the paths of the new files."""
    files = {path: data} if answer is None else {path: data, path.with_suffix(".ans"): answer}
    write_new(files)
    return list(files)


def write_new(files: Mapping[Path, bytes]) -> None:
    """Write all of them or none, since half a case would be worse than none."""
    made = []
    try:
        for path, contents in files.items():
            with writing_in(path.parent.absolute()), open(path, "xb") as file:
                made.append(path)
                file.write(contents)
    except BaseException:
        for path in made:
            path.unlink()
        raise
