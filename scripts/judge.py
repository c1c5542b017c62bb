#!/usr/bin/env python3
"""A local judge: test, check and stress the solutions, or any other program."""

import gc
import io
import os
import signal
import sys
from importlib import import_module


def main() -> int:
    from judging.commands.arguments import parse

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends the script quietly.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = parse()
    # Each command imports only its own parts: start-up is a large share of a short run.
    status: int = import_module(f"judging.commands.{args.action}").main(args)
    print(end="", flush=True)
    gc.freeze()  # Spares the exit a last search for garbage.
    return status


def give_up(error: Exception) -> None:
    """Exit as the judge's fault, even if saying so fails: Python's own 1 would mean "wrong"."""
    try:
        from judging.errors import explain
        from judging.text import visible

        print(visible(f"judge.py: {explain(error)}"), file=sys.stderr, flush=True)
        sys.stdout.flush()
    finally:
        os._exit(3 if sys.argv[1:2] == ["check"] else 2)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except Exception as error:
        give_up(error)
