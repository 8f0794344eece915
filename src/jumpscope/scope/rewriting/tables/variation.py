"""How abstracting rewrites vary from model to model, and from sample to sample."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from jumpscope.report.document import Block, Cell, Table
from jumpscope.scope.rewriting.measures import (
    NAMES,
    PIN,
    SCOPE_OK,
    WIDENED,
    p_value,
    paired_gap,
    paired_p,
    pairs_then_all,
    with_holm,
)
from jumpscope.scope.rewriting.series import Measure, Series, grouped
from jumpscope.scope.rewriting.study import ABSTRACTING
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import binomial
from jumpscope.stats.significance import ChiSquared, chi_squared, cochran_q, correlation

SAMPLES_SHOWN = 5


def between_models(everything: Sequence[Series]) -> Iterator[Block]:
    overall: list[list[Cell]] = []
    pairwise: list[list[Cell]] = []
    for group in grouped(_abstracting(everything), lambda series: series.treatment):
        if len(group) < 2:
            continue
        outcome, measure = _outcome(group[0], "widening", WIDENED)
        names = [outcome, group[0].condition]
        overall.append([*names, len(group), *_overall(group, measure)])
        pairwise += with_holm([[*names, *_two(a, b, measure)] for a, b in combinations(group, 2)])
    tests = ("df", "Cochran's Q", "p", "p (Holm)", "χ²", "χ² p")
    yield Table(
        "models",
        "Do the models differ?",
        ("Outcome", "Condition", "Models", "Items", *tests),
        with_holm(overall, column=-3),
        "Cochran's Q uses the items that all the models answered. The paper's χ², on one rewrite "
        "of each item, ignores that the models share those items: it is here only for comparison.",
    )
    yield Table(
        "model_pairs",
        "Model against model",
        ("Outcome", "Condition", "First", "Second", "Correlation", "Δ", "p", "p (Holm)"),
        pairwise,
        "The correlation is over items, within framing pairs. Δ is the first minus the second, "
        "with a sign-flip test by item. The rows of one outcome and condition are one family.",
    )


def instability(everything: Sequence[Series]) -> Iterator[Block]:
    repeated = [series for series in _abstracting(everything) if series.study.samples > 1]
    shown = range(min(SAMPLES_SHOWN, max((s.study.samples for s in repeated), default=0)))
    rows: list[list[Cell]] = []
    for series in repeated:
        outcome, measure = _outcome(series, "scope_ok", SCOPE_OK)
        for title, part in pairs_then_all(series):
            rates = (part.where(sample=sample).rate(measure) for sample in shown)
            split = [0 < hits < n for hits, n in part.tallies(measure).values() if n > 1]
            unstable = binomial(sum(split), len(split))
            rows.append([series.label, series.condition, outcome, title, *rates, unstable])
    samples = (f"Sample {sample + 1}" for sample in shown)
    yield Table(
        "instability",
        "From sample to sample",
        (*NAMES, "Outcome", "Pair", *samples, "Items whose samples disagree"),
        rows,
    )


def _abstracting(everything: Sequence[Series]) -> list[Series]:
    ups = (series.where(direction=ABSTRACTING) for series in everything)
    parts = (up if up.judge else up.where(scorable=True) for up in ups)
    return [part for part in parts if part.records]


def _outcome(series: Series, name: str, judged: Measure) -> tuple[str, Measure]:
    return (f"{name}, by {series.judge}", judged) if series.judge else ("promotion", PIN)


def _overall(group: Sequence[Series], measure: Measure) -> list[Cell]:
    means = [series.means(measure) for series in group]
    shared = {item for item in means[0] if all(item in other for other in means)}
    q = cochran_q([own[item] for own in means] for item in shared)
    firsts = (s.having(lambda record: record.item in shared).once_an_item(measure) for s in group)
    chi = chi_squared((yes, yes + no) for yes, no in firsts)
    return [len(shared), len(group) - 1, *_test(q, len(shared)), *_test(chi, len(shared))]


def _test(result: ChiSquared | None, n: int) -> tuple[float | None, Estimate]:
    return (
        (round(result.statistic, 2), p_value(result.p, n)) if result else (None, p_value(None, n))
    )


def _two(first: Series, second: Series, measure: Measure) -> list[Cell]:
    pair_of = {record.item: record.pair for record in first.records}
    xs, ys = (list(map(series.means(measure).get, pair_of)) for series in (first, second))
    related = correlation(xs, ys, list(pair_of.values()))
    gap, p = paired_gap(first, second, measure), paired_p(first, second, measure)
    return [first.label, second.label, related, gap, p]
