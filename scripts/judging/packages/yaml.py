"""Just enough YAML for a package's settings, since the standard library has none.

A value is parsed only when it is asked for, so the rest of a file may hold anything. Values are
strings, lists and mappings. Anchors, aliases and tags are refused.
"""

from __future__ import annotations

import re
from copy import copy
from typing import NamedTuple, NoReturn, Union

from ..errors import JudgeError
from ..text import as_text, clip
from .package import positive

MOST_BYTES, MOST_DEPTH = 256 * 1024, 50
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*\'"""
_KEY = re.compile(rf"((?:{_QUOTED})\s*|[^\s#\[{{-][^:]*|-\S[^:]*):(.*)")
_COMMENT = re.compile(r"(?m)(?:^|[ \t])#.*")
_STARTS_A_MAPPING = re.compile(r"""(["']?)[\w./-]+\1\s*:(\s|$)""")
_LIST_ITEM = re.compile(r"-(\s|$)")
# In flow style, plain text ends at a comma, a bracket, a comment, or a colon before a space.
_PLAIN = r"(?:[^\s,:\[\]{}]|:(?![\s,\[\]{}]|$)|\s+(?=[^\s#,:\[\]{}]))+"
_FLOW_TOKEN = re.compile(rf"#[^\n]*|{_QUOTED}|[,:\[\]{{}}]|(?!\s){_PLAIN}", re.DOTALL)
_ESCAPES = {'"': '"', "\\": "\\", "/": "/", "t": "\t", "n": "\n"}


class _Line(NamedTuple):
    number: int
    indent: int
    text: str  # Stripped.


class _Unparsed(NamedTuple):
    """What follows a key or a list's dash: the rest of its line, and the lines below it."""

    first: _Line
    more: list[_Line]


class _Unreadable(NamedTuple):
    line: int
    why: str


class _Mapping(NamedTuple):
    entries: dict[str, _Value]
    unknown: list[_Line]  # Lines and keys that we do not understand. They may hide a key.


_Value = Union[None, str, list["_Value"], _Mapping, _Unparsed, _Unreadable]


