"""Wait for files and for signals."""

from __future__ import annotations

import os
import selectors
import signal
from collections.abc import Iterable


def ready(
    files: Iterable[int], seconds: float | None = None, event: int = selectors.EVENT_READ
) -> list[int]:
    """Those of the file descriptors that are ready. Waits up to `seconds` for the first."""
    with selector_for(files, event) as selector:
        return [key.fd for key, _ in selector.select(seconds)]


def selector_for(files: Iterable[int], event: int = selectors.EVENT_READ) -> selectors.BaseSelector:
    selector = selectors.DefaultSelector()  # Some of macOS's Pythons have no select.poll.
    for file in files:
        selector.register(file, event)
    return selector


def signal_pipe() -> int:
    """A pipe from which to read a byte for each signal that has a handler, SIGCHLD included."""
    read_end, write_end = os.pipe()
    os.set_blocking(write_end, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(write_end, warn_on_full_buffer=False)
    return read_end
