"""Named, bounded reads for checkers and brute forces."""

import re
from math import isfinite
from typing import NoReturn

from .errors import JudgeError, WrongAnswer
from .text import decode, quote

TOKEN = re.compile(rb"\S+")
# int() would also take "1_0" and other scripts' digits. Only an input may write "+3" or "03".
_PLAIN_INTEGER = rb"0|-?[1-9][0-9]{0,999}"
_ANY_INTEGER = rb"[-+]?[0-9]{1,1000}"
# float() would also take "nan", "inf" and "1_0".
REAL = re.compile(rb"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,9})?")


class Tokens:
    """The tokens of an "input", an "output" or an "answer".

    A bad token in the output is a wrong answer. In the input or the answer it is a judge error.
    So a checker can read both the output and the answer with one function.
    """

    def __init__(self, data: bytes, role: str) -> None:
        self._tokens = map(re.Match.group, TOKEN.finditer(data))
        self._role = role
        self._integer = re.compile(_ANY_INTEGER if role == "input" else _PLAIN_INTEGER)

    def integer(self, name: str, low: int, high: int) -> int:
        token = next(self._tokens, b"")
        if self._integer.fullmatch(token):
            number = int(token)
            if low <= number <= high:
                return number
        self._unexpected(f"{name}: expected a whole number from {low} to {high}", token)

    def real(self, name: str, low: float, high: float) -> float:
        token = next(self._tokens, b"")
        if REAL.fullmatch(token):
            number = float(token)
            if isfinite(number) and low <= number <= high:
                return number
        self._unexpected(f"{name}: expected a number from {low} to {high}", token)

    def word(self, name: str, *choices: str) -> str:
        """Read one of `choices`, or any token if there are none."""
        token = next(self._tokens, b"")
        word = decode(token)
        if not word or (choices and word not in choices):
            self._unexpected(f"{name}: expected {' or '.join(choices) or 'a word'}", token)
        return word

    def end(self) -> None:
        token = next(self._tokens, b"")
        if token:
            self._unexpected(f"expected the end of the {self._role}", token)

    def reject(self, reason: str) -> NoReturn:
        if self._role == "output":
            raise WrongAnswer(reason)
        raise JudgeError(f"bad {self._role} file: {reason}")

    def _unexpected(self, expected: str, token: bytes) -> NoReturn:
        found = quote(token) if token else f"the end of the {self._role}"
        self.reject(f"{expected}, found {found}")
