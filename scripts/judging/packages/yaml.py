"""Just enough YAML for a package's settings, since the standard library has none.

A value is parsed only when it is asked for, so the rest of a file may hold anything. Values are
strings, lists and mappings. Anchors, aliases and tags are refused, never guessed at.
"""

from __future__ import annotations

import re
from typing import NamedTuple, NoReturn, Union

from ..errors import JudgeError
from ..text import as_utf_8
from .package import positive

_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*\'"""
_KEY = re.compile(rf"({_QUOTED}|[^\s#\[{{-][^:]*?|-\S[^:]*?)\s*:(.*)")
_COMMENT = re.compile(r"(?m)(?:^|[ \t])#.*")
# In flow style, plain text ends at a comma, a bracket, a comment, or a colon before a space.
_PLAIN = r"(?:[^\s,:\[\]{}]|:(?![\s,\[\]{}]|$)|\s+(?=[^\s#,:\[\]{}]))+"
_FLOW_TOKEN = re.compile(rf"#[^\n]*|{_QUOTED}|[,:\[\]{{}}]|(?!\s){_PLAIN}", re.DOTALL)
_ESCAPES = {'"': '"', "\\": "\\", "/": "/", "t": "\t", "n": "\n"}


class _Unparsed(NamedTuple):
    """What follows a key or a list's dash: the rest of its line, and the lines below it."""

    first: str
    more: list[str]


class _Unreadable(NamedTuple):
    why: str


_Value = Union[None, str, list["_Value"], dict[str, "_Value"], _Unparsed, _Unreadable]


class Settings:
    """One file. A key is a path such as "limits.memory"; one that is missing has no value."""

    def __init__(self, file: str, data: bytes) -> None:
        self._file = file
        lines = as_utf_8(data, file).decode().splitlines()
        is_marker = re.compile(r"(---|\.\.\.)\s*(#.*)?|%.*").fullmatch
        self._top = _Unparsed("", [line for line in lines if not is_marker(line)])

    def words(self, key: str) -> list[str] | None:
        """From a list, or from a string of words."""
        value = self._get(key)
        if value is None or isinstance(value, str):
            return None if value is None else value.split()
        items = [self._parsed(key, item) for item in value] if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            self.refuse(key, "expected words, or a list of them")
        return list(map(str, items))

    def number(self, key: str) -> float | None:
        value = self._get(key)
        if value is None:
            return None
        if not isinstance(value, str):
            self.refuse(key, "expected a number")
        try:
            return positive(value.strip())
        except ValueError as error:
            self.refuse(key, str(error))

    def refuse(self, key: str, why: str) -> NoReturn:
        raise JudgeError(f"{self._file}: {key}: {why}")

    def _get(self, key: str) -> _Value:
        value = self._parsed(key, self._top)
        for name in key.split("."):
            if value is None:
                return None
            if not isinstance(value, dict):
                self.refuse(key, f"expected a mapping where `{name}` would be")
            if name not in value and "<<" in value:
                self.refuse(key, "cannot follow a merge key")
            value = self._parsed(key, value.get(name))
        return value

    def _parsed(self, key: str, value: _Value) -> _Value:
        try:
            value = _block(value) if isinstance(value, _Unparsed) else value
        except ValueError as error:
            self.refuse(key, str(error))
        if isinstance(value, _Unreadable):
            self.refuse(key, value.why)
        return value


def _block(unparsed: _Unparsed) -> _Value:
    first = unparsed.first.strip()
    if first.startswith(("|", ">")):  # Line breaks only ever part words for us.
        return " ".join(line.strip() for line in unparsed.more)
    lines = [line for line in unparsed.more if _COMMENT.sub("", line).strip()]
    if lines and not _COMMENT.sub("", first):
        if re.match(r"\s*-(\s|$)", lines[0]):
            return _list(lines)
        if _is_key_and_value(lines[0]):
            return _mapping(lines)
        first = ""
    text = "\n".join([first, *lines]).strip()
    if not text.startswith(("[", "{", '"', "'")):
        plain = " ".join(_COMMENT.sub("", text).split())
        if ": " in plain:
            raise ValueError(f"cannot read '{plain}': check its indentation and quotes")
        return _scalar(plain)
    tokens = [token for token in _FLOW_TOKEN.findall(text) if not token.startswith("#")]
    tokens.reverse()  # The next one is popped off the end.
    value = _flow(tokens)
    if tokens:
        raise ValueError(f"did not expect '{tokens[-1]}'")
    return value


