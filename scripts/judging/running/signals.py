"""Turn Ctrl-C and its like into an exception, so that every `with` and `finally` cleans up."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager

QUITTING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class Quit(BaseException):
    """A signal has told this process to end."""

    def __init__(self, number: int) -> None:
        self.number = number


def quit_on_signals() -> None:
    """Raise Quit on the first such signal. Later ones must not cut the cleaning up short."""
    quitting = False

    def handle(number: int, _frame: object) -> None:
        nonlocal quitting
        if not quitting:
            quitting = True
            raise Quit(number)

    for number in QUITTING:
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, handle)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold those signals back until the block has ended."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, QUITTING)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
