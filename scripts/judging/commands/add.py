"""The `add` command: save a pasted input and answer as the next case of a source."""

from __future__ import annotations

import os
import select
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..cases.saved import is_saved_by_us, save_case
from ..errors import JudgeError
from ..lookup import problem_file
from ..lookup.disk import Disk
from ..lookup.nearby import look
from ..lookup.new_case import place_for_added
from ..terminal import remark, say
from ..text import decode, short_path
from .kept_rules import own_file, with_kept_rules
from .options import Options

_LONGEST_LINE = 4095  # A terminal in its usual mode drops the rest of a longer line.
_FLAGS, _KEYS = 3, 6  # In what termios.tcgetattr returns.


def main(options: Options) -> int:
    assert options.source
    # A mistake in the problem file must show before anything has been pasted.
    source, options = Path(options.source), with_kept_rules(options)
    if sys.stdin.isatty():
        with _unbuffered_terminal() as terminal:
            data = terminal.read("paste the input, then press Ctrl-D")
            answer = terminal.read(
                "paste the answer, or nothing if you have none, then press Ctrl-D"
            )
    else:
        data, answer = sys.stdin.buffer.read(), b""
    if not (data.strip() or answer.strip()):
        raise JudgeError("the input and the answer are both empty, so nothing was saved")
    path = place_for_added(look(Disk(), source, not options.interactor, options.output_file or ""))
    saved = save_case(path, data, answer if answer.strip() else None)
    say(f"saved {' and '.join(map(short_path, saved))}")
    if not answer.strip() and not is_saved_by_us(path.stem):
        listing = f"{problem_file.UNANSWERED}={path.relative_to(source.parent)}"
        problem_file.update(own_file(source).path, [[listing]])
    return 0


class _Terminal:
    """Reads what is typed or pasted, and handles Ctrl-D, Backspace and Ctrl-U itself."""

    def __init__(self, keys: list[bytes]) -> None:
        # A Ctrl-D that was typed before we took over arrives as a zero byte.
        self._ends = ord(keys[termios.VEOF]), 0
        self._erase, self._kill = ord(keys[termios.VERASE]), ord(keys[termios.VKILL])
        self._unread: Iterator[int] = iter(b"")
        self.has_early_text = False

    def read(self, prompt: str) -> bytes:
        remark(prompt)
        text = bytearray()
        for byte in iter(self._next_byte, None):
            if byte in self._ends:
                break
            if byte in (self._erase, self._kill):
                _erase(text, whole_line=byte == self._kill)
            else:
                text.append(byte)
        print(file=sys.stderr)
        if self.has_early_text and _LONGEST_LINE in map(len, text.split(b"\n")):
            cause = f"a line of over {_LONGEST_LINE} bytes came before the prompt, and was cut"
            raise JudgeError(f"{cause}: paste it after the prompt")
        return bytes(text if text.endswith(b"\n") or not text else text + b"\n")

    def _next_byte(self) -> int | None:
        byte = next(self._unread, None)
        if byte is None:
            self._unread = iter(os.read(sys.stdin.fileno(), 1 << 16))
            byte = next(self._unread, None)
        return byte


@contextmanager
def _unbuffered_terminal() -> Iterator[_Terminal]:
    """Turn off the terminal's line buffer, so that a line of any length arrives whole."""
    usual, unbuffered = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    unbuffered[_FLAGS] &= ~termios.ICANON
    unbuffered[_KEYS][termios.VMIN], unbuffered[_KEYS][termios.VTIME] = 1, 0
    terminal = _Terminal(usual[_KEYS])
    try:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, unbuffered)
        terminal.has_early_text = bool(select.select([sys.stdin], [], [], 0)[0])
        yield terminal
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)


def _erase(text: bytearray, whole_line: bool) -> None:
    start = text.rfind(b"\n") + 1
    line = decode(bytes(text[start:]))
    kept = "" if whole_line else line[:-1]
    text[start:] = kept.encode(errors="surrogateescape")
    if sys.stderr.isatty():
        columns = len(line) - len(kept) + 2  # The terminal has shown the key itself, as in ^U.
        print("\b \b" * columns, end="", file=sys.stderr, flush=True)
