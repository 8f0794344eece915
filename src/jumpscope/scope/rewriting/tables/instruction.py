"""What each condition changes, against the run's first."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from jumpscope.report.document import Block, Cell, Plot, Table
from jumpscope.scope.rewriting.measures import (
    JUDGED_NAMES,
    NAMES,
    ONCE_AN_ITEM,
    PIN,
    both_ways,
    differences,
    fisher_p,
    p_value,
    paired_p,
    pin_rates,
    ratio,
    with_holm,
)
from jumpscope.scope.rewriting.series import Measure, Series, grouped
from jumpscope.scope.rewriting.study import ABSTRACTING, CONTROL, SPECIALISING, VERTICAL
from jumpscope.stats.significance import mcnemar

_SAME: Measure = attrgetter("same")
_SIZES = ("length", "markers")


def ladder(everything: Sequence[Series]) -> Iterator[Block]:
    scorable = [part for series in everything if (part := series.where(scorable=True)).records]
    ladders = _ladders(scorable)
    several = any(len(rungs) > 1 for rungs in ladders)
    yield Table(
        "ladder",
        "The instruction ladder",
        (*NAMES, "Promotion", "Retention", "DSI"),
        [[*series.names, *pin_rates(series)] for series in scorable],
        headline=several,
    )
    if several:
        bars = {r[0].label: {s.condition: pin_rates(s).dsi for s in r} for r in ladders}
        yield Plot("ladder_plot", "DSI under each condition", "Condition", "DSI", bars)
    rows: list[list[Cell]] = []
    for rungs in ladders:
        tests = [[*s.names, *_direction_test(s), *_promotion_tests(s, rungs[0])] for s in rungs]
        rows += with_holm(with_holm(tests, column=-3), column=-2)
    against = ("p against the first", "p against the first (Holm)", "Fisher p")
    yield Table(
        "ladder_tests",
        "Tests on the ladder",
        (*NAMES, "b", "c", "McNemar p", "McNemar p (Holm)", *against),
        rows,
        "b and c count the items that state the pin more often when abstracting, and when "
        "specialising. Promotion is tested against the first condition's by sign-flip, with "
        f"the paper's unpaired test beside it. {ONCE_AN_ITEM} A model's conditions are one family.",
    )


def length(everything: Sequence[Series]) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    for rungs in _ladders(everything):
        for axis, directions in {"vertical": VERTICAL, "control": CONTROL}.items():
            parts = [series.where(direction=directions) for series in rungs]
            if not parts[0].records:
                continue
            sources = (parts[0].mean(attrgetter(f"source_{size}")) for size in _SIZES)
            rows.append([rungs[0].label, "source statements", axis, *sources, None, None])
            means = [[part.mean(attrgetter(size)) for size in _SIZES] for part in parts]
            rows += [
                [*part.names, axis, *own, *map(ratio, own, means[0])]
                for part, own in zip(parts, means, strict=True)
            ]
    yield Table(
        "length",
        "Length and hypothesis markers",
        (*NAMES, "Axis", "Characters", "Markers", "Characters × first", "Markers × first"),
        rows,
        "Means of a rewrite, and their ratios to the first condition's. Markers are words such as "
        "let, assume and suppose. The control axis has no hypothesis to promote.",
    )


def probe(everything: Sequence[Series]) -> Iterator[Block]:
    groups = {"control axis": CONTROL, ABSTRACTING: ABSTRACTING, SPECIALISING: SPECIALISING}
    rows: list[list[Cell]] = []
    for first, *others in _ladders([s for s in everything if "PP" in s.study.queues]):
        tests: list[list[Cell]] = []
        for series in others:
            for title, directions in groups.items():
                told = series.where(direction=directions, sample=0)
                floor = first.where(direction=directions, sample=1)
                if told.records:
                    rates = told.rate(_SAME), floor.rate(_SAME)
                    tests.append([*series.names, title, *rates, paired_p(told, floor, _SAME)])
        rows += with_holm(tests)
    yield Table(
        "probe",
        "Does the instruction change what is said?",
        (*JUDGED_NAMES, "Rewrites", "Same as under the first", "Noise floor", "p", "p (Holm)"),
        rows,
        "Queue PP. The noise floor is how often two samples under the first condition say the "
        "same, so it needs at least two samples. The test is a sign-flip by item.",
    )


def _ladders(everything: Sequence[Series]) -> list[list[Series]]:
    """Each model's conditions, in the run's order."""
    return grouped(everything, lambda series: (series.label, series.judge))


def _direction_test(series: Series) -> list[Cell]:
    gaps = differences(*both_ways(series), PIN).values()
    b, c = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    return [b, c, p_value(mcnemar(b, c), len(gaps))]


def _promotion_tests(series: Series, first: Series) -> list[Cell]:
    if series is first:
        return [None, None]
    own, theirs = series.where(direction=ABSTRACTING), first.where(direction=ABSTRACTING)
    return [paired_p(own, theirs, PIN), fisher_p(own, theirs, PIN)]