class Settings:
    """One file. A key is a path such as "limits.memory". A missing key has the value None."""

    def __init__(self, file: str, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise JudgeError(f"{file} has {len(data)} bytes, over the limit of {MOST_BYTES}")
        self._file = file
        lines = []
        for number, text in enumerate(as_text(data, file).splitlines(), 1):
            text = re.sub(r"^(?:---|\.\.\.)(?:\s+|$)|^%.*", "", text)  # Markers and directives.
            lines.append(_Line(number, len(text) - len(text.lstrip()), text.strip()))
        self._top: _Value = _Unparsed(_Line(1, 0, ""), lines)
        self._parsed_blocks: dict[int, _Value] = {}  # By the id of each _Unparsed.

    def items(self) -> list[Settings]:
        """For a file that is a list of mappings, each of those. Any other file has none."""
        top = self._parsed("its list", self._top)
        items = []
        for item in top if isinstance(top, list) else []:
            items.append(copy(self))
            items[-1]._top = item
        return items

    def keys_in(self, key: str = "") -> list[str]:
        """Those of a mapping, by default the file's own. A key may have no value."""
        value = self._get(key) if key else self._parsed("its keys", self._top)
        if not isinstance(value, _Mapping):
            return []
        return [*value.entries, *(line.text.partition(":")[0] for line in value.unknown)]

    def text(self, key: str) -> str | None:
        words = self.words(key)
        return None if words is None else " ".join(words)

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

    def flattened(self, key: str) -> dict[str, str]:
        """The strings of a mapping, and as "outer.inner" those of the mappings directly in it."""
        strings = {}
        for name, value in self._entries(key, self._get(key)).items():
            if isinstance(value, str):
                strings[name] = value
            else:
                strings.update(
                    {f"{name}.{k}": str(v) for k, v in self._entries(key, value).items()}
                )
        return strings

    def refuse(self, key: str, why: str) -> NoReturn:
        raise JudgeError(f"{self._file}: {key}: {why}")

    def _entries(self, key: str, value: _Value) -> dict[str, _Value]:
        if value is None:
            return {}
        if not isinstance(value, _Mapping) or value.unknown:
            self.refuse(key, "expected a mapping of names to values")
        return {name: self._parsed(key, entry) for name, entry in value.entries.items()}

    def _get(self, key: str) -> _Value:
        unparsed: _Value = self._top
        for name in key.split("."):
            value = self._parsed(key, unparsed)
            if value is None:
                return None
            if not isinstance(value, _Mapping):
                where = f"line {_start_of(unparsed)}: " if isinstance(unparsed, _Unparsed) else ""
                self.refuse(key, f"{where}expected a mapping where `{name}` would be")
            for line in value.unknown:
                # An alias, a merge, an explicit key or an escape could stand for any key.
                could_be_any = line.text.startswith(("*", "<<", "?")) or "\\" in line.text
                if name in line.text or (could_be_any and name not in value.entries):
                    self.refuse(key, f"line {line.number}: cannot read '{clip(line.text)}'")
            unparsed = value.entries.get(name)
        return self._parsed(key, unparsed)

    def _parsed(self, key: str, value: _Value) -> _Value:
        if isinstance(value, _Unparsed):
            if id(value) not in self._parsed_blocks:
                self._parsed_blocks[id(value)] = _block(value)
            value = self._parsed_blocks[id(value)]
        if isinstance(value, _Unreadable):
            self.refuse(key, f"line {value.line}: {value.why}")
        return value


def _start_of(unparsed: _Unparsed) -> int:
    lines = [line for line in (unparsed.first, *unparsed.more) if _has_content(line)]
    return (lines[0] if lines else unparsed.first).number


def _has_content(line: _Line) -> bool:
    return bool(line.text) and not line.text.startswith("#")


def _block(unparsed: _Unparsed) -> _Value:
    first, number = unparsed.first, _start_of(unparsed)
    if first.text.startswith(("|", ">")):  # For us, line breaks only ever separate words.
        return " ".join(line.text for line in unparsed.more)
    lines = list(filter(_has_content, [first, *unparsed.more]))
    if lines and not _has_content(first):
        if _LIST_ITEM.match(lines[0].text):
            return _list(lines)
        if _is_key_and_value(lines[0]):
            return _mapping(lines)
    text = "\n".join(line.text for line in lines)
    if not text.startswith(("[", "{", '"', "'")):
        plain = " ".join(_COMMENT.sub("", text).split())
        if ": " in plain:
            why = f"cannot read '{clip(plain)}': check its indentation and quotes"
            return _Unreadable(number, why)
        return _scalar(plain, number)
    tokens = [token for token in _FLOW_TOKEN.findall(text) if not token.startswith("#")]
    tokens.reverse()  # The next one is popped off the end.
    try:
        value = _flow(tokens, number, depth=1)
    except ValueError as error:
        return _Unreadable(number, str(error))
    return _Unreadable(number, f"did not expect '{clip(tokens[-1])}'") if tokens else value


def _mapping(lines: list[_Line]) -> _Mapping:
    mapping, indent = _Mapping({}, []), lines[0].indent
    latest, is_open = _Unparsed(lines[0], []), False
    for line in lines:
        key = _KEY.fullmatch(line.text)
        name = key[1].strip().strip("\"'") if key else ""
        if key and line.indent <= indent and _is_plain(name):
            latest = _Unparsed(line._replace(text=key[2].strip()), [])
            is_open = _continues_below(latest.first.text)
            if name in mapping.entries:
                mapping.entries[name] = _Unreadable(line.number, "it is given twice")
            elif not _is_key_and_value(line) or line.indent < indent:
                why = "its indentation or the space after its colon is missing"
                mapping.entries[name] = _Unreadable(line.number, why)
            else:
                mapping.entries[name] = latest
            continue
        is_a_block = not _has_content(latest.first)
        if line.indent > indent:
            is_in_line = is_a_block and (not latest.more or line.indent >= latest.more[0].indent)
            if _is_key_and_value(line) and not (is_open or is_in_line):
                mapping.entries[name] = _Unreadable(line.number, "it is indented too far")
        elif key or not (is_a_block and _LIST_ITEM.match(line.text)):
            mapping.unknown.append(line)
            if key:  # The lines below it are its own value, and not that of the key above.
                latest, is_open = _Unparsed(line, []), True
        latest.more.append(line)
    return mapping


def _continues_below(value: str) -> bool:
    """Whether a value that starts on its key's line can go on in lines that look like keys."""
    if value.startswith(('"', "'")):
        return not re.match(_QUOTED, value)
    value = _COMMENT.sub("", value)
    if value.startswith(("[", "{")):
        return value.count("[") + value.count("{") > value.count("]") + value.count("}")
    return value.startswith(("|", ">", "&", "!"))


def _list(lines: list[_Line]) -> _Value:
    items: list[_Unparsed] = []
    for line in lines:
        if line.indent > lines[0].indent:
            items[-1].more.append(line)
        elif _LIST_ITEM.match(line.text):
            text = line.text[1:].strip()
            first = _Line(line.number, line.indent + len(line.text) - len(text), text)
            # A mapping may start on the line of the dash.
            is_a_mapping = _STARTS_A_MAPPING.match(text)
            items.append(
                _Unparsed(first._replace(text=""), [first])
                if is_a_mapping
                else _Unparsed(first, [])
            )
        else:
            return _Unreadable(line.number, f"expected a list's item, found '{clip(line.text)}'")
    return [*items]


def _flow(tokens: list[str], line: int, depth: int) -> _Value:
    token = _next(tokens)
    if token not in ("[", "{"):
        return _scalar(token, line)
    if depth > MOST_DEPTH:
        raise ValueError(f"brackets are nested over {MOST_DEPTH} deep")
    items: list[_Value] = []
    mapping = _Mapping({}, [])
    closer = "]" if token == "[" else "}"
    while tokens[-1:] != [closer]:
        if token == "[":
            items.append(_flow(tokens, line, depth + 1))
        else:
            name = _next(tokens).strip("\"'")
            _expect(":", tokens)
            value = None if tokens[-1:] in ([","], [closer]) else _flow(tokens, line, depth + 1)
            if not _is_plain(name):
                mapping.unknown.append(_Line(line, 0, name))
            is_repeated = name in mapping.entries
            mapping.entries[name] = _Unreadable(line, "it is given twice") if is_repeated else value
        if tokens[-1:] != [closer]:
            _expect(",", tokens)
    tokens.pop()
    return items if token == "[" else mapping


def _next(tokens: list[str]) -> str:
    if not tokens:
        raise ValueError("a bracket is never closed")
    return tokens.pop()


def _expect(wanted: str, tokens: list[str]) -> None:
    token = _next(tokens)
    if token != wanted:
        raise ValueError(f"expected '{wanted}', found '{clip(token)}'")


def _scalar(text: str, line: int) -> _Value:
    if text in ("", "~", "null", "Null", "NULL"):
        return None
    if not re.fullmatch(_QUOTED, text, re.DOTALL):
        is_special = text.startswith(("&", "*", "!", '"', "'", ",", "]", "}"))
        return _Unreadable(line, f"cannot read '{clip(text)}'") if is_special else text
    if text.startswith("'"):
        return text[1:-1].replace("''", "'")
    if not set(re.findall(r"(?s)\\(.)", text)) <= _ESCAPES.keys():
        return _Unreadable(line, f"cannot read the escapes in {clip(text)}")
    return re.sub(r"\\(.)", lambda escape: _ESCAPES[escape[1]], text[1:-1])


def _is_plain(key: str) -> bool:
    """False for a key with an anchor, a tag, an escape or anything else that we do not follow."""
    return re.fullmatch(r"[\w./-]+", key) is not None


def _is_key_and_value(line: _Line) -> bool:
    """With no space after its colon, as in an address, a line is plain text."""
    key = _KEY.fullmatch(line.text)
    return key is not None and not key[2][:1].strip()
