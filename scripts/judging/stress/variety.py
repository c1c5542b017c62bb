"""Notice when many passed seeds prove little."""

from __future__ import annotations

from ..cases.case import Case


class Variety:
    def __init__(self) -> None:
        self._seeds = 0
        self._first_input = b""
        self._inputs_differ = False
        self._any_input = False
        self._any_answer = False

    def add(self, case: Case) -> None:
        if self._seeds == 0:
            self._first_input = case.input
        self._seeds += 1
        self._inputs_differ |= case.input != self._first_input
        self._any_input |= bool(case.input.strip())
        self._any_answer |= bool(case.answer.strip())

    def doubts(self, first_input_again: bytes | None, has_answers: bool) -> list[str]:
        """`first_input_again` is what the first seed gave when it was asked a second time."""
        doubts = []
        if not self._any_input:
            doubts.append("the generator printed nothing: every input was empty")
        elif self._seeds > 1 and not self._inputs_differ:
            doubts.append(f"the generator ignores its seed: all {self._seeds} inputs were the same")
        elif first_input_again not in (None, self._first_input):
            doubts.append("the generator ignores its seed: one seed gave two different inputs")
        if has_answers and not self._any_answer:
            doubts.append("every answer was empty")
        return doubts
