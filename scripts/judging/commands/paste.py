"""Read what is typed or pasted at a terminal. What is returned is what the screen shows.

The terminal's own line editing cuts long lines, and doubles the line ends of a paste with CRLF.
So it is turned off, and `Typing` does the editing and the echo.
"""

import os
import re
import signal
import sys
import termios
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import JudgeError
from ..running.waiting import ready
from ..terminal import remark
from ..text import decode

_LONGEST_LINE = 1023 if sys.platform == "darwin" else 4095  # That the terminal's editing keeps.
_INPUT_FLAGS, _LOCAL_FLAGS, _KEYS = 0, 3, 6  # In what termios.tcgetattr returns.
_ESCAPE, _DELETE = b"\x1b", b"\x7f"
_START_OF_A_SEQUENCE = rb"\x1b(?:O|\[[ -?]*)?"


class Typing:
    """One text, as it is being typed. A key that neither prints nor erases is ignored."""

    def __init__(self, erasing: dict[bytes, str]) -> None:
        """`erasing` maps each key that erases to a pattern of what it takes off the line."""
        self.text = bytearray()
        self._erasing = erasing
        self._sequence = b""  # The start of an arrow key, or of the like.
        self._previous = b""

    def press(self, key: bytes) -> bytes:
        """Takes one byte, and returns what the screen is to show for it."""
        previous, self._previous = self._previous, key
        sequence, self._sequence = self._sequence + key, b""
        if re.fullmatch(_START_OF_A_SEQUENCE, sequence):
            self._sequence = sequence
            return b""
        if len(sequence) > 2 and b"@" <= key <= b"~":  # It ends a sequence.
            return b""
        if key in self._erasing:
            return self._erase(self._erasing[key])
        if key == b"\r" or (key == b"\n" and previous != b"\r"):
            self.text += b"\n"
            return b"\n"
        if key == _ESCAPE:
            self._sequence = key
        if key != b"\t" and (key < b" " or key == _DELETE):
            return b""
        self.text += key
        return key.replace(b"\t", b" ")  # One column, so that erasing it takes one too.

    def _erase(self, pattern: str) -> bytes:
        start = self.text.rfind(b"\n") + 1
        line = decode(bytes(self.text[start:]))
        erased = re.match(pattern, line[::-1])
        count = erased.end() if erased else 0
        self.text[start:] = line[: len(line) - count].encode(errors="surrogateescape")
        return b"\b \b" * count


class Terminal:
    def __init__(self) -> None:
        self._usual = termios.tcgetattr(sys.stdin)
        keys = self._usual[_KEYS]
        # A Ctrl-D that was typed before we took over arrives as a zero byte.
        self._ends = keys[termios.VEOF], b"\0"
        # The patterns match the line from its end backwards.
        self._erasing = {b"\b": ".", _DELETE: ".", keys[termios.VERASE]: "."}
        self._erasing |= {keys[termios.VWERASE]: r"\s*\S*", keys[termios.VKILL]: ".*"}
        self._unread: deque[int] = deque()
        self._has_early_text = False  # The next read gets text that the terminal itself edited.
        self._may_be_altered = False

    def read(self, prompt: str) -> bytes:
        remark(prompt)
        typing, shown = Typing(self._erasing), bytearray()
        while self._unread or self._read_more():
            key = bytes([self._unread.popleft()])
            if key in self._ends:
                break
            shown += typing.press(key)
            if not self._unread:
                _echo(shown)
        _echo(shown + b"\n")
        if self._may_be_altered:
            raise JudgeError(
                "text that came before the prompt has blank lines, or a line of over "
                f"{_LONGEST_LINE} bytes: the terminal may have altered it, so paste it again"
            )
        text = bytes(typing.text)
        return text if text.endswith(b"\n") or not text else text + b"\n"

    def take_over(self, *_: object) -> None:
        modes = termios.tcgetattr(sys.stdin)
        was_editing = modes[_LOCAL_FLAGS] & termios.ICANON
        modes[_INPUT_FLAGS] &= ~termios.ICRNL
        modes[_LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO)
        modes[_KEYS][termios.VMIN], modes[_KEYS][termios.VTIME] = 1, 0
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
        if was_editing and ready([sys.stdin.fileno()], 0):
            self._has_early_text = True

    def give_back(self) -> None:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, self._usual)

    def suspend(self, *_: object) -> None:
        """On Ctrl-Z. The shell gets the terminal in its usual mode, until `fg`."""
        self.give_back()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self.suspend)
        self.take_over()

    def _read_more(self) -> bool:
        data = os.read(sys.stdin.fileno(), 1 << 16)
        if self._has_early_text:
            was_cut = max(map(len, data.split(b"\n"))) >= _LONGEST_LINE
            self._may_be_altered |= was_cut or b"\n\n" in data
            self._has_early_text = False
        self._unread += data
        return bool(data)


@contextmanager
def terminal() -> Iterator[Terminal]:
    ours = Terminal()
    try:
        signal.signal(signal.SIGTSTP, ours.suspend)
        signal.signal(signal.SIGCONT, ours.take_over)  # After a SIGSTOP, which cannot be handled.
        ours.take_over()
        yield ours
    finally:
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        ours.give_back()


def _echo(shown: bytearray) -> None:
    if sys.stderr.isatty():
        sys.stderr.buffer.write(shown)
        sys.stderr.buffer.flush()
    shown.clear()
