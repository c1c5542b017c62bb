"""The pipes between two programs that talk to each other."""

from __future__ import annotations

import os
from collections import deque
from contextlib import suppress
from itertools import groupby
from threading import Lock, Thread
from typing import Callable

_CHUNK = 1 << 16
_MOST_RECORDED = 8 << 20


class Transcript:
    """What both have said, in order. Of a very long exchange, only the end."""

    def __init__(self) -> None:
        self.total = 0  # In bytes, with what has been dropped.
        self._kept = 0
        self._chunks: deque[tuple[bytes, bytes]] = deque()
        self._lock = Lock()

    def add(self, label: bytes, chunk: bytes) -> None:
        with self._lock:
            self._chunks.append((label, chunk))
            self.total += len(chunk)
            self._kept += len(chunk)
            while self._kept > _MOST_RECORDED:
                self._kept -= len(self._chunks.popleft()[1])

    def text(self) -> bytes:
        """Each line after its speaker's label."""
        with self._lock:
            chunks = list(self._chunks)
        lines = []
        for label, turn in groupby(chunks, key=lambda item: item[0]):
            said = b"".join(chunk for _, chunk in turn)
            lines += [label + line + b"\n" for line in said.removesuffix(b"\n").split(b"\n")]
        return b"".join(lines)


class Pipe:
    """One direction. We hold both ends as well as the programs do, so that only we decide when the
    listener learns of the speaker's end, and the speaker never gets a SIGPIPE.

    With a transcript, a thread passes each chunk on. That is several times slower.
    """

    def __init__(self, transcript: Transcript | None, label: bytes) -> None:
        self.listening_end, self.speaking_end = os.pipe()
        self.is_open = True
        self._is_drained = False
        self._threads: list[Thread] = []
        if transcript:
            sink = self.speaking_end
            source, self.speaking_end = os.pipe()
            self._start(lambda: _relay(source, sink, transcript, label))

    def __enter__(self) -> Pipe:
        return self

    def __exit__(self, *_: object) -> None:
        """Both programs must be gone by now."""
        self.hang_up()
        if self._threads:
            self.drain()
        for thread in self._threads:
            thread.join(timeout=10)  # Only a process that has escaped us can keep it waiting.
        # A thread that still reads would go on with the next file to get this number.
        if not any(thread.is_alive() for thread in self._threads):
            os.close(self.listening_end)

    def hang_up(self) -> None:
        """The speaker is gone: let the listener reach the end of its input."""
        if self.is_open:
            self.is_open = False
            os.close(self.speaking_end)

    def drain(self) -> None:
        """The listener is gone: a full pipe must not block the speaker."""
        if not self._is_drained:
            self._is_drained = True
            os.set_blocking(self.listening_end, True)  # The listener may have changed that.
            self._start(lambda: _discard(self.listening_end))

    def _start(self, work: Callable[[], None]) -> None:
        self._threads.append(Thread(target=work, daemon=True))
        self._threads[-1].start()


def _relay(source: int, sink: int, transcript: Transcript, label: bytes) -> None:
    with suppress(OSError), open(source, "rb", buffering=0) as heard, open(sink, "wb") as passed_on:
        while chunk := heard.read(_CHUNK):
            transcript.add(label, chunk)
            passed_on.write(chunk)
            passed_on.flush()


def _discard(source: int) -> None:
    while os.read(source, _CHUNK):
        pass
