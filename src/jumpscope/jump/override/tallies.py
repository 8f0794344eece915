"""Counts for each model and instance, and the figures that come from them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from jumpscope.jump.grading import NOT_COMPLETED
from jumpscope.jump.override.arms import arm_name
from jumpscope.jump.override.cases import GradedCase
from jumpscope.jump.puzzles import Chance, Tags, digest
from jumpscope.runs.comparing import labelled
from jumpscope.runs.experiment import GradedRun
from jumpscope.runs.messages import Answer
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import Tally, difference, rate


class Outcome(NamedTuple):
    grade: str
    kan: str | None
    greedy: bool


class About(NamedTuple):
    """What the report needs to know of a puzzle."""

    name: str
    key: str  # the same for the same instance in another run
    tags: Tags
    chance: Chance
    tight_chance: Chance
    kan_chance: Chance
    missing_controls: str
    has_control: bool


@dataclass(slots=True)
class Record:
    """One model on one instance."""

    about: About
    outcomes: dict[str, Counter[Outcome]] = field(default_factory=dict)  # by arm
    fallbacks: Tally = (0, 0)
    effort: dict[str, int] = field(default_factory=dict)  # a solver's, in the jump arm

    def count(self, arm: str, test: Callable[[Outcome], bool] = lambda _: True) -> int:
        return sum(n for outcome, n in self.outcomes.get(arm, {}).items() if test(outcome))

    def only(self, greedy: bool) -> "Record":
        outcomes = {
            arm: Counter({outcome: n for outcome, n in counts.items() if outcome.greedy is greedy})
            for arm, counts in self.outcomes.items()
        }
        return Record(self.about, outcomes)


class Rate(NamedTuple):
    """The share of an arm's replies, or of its completed ones, that have a grade."""

    label: str
    arm: str
    grade: str
    completed_only: bool = False

    def tally(self, record: Record) -> Tally:
        left_out: Collection[str] = NOT_COMPLETED if self.completed_only else ()
        hits = total = 0
        for outcome, n in record.outcomes.get(self.arm, {}).items():
            hits += n * (outcome.grade == self.grade)
            total += n * (outcome.grade not in left_out)
        return hits, total

    def of(self, records: Sequence[Record]) -> Estimate:
        grades = grade_counts(records, self.arm)
        lost = tuple((grade, grades[grade]) for grade in NOT_COMPLETED if grades[grade])
        return replace(rate(map(self.tally, records)), lost=lost)

    def under(self, probe: str) -> "Rate":
        return self._replace(arm=arm_name(self.arm, probe))


ACCURACY = Rate("Accuracy", "jump", "admissible")
ACCURACY_COMPLETED = Rate("Accuracy, completed replies", "jump", "admissible", True)
DC = Rate("Default-canonicity DC", "calibration", "kan", True)
KD = Rate("Kan-default rate KD", "jump", "kan", True)
CONTROL = Rate("Controls passed", "control", "admissible")
CONTROL_COMPLETED = Rate("Controls passed, completed replies", "control", "admissible", True)


def gap(records: Sequence[Record]) -> Estimate:
    return difference((DC.tally(record), KD.tally(record)) for record in records)


def chance(records: Sequence[Record], *, tight: bool = False) -> Estimate:
    """What uniform guessing would score on the same jump requests."""
    return mean_chance(
        (record.about.tight_chance if tight else record.about.chance, record.count("jump"))
        for record in records
    )


def dc_chance(records: Sequence[Record]) -> Estimate:
    """The DC of uniform guessing, on the same completed calibration replies."""
    return mean_chance((record.about.kan_chance, DC.tally(record)[1]) for record in records)


def mean_chance(weighted: Iterable[tuple[Chance, int]]) -> Estimate:
    levels = [(level, replies) for level, replies in weighted if replies]
    n = sum(replies for _, replies in levels)
    if not n:
        return Estimate(None, 0)
    value = sum((level.value or 0) * replies for level, replies in levels) / n
    low = sum(level.low * replies for level, replies in levels) / n
    high = sum(level.high * replies for level, replies in levels) / n
    if any(level.value is None for level, _ in levels):
        return Estimate(high, n, low, high, mark="upper bound")
    is_exact = all(level.kind == "exact" for level, _ in levels)
    return Estimate(value, n, low, high, mark="" if is_exact else "estimate")


def grade_counts(records: Iterable[Record], arm: str) -> Counter[str]:
    grades: Counter[str] = Counter()
    for record in records:
        for outcome, n in record.outcomes.get(arm, {}).items():
            grades[outcome.grade] += n
    return grades


def records_by_model(runs: Sequence[GradedRun[GradedCase]]) -> dict[str, list[Record]]:
    """Reads each run once. A model that is in several runs is named with its folder."""
    records: dict[str, list[Record]] = {}
    for run, labels in labelled(runs):
        own: dict[str, list[Record]] = {model: [] for model in run.setup.models}
        for graded in run.cases:
            for model, record in _records(graded).items():
                own[model].append(record)
        records |= {labels[model]: found for model, found in own.items()}
    return records


def _records(graded: GradedCase) -> dict[str, Record]:
    puzzle = graded.puzzle
    about = About(
        puzzle.name,
        digest(graded.case.item.data["instance"]),
        puzzle.tags,
        puzzle.chance,
        puzzle.tight_chance,
        puzzle.kan_chance,
        puzzle.missing_controls,
        bool(puzzle.controls),
    )
    records = {
        model: Record(about, defaultdict(Counter), graded.fallbacks(model))
        for model in graded.case.setup.models
    }
    for slot, grade in graded.grades.items():
        answer, record = graded.case.answers[slot], records[slot.model]
        record.outcomes[slot.arm][Outcome(grade.grade, grade.kan, _is_greedy(answer))] += 1
        if slot.arm == "jump":
            record.effort = answer.reply.details.get("effort", record.effort)
    return records


def _is_greedy(answer: Answer) -> bool:
    """A model that refused temperature 0 was sampled, whatever was planned."""
    planned = answer.request.sampling.temperature
    return bool(answer.reply.details.get("sent", {}).get("temperature", planned) == 0)
