"""From the command line to an exit code."""

from __future__ import annotations

import io
import os
import signal
import sys

from ..running.signals import Quit, quit_on_signals
from ..text import flush
from . import check, run, stress, submission, test
from .arguments import parse

_COMMANDS = {
    "test": test.main,
    "run": run.main,
    "stress": stress.main,
    "submission": submission.main,
    "check": check.main,
}


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it is ignored, exit codes are lost.
    quit_on_signals()
    try:
        options = parse(sys.argv[1:])
        code = _COMMANDS[options.action](options)
        flush()
    except BrokenPipeError:  # `| head` ends the script quietly.
        return _die_by(signal.SIGPIPE)
    except Quit as request:
        return 128 + signal.SIGINT if request.number == signal.SIGINT else _die_by(request.number)
    return code


def _die_by(number: int) -> int:
    """Now that all is cleaned up, end as the signal would have ended us."""
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    return 128 + number
