"""A stem is the name of a source or a problem file, in lower case and without its suffix."""

from __future__ import annotations

import os
from collections.abc import Container

PROBLEM_FILE = ".judge"
DIGITS = "0123456789"


def stem_of(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0].casefold()


def is_problem_file(name: str) -> bool:
    return name.lower().endswith(PROBLEM_FILE) and not name.startswith(".")


def is_named_for(name: str, stem: str) -> bool:
    """For the stem a: a, a1, a-2 and a_big, but not ab. For the stem a1: not a12."""
    if not name.startswith(stem):
        return False
    rest = name.removeprefix(stem)
    if not stem[-1:].isdigit():
        rest = rest.lstrip(DIGITS)
    return rest == "" or rest[0] in "-_. "


def stems_in(name: str, stems: Container[str]) -> list[str]:
    """Those of the stems that a name is named for, shortest first."""
    starts = (name[:end] for end in range(1, len(name) + 1))
    return [stem for stem in starts if stem in stems and is_named_for(name, stem)]


def before_a_number(name: str) -> str:
    """As in a1, but c1-1."""
    return f"{name}-" if name[-1:].isdigit() else name
