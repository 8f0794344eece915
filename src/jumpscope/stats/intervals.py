"""Rates, means and differences with 95% intervals. The unit of analysis is the cluster.

A cluster is one item's samples, given as (hits, n) or (total, n). Empty clusters are ignored.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import fsum, sqrt
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from jumpscope.stats.estimate import Estimate, Unit

if TYPE_CHECKING:
    from numpy.typing import NDArray

Tally = tuple[int, int]
Total = tuple[float, int]
Cluster = TypeVar("Cluster", bound=Hashable)

TAIL = 0.025
RESAMPLES = 10_000
# Imagined disagreement between clusters, added to what was seen. It rules when the data show
# little (few clusters, or a rate near 0 or 1) and fades as they show more.
DOUBT = 0.5


def binomial(hits: int, n: int) -> Estimate:
    """A rate of independent trials, with its Clopper–Pearson interval.

    >>> round(binomial(0, 10).high, 4)
    0.3085
    """
    if not 0 <= hits <= n or n == 0:
        return Estimate(None, 0)
    return Estimate(hits / n, n, *_clopper_pearson(hits / n, n), hits=hits)


def rate(clusters: Iterable[Tally]) -> Estimate:
    """The pooled rate, with a Clopper–Pearson interval at the effective sample size.

    That size lies between the number of clusters (their samples always agree) and the number of
    samples (they are independent), and moves from the first only as far as the data justify.

    >>> none_of_54 = rate([(0, 6)] * 9)
    >>> none_of_54.n, round(none_of_54.high, 3) == round(binomial(0, 9).high, 3)
    (54, True)
    """
    tallies = [(hits, n) for hits, n in clusters if n]
    if not tallies:
        return Estimate(None, 0)
    hits, n = map(sum, zip(*tallies, strict=True))
    share = hits / n
    fewest = n**2 / sum(size**2 for _, size in tallies)  # the clusters, if of equal size
    spread = fsum(residual**2 for residual in _residuals(tallies))
    widest_spread = (fewest - 1) * share * (1 - share)
    effective = fewest * max(1, (widest_spread + DOUBT) / (spread + DOUBT))
    low, high = _clopper_pearson(share, min(effective, n))
    # Items that always go the other way can be this common and still not have been drawn.
    unseen = 1 - TAIL ** (1 / fewest)
    return Estimate(share, n, min(low, 1 - unseen), max(high, unseen), hits=hits)


def rate_by_cluster(trials: Iterable[tuple[Hashable, bool]]) -> Estimate:
    """`rate`, from single trials that each name their cluster.

    >>> rate_by_cluster([("a", True), ("a", False), ("b", True)]).hits
    2
    """
    tallies: dict[Hashable, Tally] = {}
    for cluster, hit in trials:
        hits, n = tallies.get(cluster, (0, 0))
        tallies[cluster] = hits + hit, n + 1
    return rate(tallies.values())


def difference(
    clusters: Iterable[tuple[Tally, Tally]], unit: Literal["share", "points"] = "share"
) -> Estimate:
    """The first rate minus the second, where each cluster has a tally under both.

    The interval joins those of the two rates through their correlation across clusters
    (Newcombe's method), so it has width even when nothing varies. `n` counts clusters. A side
    may be (0, 0); leave such clusters out to compare the shared ones alone. Points run to 100.

    >>> gap = difference([((4, 4), (0, 6))] * 9)
    >>> gap.value, gap.n, round(gap.low, 2), gap.high
    (1.0, 9, 0.52, 1.0)
    """
    pairs = [(first, second) for first, second in clusters if first[1] or second[1]]
    firsts, seconds = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    a, b = rate(firsts), rate(seconds)
    if a.value is None or b.value is None:
        return Estimate(None, 0, unit=unit)
    assert a.low is not None and a.high is not None and b.low is not None and b.high is not None
    correlation = _cautious_correlation(_residuals(firsts), _residuals(seconds))

    def margin(x: float, y: float) -> float:
        return sqrt(max(0, x**2 + y**2 - 2 * correlation * x * y))

    value = a.value - b.value
    low = max(-1.0, value - margin(a.value - a.low, b.high - b.value))
    high = min(1.0, value + margin(a.high - a.value, b.value - b.low))
    scale = 100 if unit == "points" else 1
    return Estimate(value * scale, len(pairs), low * scale, high * scale, unit=unit)


def mean(clusters: Iterable[Total], unit: Unit = "number") -> Estimate:
    """The pooled mean, with a cluster-robust t interval; without one if no two clusters differ.

    >>> mean([(3.0, 2), (5.0, 2), (4.0, 2)]).value
    2.0
    """
    from scipy.special import stdtrit

    totals = [(total, n) for total, n in clusters if n]
    if not totals:
        return Estimate(None, 0, unit=unit)
    n = sum(size for _, size in totals)
    value = fsum(total for total, _ in totals) / n
    count = len(totals)
    squares = fsum((total - value * size) ** 2 for total, size in totals)
    if count == 1 or sqrt(squares) <= 1e-12 * abs(value) * n:
        return Estimate(value, n, unit=unit)
    margin = float(stdtrit(count - 1, 1 - TAIL)) * sqrt(squares * count / (count - 1)) / n
    return Estimate(value, n, value - margin, value + margin, unit=unit)


def bootstrap(
    clusters: Sequence[Total],
    strata: Sequence[Hashable] | None = None,
    *,
    unit: Unit = "number",
    seed: int = 0,
) -> Estimate:
    """The pooled mean, with a percentile interval from resampling clusters within each stratum.

    There is no interval if the resamples do not vary. For a rate, or a difference of two,
    `rate` and `difference` give one even then.
    """
    import numpy as np

    groups = defaultdict(list)
    for cluster, stratum in zip(clusters, strata or [None] * len(clusters), strict=True):
        if cluster[1]:
            groups[stratum].append(cluster)
    pooled = mean(clusters)
    if pooled.value is None:
        return Estimate(None, 0, unit=unit)
    sums = np.zeros((RESAMPLES, 2))
    for number, group in enumerate(groups.values()):
        kinds = Counter(group)
        values = np.array(list(kinds), dtype=float)
        sums += np.concatenate([times @ values for times in resamples(kinds, (seed, number))])
    low, high = percentiles(sums[:, 0] / sums[:, 1])
    return Estimate(pooled.value, pooled.n, low, high, unit=unit)


def resamples(kinds: Counter[Cluster], seed: Sequence[int]) -> Iterator["NDArray[Any]"]:
    """Bootstrap resamples in batches: one a row, holding how often each kind of cluster is drawn.

    Equal clusters are drawn together, so the cost follows the kinds and not the clusters.
    """
    import numpy as np

    random = np.random.default_rng([abs(part) for part in seed])
    shares = np.array(list(kinds.values())) / kinds.total()
    batch = max(1, 1_000_000 // len(kinds))
    for done in range(0, RESAMPLES, batch):
        yield random.multinomial(kinds.total(), shares, size=min(batch, RESAMPLES - done))


def percentiles(draws: "NDArray[Any]") -> tuple[float, float] | tuple[None, None]:
    """The central 95% of the draws that are defined, unless it has no width."""
    import numpy as np

    defined = draws[np.isfinite(draws)]
    low, high = np.quantile(defined, [TAIL, 1 - TAIL]) if len(defined) else (0, 0)
    return (None, None) if np.isclose(low, high, rtol=1e-9, atol=0) else (float(low), float(high))


def _clopper_pearson(share: float, n: float) -> tuple[float, float]:
    from scipy.special import betaincinv

    hits, misses = share * n, (1 - share) * n
    low = float(betaincinv(hits, misses + 1, TAIL)) if hits else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - TAIL)) if misses else 1.0
    return low, high


def _residuals(tallies: Sequence[Tally]) -> list[float]:
    """Each cluster's distance from the pooled rate, weighted by its size against a typical one."""
    hits, n = map(sum, zip(*tallies, strict=True))
    typical = sum(size**2 for _, size in tallies) / n
    return [(own - size * hits / n) / typical for own, size in tallies]


def _cautious_correlation(xs: Sequence[float], ys: Sequence[float]) -> float:
    """A positive correlation narrows the interval, so it is believed only as evidence grows."""
    product = fsum(x * y for x, y in zip(xs, ys, strict=True))
    if product == 0:
        return 0.0
    doubt = 2 * DOUBT if product > 0 else 0
    return product / sqrt((fsum(x * x for x in xs) + doubt) * (fsum(y * y for y in ys) + doubt))
