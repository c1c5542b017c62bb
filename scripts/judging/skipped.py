"""What the judge did not run or apply. The report lists all of it."""

from typing import NamedTuple


class Skipped(NamedTuple):
    name: str
    why: str
    is_runnable: bool = False  # If so, `name` is the argument that runs it.
