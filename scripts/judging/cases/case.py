"""An input and its answer, decoded once however they were saved."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Sequence
from functools import cached_property

from ..text import as_utf_8


class Case:
    """`input` and `answer` are as a judge would keep them: UTF-8, LF, ordinary spaces."""

    def __init__(self, stored_input: bytes, stored_answer: bytes | None = None) -> None:
        self.input = _plain(_trim(as_utf_8(stored_input, "input")))
        self.has_answer = stored_answer is not None
        self.stored_answer = stored_answer or b""
        self.paths: Sequence[str] = ()  # Of the input and the answer, if they are files.
        self.arguments: Sequence[str] = ()  # For a Kattis output validator.

    @property
    def answer(self) -> bytes:
        return self.spellings[0]

    @cached_property
    def spellings(self) -> list[bytes]:
        """The answer, from fully normalised down to as it was stored.

        Output is never normalised, for no judge would do that. But what looks like an accident
        of saving may be the jury's very bytes, and a program that prints those is right.
        """
        stored = self.stored_answer
        decoded = _trim(as_utf_8(stored, "answer"))
        undecoded = _trim(stored.removeprefix(BOM_UTF8))
        return list(dict.fromkeys([_plain(decoded), decoded, undecoded, _with_lf(stored)]))


def _trim(data: bytes) -> bytes:
    """End the file at the first of its closing Ctrl-Z, as DOS would."""
    end = data.find(b"\x1a", len(data.rstrip(b"\x1a \t\r\n")))
    return _with_lf(data if end < 0 else data[:end])


def _with_lf(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _plain(data: bytes) -> bytes:
    return data.replace("\xa0".encode(), b" ")