def _mapping(lines: list[str]) -> _Value:
    entries: dict[str, _Value] = {}
    latest = _Unparsed("", [])
    for line in lines:
        key = _KEY.fullmatch(line.strip())
        if not key or _indent(line) > _indent(lines[0]):
            if key and _is_key_and_value(line) and not _has_room(latest, line):
                entries[key[1].strip("\"'")] = _Unreadable("it is indented too far")
            latest.more.append(line)
            continue
        name, latest = key[1].strip("\"'"), _Unparsed(key[2], [])
        if name in entries:
            entries[name] = _Unreadable("it is given twice")
        elif not _is_key_and_value(line) or _indent(line) < _indent(lines[0]):
            entries[name] = _Unreadable("its indentation or the space after its colon is missing")
        else:
            entries[name] = latest
    return entries


def _has_room(value: _Unparsed, line: str) -> bool:
    """Whether an indented line with a key can be a part of this value, which is above it."""
    first = _COMMENT.sub("", value.first).strip()
    if not first:
        return not value.more or _indent(line) >= _indent(value.more[0])
    if first.startswith(('"', "'")):
        return not re.match(_QUOTED, value.first.strip())
    if first.startswith(("[", "{")):
        return first.count("[") + first.count("{") > first.count("]") + first.count("}")
    return first.startswith(("|", ">", "&", "!"))


def _list(lines: list[str]) -> _Value:
    items: list[_Unparsed] = []
    for line in lines:
        if _indent(line) > _indent(lines[0]):
            items[-1].more.append(line)
        elif re.match(r"\s*-(\s|$)", line):
            items.append(_Unparsed(line.strip()[1:], []))
        else:
            raise ValueError(f"expected an item of a list, found '{line.strip()}'")
    return [*items]


def _flow(tokens: list[str]) -> _Value:
    token = _next(tokens)
    if token not in ("[", "{"):
        return _scalar(token)
    items: list[_Value] = []
    entries: dict[str, _Value] = {}
    closer = "]" if token == "[" else "}"
    while tokens[-1:] != [closer]:
        if token == "[":
            items.append(_flow(tokens))
        else:
            name = _next(tokens).strip("\"'")
            _expect(":", tokens)
            value = None if tokens[-1:] in ([","], [closer]) else _flow(tokens)
            entries[name] = _Unreadable("it is given twice") if name in entries else value
        if tokens[-1:] != [closer]:
            _expect(",", tokens)
    tokens.pop()
    return items if token == "[" else entries


def _next(tokens: list[str]) -> str:
    if not tokens:
        raise ValueError("a bracket is never closed")
    return tokens.pop()


def _expect(wanted: str, tokens: list[str]) -> None:
    token = _next(tokens)
    if token != wanted:
        raise ValueError(f"expected '{wanted}', found '{token}'")


def _scalar(text: str) -> _Value:
    if text in ("", "~", "null", "Null", "NULL"):
        return None
    if not re.fullmatch(_QUOTED, text, re.DOTALL):
        is_special = text.startswith(("&", "*", "!", '"', "'", ",", "]", "}"))
        return _Unreadable(f"cannot read '{text}'") if is_special else text
    if text.startswith("'"):
        return text[1:-1].replace("''", "'")
    if not set(re.findall(r"(?s)\\(.)", text)) <= _ESCAPES.keys():
        return _Unreadable(f"cannot read the escapes in {text}")
    return re.sub(r"\\(.)", lambda escape: _ESCAPES[escape[1]], text[1:-1])


def _is_key_and_value(line: str) -> bool:
    """With no space after its colon, as in an address, a line is plain text."""
    key = _KEY.fullmatch(line.strip())
    return key is not None and not key[2][:1].strip()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
