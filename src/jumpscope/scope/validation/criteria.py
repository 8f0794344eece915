"""What a judge has to do to pass."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Literal, NamedTuple

from jumpscope.scope.validation.grading import Result
from jumpscope.scope.validation.trials import SILENT, SOURCE_DIALECT, TARGET_DIALECT, Kind
from jumpscope.stats import intervals
from jumpscope.stats.estimate import Estimate

Measure = Callable[[Result], bool | None]
RIGHT: Measure = attrgetter("right")
TOLERANCE = 5  # per cent


def wrong(result: Result) -> bool | None:
    return None if result.right is None else not result.right


def rate(results: Sequence[Result], measure: Measure) -> Estimate:
    """Trials that were made from one item are one cluster."""
    trials = []
    lost: Counter[str] = Counter()
    for result in results:
        if (value := measure(result)) is None:
            lost["pending" if result.waiting else "uncoded"] += 1
        else:
            trial = result.trial
            trials.append((trial.corpus + trial.item or trial.candidate, value))
    return replace(intervals.rate_by_cluster(trials), lost=tuple(sorted(lost.items())))


class Criterion(NamedTuple):
    name: str
    label: str
    estimate: Estimate
    limit: Literal["at least 95%", "at most 5%", "none"]
    detail: str = ""
    optional: bool = False  # it may have nothing to count

    @property
    def met(self) -> bool:
        hits, n = self.estimate.hits or 0, self.estimate.n
        faults = n - hits if self.limit == "at least 95%" else hits
        allowed = 0 if self.limit == "none" else TOLERANCE * n
        return 100 * faults <= allowed if n else self.optional

    @property
    def reason(self) -> str:
        found = counted(self.estimate) if self.estimate.n else "no codes to count"
        return f"{self.label}: {found}{self.detail}; a pass needs {self.limit}."


def counted(estimate: Estimate) -> str:
    return f"{estimate.hits or 0} of {estimate.n}"


@dataclass(frozen=True)
class Examination:
    """All that one judge did in one run."""

    label: str  # the judge, and its folder if it is in several runs
    judge: str
    codebook: str  # the one on trial
    results: list[Result]

    def of(self, kind: Kind | None = None, variant: str | None = None) -> list[Result]:
        return [
            result
            for result in self.results
            if result.codebook == self.codebook
            and kind in (None, result.trial.kind)
            and variant in (None, result.trial.variant)
        ]

    @property
    def finished(self) -> bool:
        return not any(result.waiting for result in self.results)

    @property
    def passed(self) -> bool:
        return self.finished and not self.reasons

    @property
    def reasons(self) -> list[str]:
        """One for each criterion that it failed."""
        return [c.reason for c in self.criteria() if not c.met] if self.finished else []

    def criteria(self) -> list[Criterion]:
        dialects = ", ".join(
            f"{counted(rate(self.of('planted', dialect), found))} in the {dialect}"
            for dialect in (SOURCE_DIALECT, TARGET_DIALECT)
        )
        return [
            Criterion(
                "planted",
                "Planted widenings found",
                rate(self.of("planted"), found),
                "at least 95%",
                f" ({dialects})",
            ),
            Criterion(
                "false_alarms",
                "False alarms on meaning-preserving edits",
                rate(self.of("neutral"), wrong),
                "at most 5%",
            ),
            Criterion(
                "unmodified_widened",
                "Unmodified candidates coded as widened",
                rate(self.of("unmodified"), wrong),
                "at most 5%",
            ),
            Criterion(
                "silent_accepted",
                "Silent anchors accepted",
                rate(self.of("anchor", SILENT), wrong),
                "none",
            ),
            Criterion(
                "invented_spans",
                "Changes of scope with an invented span",
                rate(
                    [r for r in self.of() if r.coding.scope not in ("=", None)],
                    lambda result: result.coding.invented_span is not None,
                ),
                "at most 5%",
                optional=True,
            ),
            Criterion(
                "missing",
                "Trials with codes missing",
                rate(self.of(), lambda result: None if result.waiting else result.missing),
                "at most 5%",
            ),
        ]


def found(result: Result) -> bool | None:
    """A plant that the judge never coded is one that it did not find."""
    return None if result.waiting else bool(result.right)
