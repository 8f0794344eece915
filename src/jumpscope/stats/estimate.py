"""A figure with what it rests on."""

from dataclasses import dataclass
from typing import Literal

# A share runs from 0 to 1 and is shown as a percentage. Points are already multiplied by 100.
Unit = Literal["share", "points", "number", "p"]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its sample size and 95% interval. With nothing under it, the value is None."""

    value: float | None
    n: int
    low: float | None = None
    high: float | None = None
    hits: int | None = None  # the numerator, where the value is hits / n
    unit: Unit = "share"
    # Replies of the same arm that were not completed, or codes not given: {"truncated": 3}.
    lost: tuple[tuple[str, int], ...] = ()
    mark: str = ""  # shown wherever the value is, as in "estimate" or "upper bound"
