"""An item's rewrites with their pins and codes, and the requests that they still need."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from jumpscope.report.document import Entry
from jumpscope.runs.experiment import Case, Json
from jumpscope.runs.messages import Request, Slot
from jumpscope.scope.corpora import Item
from jumpscope.scope.framings import Pair
from jumpscope.scope.judging.judge import Outcome
from jumpscope.scope.rewriting.asking import PENDING, Asker
from jumpscope.scope.rewriting.entries import entry
from jumpscope.scope.rewriting.rewrite import Rewrite
from jumpscope.scope.rewriting.study import Study, Task, study_of


class Probe(NamedTuple):
    """Whether the rewrite of `task` says the same as the first condition's first sample."""

    task: Task
    judge: str
    outcome: Outcome


@dataclass(frozen=True)
class GradedItem:
    study: Study
    item: Item
    rewrites: Mapping[Task, Rewrite]
    probes: list[Probe]

    @property
    def pair(self) -> Pair:
        return self.study.pairs[self.item.pair]

    def fields(self, slot: Slot) -> Json:
        """For a rewrite, its row under the first judge. For a judge's reply, the codes in it."""
        return self._fields.get(slot, {})

    def entries(self) -> Iterator[Entry]:
        return (entry(r) for r in self.rewrites.values() if r.status != PENDING)

    def rows(self) -> Iterator[dict[str, Any]]:
        """One row for each answered rewrite and judge, with the texts and every code."""
        for rewrite in self.rewrites.values():
            if rewrite.status != PENDING:
                for judge in self._judges:
                    yield {"item": self.item.id, **rewrite.as_row(judge)}

    @property
    def _judges(self) -> list[str | None]:
        return [judge.model for judge in self.study.judges] or [None]

    @cached_property
    def _fields(self) -> dict[Slot, Json]:
        fields: dict[Slot, Json] = {}
        outcomes = [probe.outcome for probe in self.probes]
        for rewrite in self.rewrites.values():
            if rewrite.status != PENDING:
                fields[rewrite.asked.slot] = rewrite.as_row(self._judges[0])
            outcomes += [o for v in rewrite.verdicts.values() for o in v.outcomes.values()]
        for outcome in outcomes:
            fields |= {s: {"queue": s.arm, **codes} for s, codes in outcome.readings.items()}
        return fields


def grade(case: Case) -> GradedItem:
    study, item = study_of(case.setup), Item.from_json(case.item.data)
    rewrites = {task: _rewrite(study, item, task, case) for task in study.tasks(item)}
    return GradedItem(study, item, rewrites, list(_probes(study, rewrites, case)))


def needs(case: Case) -> Iterator[Request]:
    graded = grade(case)
    # Identical rewrites put identical questions, which are asked once.
    questions = [probe.outcome.request for probe in graded.probes]
    for rewrite in graded.rewrites.values():
        questions.append(rewrite.asked.request)
        questions += [r for verdict in rewrite.verdicts.values() for r in verdict.requests]
    yield from {request.slot: request for request in questions if request}.values()


def _rewrite(study: Study, item: Item, task: Task, case: Case) -> Rewrite:
    pair = study.pairs[item.pair]
    source, _ = task.oriented(item.a, item.b)
    asker = Asker(study.conditions, study.sampling, pair, case.answers)
    asked = asker.ask(task.slot, task.condition, source, not task.forward, task.forward)
    judges = study.judges if asked.status == "completed" else ()
    verdicts = {j.model: j.assess(source, asked.text, case.answers, study.queues) for j in judges}
    return Rewrite(item, pair, task, asked, verdicts)


def _probes(study: Study, rewrites: Mapping[Task, Rewrite], case: Case) -> Iterator[Probe]:
    for task, rewrite in rewrites.items():
        if not study.is_probed(task):
            continue
        anchor = rewrites[task._replace(condition=study.first_condition, sample=0)]
        if rewrite.completed and anchor.completed:
            for judge in study.judges:
                outcome = judge.compare(anchor.text, rewrite.text, case.answers, study.seed)
                yield Probe(task, judge.model, outcome)
