"""Print messages, progress and colour. Control characters in a message are spelled out."""

import os
import shutil
import sys

from .text import columns, command_line, rows_of, visible

GREEN, RED, YELLOW, MAGENTA = 32, 31, 33, 35


def script() -> str:
    """What the user typed to start this script."""
    name = os.path.basename(sys.argv[0])
    if shutil.which(name) == sys.argv[0]:
        return name
    return sys.argv[0] if "/" in sys.argv[0] else f"./{sys.argv[0]}"


def command(*words: str) -> str:
    """A line for the shell that starts this script again."""
    return command_line([script(), *words])


def fitted(line: str, indent: int = 4, taken: int = 0) -> str:
    """Safe to print, and wrapped to the terminal, of whose columns some may be `taken`.

    A command at its end stays whole, so that it can be pasted.
    """
    line, most = visible(line), columns() - taken
    if not 0 < most < len(line):
        return line
    start = f"{command()} "
    if line.lstrip().startswith(start):
        return line
    prose, colon, rest = line.partition(f": {start}")
    rows = rows_of(prose + colon[:1], most, indent)
    rows += [" " * indent + start + rest] if colon else []
    return ("\n" + " " * taken).join(rows)


def say(message: str) -> None:
    progress("")
    print(fitted(message), flush=True)


def remark(message: str) -> None:
    """Print on standard error, after the name that the script was started by."""
    progress("")
    print(fitted(f"{os.path.basename(sys.argv[0])}: {message}"), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    remark(f"warning: {message}")


def progress(message: str) -> None:
    """Show a line that the next message replaces."""
    if sys.stderr.isatty():
        shown = visible(message)[: (columns() or 80) - 1]  # Only one row is replaced.
        print(f"\r\x1b[K{shown}", end="", file=sys.stderr, flush=True)


def paint(colour: int, text: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return f"\x1b[{colour}m{text}\x1b[0m"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"


def flush() -> None:
    """Flush standard output. This also works if the script was started with it closed."""
    print(end="", flush=True)
