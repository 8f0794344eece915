"""The report's tables and plots below the headline."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, combinations
from statistics import median_low
from typing import get_args

from jumpscope.jump.grading import GradeName
from jumpscope.jump.override.tallies import (
    ACCURACY,
    ACCURACY_COMPLETED,
    CONTROL,
    DC,
    KD,
    Rate,
    Record,
    chance,
    dc_chance,
    gap,
    grade_counts,
)
from jumpscope.jump.puzzles import ARMS
from jumpscope.report.document import Block, Cell, Plot, Table
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import binomial, difference, rate

Models = Mapping[str, Sequence[Record]]

MAX_INSTANCE_ROWS = 500
MAX_TAG_VALUES = 50

_GRADES = get_args(GradeName)
_MEASURES: dict[str, Callable[[Sequence[Record]], Estimate]] = {
    "accuracy": ACCURACY.of,
    "accuracy, completed": ACCURACY_COMPLETED.of,
    "chance": chance,
    "DC": DC.of,
    "DC chance": dc_chance,
    "KD": KD.of,
    "gap": gap,
    "controls": CONTROL.of,
}
_FIGURES = ["accuracy", "chance", "DC", "KD", "gap", "controls"]
# The generator's dials are in the headline, each with the figures that it is there to move.
_DIALS = {
    "level": ["accuracy", "accuracy, completed", "KD"],
    "lure": ["KD", "accuracy", "DC"],
    "Kan is smallest": ["DC", "DC chance", "KD"],
}


def kinds(models: Models) -> list[Block]:
    rows: list[list[Cell]] = []
    sides: list[list[Cell]] = []
    for model, records in models.items():
        for arm in ARMS:
            grades = grade_counts(records, arm)
            rows.append([model, arm, *(grades[grade] for grade in _GRADES)])
            kan: Counter[str | None] = Counter()
            for record in records:
                for outcome, n in record.outcomes.get(arm, {}).items():
                    kan[outcome.kan] += n
            sides.append([model, arm, *(kan[side] for side in ("lan", "ran", "both", None))])
    jumps = grade_counts(chain.from_iterable(models.values()), "jump")
    series = {
        grade: {model: Rate(grade, "jump", grade).of(records) for model, records in models.items()}
        for grade in _GRADES
        if jumps[grade]
    }
    note = "A calibration answer has the grade that it would get in the jump arm."
    columns = ["model", "arm", *(grade.replace("_", " ") for grade in _GRADES)]
    blocks: list[Block] = [
        Table("grades", "Replies by grade", columns, rows, note, headline=True),
        Table(
            "kan_sides",
            "Which Kan extension a reply was",
            ["model", "arm", "Lan only", "Ran only", "both", "neither"],
            sides,
        ),
    ]
    plot = Plot("grades", "Grades in the jump arm", "", "share of replies", series, "stacked")
    return [plot, *blocks] if series else blocks


def difficulty(models: Models) -> list[Block]:
    every = [record for records in models.values() for record in records]
    blocks: list[Block] = []
    for tag in dict.fromkeys(tag for record in every for tag in record.about.tags):
        blocks += _by_tag(models, tag)
    if len(every) <= MAX_INSTANCE_ROWS:
        rows: list[list[Cell]] = [
            [model, record.about.name, *_figures([record])]
            for model, records in models.items()
            for record in records
        ]
        blocks.append(Table("by_instance", "By instance", ["model", "instance", *_FIGURES], rows))
    return blocks


def further(models: Models) -> list[Block]:
    decoding: list[list[Cell]] = [
        [model, name, *_figures([record.only(greedy) for record in records])]
        for model, records in models.items()
        for name, greedy in (("greedy", True), ("sampled", False))
    ]
    rows: list[list[Cell]] = [
        [
            model,
            _passed_both(records),
            rate(record.fallbacks for record in records),
            chance(records, tight=True),
        ]
        for model, records in models.items()
    ]
    note = (
        "An instance is passed in an arm when more than half of the arm's replies are admissible."
        " A fallback is a completed jump reply that repeats the model's own commonest calibration"
        " answer to that instance, Kan or not, where that answer is valid but not admissible."
    )
    columns = [
        "model",
        "instances passed in both arms",
        "fallbacks",
        "chance at the tightest bound",
    ]
    return [
        Table("further", "Both arms, fallbacks and tight chance", columns, rows, note),
        Table("by_decoding", "Greedy and sampled", ["model", "decoding", *_FIGURES], decoding),
        *_effort(models),
    ]


def probes(models: Models, names: Sequence[str]) -> list[Block]:
    """`names` starts with "", the main arms."""
    if len(names) == 1:
        return []
    rows: list[list[Cell]] = []
    for model, records in models.items():
        for probe in names:
            accuracy = ACCURACY.under(probe)
            pairs = [(accuracy.tally(record), ACCURACY.tally(record)) for record in records]
            change = difference(p for p in pairs if p[0][1] and p[1][1]) if probe else None
            figures = [each.under(probe).of(records) for each in (ACCURACY, DC, KD)]
            rows.append([model, probe or "main", *figures, change])
    columns = ["model", "probe", "accuracy", "DC", "KD", "accuracy − main"]
    note = "Probes are no part of the headline figures. Differences are paired by instance."
    blocks: list[Block] = [Table("probes", "Probes", columns, rows, note, headline=True)]
    budgets = {int(name.partition("=")[2]): name for name in names if name.startswith("budget=")}
    for key, each in (("accuracy", ACCURACY), ("kd", KD)) if budgets else ():
        series = {
            model: {f"{n:,}": each.under(budgets[n]).of(records) for n in sorted(budgets)}
            for model, records in models.items()
        }
        title = f"{each.label} by token budget"
        blocks.append(Plot(f"{key}_by_budget", title, "tokens", "share", series, "lines"))
    return blocks


def comparison(models: Models) -> list[Block]:
    by_key = {model: {r.about.key: r for r in records} for model, records in models.items()}
    rows: list[list[Cell]] = []
    for first, second in combinations(models, 2):
        shared = [(r, by_key[second][k]) for k, r in by_key[first].items() if k in by_key[second]]
        differences = []
        for each in (ACCURACY, DC, KD, CONTROL):
            pairs = [(each.tally(one), each.tally(other)) for one, other in shared]
            differences.append(difference(pair for pair in pairs if pair[0][1] and pair[1][1]))
        rows.append([first, second, *differences])
    columns = ["first", "second", "accuracy", "DC", "KD", "controls"]
    note = "Only instances that both answered count; n is their number."
    has_models = sum(not model.startswith("baseline/") for model in models) > 1
    table = Table(
        "paired", "First minus second, paired by instance", columns, rows, note, has_models
    )
    return [table] if rows else []


def _figures(records: Sequence[Record], names: Sequence[str] = _FIGURES) -> list[Estimate]:
    return [_MEASURES[name](records) for name in names]


def _by_tag(models: Models, tag: str) -> list[Block]:
    groups: dict[str | float, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for model, records in models.items():
        for record in records:
            if tag in record.about.tags:
                groups[record.about.tags[tag]][model].append(record)
    if len(groups) > MAX_TAG_VALUES:
        return []
    values = sorted(groups, key=lambda value: (isinstance(value, str), value))
    names = _DIALS.get(tag, _FIGURES)
    rows: list[list[Cell]] = [
        [model, value, *_figures(groups[value][model], names)]
        for model in models
        for value in values
        if model in groups[value]
    ]
    key = "by_" + "_".join(tag.lower().split())
    headline = tag in _DIALS and len(values) > 1
    blocks: list[Block] = [Table(key, f"By {tag}", ["model", tag, *names], rows, headline=headline)]
    for name, each in (("accuracy", ACCURACY), ("kd", KD)) if len(values) > 1 else ():
        series = {
            model: {str(value): each.of(groups[value].get(model, [])) for value in values}
            for model in models
        }
        blocks.append(
            Plot(f"{name}_{key}", f"{each.label} by {tag}", tag, "share", series, "lines")
        )
    return blocks


def _passed_both(records: Sequence[Record]) -> Estimate:
    tallies = [(ACCURACY.tally(record), CONTROL.tally(record)) for record in records]
    answered = [arms for arms in tallies if all(n for _, n in arms)]
    return binomial(sum(all(2 * hits > n for hits, n in arms) for arms in answered), len(answered))


def _effort(models: Models) -> list[Block]:
    rows: list[list[Cell]] = []
    measures: list[str] = []
    for model, records in models.items():
        if efforts := [record.effort for record in records if record.effort]:
            measures = list(efforts[0])
            for name, summary in (("median", median_low), ("most", max)):
                rows.append([model, name, *(summary([e[m] for e in efforts]) for m in measures)])
    title = "The solver's effort on one jump instance"
    return [Table("effort", title, ["model", "over instances", *measures], rows)] if rows else []
