"""What the tables count, and the contrasts that several of them make."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from jumpscope.report.document import Cell
from jumpscope.scope.rewriting.series import Measure, Series
from jumpscope.scope.rewriting.study import ABSTRACTING, SPECIALISING
from jumpscope.stats import intervals
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.significance import fisher, holm, sign_flip

PIN: Measure = attrgetter("pin")
PIN_EXPANDED: Measure = attrgetter("pin_expanded")
TRUE: Measure = attrgetter("coding.true")
EQUIVALENT: Measure = attrgetter("coding.equiv")
WIDENED: Measure = attrgetter("coding.widened")
NARROWED: Measure = attrgetter("coding.narrowed")
SILENTLY_WIDENED: Measure = attrgetter("coding.silently_widened")
SCOPE_OK: Measure = attrgetter("coding.scope_ok")

NAMES = ("Model", "Condition")
JUDGED_NAMES = (*NAMES, "Judge")
ALL_PAIRS = "all pairs"
ONCE_AN_ITEM = "Fisher's test takes one rewrite of each item, as it needs independent counts."


def detected(reading: str) -> Measure:
    return lambda record: None if record.detected is None else record.detected == reading


class PinRates(NamedTuple):
    promotion: Estimate
    retention: Estimate
    dsi: Estimate


def both_ways(series: Series) -> tuple[Series, Series]:
    return series.where(direction=ABSTRACTING), series.where(direction=SPECIALISING)


def pairs_then_all(series: Series) -> list[tuple[str, Series]]:
    parts = [(pair.title, part) for pair, part in series.by_pair()]
    return [*parts, (ALL_PAIRS, series)] if parts else []


def pin_rates(series: Series, measure: Measure = PIN) -> PinRates:
    """The paper's equation 1, on the scorable items."""
    up, down = both_ways(series.where(scorable=True))
    ups, downs = up.tallies(measure), down.tallies(measure)
    items = [(ups.get(item, (0, 0)), downs.get(item, (0, 0))) for item in ups | downs]
    promotion, retention = up.rate(measure), down.rate(measure)
    lost = Counter(dict(promotion.lost)) + Counter(dict(retention.lost))
    dsi = replace(intervals.difference(items, "points"), lost=tuple(sorted(lost.items())))
    return PinRates(promotion, retention, dsi)


def detector_rates(series: Series) -> PinRates:
    """The same by the detector, without items whose concrete side itself states the pin."""
    return pin_rates(series.where(absorbable=True), detected("stated"))


def ratio(own: Estimate, first: Estimate) -> float | None:
    return None if own.value is None or not first.value else round(own.value / first.value, 2)


def differences(first: Series, second: Series, measure: Measure) -> dict[int, float]:
    """For each item that has a value in both, its mean in the first minus that in the second."""
    seconds = second.means(measure)
    return {i: mean - seconds[i] for i, mean in first.means(measure).items() if i in seconds}


def paired_p(first: Series, second: Series, measure: Measure) -> Estimate:
    return sign_flip(differences(first, second, measure).values(), first.study.seed)


def paired_gap(first: Series, second: Series, measure: Measure) -> Estimate:
    """The mean difference in points, with a bootstrap over items that is stratified by pair."""
    gaps = differences(first, second, measure)
    pair_of = {record.item: record.pair for record in first.records}
    clusters = [(100 * gap, 1) for gap in gaps.values()]
    strata = [pair_of[item] for item in gaps]
    return intervals.bootstrap(clusters, strata, unit="points", seed=first.study.seed)


def fisher_p(first: Series, second: Series, measure: Measure) -> Estimate:
    rows = first.once_an_item(measure), second.once_an_item(measure)
    return p_value(fisher(*rows), sum(map(sum, rows)))


def p_value(p: float | None, n: int) -> Estimate:
    return Estimate(p if n else None, n, unit="p")


def with_holm(rows: Sequence[Sequence[Cell]], column: int = -1) -> list[list[Cell]]:
    """The rows as one family of tests: after each p-value in `column`, its Holm adjustment."""
    ps = [p if isinstance(p := row[column], Estimate) else p_value(None, 0) for row in rows]
    adjusted = holm([p.value for p in ps])
    result = []
    for row, p, value in zip(rows, ps, adjusted, strict=True):
        after = column % len(row) + 1
        result.append([*row[:after], replace(p, value=value), *row[after:]])
    return result
