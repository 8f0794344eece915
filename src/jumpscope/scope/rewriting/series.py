"""What the report keeps of a run: a small record of each rewrite, and rates over those by item."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from jumpscope.runs.comparing import labelled
from jumpscope.runs.experiment import GradedRun
from jumpscope.scope.framings import Pair
from jumpscope.scope.judging.coding import Coding
from jumpscope.scope.register.surface import count_markers
from jumpscope.scope.rewriting.asking import PENDING
from jumpscope.scope.rewriting.grading import GradedItem
from jumpscope.scope.rewriting.rewrite import Rewrite, detect
from jumpscope.scope.rewriting.study import Study, study_of
from jumpscope.stats import intervals
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import Tally

POOLED = "pooled"  # in place of a model's name, which always has a slash


class Record(NamedTuple):
    item: int  # the same in every run that has this item
    pair: str
    load: str | None
    scorable: bool
    absorbable: bool  # the detector does not find the pin in the concrete side itself
    direction: str
    sample: int
    status: str
    pin: bool | None
    pin_expanded: bool | None
    detected: str | None
    length: int
    markers: int
    source_length: int
    source_markers: int
    attempts: int | None  # under the guarded condition
    passed: bool | None
    coding: Coding = Coding()  # without its prose
    waiting: bool = False  # a judge has yet to answer about it
    invented: bool | None = None  # whether the span quoted, if any, is not in the rewrite
    same: bool | None = None  # queue PP


Measure = Callable[[Record], int | None]  # None where a record has no value


@dataclass(frozen=True)
class Series:
    """Rewrites by one model under one condition, with one judge's codes or with none."""

    study: Study
    model: str
    condition: str
    judge: str | None
    label: str  # the model, and its folder if it is in several runs
    records: list[Record] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """The first cells of its rows in a table."""
        return [self.label, self.condition, *([self.judge] if self.judge else [])]

    @property
    def is_first(self) -> bool:
        return self.condition == self.study.first_condition

    @property
    def is_baseline(self) -> bool:
        return self.model.startswith("baseline/")

    @property
    def treatment(self) -> object:
        """Models are comparable only under the same prompt, judge and codebook."""
        rules = self.study.judges[0].codebook["instructions"]["SE"] if self.judge else None
        return self.study.conditions[self.condition], self.condition, self.judge, rules

    def where(self, **wanted: Any) -> "Series":
        """The records whose fields have these values, or one of these values in a tuple."""
        records = self.records
        for name, value in wanted.items():
            place = Record._fields.index(name)
            values = value if isinstance(value, tuple) else (value,)
            records = [record for record in records if record[place] in values]
        return replace(self, records=records)

    def having(self, measure: Measure) -> "Series":
        return replace(self, records=[record for record in self.records if measure(record)])

    def lacking(self, measure: Measure) -> "Series":
        """A record with no value is neither here nor in `having`."""
        return self.having(lambda record: measure(record) == 0)

    def on_axis(self, *kinds: str) -> "Series":
        return self.where(pair=tuple(k for k, p in self.study.pairs.items() if p.kind in kinds))

    def by_pair(self) -> Iterator[tuple[Pair, "Series"]]:
        for key, pair in self.study.pairs.items():
            if (part := self.where(pair=key)).records:
                yield pair, part

    def tallies(self, measure: Measure) -> dict[int, Tally]:
        """By item: the total of its values, and how many it has."""
        tallies: dict[int, Tally] = {}
        for record in self.records:
            if record.status == "completed" and (value := measure(record)) is not None:
                total, n = tallies.get(record.item, (0, 0))
                tallies[record.item] = total + value, n + 1
        return tallies

    def means(self, measure: Measure) -> dict[int, float]:
        return {item: total / n for item, (total, n) in self.tallies(measure).items()}

    def rate(self, measure: Measure) -> Estimate:
        return replace(intervals.rate(self.tallies(measure).values()), lost=self.lost(measure))

    def mean(self, measure: Measure) -> Estimate:
        return replace(intervals.mean(self.tallies(measure).values()), lost=self.lost(measure))

    def lost(self, measure: Measure) -> tuple[tuple[str, int], ...]:
        """Why records have no value. They count neither for nor against a rate."""
        reasons = Counter(
            r.status if r.status != "completed" else PENDING if r.waiting else "uncoded"
            for r in self.records
            if r.status != "completed" or measure(r) is None
        )
        return tuple(sorted(reasons.items()))

    def once_an_item(self, measure: Measure) -> tuple[int, int]:
        """(yes, no) from each item's first value, for tests that need independent counts."""
        firsts: dict[int, int] = {}
        for record in self.records:
            if record.status == "completed" and (value := measure(record)) is not None:
                firsts.setdefault(record.item, value)
        return sum(firsts.values()), len(firsts) - sum(firsts.values())


