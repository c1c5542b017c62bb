"""Compare two numbers within a tolerance. In decimal, 1.1 is within 0.1 of 1, and none overflow."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from ..tokens import REAL

_MATH = Context(prec=100, Emin=MIN_EMIN, Emax=MAX_EMAX)


class Tolerance:
    def __init__(self, absolute: str, relative: str) -> None:
        self._absolute, self._relative = Decimal(absolute or 0), Decimal(relative or 0)

    def allows(self, expected: bytes, found: bytes) -> bool:
        if not (REAL.fullmatch(expected) and REAL.fullmatch(found)):
            return False
        relative = _MATH.multiply(self._relative, Decimal(expected.decode()).copy_abs())
        return distance(expected, found) <= max(self._absolute, relative)


def distance(expected: bytes, found: bytes) -> Decimal:
    return _MATH.subtract(Decimal(found.decode()), Decimal(expected.decode())).copy_abs()
