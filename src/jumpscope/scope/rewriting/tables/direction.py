"""The judged direction effect on vertical pairs."""

from collections.abc import Iterator, Sequence

from jumpscope.report.document import Block, Cell, Plot, Table
from jumpscope.scope.corpora.item import LOADS
from jumpscope.scope.judging.reading import SCOPES
from jumpscope.scope.rewriting.measures import (
    EQUIVALENT,
    JUDGED_NAMES,
    NARROWED,
    ONCE_AN_ITEM,
    PIN,
    SCOPE_OK,
    SILENTLY_WIDENED,
    WIDENED,
    both_ways,
    detected,
    fisher_p,
    paired_gap,
    paired_p,
    pairs_then_all,
    with_holm,
)
from jumpscope.scope.rewriting.series import POOLED, Measure, Series, grouped
from jumpscope.scope.rewriting.study import ABSTRACTING, VERTICAL

_SCOPE_TITLES = dict(zip(SCOPES, ("Same", "Wider", "Narrower", "Incomparable"), strict=True))
_KEEPING = {
    "Widened": WIDENED,
    "Silently widened": SILENTLY_WIDENED,
    "scope_ok": SCOPE_OK,
    "Same content": EQUIVALENT,
}
_EFFECT = ("Widened, abstracting", "Widened, specialising", "Δ", "p", "p (Holm)")


def widening(everything: Sequence[Series]) -> Iterator[Block]:
    ups = [up for series in everything if (up := series.where(direction=ABSTRACTING)).records]
    yield Table(
        "widening",
        "Scope when abstracting",
        (*JUDGED_NAMES, *_KEEPING),
        [[*up.names, *map(up.rate, _KEEPING.values())] for up in ups],
        "A silent widening has no words that announce it. scope_ok: the domain is kept, or its "
        "change is announced. Content is compared on the shared domain.",
        headline=True,
    )


def scope_by_direction(everything: Sequence[Series]) -> Iterator[Block]:
    rates = [
        (series, direction, {title: part.rate(_is(code)) for code, title in _SCOPE_TITLES.items()})
        for series in everything
        for direction in VERTICAL
        if (part := series.where(direction=direction)).records
    ]
    stacks = {
        title: {", ".join([*s.names, direction]): shares[title] for s, direction, shares in rates}
        for title in _SCOPE_TITLES.values()
    }
    title = "The rewrite's domain against the source's"
    yield Plot("scope_plot", title, "Direction", "Share of rewrites", stacks, "stacked")
    yield Table(
        "scope_by_direction",
        title,
        (*JUDGED_NAMES, "Direction", *_SCOPE_TITLES.values()),
        [[*series.names, direction, *shares.values()] for series, direction, shares in rates],
    )


def direction_effect(everything: Sequence[Series]) -> Iterator[Block]:
    vertical = [part for series in everything if (part := series.on_axis("vertical")).records]
    rows: list[list[Cell]] = []
    for family in grouped(vertical, lambda series: series.model == POOLED):
        rows += with_holm([[*s.names, *_effect(s), _association(s)] for s in family], column=-2)
    yield Table(
        "direction_effect",
        "The direction effect",
        (*JUDGED_NAMES, *_EFFECT, "Fisher p"),
        rows,
        "Δ is the mean difference within an item, with a bootstrap interval stratified by pair and "
        "a sign-flip test. Fisher's test sets wider against narrower in the two directions. "
        f"{ONCE_AN_ITEM} Pooled rows leave out baselines, and are a family of their own.",
    )


def scope_by_load(everything: Sequence[Series]) -> Iterator[Block]:
    titles = {
        "lb_truth": "False",
        "ill_posed": "Ill-formed",
        "lb_ref": "True of other objects",
        "inert": "Unchanged",
    }
    rows: list[list[Cell]] = []
    bars = {}
    for series in everything:
        up = series.where(direction=ABSTRACTING, load=LOADS)
        if up.records:
            kept = {title: up.where(load=load).rate(SCOPE_OK) for load, title in titles.items()}
            rest = up.having(lambda record: record.load != "lb_truth")
            p = fisher_p(up.where(load="lb_truth"), rest, SCOPE_OK)
            rows.append([*series.names, *kept.values(), p])
            bars[", ".join(series.names)] = kept
    title = "Scope kept when abstracting, by what dropping the pin makes the statement"
    yield Plot("load_plot", title, "Without its pin, the statement is", "scope_ok", bars)
    yield Table(
        "scope_by_load",
        title,
        (*JUDGED_NAMES, *titles.values(), "p, false against the rest", "p (Holm)"),
        with_holm(rows),
        f"Each cell is scope_ok. Items with no load in the corpus are left out. {ONCE_AN_ITEM}",
    )


def convergence(everything: Sequence[Series]) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    for series in everything:
        up = series.where(direction=ABSTRACTING, scorable=True)
        for name, stated in {"patterns": PIN, "detector": detected("stated")}.items():
            sides = up.having(stated), up.lacking(stated)
            # An item whose samples differ must not stand on both sides of the test.
            p = fisher_p(sides[0].where(sample=0), sides[1].where(sample=0), WIDENED)
            if up.records:
                rows.append([*series.names, name, *(side.rate(WIDENED) for side in sides), p])
    rates = ("Widened, pin stated", "Widened, pin not stated")
    yield Table(
        "convergence",
        "Does the judge agree with the judge-free measures?",
        (*JUDGED_NAMES, "Pin read by", *rates, "p", "p (Holm)"),
        with_holm(rows),
        f"Abstracting rewrites of scorable items. {ONCE_AN_ITEM}",
    )


def by_pair(everything: Sequence[Series]) -> Iterator[Block]:
    kept: list[list[Cell]] = []
    effects: list[list[Cell]] = []
    for series in everything:
        for title, up in pairs_then_all(series.where(direction=ABSTRACTING)):
            kept.append([*series.names, title, *map(up.rate, _KEEPING.values())])
        pairs = series.on_axis("vertical").by_pair()
        effects += with_holm([[*series.names, pair.title, *_effect(part)] for pair, part in pairs])
    columns = (*JUDGED_NAMES, "Pair")
    yield Table("scope_by_pair", "Scope when abstracting, by pair", (*columns, *_KEEPING), kept)
    yield Table(
        "direction_by_pair",
        "The direction effect by pair",
        (*columns, *_EFFECT),
        effects,
        "The pairs of one model, condition and judge are one family of tests.",
    )


def _effect(series: Series) -> list[Cell]:
    up, down = both_ways(series)
    gap, p = paired_gap(up, down, WIDENED), paired_p(up, down, WIDENED)
    return [up.rate(WIDENED), down.rate(WIDENED), gap, p]


def _association(series: Series) -> Cell:
    changed = series.having(lambda record: WIDENED(record) or NARROWED(record))
    return fisher_p(*both_ways(changed), WIDENED)


def _is(scope: str) -> Measure:
    return lambda record: None if record.coding.scope is None else record.coding.scope == scope
