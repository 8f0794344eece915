"""Two-sided tests and correlation. Where the data allow no test, the result is None."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import atanh, sqrt, tanh
from statistics import NormalDist
from typing import NamedTuple

from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import TAIL, Tally

MOST_ENUMERATED = 20
SAMPLED_FLIPS = 50_000


class ChiSquared(NamedTuple):
    statistic: float
    df: int
    p: float


def sign_flip(differences: Iterable[float], seed: int = 0) -> Estimate:
    """The p-value of a paired permutation test, from one difference for each item.

    It is exact up to 20 non-zero differences. Above that it is sampled and marked so, and is
    never below 1 / 50,001.

    >>> sign_flip([1, 1, 1, 1, 1, 0]).value
    0.0625
    """
    import numpy as np

    values = list(differences)
    if not values:
        return Estimate(None, 0, unit="p")
    sizes = [abs(value) for value in values if value]
    observed = abs(sum(values)) - 1e-9 * sum(sizes)  # rounding must not break a tie
    if len(sizes) <= MOST_ENUMERATED:
        sums = np.zeros(1)
        for size in sizes:
            sums = np.concatenate([sums + size, sums - size])
        return Estimate(float(np.mean(abs(sums) >= observed)), len(values), unit="p")
    random = np.random.default_rng(abs(seed))
    sums = np.zeros(SAMPLED_FLIPS)
    for size, count in sorted(Counter(sizes).items()):
        sums += size * (2 * random.binomial(count, 0.5, SAMPLED_FLIPS) - count)
    extreme = int(np.sum(abs(sums) >= observed))
    mark = "sampled" if extreme else "sampled, upper bound"
    return Estimate((extreme + 1) / (SAMPLED_FLIPS + 1), len(values), unit="p", mark=mark)


def fisher(first: tuple[int, int], second: tuple[int, int]) -> float | None:
    """Fisher's exact p-value for the two rows of a 2 × 2 table, each (yes, no)."""
    if not (sum(first) and sum(second)):
        return None
    from scipy.stats import fisher_exact

    return float(fisher_exact([first, second]).pvalue)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact p-value, from the items that succeed under one condition alone.

    >>> round(mcnemar(5, 16), 3)
    0.027
    """
    from scipy.special import bdtr

    if only_first == only_second:
        return 1.0
    return min(1.0, 2 * float(bdtr(min(only_first, only_second), only_first + only_second, 0.5)))


def chi_squared(groups: Iterable[Tally]) -> ChiSquared | None:
    """Pearson's test that independent groups, each (hits, n), share one rate. No correction."""
    table = [(hits, n - hits) for hits, n in groups if n]
    if len(table) < 2 or not all(map(sum, zip(*table, strict=True))):
        return None
    from scipy.stats import chi2_contingency

    result = chi2_contingency(table, correction=False)
    return ChiSquared(float(result.statistic), int(result.dof), float(result.pvalue))


def cochran_q(items: Iterable[Sequence[float | None]]) -> ChiSquared | None:
    """Cochran's test that models do equally well on shared items: a row an item, a column a model.

    A cell may be the mean of an item's samples, which statsmodels' version does not allow; on
    0 and 1 the two agree. Rows with a missing cell are left out.
    """
    import numpy as np
    from scipy.special import chdtrc

    table = np.array([row for row in items if None not in row and len(set(row)) > 1], dtype=float)
    if not table.size:
        return None
    centred = table - table.mean(axis=1, keepdims=True)
    df = table.shape[1] - 1
    statistic = float(df * np.sum(centred.sum(axis=0) ** 2) / np.sum(centred**2))
    return ChiSquared(statistic, df, float(chdtrc(df, statistic)))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's adjustment of one family, in order. A test that was not made does not count.

    >>> holm([0.01, None, 0.04, 0.03])
    [0.03, None, 0.06, 0.06]
    """
    # Not statsmodels' multipletests: it runs the garbage collector on each call.
    made = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(made):
        adjusted[place] = highest = min(1.0, max(highest, p * (len(made) - rank)))
    return adjusted


def correlation(
    xs: Sequence[float | None],
    ys: Sequence[float | None],
    strata: Sequence[Hashable] | None = None,
) -> Estimate:
    """Pearson's correlation over items, within strata if given, with Fisher's z interval.

    Items that lack either value are left out.
    """
    import numpy as np

    rows = zip(xs, ys, strata or [None] * len(xs), strict=True)
    groups: dict[Hashable, list[tuple[float, float]]] = {}
    for x, y, stratum in rows:
        if x is not None and y is not None:
            groups.setdefault(stratum, []).append((x, y))
    n = sum(map(len, groups.values()))
    varies = (any(len({row[side] for row in g}) > 1 for g in groups.values()) for side in (0, 1))
    if not all(varies):
        return Estimate(None, n, unit="number")
    centred = np.concatenate([np.array(g) - np.mean(g, axis=0) for g in groups.values()])
    value = float(np.corrcoef(centred.T)[0, 1])
    df = n - len(groups) - 2
    if df < 1 or abs(value) > 1 - 1e-12:
        return Estimate(value, n, unit="number")
    margin = NormalDist().inv_cdf(1 - TAIL) / sqrt(df)
    low, high = tanh(atanh(value) - margin), tanh(atanh(value) + margin)
    return Estimate(value, n, low, high, unit="number")
