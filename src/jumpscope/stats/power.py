"""Planning: the smallest change in a rate that a run can detect."""

from dataclasses import dataclass
from math import ceil, log2, sqrt
from statistics import NormalDist

from jumpscope.errors import InputError, LimitError

MAX_COUNT = 10**9


@dataclass(frozen=True)
class Detectable:
    """A design, and the smallest changes it can detect: shares, or None if no change is enough."""

    n: int
    k: int
    base_rate: float
    correlation: float
    power: float
    alpha: float
    effective_n: float
    increase: float | None
    decrease: float | None


def smallest_effect(
    n: int, k: int, base_rate: float, correlation: float, *, power: float = 0.8, alpha: float = 0.05
) -> Detectable:
    """For two conditions or models, each on `n` items with `k` samples of each item.

    This is the two-sided z test of two proportions, at the sample size that is left once
    `correlation` within an item is allowed for.

    >>> round(smallest_effect(37, 1, 0.216, 0).increase, 2)
    0.31
    """
    _check(n, k, base_rate, correlation, power, alpha)
    effective_n = n * k / (1 + (k - 1) * correlation)
    normal = NormalDist()
    z_alpha, z_power = -normal.inv_cdf(alpha / 2), normal.inv_cdf(power)

    def detected(other: float) -> bool:
        pooled = (base_rate + other) / 2
        if_equal = sqrt(2 * pooled * (1 - pooled))
        if_apart = sqrt(base_rate * (1 - base_rate) + other * (1 - other))
        return abs(other - base_rate) * sqrt(effective_n) > z_alpha * if_equal + z_power * if_apart

    def toward(far: float) -> float | None:
        if not detected(far):
            return None
        near = base_rate
        for _ in range(100):
            middle = (near + far) / 2
            near, far = (near, middle) if detected(middle) else (middle, far)
        return abs(far - base_rate)

    return Detectable(n, k, base_rate, correlation, power, alpha, effective_n, toward(1), toward(0))


def fewest_items(alpha: float) -> int:
    """With fewer items, a sign-flip test cannot reach `alpha`, however many samples each has.

    >>> fewest_items(0.05)
    6
    """
    return ceil(1 - log2(alpha))


def _check(
    n: int, k: int, base_rate: float, correlation: float, power: float, alpha: float
) -> None:
    if max(n, k) > MAX_COUNT:
        raise LimitError(f"n and k are limited to {MAX_COUNT:,}")
    for name, value, fits, wanted in (
        ("n", n, n >= 1, "at least 1"),
        ("k", k, k >= 1, "at least 1"),
        ("the base rate", base_rate, 0 <= base_rate <= 1, "a share from 0 to 1, such as 0.216"),
        ("the correlation", correlation, 0 <= correlation <= 1, "from 0 to 1"),
        ("the power", power, 0.5 <= power < 1, "at least 0.5 and below 1"),
        ("alpha", alpha, 0 < alpha / 2 < 0.25, "above 0 and below 0.5"),
    ):
        if not fits:
            raise InputError(f"{name} is {value}; it must be {wanted}")
