"""The errors that the script raises, by whose fault they are."""

from collections.abc import Iterator
from contextlib import contextmanager


class WrongAnswer(Exception):
    """The program's output is wrong."""


class CompileError(Exception):
    """The solution does not build. The message is the compiler's."""


class JudgeError(Exception):
    """The fault is not the program's: a case file, a hook or the set-up is broken."""


class UsageError(Exception):
    """The command line, or the options in a problem file, make no sense."""


def explain(error: BaseException) -> str:
    if isinstance(error, JudgeError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


@contextmanager
def writing_in(folder: object) -> Iterator[None]:
    """Name the folder if a write fails. The system's error for a full disk names no path."""
    try:
        yield
    except OSError as error:
        raise JudgeError(f"cannot write in {folder}: {error.strerror}") from error