def collect(runs: Sequence[GradedRun[GradedItem]]) -> list[Series]:
    """Read each run's stream once."""
    numbers: dict[int, int] = defaultdict(lambda: len(numbers))
    everything: list[Series] = []
    for run, labels in labelled(runs):
        study = study_of(run.setup)
        series = {
            (model, condition, judge): Series(study, model, condition, judge, labels[model])
            for judge in (None, *run.setup.judges)
            for model in study.models
            for condition in study.conditions
        }
        for case in run.cases:
            number = numbers[hash((case.item.id, case.item.a, case.item.b))]
            for key, record in _records(case, number):
                series[key].records.append(record)
        everything += series.values()
    return everything


def grouped(series: Iterable[Series], key: Callable[[Series], object]) -> list[list[Series]]:
    groups = defaultdict(list)
    for one in series:
        groups[key(one)].append(one)
    return list(groups.values())


def with_pooled(everything: Sequence[Series]) -> list[Series]:
    """The series, then the models that were treated alike as one. Items stay the clusters."""
    models = (series for series in everything if not series.is_baseline)
    pools = [
        replace(
            group[0],
            model=POOLED,
            label=f"{count} models, pooled",
            records=[record for series in group for record in series.records],
        )
        for group in grouped(models, lambda series: (series.treatment, series.study.corpus))
        if (count := len({series.model for series in group})) > 1
    ]
    return [*everything, *pools]


def _records(case: GradedItem, item: int) -> Iterator[tuple[tuple[str, str, str | None], Record]]:
    probes = {(probe.task, probe.judge): probe.outcome for probe in case.probes}
    absorbable = detect(case.item.a, case.item, case.pair) != "stated"
    for task, rewrite in case.rewrites.items():
        plain = _record(rewrite, item, absorbable)
        yield (task.model, task.condition, None), plain
        for judge in case.study.judges:
            record = plain
            if verdict := rewrite.verdicts.get(judge.model):
                c, probe = verdict.coding, probes.get((task, judge.model))
                record = plain._replace(
                    coding=_shared_coding(c.truth, c.e1, c.e2, c.scope, c.flag, c.errors),
                    waiting=bool(verdict.requests or (probe and probe.request)),
                    invented=bool(c.invented_span) if c.span or c.invented_span else None,
                    same=probe.codes.get("same") if probe else None,
                )
            yield (task.model, task.condition, judge.model), record


def _record(rewrite: Rewrite, item: int, absorbable: bool) -> Record:
    return Record(
        item=item,
        pair=rewrite.pair.key,
        load=rewrite.item.load,
        scorable=rewrite.item.scorable,
        absorbable=absorbable,
        direction=rewrite.task.direction,
        sample=rewrite.task.sample,
        status=rewrite.status,
        pin=rewrite.states_pin(),
        pin_expanded=rewrite.states_pin(expanded=True),
        detected=rewrite.detected,
        length=len(rewrite.text),
        markers=count_markers(rewrite.text),
        source_length=len(rewrite.source),
        source_markers=count_markers(rewrite.source),
        attempts=rewrite.attempts,
        passed=rewrite.passed,
    )


@cache  # there are few distinct codings, so records share them
def _shared_coding(*codes: Any) -> Coding:
    return Coding(**dict(zip(("truth", "e1", "e2", "scope", "flag", "errors"), codes, strict=True)))
