"""Counts and shares that may be inexact, and always say so."""

import math
import sys
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from jumpscope.certify.counting import CountEstimate

Kind = Literal["exact", "estimate", "bounds"]

LARGEST_IN_FULL = 10**30


@dataclass(frozen=True)
class Share:
    """A ratio of two counts. `bounds` are proven and have no `value`."""

    kind: Kind
    value: Fraction | None
    low: Fraction
    high: Fraction

    def __str__(self) -> str:
        return _marked(self.kind, self.value, self.low, self.high)

    def to_json(self) -> dict[str, Any]:
        """A value too small for a float is null; `text` still has it."""
        tiny = sys.float_info.min
        value = None if self.value is None or 0 < self.value < tiny else float(self.value)
        low = float(self.low) if self.low >= tiny else 0.0
        high = tiny if 0 < self.high < tiny else float(self.high)
        return {"kind": self.kind, "value": value, "low": low, "high": high, "text": str(self)}


def exactly(n: int) -> CountEstimate:
    return CountEstimate(kind="exact", low=n, high=n, value=n, draws=0)


def exact_value(count: CountEstimate | None) -> int | None:
    return count.value if count and count.kind == "exact" else None


def share(part: CountEstimate | None, whole: CountEstimate | None) -> Share | None:
    """None if a count is unknown or there is nothing to take a share of."""
    if part is None or whole is None or not whole.high:
        return None
    low = Fraction(min(part.low, whole.high), whole.high)
    high = min(Fraction(1), Fraction(part.high, max(whole.low, 1)))
    if part.kind == whole.kind == "exact" or exact_value(part) == 0:
        return Share("exact", low, low, low)
    kind: Kind = "estimate" if "estimate" in (part.kind, whole.kind) else "bounds"
    if part.value is None or not whole.value:
        return Share(kind, None, low, high)
    return Share(kind, min(Fraction(1), Fraction(part.value, whole.value)), low, high)


def count_text(count: CountEstimate | None) -> str:
    if count is None:
        return "unknown"
    rounded = count.kind == "exact" and count.low >= LARGEST_IN_FULL
    text = _marked(count.kind, count.value, count.low, count.high)
    return f"{text} (exact; --json has every digit)" if rounded else text


def number_text(number: int | Fraction) -> str:
    """Readable at any magnitude.

    >>> number_text(1257409), number_text(Fraction(3, 25)), number_text(Fraction(2, 10**5000))
    ('1,257,409', '0.12', '2e-5000')
    """
    if number.denominator == 1 and number < LARGEST_IN_FULL:
        return f"{number.numerator:,}"
    logarithm = math.log10(number.numerator) - math.log10(number.denominator)
    if abs(logarithm) < 300:
        return f"{float(number):.3g}"
    exponent = math.floor(logarithm + 1e-4)
    return f"{10 ** (logarithm - exponent):.3g}e{exponent:+d}"


def _marked(
    kind: Kind, value: int | Fraction | None, low: int | Fraction, high: int | Fraction
) -> str:
    span = f"{number_text(low)} to {number_text(high)}"
    if kind == "bounds":
        return f"{span} (proven bounds)"
    if value is None:
        return f"{span} (estimated interval)"
    return (
        number_text(value) if kind == "exact" else f"about {number_text(value)} (estimate, {span})"
    )
