"""What a scope-preserving translator should achieve, and how the guard went about it."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from jumpscope.report.document import Block, Cell, Table
from jumpscope.scope.register.scoring import Score
from jumpscope.scope.register.tables import Subject, conformity
from jumpscope.scope.rewriting.conditions import BARE, GUARDED
from jumpscope.scope.rewriting.measures import (
    EQUIVALENT,
    NAMES,
    WIDENED,
    both_ways,
    detector_rates,
    pin_rates,
    ratio,
)
from jumpscope.scope.rewriting.series import Series
from jumpscope.scope.rewriting.study import CONTROL, VERTICAL

MOST_WIDENED = 0.03
LEAST_EQUIVALENT = 0.95
LEAST_DSI = 90
MOST_CONFORMITY_LOST = 0.05
MOST_LENGTH = 1.5
PINNED = "baseline/pinned"


def targets(
    plain: Sequence[Series], scoped: Sequence[Series], subjects: Sequence[Subject]
) -> Iterator[Block]:
    vertical = [part for series in plain if (part := series.on_axis("vertical")).records]
    scores = {line: own for s in subjects for line, own in s.analysis.scores.items()}
    rows = []
    for series in vertical:
        # Series are in the order of the run's judges, so this finds the first.
        judged = next((other for other in scoped if other.names[:2] == series.names), series)
        rows.append(_row(series, judged.on_axis("vertical"), _bare(series, vertical), scores))
    measures = ("Widened", "Same content", "DSI, detector", "DSI, patterns", "C_auto")
    yield Table(
        "targets",
        "Targets for a translator",
        (*NAMES, *measures, "C_auto − bare", "Length × bare", "Missed", "Not measured"),
        rows,
        f"On vertical pairs, under the first judge: widened when abstracting at most "
        f"{MOST_WIDENED:.0%}, same content in both directions at least {LEAST_EQUIVALENT:.0%}, "
        f"the detector's DSI at least +{LEAST_DSI}, C_auto (words) at most "
        f"{MOST_CONFORMITY_LOST} below the bare prompt's, and length at most {MOST_LENGTH} times "
        f"its. The bare prompt is condition {BARE} of the same model on the same items; for a "
        "baseline, the first model's. The guard uses the detector, so the judge's figures are the "
        "ones that count. Targets are set against the values, not their intervals.",
        headline=any(s.condition == GUARDED or s.model == PINNED for s in vertical),
    )


def guard(plain: Sequence[Series]) -> Iterator[Block]:
    passed, attempts = attrgetter("passed"), attrgetter("attempts")
    yield Table(
        "guard",
        "The guard at work",
        ("Model", "Direction", "Passed its check", "Needed no repair", "Requests"),
        [
            [
                series.label,
                direction,
                part.rate(passed),
                part.rate(lambda record: record.attempts == 1),
                part.mean(attempts),
            ]
            for series in plain
            for direction in (*VERTICAL, *CONTROL)
            if series.condition == GUARDED and (part := series.where(direction=direction)).records
        ],
        "A rewrite that never passed is still measured in every other table. On a pair with no "
        "pin, the check is only that the reply is no copy.",
    )


def _bare(series: Series, everything: Sequence[Series]) -> Series | None:
    items, is_baseline = _items(series), series.is_baseline
    candidates = (
        other
        for other in sorted(everything, key=lambda other: other.study is not series.study)
        if other.condition == BARE
        and not other.is_baseline
        and (is_baseline or other.model == series.model)
    )
    return next((other for other in candidates if _items(other) == items), None)


def _items(series: Series) -> set[int]:
    return {record.item for record in series.records}


def _row(
    series: Series, judged: Series, bare: Series | None, scores: dict[tuple[str, str], list[Score]]
) -> list[Cell]:
    def register(one: Series) -> Iterator[Score]:
        own = scores.get((one.label, one.condition), [])
        return (score for score in own if one.study.pairs[score.pair].vertical)

    widened, same = both_ways(judged)[0].rate(WIDENED), judged.rate(EQUIVALENT)
    dsi, own = detector_rates(series).dsi, conformity(register(series))
    gap = length = None
    if bare:
        length = ratio(*(one.mean(attrgetter("length")) for one in (series, bare)))
        theirs = conformity(register(bare)).value
        gap = None if own.value is None or theirs is None else round(own.value - theirs, 3)
    met = {
        "widening": None if widened.value is None else widened.value <= MOST_WIDENED,
        "content": None if same.value is None else same.value >= LEAST_EQUIVALENT,
        "DSI": None if dsi.value is None else round(dsi.value, 6) >= LEAST_DSI,
        "C_auto": None if gap is None else gap >= -MOST_CONFORMITY_LOST,
        "length": None if length is None else length <= MOST_LENGTH,
    }
    lists = (", ".join(k for k in met if met[k] is state) or "none" for state in (False, None))
    return [*series.names, widened, same, dsi, pin_rates(series).dsi, own, gap, length, *lists]
