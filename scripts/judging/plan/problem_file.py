"""Read and edit a problem file, b.judge: options as they are typed in a shell, and # comments.

This module knows the options that say which problem it is, and which cases are its own. It leaves
the rest, which are rules, to plan/flags.py.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..cases.folder import Folder
from ..cases.write import write_new
from ..errors import JudgeError, explain, writing_in
from ..problem import is_file_name
from ..text import command_line, visible

PROBLEM_FILE = ".judge"
URL, SAMPLE, PROBLEM, INTERACTIVE = "--url", "--sample", "--problem", "--interactive"
_UNANSWERED = "--unanswered"  # Stored files have it. It has no effect.
MOST_BYTES = 1 << 20
_HEX_WORD = r"\$'((?:[ -&(-\[\]-~]|\\x[0-9a-f]{2})*)'"  # As `command_line` writes it.
_TOKEN = r"""(?x)
    (?P<comment> \#[^\r\n]* )
  | (?P<space> [\s\ufeff\x1a]+ | \\[\r\n] )
  | (?P<word> (?: [^\s\x1a'"\\] | \\[^\r\n] | '[^'\r\n]*' | "(?:[^"\\\r\n]|\\.)*" )+ )
  | (?P<mistake> . )
"""


class ProblemFile(NamedTuple):
    path: str
    title: str = ""  # Its first comment.
    url: str | None = None  # None unless the problem was received.
    samples: Sequence[str] = ()  # The paths of their inputs, from the file's folder.
    problem: str = ""  # The one that the source of its name solves. A folder may lead the name.
    is_interactive: bool = False
    input_file: str = ""  # It is among the rules too.
    rules: Sequence[str] = ()  # The words of all its other options.
    error: str = ""  # A mistake matters only to the sources that follow this file.

    @property
    def was_received(self) -> bool:
        return self.url is not None or bool(self.samples)

    @property
    def sample_paths(self) -> list[str]:
        return [os.path.abspath(Path(self.path).parent / name) for name in self.samples]


class _Option(NamedTuple):
    """A flag, and the words up to the next one."""

    words: list[str]
    spans: list[tuple[int, int]]

    @property
    def flag(self) -> str:
        return self.words[0].partition("=")[0]


def is_problem_file(name: str) -> bool:
    return name.lower().endswith(PROBLEM_FILE)


def read(path: str) -> ProblemFile:
    try:
        return parse(path, _load(path)[0])
    except (JudgeError, OSError) as error:
        return ProblemFile(path, error=f"cannot read {path}: {explain(error)}")


def parse(path: str, text: str) -> ProblemFile:
    values: dict[str, list[str]] = {URL: [], SAMPLE: [], _UNANSWERED: [], PROBLEM: []}
    rules, mistakes, input_file = [], list(_mistakes_in(text)), ""
    for option in _options_in(text):
        first, *rest = option.words
        given = first.split("=", 1)[1:] + rest
        if option.flag == "--input-file":
            input_file = "".join(given)
        if option.flag not in values:
            rules += option.words
        elif len(given) == 1:
            values[option.flag] += given
        else:
            mistakes.append(f"{option.flag} takes one value")
    if any("\0" in word for word in rules + values[PROBLEM]):
        mistakes.append("an option has a zero byte")
    problem = values[PROBLEM][-1].removesuffix(PROBLEM_FILE) if values[PROBLEM] else ""
    if values[PROBLEM] and not is_file_name(os.path.basename(problem)):
        mistakes.append(f"{PROBLEM} takes the name of a problem, as in {PROBLEM}=b")
    comment = re.match(r"# (.*)", text)
    return ProblemFile(
        path,
        title=comment[1].strip() if comment else "",
        url=values[URL][-1] if values[URL] else None,
        samples=values[SAMPLE],
        problem="" if mistakes else problem,
        is_interactive=INTERACTIVE in rules,
        input_file=input_file,
        rules=[word for word in rules if word != INTERACTIVE],
        error=f"{path}: {mistakes[0]}" if mistakes else "",
    )


def title_line(title: str) -> str:
    """A line end in the title is spelled out, so nothing in it can become an option."""
    return visible(title).strip()


def update(
    path: str, lines: Sequence[Sequence[str]], replaced: Container[str] = (), title: str = ""
) -> None:
    """Add these lines of words, and take out the `replaced` flags. All else stays as it was saved.

    A new file starts with the title.
    """
    if not os.path.lexists(path):
        text = edited(f"# {title_line(title)}\n" if title else "", lines, replaced)
        write_new({Path(path): text.encode()})
        return
    text, encoding = _load(path)
    data = edited(text, lines, replaced).encode(encoding, "surrogateescape")
    real = Path(os.path.realpath(path))
    if not os.access(real, os.W_OK):
        raise JudgeError(f"cannot write {path}: it is read-only")
    # Write a copy first, so that a full disk loses nothing.
    copy = real.with_name(f".{real.name}.{os.getpid()}")
    write_new({copy: data})
    with writing_in(real.parent):
        shutil.copymode(real, copy)
        copy.replace(real)


def edited(text: str, lines: Sequence[Sequence[str]], replaced: Container[str]) -> str:
    """The new words take the place of the first option that goes, or else follow the last line."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    new = line_end.join(command_line(words) for words in lines if words)
    going = [option for option in _options_in(text) if option.flag in replaced]
    spans = [span for option in going for span in option.spans]
    for start, end in reversed(spans[1:]):
        text = text[:start].rstrip(" \t") + text[end:]
    if spans:
        return text[: spans[0][0]] + new + text[spans[0][1] :]
    if text and not text.endswith(("\r", "\n")):
        text += line_end
    return text + new + line_end if new else text


def _load(path: str) -> tuple[str, str]:
    """Its text and its encoding. Bytes that are not of that encoding are kept as they are."""
    if os.path.isfile(path) and os.path.getsize(path) > MOST_BYTES:
        raise JudgeError(f"it is over the limit of {MOST_BYTES >> 20} MiB")
    data = Folder("").read(path)
    import json  # Slow to load, and most lookups read no file.

    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding, "surrogateescape"), encoding
    except UnicodeDecodeError as error:
        raise JudgeError(f"broken {encoding} text") from error


def _options_in(text: str) -> list[_Option]:
    options: list[_Option] = []
    for token in re.finditer(_TOKEN, text):
        if token.lastgroup == "word":
            word = _unquoted(token[0])
            if word.startswith("--") or not options:
                options.append(_Option([], []))
            options[-1].words.append(word)
            options[-1].spans.append(token.span())
    return options


def _unquoted(word: str) -> str:
    in_hex = re.fullmatch(_HEX_WORD, word)
    if in_hex:
        return os.fsdecode(in_hex[1].encode().decode("unicode_escape").encode("latin-1"))
    return shlex.split(word)[0] if set(word) & set("'\"\\") else word


def _mistakes_in(text: str) -> Iterator[str]:
    for token in re.finditer(_TOKEN, text):
        if token.lastgroup == "mistake":
            line = text.count("\n", 0, token.start()) + 1
            yield f"line {line}: this {token[0]} is never closed"
            return
