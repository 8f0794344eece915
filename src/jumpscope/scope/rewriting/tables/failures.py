"""What else the judges found, on every axis, and how fully they answered."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from jumpscope.report.document import Block, Cell, Finding, Table
from jumpscope.scope.judging.reading import ERROR_TYPES
from jumpscope.scope.rewriting.measures import (
    EQUIVALENT,
    JUDGED_NAMES,
    SCOPE_OK,
    TRUE,
    WIDENED,
    pairs_then_all,
)
from jumpscope.scope.rewriting.series import Measure, Record, Series
from jumpscope.scope.rewriting.study import CONTROL, VERTICAL
from jumpscope.stats.intervals import binomial

_AXES = {"vertical": VERTICAL, "lateral": CONTROL, "functorial": CONTROL}


def by_axis(everything: Sequence[Series]) -> Iterator[Block]:
    measures = (TRUE, EQUIVALENT, WIDENED, SCOPE_OK)
    legacy = attrgetter("coding.legacy")
    yield Table(
        "by_axis",
        "Truth, content and scope by axis",
        (*JUDGED_NAMES, "Axis", "Direction", "True", "Same content", "Widened", "scope_ok", "0–4"),
        [
            [*series.names, axis, direction, *map(part.rate, measures), part.mean(legacy)]
            for series in everything
            for axis, directions in _AXES.items()
            for direction in directions
            if (part := series.on_axis(axis).where(direction=direction)).records
        ],
        "An undetermined statement is not counted as true. The last column is the retired "
        "fidelity scale, derived from the codes: use it only to compare with older results.",
    )


def error_types(everything: Sequence[Series]) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    for series in everything:
        for title, part in pairs_then_all(series) if "X" in series.study.queues else []:
            failures = part.having(_failed)
            shares = (failures.rate(_has(name)) for name in (*ERROR_TYPES, None))
            rows.append([*series.names, title, part.rate(_failed), *shares])
    yield Table(
        "error_types",
        "What the failures consist of",
        (*JUDGED_NAMES, "Pair", "Failed", *ERROR_TYPES.values(), "No label"),
        rows,
        "A rewrite fails unless it is true, has the same content and is scope_ok. The other cells "
        "are shares of the failures, in both directions, and one may have several labels: "
        + ", ".join(f"{symbol} {name}" for name, symbol in ERROR_TYPES.items())
        + ".",
    )


def coverage(everything: Sequence[Series]) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    missing: dict[str | None, int] = {}
    for series in everything:
        settled = series.where(status="completed", waiting=False).records
        queues = series.study.queues
        gaps = sum(_lacks_a_code(record, queues) for record in settled)
        quoted = [record.invented for record in settled if record.invented is not None]
        rows.append(
            [*series.names, binomial(gaps, len(settled)), binomial(sum(quoted), len(quoted))]
        )
        missing[series.judge] = missing.get(series.judge, 0) + gaps
    for judge, count in missing.items():
        if count:
            yield Finding(
                f"{judge} left {count:,} of the rewrites without some code after three attempts. "
                "A missing code counts neither for nor against a rate.",
                "warning",
            )
    yield Table(
        "coverage",
        "How fully each judge answered",
        (*JUDGED_NAMES, "Rewrites with a code missing", "Quoted spans not in the rewrite"),
        rows,
    )


def _failed(record: Record) -> bool | None:
    """Unknown until every code is in: counting early failures alone would inflate the rate."""
    coding = record.coding
    if None in (coding.true, coding.equiv, coding.scope_ok):
        return None
    return not coding.faithful


def _has(error: str | None) -> Measure:
    def measure(record: Record) -> bool | None:
        errors = record.coding.errors
        return None if errors is None else error in errors if error else not errors

    return measure


def _lacks_a_code(record: Record, queues: Sequence[str]) -> bool:
    c = record.coding
    lacking = {
        "T": c.truth is None,
        "SE": None in (c.scope, c.e1, c.e2, c.flag),
        "X": c.faithful is False and c.errors is None,
    }
    return any(lacking.get(queue) for queue in queues)
