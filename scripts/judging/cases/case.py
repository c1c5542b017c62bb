"""An input and its answer, decoded however they were saved."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Sequence
from functools import cached_property

from ..text import as_utf_8, is_utf_8

_NO_BREAK_SPACE = "\xa0".encode()


class Case:
    """`input` and `answer` are as a judge would keep them, with LF line ends."""

    def __init__(
        self, stored_input: bytes, stored_answer: bytes | None = None, is_jurys: bool = False
    ) -> None:
        self._is_jurys = is_jurys
        self.input = self._converted(stored_input, as_utf_8(stored_input, "input"))
        self.has_answer = stored_answer is not None
        self.stored_answer = stored_answer or b""
        self.missing_answer = ""  # The error to give, if it needs an answer and has none.
        self.doubt = ""  # Why a match with its answer would prove nothing, if so.
        self.is_generated = False  # By `stress`.
        self.paths: Sequence[str] = ()  # Of the input and the answer, if they are files.
        # A Kattis package may give these three.
        self.validator_arguments: Sequence[str] = ()
        self.program_arguments: Sequence[str] = ()
        self.attachments: Sequence[tuple[str, bytes]] = ()  # Files for the work directory.

    @property
    def answer(self) -> bytes:
        return self.answer_forms[0]

    @cached_property
    def answer_forms(self) -> list[bytes]:
        """The answer as converted and, if it has no-break spaces, with those. An output may match
        either: they look like an accident of pasting, but may be what the jury meant."""
        text = as_utf_8(self.stored_answer, "answer")
        converted = self._converted(self.stored_answer, text)
        has_lost_some = _NO_BREAK_SPACE in text and _NO_BREAK_SPACE not in converted
        return [converted, _trimmed(text)] if has_lost_some else [converted]

    def _converted(self, stored: bytes, text: bytes) -> bytes:
        """`text` is the stored file, decoded."""
        if not self._is_jurys or text != stored.removeprefix(BOM_UTF8):
            # In another encoding, the same two bytes are a letter.
            is_pasted = _NO_BREAK_SPACE in text and is_utf_8(text)
            return _trimmed(text).replace(_NO_BREAK_SPACE, b" ") if is_pasted else _trimmed(text)
        # A jury's file keeps its characters. Only another system's line ends are converted.
        has_lf_line_ends = b"\n" in text and b"\r\n" not in text
        return text if has_lf_line_ends else _trimmed(text)


def _trimmed(data: bytes) -> bytes:
    """With LF line ends, and without the Ctrl-Z that DOS puts at the end of a file."""
    end = data.find(b"\x1a", len(data.rstrip(b"\x1a \t\r\n")))
    data = data if end < 0 else data[:end]
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
