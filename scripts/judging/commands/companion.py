"""Read a message of Competitive Companion, and save its samples in the current folder."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..building.languages import language_of
from ..cases.case import Case
from ..cases.find import CaseFiles, listing_of
from ..cases.saving import save_case
from ..errors import JudgeError
from ..problem import is_file_name
from ..rules import DEFAULT_MEGABYTES, DEFAULT_SECONDS
from ..terminal import say, warn
from ..text import clip
from .lookup import cases_near
from .options import Options

MOST_SAMPLES = 1000
_LONGEST_NAME = 24


class Received(NamedTuple):
    title: str
    url: str
    samples: list[tuple[bytes, bytes]]
    is_interactive: bool
    has_a_file_pattern: bool  # Its judge names its files by a pattern.
    options: Options  # The limits and files that differ from our defaults.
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
    options = Options(
        "test",
        time_limit=_limit(message, "timeLimit", 1000, DEFAULT_SECONDS),
        memory_limit=_limit(message, "memoryLimit", 1, DEFAULT_MEGABYTES),
        input_file=_named_file(message, "input"),
        output_file=_named_file(message, "output"),
    )
    batch = _get(message, "batch", dict, {})
    return Received(
        _get(message, "name", str),
        _get(message, "url", str, ""),
        samples,
        _get(message, "interactive", bool, False),
        any(_get(message, key, dict, {}).get("type") == "regex" for key in ("input", "output")),
        options,
        _get(batch, "id", str, ""),
        _get(batch, "size", int, 1),
    )


def save(problem: Received) -> None:
    """Save its samples under the first name that is free, and print the command that tests it."""
    title = clip(problem.title)
    if problem.is_interactive:
        say(f"{title}: it is interactive, so its samples are a transcript; none saved")
        return
    listing_of.cache_clear()  # Files have been saved since the last message.
    for name in names_for(problem.title, problem.url):
        sources = [f for f in os.listdir() if language_of(f) and Path(f).stem.casefold() == name]
        source = min(sources, default=f"{name}.cpp")
        existing = _cases_under(name, source)
        if existing and not _hold_all(existing, problem.samples):
            continue
        if not problem.samples:
            say(f"{title}: it has no samples")
        elif existing:
            say(f"{title}: its samples are here already")
        else:
            # A longer name may end in a digit, and c11.in is not named for c1.cpp.
            prefix = name if len(name) == 1 and name.isalpha() else f"{name}-sample-"
            saved = [save_case(Path(), prefix, *sample)[0].name for sample in problem.samples]
            say(f"{title}: saved {clip(', '.join(saved))}")
        if problem.has_a_file_pattern:
            warn(f"{title}: its judge names files by a pattern, and we use the standard streams")
        say("    " + problem.options._replace(source=source).as_typed("", {}, []))
        return


def names_for(title: str, url: str) -> Iterator[str]:
    """Its letter, then names from its address, its title and a checksum. All are of a-z and 0-9."""
    letter = re.match(r"(?:Problem |Task )?([A-Za-z][0-9]?)(?:[.:)]|\s[-\u2013\u2014])\s", title)
    parts = re.split("[?#]", url)[0].strip("/").split("/")[3:]  # Those after the host.
    address = parts[-1] if parts and "." not in parts[-1] else ""
    if len(address) <= 2:  # From contest/118/problem/A, 118a.
        address = "".join(filter(str.isdigit, parts[:-1])) + address
    words = title[letter.end() :] if letter else re.sub(r"^(Problem|Task) \w+\W+", "", title)
    for text in (letter[1] if letter else "", address, words):
        name = re.sub("[^a-z0-9]", "", text.lower())[:_LONGEST_NAME]
        if name:
            yield name
    checksum = zlib.crc32(ascii((title, url)).encode())
    while True:
        yield f"problem{checksum}"
        checksum += 1


def _cases_under(name: str, source: str) -> list[CaseFiles]:
    """The cases that new ones of this name would be run with."""
    cases = cases_near(Path(source)).choice.certain
    base = name.rstrip("0123456789")
    if base and base != name:  # c.cpp would run the cases of C1, so C1 must not join a problem C.
        others = cases_near(Path(f"{base}.cpp")).choice.certain
        cases += [case for case in others if not re.match(rf"{base}\d+-sample-", case.name)]
    return cases


def _hold_all(cases: list[CaseFiles], samples: list[tuple[bytes, bytes]]) -> bool:
    def tokens(case: Case) -> tuple[list[bytes], list[bytes]]:
        return case.input.split(), case.answer.split()

    present = []
    for case in cases:
        with suppress(JudgeError):
            present.append(tokens(case.read()))
    return bool(samples) and all(tokens(Case(*sample)) in present for sample in samples)


def _get(mapping: object, key: str, kind: type | tuple[type, ...], default: object = None) -> Any:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise ValueError(f"its `{key}` is missing, or of the wrong type")
    return value


def _limit(message: object, key: str, unit: int, our_default: float) -> float | None:
    value = _get(message, key, (int, float), 0)
    if not 0 <= value < 10**9:
        raise ValueError(f"its `{key}` is out of range")
    return None if value in (0, our_default * unit) else float(value / unit)


def _named_file(message: object, key: str) -> str | None:
    stream = _get(message, key, dict, {})
    if stream.get("type") != "file":
        return None
    name: str = _get(stream, "fileName", str)
    if not (is_file_name(name) and name.isprintable()):
        raise ValueError(f"its `{key}` names a file with a path or a control character")
    return name
