"""Save a new case among the user's own. No file is ever overwritten."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

from ..errors import writing_in


def save_case(folder: Path, prefix: str, data: bytes, answer: bytes | None) -> list[Path]:
    """Write PREFIX1.in and PREFIX1.ans, or with the next free number. Returns their paths."""
    # A source takes a name too: a2.in would be a2.py's case.
    taken = set()
    for name in os.listdir(folder):
        parts = name.casefold().split(".")
        taken |= {".".join(parts[:end]) for end in range(1, len(parts) + 1)}
    name = next(f"{prefix}{n}" for n in count(1) if f"{prefix}{n}".casefold() not in taken)

    files = {folder / f"{name}.in": data}
    if answer is not None:
        files[folder / f"{name}.ans"] = answer
    made = []
    try:
        for path, contents in files.items():
            with writing_in(folder.absolute()), open(path, "xb") as file:
                made.append(path)
                file.write(contents)
    except BaseException:  # Half a case would be worse than none.
        for path in made:
            path.unlink()
        raise
    return made
