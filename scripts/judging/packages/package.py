"""What every format comes down to."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..building.bundle import Bundle
from ..cases.find import Entry
from ..checkers.outside import Protocol


class Package(NamedTuple):
    """What it does not state is left at its default, which is also how plain cases are judged."""

    format: str = ""
    root: str = ""
    entries: tuple[Entry, ...] = ()
    time_limit: float | None = None  # In seconds.
    memory_limit: float | None = None  # In MB, like the next.
    output_limit: float | None = None
    input_file: str = ""
    output_file: str = ""
    checker: Bundle | None = None
    interactor: Bundle | None = None
    protocol: Protocol = Protocol.TESTLIB
    online_judge: bool = True  # Whether its judge defines ONLINE_JUDGE.


def positive(text: str) -> float:
    """Raises ValueError, for the caller to name the file and the key."""
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf or "_" in text:
        raise ValueError(f"expected a positive number, found '{text}'")
    return number
