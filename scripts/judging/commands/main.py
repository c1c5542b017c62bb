"""From the command line to an exit code."""

import gc
import io
import os
import signal
import sys
from importlib import import_module

from ..running.environment import clean_environment
from ..running.worker import Quit, quit_on_signals
from ..terminal import flush
from .arguments import parse


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it is ignored, exit codes are lost.
    quit_on_signals()
    clean_environment()
    try:
        options = parse(sys.argv[1:])
        # Load only this command's module, for a quick start.
        command = import_module(f".{options.action}", __package__)
        gc.freeze()  # A collection in a worker would otherwise copy all that is loaded so far.
        gc.enable()
        code: int = command.main(options)
        flush()
    except BrokenPipeError:  # `| head` ends the script quietly.
        return _die_by(signal.SIGPIPE)
    except Quit as request:
        return 128 + signal.SIGINT if request.number == signal.SIGINT else _die_by(request.number)
    return code


def _die_by(number: int) -> int:
    """After cleaning up, end as the signal would have ended the script."""
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    return 128 + number
