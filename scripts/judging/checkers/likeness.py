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
    # A number may be within either of these tolerances.
    absolute: Decimal | None = None
    relative: Decimal | None = None
    fractions_only: bool = False  # They do not excuse one whole number for another.
    ignore_ascii_case: bool = False

    def __call__(self, expected: bytes, found: bytes) -> bool:
        if self.ignore_ascii_case and expected.lower() == found.lower():
            return True
        if self.ignore_case and decode(expected).lower() == decode(found).lower():
            return True
        if self.absolute is None and self.relative is None:
            return False
        if not (REAL.fullmatch(expected) and REAL.fullmatch(found)):
            return False
        if self.fractions_only and not (expected + found).strip(b"+-0123456789"):
            return False
        wanted, got = Decimal(expected.decode()), Decimal(found.decode())
        allowed = max(self.absolute or 0, _MATH.multiply(self.relative or 0, wanted.copy_abs()))
        return _MATH.subtract(got, wanted).copy_abs() <= allowed

    def looser(self) -> dict[str, Likeness]:
        """The flags that a user may have forgotten, and what each would make of this."""
        flags = {} if self.ignore_case else {"--ignore-case": self._replace(ignore_case=True)}
        if self.absolute is None:
            for eps in ("1e-9", "1e-6", "1e-4", "1e-3"):
                loose = Likeness(self.ignore_case, Decimal(eps), Decimal(eps), fractions_only=True)
                flags[f"--tolerance {eps}"] = loose
        return flags
