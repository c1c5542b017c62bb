"""Something that can be run."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple


class Program(NamedTuple):
    command: Sequence[str]
    environment: Mapping[str, str] = MappingProxyType({})  # On top of the script's own.
    # Allowed beyond the limit, for a virtual machine that enforces it.
    runtime_megabytes: float = 0
    out_of_memory: bytes = b""  # What that machine then says.
    advice: str = ""  # Added to the error if it cannot be started.
