"""The name of a source or a problem is that of its file, in lower case and without the suffix."""

from __future__ import annotations

import os
from collections.abc import Container

PROBLEM_FILE = ".judge"
DIGITS = "0123456789"


def name_of(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0].casefold()


def is_problem_file(name: str) -> bool:
    return name.lower().endswith(PROBLEM_FILE)


def extends(name: str, shorter: str) -> bool:
    """Whether it is the shorter name, or adds a number or a suffix to that.

    So a, a1, a-2 and a_big extend a, but ab does not, and a12 does not extend a1.
    """
    if not name.startswith(shorter):
        return False
    rest = name.removeprefix(shorter)
    if not shorter[-1:].isdigit():
        rest = rest.lstrip(DIGITS)
    return rest == "" or rest[0] in "-_. "


def extended_by(name: str, known: Container[str]) -> list[str]:
    """Those of the known names that it extends, shortest first."""
    starts = (name[:end] for end in range(1, len(name) + 1))
    return [start for start in starts if start in known and extends(name, start)]


def before_a_number(name: str) -> str:
    """As in a1, but c1-1."""
    return f"{name}-" if name[-1:].isdigit() else name
