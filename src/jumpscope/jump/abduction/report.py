"""The abduction report. Every interval is clustered by task."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from jumpscope.jump.abduction.cases import GradedCase
from jumpscope.jump.abduction.grading import KINDS, Grade
from jumpscope.jump.grading import NOT_COMPLETED
from jumpscope.report.document import Block, Cell, Metric, Plot, Report, Section, Table
from jumpscope.runs.comparing import labelled
from jumpscope.runs.experiment import GradedRun
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import bootstrap, rate


class Record(NamedTuple):
    """One model on one task."""

    level: int
    grades: Sequence[Grade]


Records = Sequence[Record]


class Figure(NamedTuple):
    label: str
    value: Callable[[Grade], float | None]
    among: Callable[[Grade], bool]
    kind: str = "rate"  # or the unit of a mean

    def of(self, records: Records) -> Estimate:
        values = [[self.value(g) or 0 for g in r.grades if self.among(g)] for r in records]
        if self.kind == "rate":
            estimate = rate((sum(map(bool, each)), len(each)) for each in values)
        else:
            totals = [(float(sum(each)), len(each)) for each in values]
            estimate = bootstrap(totals, unit="share" if self.kind == "share" else "number")
        lost = Counter(g.grade for r in records for g in r.grades if not _completed(g))
        return replace(estimate, lost=tuple(sorted(lost.items())))


def _any(grade: Grade) -> bool:
    return True


def _completed(grade: Grade) -> bool:
    return grade.grade not in NOT_COMPLETED


def _right(grade: Grade) -> bool:
    return grade.grade == "equivalent"


FIGURES = {
    "accuracy": Figure("Accuracy", _right, _any),
    "accuracy_completed": Figure("Accuracy, completed replies", _right, _completed),
    "accuracy_allowed": Figure(
        "Accuracy within the stated length and forms", lambda g: _right(g) and g.allowed, _any
    ),
    "jaccard": Figure(
        "Jaccard overlap on unseen extensions", lambda g: g.jaccard, _completed, "share"
    ),
    "jaccard_classes": Figure(
        "Jaccard overlap on unseen classes", lambda g: g.jaccard_classes, _completed, "share"
    ),
    "length": Figure(
        "Constraints proposed", lambda g: g.length, lambda g: g.length is not None, "number"
    ),
    "excludes_kan": Figure("Excludes Kan", lambda g: g.excludes_kan, _completed),
}


def report(runs: Sequence[GradedRun[GradedCase]]) -> Report:
    models, tasks = _read(runs)
    metrics = [
        Metric(model, name, figure.of(records), figure.label)
        for model, records in models.items()
        for name, figure in FIGURES.items()
    ]
    sections = [
        Section("Result", _by_level(models)),
        Section("Kinds of answer", _kinds(models)),
        Section("The tasks", [Table("tasks", "Tasks", _TASK_COLUMNS, tasks, _TASK_NOTE)]),
    ]
    methods = " ".join(dict.fromkeys([*map(_methods, runs), _ANALYSIS]))
    return Report("Abduction: inventing the constraints", metrics, sections, methods)


def _read(
    runs: Sequence[GradedRun[GradedCase]],
) -> tuple[dict[str, list[Record]], list[tuple[Cell, ...]]]:
    """Reads each run once. A model that is in several runs is named with its folder."""
    models: dict[str, list[Record]] = {}
    tasks = []
    for run, labels in labelled(runs):
        models |= {label: [] for label in labels.values()}
        for graded in run.cases:
            tasks.append(_task_row(graded))
            for model, label in labels.items():
                grades = [grade for slot, grade in graded.grades.items() if slot.model == model]
                models[label].append(Record(graded.task.level, grades))
    return models, list(dict.fromkeys(tasks))


_TASK_COLUMNS = (
    *("task", "level", "extensions", "classes", "admitted extensions", "admitted classes"),
    *("accepted examples", "rejected examples", "hidden constraints"),
)
_TASK_NOTE = "Each example stands for its whole class. Lan is always among the rejected ones."


def _task_row(graded: GradedCase) -> tuple[Cell, ...]:
    task, space = graded.task, graded.task.space
    return (
        *(graded.case.item.id, task.level, space.count(space.everything), len(space.functors)),
        *(space.count(task.target), task.target.bit_count()),
        *(task.accepted.bit_count(), task.rejected.bit_count(), " and ".join(graded.hidden)),
    )


def _by_level(models: Mapping[str, Records]) -> list[Block]:
    names = ("accuracy", "jaccard", "length")
    rows: list[list[Cell]] = []
    series: dict[str, dict[str, Estimate]] = {model: {} for model in models}
    for model, records in models.items():
        for level in sorted({record.level for record in records}):
            own = [record for record in records if record.level == level]
            figures = [FIGURES[name].of(own) for name in names]
            rows.append([model, level, *figures])
            series[model][f"level {level}"] = figures[0]
    note = "The level is the number of hidden constraints, and the most that a proposal may have."
    return [
        Table("levels", "By level", ["model", "level", *names], rows, note, headline=True),
        Plot("accuracy_by_level", "Accuracy by level", "", "equivalent proposals", series),
    ]


def _kinds(models: Mapping[str, Records]) -> list[Block]:
    counts = {m: Counter(g.grade for r in own for g in r.grades) for m, own in models.items()}
    rows: list[list[Cell]] = [[m, *(count[kind] for kind in KINDS)] for m, count in counts.items()]
    series = {
        kind.replace("_", " "): {
            model: Estimate(count[kind] / count.total(), count.total(), hits=count[kind])
            for model, count in counts.items()
            if count
        }
        for kind in KINDS
        if any(count[kind] for count in counts.values())
    }
    note = (
        "Only a proposal past the stated length or forms can fit the examples and still be wrong."
    )
    columns = ["model", *(kind.replace("_", " ") for kind in KINDS)]
    table = Table("grades", "Replies by grade", columns, rows, note)
    plot = Plot("grade_shares", "Shares of each grade", "", "share of replies", series, "stacked")
    return [table, plot] if series else [table]


def _methods(run: GradedRun[GradedCase]) -> str:
    settings = run.setup.settings
    return (
        f"We generated {settings['count']:,} abduction tasks with jumpscope from seed"
        f" {settings['seed']}, at level {', '.join(map(str, settings['level']))}. Replies per task"
        f" and model: {settings['samples']}, with no system prompt and at most"
        f" {settings['max_tokens']:,} tokens."
    )


_ANALYSIS = (
    "Each task shows accepted and rejected completions, the left Kan extension among the rejected."
    " Exhaustive search proved that every proposal of the stated length and forms that fits them is"
    " equivalent to the hidden constraints. A proposal was right if it admitted exactly the same"
    " bounded extensions, however it was written. Jaccard overlap leaves out the classes shown and"
    " is averaged over completed replies, an unreadable one counting as 0. Intervals are 95%,"
    " clustered by task."
)
