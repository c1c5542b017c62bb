"""When two different tokens may count as the same."""

from __future__ import annotations

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from typing import NamedTuple

from ..text import decode
from ..tokens import REAL

# Decimal, so that 1.1 is within 0.1 of 1, and no number overflows.
_MATH = Context(prec=100, Emin=MIN_EMIN, Emax=MAX_EMAX)


class Likeness(NamedTuple):
    ignore_case: bool = False
    tolerance: Decimal | None = None
    fractions_only: bool = False  # The tolerance does not excuse one whole number for another.

    def __call__(self, expected: bytes, found: bytes) -> bool:
        if self.ignore_case and decode(expected).lower() == decode(found).lower():
            return True
        if self.tolerance is None or not (REAL.fullmatch(expected) and REAL.fullmatch(found)):
            return False
        if self.fractions_only and not (expected + found).strip(b"+-0123456789"):
            return False
        wanted, got = Decimal(expected.decode()), Decimal(found.decode())
        allowed = _MATH.multiply(self.tolerance, max(wanted.copy_abs(), Decimal(1)))
        return _MATH.subtract(got, wanted).copy_abs() <= allowed

    def looser(self) -> dict[str, Likeness]:
        """The flags that a user may have forgotten, and what each would make of this."""
        flags = {} if self.ignore_case else {"--ignore-case": self._replace(ignore_case=True)}
        for eps in ("1e-9", "1e-6", "1e-4", "1e-3") if self.tolerance is None else ():
            flags[f"--tolerance {eps}"] = Likeness(self.ignore_case, Decimal(eps), True)
        return flags
