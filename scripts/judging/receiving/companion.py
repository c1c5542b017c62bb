"""Read a message of Competitive Companion."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from ..problem import is_file_name
from ..rules import Rules

MOST_SAMPLES = 1000
_STREAMS = ("input", "output")
_LONGEST_TEXT = 2000  # Of a title, an address or a file name.


class Received(NamedTuple):
    title: str
    url: str
    samples: list[tuple[bytes, bytes]]
    is_interactive: bool
    has_a_file_pattern: bool  # Its judge names its files by a pattern.
    rules: Rules  # Its limits and named files.
    batch: str
    batch_size: int


def parse(body: bytes) -> Received:
    """Raises ValueError, which names what is wrong with the message."""
    try:
        message = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise ValueError("it is not valid JSON") from error
    tests = _get(message, "tests", list)
    if len(tests) > MOST_SAMPLES:
        raise ValueError(f"it has over {MOST_SAMPLES} samples")
    samples = [(_get(t, "input", str).encode(), _get(t, "output", str).encode()) for t in tests]
    has_a_pattern = any(_get(message, key, dict, {}).get("type") == "regex" for key in _STREAMS)
    # There the contestant runs the program and uploads the output, so any streams will do.
    files = [None if has_a_pattern else _named_file(message, key) for key in _STREAMS]
    rules = Rules(
        time_limit=_limit(message, "timeLimit", 1000),
        memory_limit=_limit(message, "memoryLimit", 1),
        input_file=files[0],
        output_file=files[1],
    )
    if rules.input_file and rules.input_file == rules.output_file:
        raise ValueError("its `input` and its `output` name the same file")
    batch = _get(message, "batch", dict, {})
    return Received(
        _text(message, "name"),
        _text(message, "url", ""),
        samples,
        _get(message, "interactive", bool, False),
        has_a_pattern,
        rules,
        _get(batch, "id", str, ""),
        _get(batch, "size", int, 1),
    )


def _get(mapping: object, key: str, kind: type | tuple[type, ...], default: object = None) -> Any:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise ValueError(f"its `{key}` is missing, or of the wrong type")
    return value


def _text(mapping: object, key: str, default: str | None = None) -> str:
    """Half of a surrogate pair, which JSON allows and no file can hold, becomes a question mark."""
    text: str = _get(mapping, key, str, default)
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"its `{key}` has over {_LONGEST_TEXT} characters")
    return text.encode(errors="replace").decode()


def _limit(message: object, key: str, unit: int) -> float | None:
    value = _get(message, key, (int, float), 0)
    if not 0 <= value < 10**9:
        raise ValueError(f"its `{key}` is out of range")
    return float(value / unit) or None


def _named_file(message: object, key: str) -> str | None:
    stream = _get(message, key, dict, {})
    if stream.get("type") != "file":
        return None
    name = _text(stream, "fileName")
    if not (is_file_name(name) and name.isprintable()):
        raise ValueError(f"its `{key}` names a file with a path or a control character")
    return name
