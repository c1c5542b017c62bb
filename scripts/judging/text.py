"""Turn bytes into text, and make untrusted text short and safe to print."""

from __future__ import annotations

import math
import os
import re
import shlex
import shutil
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from pathlib import Path

from .errors import JudgeError

WIDTH = 86  # Of a field's text, where there is no terminal.
INDENT = 12  # Of that text.
_SCREEN_ROWS = 40
LEAD_IN = 24  # How many bytes are shown before a difference.


def columns() -> int:
    """Of the terminal, or 0 if standard output is none."""
    return shutil.get_terminal_size((0, 0)).columns


def width() -> int:
    """Of a field's text."""
    total = columns()
    return max(total - INDENT, 2 * LEAD_IN) if total else WIDTH


def visible(text: str) -> str:
    """Spell out every character that a terminal would hide or obey."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def _escape(char: str) -> str:
    if "\udc80" <= char <= "\udcff":  # A byte that was not UTF-8.
        return f"\\x{ord(char) - 0xDC00:02x}"
    if "\x80" <= char <= "\xff":  # A real character, which must not be shown as such a byte is.
        return f"\\u{ord(char):04x}"
    return char.encode("unicode_escape").decode()


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def as_utf_8(data: bytes, role: str) -> bytes:
    """Decode UTF-16 and UTF-32, and drop byte-order marks. Any other bytes stay as they are."""
    if data.isascii() and b"\0" not in data[:2]:  # Most files are, and need no copy.
        return data
    import json  # Slow to load.

    encoding = json.detect_encoding(data)
    try:
        if not encoding.startswith("utf-8"):
            data = data.decode(encoding).encode()
    except UnicodeDecodeError as error:
        raise JudgeError(f"bad {role} file: broken {encoding} text ({error.reason})") from error
    start = 0
    while data.startswith(BOM_UTF8, start):
        start += len(BOM_UTF8)
    return data[start:]


def as_text(data: bytes, role: str) -> str:
    """For a source or a package's settings, where a stray byte is most likely in a comment."""
    return as_utf_8(data, role).decode(errors="replace")


def is_utf_8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def without_colour(data: bytes) -> bytes:
    return re.sub(rb"\x1b\[[0-9;]*m", b"", data)


def clip(text: str, width: int = WIDTH) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def some_of(items: Sequence[str], most: int) -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def line(data: bytes, shows_spacing: bool = False) -> str:
    """One line of a file."""
    most = width()
    return clip(_spelled_out(data[: 4 * most + 1], shows_spacing), most)


def fits_a_screen(data: bytes) -> bool:
    """A long line counts as the rows over which a terminal would wrap it."""
    most = width()
    if len(data) > 4 * most * _SCREEN_ROWS:  # No character has more than four bytes.
        return False
    return sum(max(math.ceil(len(line) / most), 1) for line in whole(data)) <= _SCREEN_ROWS


def whole(data: bytes) -> list[str]:
    """Every line of a file, none of them shortened."""
    return [_spelled_out(line, False) for line in first_lines(data, len(data))]


def prose(data: bytes) -> str:
    """One line of a log or a compiler's message, whose tabs and spaces need no spelling out."""
    return visible(decode(data).expandtabs())


def _spelled_out(data: bytes, shows_spacing: bool) -> str:
    """White space at its end is shown only where it counts, since it would look like the fault."""
    text = decode(data if shows_spacing else data.rstrip())
    body = text.rstrip(" ")
    return visible(body) + "\\x20" * (len(text) - len(body))


def wrap(message: str) -> list[str]:
    """Wrap a message over a few rows. A long one loses its middle, and no path is broken."""
    if len(message) > 3 * WIDTH:
        message = f"{message[: 2 * WIDTH]} ... {message[-WIDTH:]}"
    return rows_of(visible(message.expandtabs()), width())


def rows_of(text: str, most: int, indent: int = 0) -> list[str]:
    """Break it between words. All rows but the first are indented."""
    import textwrap  # Slow to load, and most runs that pass do not need it.

    return textwrap.wrap(
        text, most, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False
    )


def in_one_line(data: bytes) -> str:
    return " ".join(decode(data).split())


def first_lines(data: bytes, count: int) -> list[bytes]:
    return data.removesuffix(b"\n").split(b"\n", count)[:count] if data else []


def start_of_line(data: bytes, line: int, start: int = 0) -> int:
    """Its offset, counting lines from `start`; or the end of the data."""
    for step in (1 << 20, 1024):
        while start + step < len(data) and (ends := data.count(b"\n", start, start + step)) < line:
            line, start = line - ends, start + step
    for _ in range(line):
        start = data.find(b"\n", start) + 1
        if not start:
            return len(data)
    return start


def head(data: bytes, count: int) -> list[str]:
    """The first `count` lines, and a mark if there are more."""
    lines = first_lines(data, count + 1)
    shown = [line(text) for text in lines[:count]]
    return [*shown, "..."] if len(lines) > count else shown


def quote(token: bytes) -> str:
    """A token in ASCII, so that letters which look alike can be told apart."""
    text = decode(token[:100])
    shown = "".join(char if "!" <= char <= "~" else _escape(char) for char in text)
    return f'"{clip(shown, 32)}"'


def short_path(path: Path | str) -> str:
    return str(path).removeprefix(os.getcwd() + os.sep).removeprefix("./")


def split_words(text: str) -> list[str]:
    """A command's words, as a shell would find them. Nothing is expanded."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise JudgeError(f"{str(error).lower()} in {text}") from error
    if not (words and words[0]):
        raise JudgeError("the command is empty")
    return words


def command_line(words: Iterable[str]) -> str:
    """A command to paste into a shell. A word with control characters is written as $'...'."""
    return " ".join(shlex.quote(word) if word.isprintable() else _in_hex(word) for word in words)


def _in_hex(word: str) -> str:
    chars = map(chr, os.fsencode(word))
    plain = {chr(byte) for byte in range(32, 127)} - set("'\\")
    return "$'" + "".join(char if char in plain else f"\\x{ord(char):02x}" for char in chars) + "'"
