"""Agreement between coders on nominal codes. A code that was not given is None.

Units that share an entry of `items`, such as the rewrites of one statement, are resampled together.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import percentiles, rate, resamples

Code = TypeVar("Code", bound=Hashable)
Codes = Sequence[Hashable | None]


def cohen_kappa(
    first: Codes, second: Codes, items: Sequence[Hashable] | None = None, *, seed: int = 0
) -> Estimate:
    """Cohen's κ over the units that both coders coded.

    >>> cohen_kappa("aabb", "abbb").value
    0.5
    """
    units = list(zip(first, second, strict=True))
    codes = _codes(units)

    def counts(unit: Codes) -> list[float]:
        return [2, 2 * (unit[0] == unit[1]), *(own == code for own in unit for code in codes)]

    def chance(sums: NDArray[np.float64]) -> NDArray[np.float64]:
        firsts, seconds = np.split(sums[:, 2:], 2, axis=1)
        return np.asarray((firsts * seconds).sum(axis=1) / (sums[:, 0] / 2) ** 2)

    return _beyond_chance(units, items, counts, chance, seed)


def krippendorff_alpha(
    units: Sequence[Codes], items: Sequence[Hashable] | None = None, *, seed: int = 0
) -> Estimate:
    """Krippendorff's α over the units with at least two codes. A unit lists its codes."""
    codes = _codes(units)

    def counts(unit: Codes) -> list[float]:
        each = [sum(own == code for own in unit) for code in codes]
        return [sum(each), sum(n * (n - 1) for n in each) / (sum(each) - 1), *each]

    def chance(sums: NDArray[np.float64]) -> NDArray[np.float64]:
        total, each = sums[:, 0], sums[:, 2:]
        return np.asarray((each * (each - 1)).sum(axis=1) / (total * (total - 1)))

    return _beyond_chance(units, items, counts, chance, seed)


def majority(codes: Iterable[Code | None]) -> Code | None:
    """The code that more than half of those who gave one chose, if there is one.

    >>> majority(["sup", None, "sup", "="]), majority(["sup", "="])
    ('sup', None)
    """
    votes = Counter(code for code in codes if code is not None)
    return next((code for code, count in votes.items() if 2 * count > votes.total()), None)


def _codes(units: Iterable[Codes]) -> list[Hashable]:
    return list(dict.fromkeys(code for unit in units for code in unit if code is not None))


def _beyond_chance(
    units: Sequence[Codes],
    items: Sequence[Hashable] | None,
    counts: Callable[[Codes], list[float]],
    chance: Callable[[NDArray[np.float64]], NDArray[np.float64]],
    seed: int,
) -> Estimate:
    """(observed - chance) / (1 - chance), with its interval.

    A unit's `counts` are its codes, those that agree, and whatever `chance` needs. They add up
    over units, so a resample is a weighted sum.
    """
    clusters: dict[Hashable, list[list[float]]] = {}
    for unit, item in zip(units, range(len(units)) if items is None else items, strict=True):
        if sum(code is not None for code in unit) > 1:
            clusters.setdefault(item, []).append(counts(unit))
    n = sum(map(len, clusters.values()))
    if not n:
        return Estimate(None, 0, unit="number")
    kinds = Counter(tuple(map(sum, zip(*rows, strict=True))) for rows in clusters.values())
    table = np.array(list(kinds), dtype=float)

    def coefficient(sums: NDArray[np.float64]) -> NDArray[np.float64]:
        with np.errstate(invalid="ignore"):  # undefined where only one code occurs
            return np.asarray((sums[:, 1] / sums[:, 0] - chance(sums)) / (1 - chance(sums)))

    whole = np.array([list(kinds.values())]) @ table
    value = float(coefficient(whole)[0])
    if np.isnan(value):
        return Estimate(None, n, unit="number")
    if value == 1:
        # No resample can disagree, so bound the agreement that so many items leave possible.
        least = rate((len(rows), len(rows)) for rows in clusters.values()).low or 0
        expected = float(chance(whole)[0])
        return Estimate(1.0, n, max(-1.0, (least - expected) / (1 - expected)), 1.0, unit="number")
    draws = np.concatenate([coefficient(times @ table) for times in resamples(kinds, [seed])])
    low, high = percentiles(draws)
    return Estimate(value, n, low, high, unit="number")
