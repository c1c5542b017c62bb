"""The pipes between a program and its interactor."""

from __future__ import annotations

import fcntl
import os
import sys
import termios
from collections import deque
from contextlib import suppress
from itertools import groupby
from selectors import EVENT_WRITE
from threading import Lock, Thread
from typing import Callable

from .limits import MB
from .waiting import ready

_CHUNK = 1 << 16
_MOST_RECORDED = 8 * MB
_F_SETPIPE_SZ = 1031  # Python names it only from 3.10.


class Transcript:
    """What both sides have sent, in order. Of a very long exchange, only the end."""

    def __init__(self, stops_when_stuck: bool = False) -> None:
        self.stops_when_stuck = stops_when_stuck  # End the run at a deadlock or a flood.
        self.total = 0  # In bytes, including those that were dropped.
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

    def sent_by(self, label: bytes) -> bytes:
        with self._lock:
            return b"".join(chunk for sender, chunk in self._chunks if sender == label)

    def text(self) -> bytes:
        """Each line after the label of its sender."""
        with self._lock:
            chunks = list(self._chunks)
        turns = []
        for label, turn in groupby(chunks, key=lambda item: item[0]):
            sent = b"".join(chunk for _, chunk in turn).removesuffix(b"\n")
            turns.append(label + sent.replace(b"\n", b"\n" + label) + b"\n")
        return b"".join(turns)


class Pipe:
    """One direction. The judge keeps both ends open too, so the writer never gets SIGPIPE, and the
    reader sees the end of its input only after the judge has called `close_write_end`.

    With a transcript, a thread copies each chunk across. That is several times slower.
    """

    def __init__(self, transcript: Transcript | None, label: bytes) -> None:
        self.read_end, self.write_end = os.pipe()
        if sys.platform == "linux":
            with suppress(OSError):  # The system may allow less than problemtools' 1 MiB.
                fcntl.fcntl(self.write_end, _F_SETPIPE_SZ, MB)
        self._is_open = True
        self._is_drained = False
        self._threads: list[Thread] = []
        if transcript:
            sink = self.write_end
            source, self.write_end = os.pipe()
            self._start(lambda: _copy(source, sink, transcript, label))

    def __enter__(self) -> Pipe:
        return self

    def __exit__(self, *_: object) -> None:
        """Both programs must have ended by now."""
        self.close_write_end()
        if self._threads:
            self.drain()
        for thread in self._threads:
            thread.join(timeout=10)  # Only a process that escaped being killed can delay it.
        # A thread that still reads would go on to read the next file that gets this number.
        if not any(thread.is_alive() for thread in self._threads):
            os.close(self.read_end)

    def unread_bytes(self) -> int:
        return int.from_bytes(fcntl.ioctl(self.read_end, termios.FIONREAD, bytes(4)), sys.byteorder)

    def is_full(self) -> bool:
        return self._is_open and not ready([self.write_end], 0, EVENT_WRITE)

    def close_write_end(self) -> None:
        if self._is_open:
            self._is_open = False
            os.close(self.write_end)

    def drain(self) -> None:
        """Discard all that is written from now on. The reader has ended, and must block no one."""
        if not self._is_drained:
            self._is_drained = True
            os.set_blocking(self.read_end, True)  # The reader may have changed that.
            self._start(lambda: _discard(self.read_end))

    def _start(self, work: Callable[[], None]) -> None:
        self._threads.append(Thread(target=work, daemon=True))
        self._threads[-1].start()


def _copy(source: int, sink: int, transcript: Transcript, label: bytes) -> None:
    with suppress(OSError), open(source, "rb", buffering=0) as reader, open(sink, "wb") as writer:
        while chunk := reader.read(_CHUNK):
            transcript.add(label, chunk)
            writer.write(chunk)
            writer.flush()


def _discard(source: int) -> None:
    while os.read(source, _CHUNK):
        pass
