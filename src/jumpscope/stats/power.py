"""Planning: the smallest change in a rate that a run can detect."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, log2, sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from jumpscope.errors import InputError, LimitError

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_COUNT = 10**9
MOST_SIMULATED = 200
TRIALS = 1000
FLIPS = 2000


@dataclass(frozen=True)
class Design:
    """Two conditions or models, each on `n` items with `k` samples of each item."""

    n: int
    k: int
    base_rate: float
    correlation: float  # between the samples of one item
    power: float = 0.8
    alpha: float = 0.05

    def __post_init__(self) -> None:
        if max(self.n, self.k) > MAX_COUNT:
            raise LimitError(f"n and k are limited to {MAX_COUNT:,}")
        for name, fits, wanted in (
            ("n", self.n >= 1, "at least 1"),
            ("k", self.k >= 1, "at least 1"),
            ("base_rate", 0 <= self.base_rate <= 1, "a share from 0 to 1, such as 0.216"),
            ("correlation", 0 <= self.correlation <= 1, "from 0 to 1"),
            ("power", 0.5 <= self.power < 1, "at least 0.5 and below 1"),
            ("alpha", 0 < self.alpha / 2 < 0.25, "above 0 and below 0.5"),
        ):
            if not fits:
                value = getattr(self, name)
                raise InputError(f"{name.replace('_', ' ')} is {value}; it must be {wanted}")

    @property
    def effective_n(self) -> float:
        return self.n * self.k / (1 + (self.k - 1) * self.correlation)


class Changes(NamedTuple):
    """From the base rate, as shares. None if no change in that direction is enough."""

    increase: float | None
    decrease: float | None


def smallest_effect(design: Design) -> Changes:
    """By the scope paper's formula: the z test of two proportions, at the effective sample size.

    >>> round(smallest_effect(Design(37, 1, 0.216, 0)).increase, 2)
    0.31
    """
    base, normal = design.base_rate, NormalDist()
    z_alpha, z_power = -normal.inv_cdf(design.alpha / 2), normal.inv_cdf(design.power)

    def detected(other: float) -> bool:
        pooled = (base + other) / 2
        if_equal = sqrt(2 * pooled * (1 - pooled))
        if_apart = sqrt(base * (1 - base) + other * (1 - other))
        return (
            abs(other - base) * sqrt(design.effective_n) > z_alpha * if_equal + z_power * if_apart
        )

    return _bisect(base, detected, steps=100)


def simulated_effect(design: Design, seed: int = 0) -> Changes | None:
    """By simulating the sign-flip test that reports use, which on few items needs a larger change.

    It is good to about a point. There is none above 200 items, or for a very small alpha.
    """
    import numpy as np

    if design.n > MOST_SIMULATED or design.alpha * FLIPS < 10:
        return None
    shape = (TRIALS, design.n)
    signs = np.random.default_rng(abs(seed)).choice([-1.0, 1.0], (design.n, FLIPS))

    def hits(share: float, stream: int) -> "NDArray[np.int64]":
        random = np.random.default_rng([abs(seed), stream])
        if design.correlation > 1 - 1e-9:
            return design.k * random.binomial(1, share, shape)
        if design.correlation < 1e-9 or share in (0, 1):
            return random.binomial(design.k, share, shape)
        weight = 1 / design.correlation - 1
        return random.binomial(design.k, random.beta(share * weight, (1 - share) * weight, shape))

    before = hits(design.base_rate, 1)

    def detected(other: float) -> bool:
        differences = hits(other, 2) - before
        extreme = abs(differences @ signs) >= abs(differences.sum(axis=1, keepdims=True))
        return bool(np.mean(extreme.mean(axis=1) <= design.alpha) >= design.power)

    return _bisect(design.base_rate, detected, steps=8)


def fewest_items(alpha: float) -> int:
    """With fewer items, a sign-flip test cannot reach `alpha`, however many samples each has.

    >>> fewest_items(0.05)
    6
    """
    return ceil(1 - log2(alpha))


def _bisect(base: float, detected: Callable[[float], bool], steps: int) -> Changes:
    def toward(far: float) -> float | None:
        if far == base or not detected(far):
            return None
        near = base
        for _ in range(steps):
            middle = (near + far) / 2
            near, far = (near, middle) if detected(middle) else (middle, far)
        return abs(far - base)

    return Changes(toward(1), toward(0))
