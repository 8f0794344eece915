"""A plan as a harness sees it: single questions, marks for each reply, and figures from marks.

A reply's mark under a figure is 1 or 0 if it counts there, and None if it does not.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from jumpscope.folders import experiment_named
from jumpscope.runs.experiment import Case, GradedRun, Item, Json, Plan, Setup
from jumpscope.runs.messages import Answer, Reply, Request, Sampling, Slot, user
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import Tally, difference, rate

MODEL, JUDGE = "harness/model", "harness/judge"
NOT_COMPLETED = ("truncated", "empty", "refused")
DIFFERENCES = {"gap": ("dc", "kd"), "dsi": ("promotion", "retention")}

Marks = Mapping[str, float | None]


class Question(NamedTuple):
    """One request, with all that its reply's grade depends on but the plan's `Setup`."""

    item: str
    arm: str
    sample: int
    prompt: str
    temperature: float | None
    max_tokens: int
    data: str  # the item's, as JSON text: harnesses copy and type whatever is nested

    @property
    def id(self) -> str:
        return f"{self.item}/{self.arm}/{self.sample}"

    @property
    def slot(self) -> Slot:
        return Slot(MODEL, self.arm, self.sample)

    def answered(self, setup: Setup, reply: Reply) -> Case:
        sampling = Sampling(self.temperature, self.max_tokens)
        answer = Answer(self.id, Request(self.slot, (user(self.prompt),), sampling), reply)
        return Case(setup, Item(self.item, json.loads(self.data)), {self.slot: answer})


def setup_of(settings: Json, materials: Json, *, judged: bool = False) -> Setup:
    return Setup(settings, materials, (MODEL,), (JUDGE,) if judged else ())


def questions(plan: Plan) -> Iterator[Question]:
    """What `jumpscope run` would send to one model, in the same order."""
    setup = setup_of(plan.settings, plan.materials)
    for item in plan.items():
        data = json.dumps(item.data)
        for request in plan.experiment.needs(Case(setup, item, {})):
            arm, sample = request.slot.arm, request.slot.sample
            yield Question(item.id, arm, sample, request.prompt, *request.sampling, data)


def marked(experiment: str, case: Case) -> tuple[Json, Marks]:
    """For the one reply of the model in `case`: its grade or codes, and its marks."""
    [slot] = (slot for slot in case.answers if slot.model == MODEL)
    graded = experiment_named(experiment).grade(case)
    marks = _MARKERS[experiment](GradedRun("", case.setup, [graded]))
    status = case.answers[slot].reply.status
    endings = {name: float(status == name) for name in NOT_COMPLETED}
    return {"status": status, **graded.fields(slot)}, {**marks, **endings}


def figures(marks: Iterable[tuple[str, Marks]]) -> dict[str, Estimate]:
    """The report's figures, from each reply's item and marks. Intervals are clustered by item."""
    columns: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for item, own in marks:
        for name, mark in own.items():
            columns[name][item] += [] if mark is None else [mark]
    tallies = {name: list(map(_tally, items.values())) for name, items in columns.items()}
    found = {name: rate(each) for name, each in tallies.items()}
    if "chance" in columns:
        levels = [level for each in columns["chance"].values() for level in each]
        found["chance"] = Estimate(fmean(levels) if levels else None, len(levels))
    for name, (first, second) in DIFFERENCES.items():
        if first in tallies and second in tallies:
            both = zip(tallies[first], tallies[second], strict=True)
            found[name] = difference(both, "points" if name == "dsi" else "share")
    return found


def flattened(found: Mapping[str, Estimate]) -> dict[str, float | None]:
    """The values, then the ends of their intervals as NAME_low and NAME_high."""
    ends = {
        f"{name}_{end}": getattr(figure, end)
        for name, figure in found.items()
        if name not in ("chance", *NOT_COMPLETED)
        for end in ("low", "high")
    }
    return {name: figure.value for name, figure in found.items()} | ends


def _tally(marks: Sequence[float]) -> Tally:
    return int(sum(marks)), len(marks)


def _mark(tallies: Iterable[Tally]) -> float | None:
    return next((hits / n for hits, n in tallies if n), None)


def _jump_marks(run: GradedRun[Any]) -> Marks:
    from jumpscope.jump.override import tallies

    records = tallies.records_by_model([run])[MODEL]
    rates = {
        "accuracy": tallies.ACCURACY,
        "accuracy_completed": tallies.ACCURACY_COMPLETED,
        "dc": tallies.DC,
        "kd": tallies.KD,
        "control": tallies.CONTROL,
        "control_completed": tallies.CONTROL_COMPLETED,
    }
    marks = {name: _mark(map(each.tally, records)) for name, each in rates.items()}
    return marks | {"chance": tallies.chance(records).value}


def _scope_marks(run: GradedRun[Any]) -> Marks:
    from jumpscope.scope.rewriting.measures import NARROWED, PIN, WIDENED, both_ways
    from jumpscope.scope.rewriting.series import collect

    series = collect([run])[-1]  # the judge's, if there is one
    up, down = both_ways(series)
    counted = {
        "promotion": up.tallies(PIN),
        "retention": down.tallies(PIN),
        "widening": up.tallies(WIDENED),
        "narrowing": down.tallies(NARROWED),
    }
    return {name: _mark(by_item.values()) for name, by_item in counted.items()}


_MARKERS = {"jump": _jump_marks, "scope": _scope_marks}
