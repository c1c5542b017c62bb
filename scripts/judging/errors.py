"""Whose fault a failure is."""


class WrongAnswer(Exception):
    """The program's output is wrong."""


class CompileError(Exception):
    """The solution does not build. The message is the compiler's."""


class JudgeError(Exception):
    """The fault is not the program's: a case file, a hook or the set-up is broken."""


def explain(error: BaseException) -> str:
    if isinstance(error, JudgeError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return f"{type(error).__name__}: {error}".removesuffix(": ")
