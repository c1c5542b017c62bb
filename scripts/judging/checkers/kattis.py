"""Kattis's default output validator, which a package tunes with arguments."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ..cases.case import Case
from ..tokens import REAL
from ..verdict import Judgement, Verdict
from .compare import by_spacing, by_tokens
from .likeness import Likeness

_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")


class Comparison(NamedTuple):
    alike: Likeness
    minds_spacing: bool

    @staticmethod
    def parse(arguments: Sequence[str]) -> Comparison:
        """Raises ValueError."""
        alike, minds_spacing = Likeness(ignore_ascii_case=True), False
        words = iter(arguments)
        for word in words:
            if word == "case_sensitive":
                alike = alike._replace(ignore_ascii_case=False)
            elif word == "space_change_sensitive":
                minds_spacing = True
            elif word in _TOLERANCES:
                value = next(words, "")
                if not REAL.fullmatch(value.encode()) or Decimal(value) < 0:
                    raise ValueError(f"expected a number of 0 or more after {word}")
                if word != "float_relative_tolerance":
                    alike = alike._replace(absolute=Decimal(value))
                if word != "float_absolute_tolerance":
                    alike = alike._replace(relative=Decimal(value))
            else:
                raise ValueError(f"the default validator takes no '{word}'")
        return Comparison(alike, minds_spacing)


def as_kattis_does(flags: Likeness, case: Case, output: bytes) -> Judgement:
    """What the user's `flags` set wins over the case's arguments."""
    alike, minds_spacing = Comparison.parse(case.arguments)
    alike = alike._replace(ignore_case=flags.ignore_case)
    if flags.absolute is not None:
        alike = alike._replace(absolute=flags.absolute, relative=flags.relative)
    judgement = by_tokens(case, output, alike)
    if judgement.verdict is Verdict.WA:
        return judgement._replace(notes=())  # The rules are known, so no flag was forgotten.
    return by_spacing(case, output) if minds_spacing else judgement
