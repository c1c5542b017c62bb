"""The ways to judge an output. A checker may raise JudgeError where the fault is the jury's."""

from typing import Callable

from ..cases.case import Case
from ..verdict import Judgement

Checker = Callable[[Case, bytes], Judgement]
