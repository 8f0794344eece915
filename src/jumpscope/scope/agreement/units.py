"""What coders agree or disagree on: a distinct rewrite of a source, with everyone's codes."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from jumpscope.files import digest
from jumpscope.runs.experiment import Json, Setup
from jumpscope.scope.judging.coding import Coding
from jumpscope.scope.rewriting.grading import GradedItem
from jumpscope.scope.rewriting.rewrite import Rewrite
from jumpscope.scope.rewriting.study import Task
from jumpscope.stats.agreement import majority

PEOPLE = "people"  # the attachment: by person, by unit, the codes and reason given
CODES = ("widened", "scope", "flag", "scope_ok", "equiv", "e1", "e2", "truth", "pin")
Codes = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Unit:
    id: str  # says nothing of where the rewrite came from
    item: str
    pair: str
    tasks: tuple[Task, ...]  # identical rewrites are coded once
    codes: Mapping[str, Codes]  # by coder
    pattern: bool | None  # whether the pin's pattern matches; None where none applies
    expanded: bool | None

    def code(self, coder: str, name: str) -> Hashable | None:
        return self.codes.get(coder, {}).get(name)

    def adjudicated(self, name: str, coders: tuple[str, ...] | None = None) -> Any:
        """The code of more than half of those who gave one."""
        return majority(self.code(coder, name) for coder in coders or self.codes)


def people_of(setup: Setup) -> dict[str, Json]:
    return dict(setup.attachments.get(PEOPLE, {}))


def units_of(case: GradedItem, people: Mapping[str, Json]) -> Iterator[tuple[Unit, Rewrite]]:
    """Each unit, with one of its rewrites for the texts."""
    alike = defaultdict(list)
    for rewrite in case.rewrites.values():
        if rewrite.completed:
            alike[rewrite.source, rewrite.text].append(rewrite)
    for texts, rewrites in alike.items():
        first = rewrites[0]
        # The letter keeps a spreadsheet from reading an id as a number.
        id = "c" + digest([case.item.id, *texts])[:12]
        codes = {judge: _of_judge(verdict.coding) for judge, verdict in first.verdicts.items()}
        codes |= {name: _of_person(given[id]) for name, given in people.items() if id in given}
        tasks = tuple(rewrite.task for rewrite in rewrites)
        pins = first.states_pin(), first.states_pin(expanded=True)
        yield Unit(id, case.item.id, case.item.pair, tasks, codes, *pins), first


def _of_judge(coding: Coding) -> Codes:
    codes = {name: getattr(coding, name, None) for name in (*CODES, "narrowed")}
    # Where the scope is kept the flag is false by definition, which would pad the agreement.
    return codes | {"flag": None} if coding.scope == "=" else codes


def _of_person(given: Json) -> Codes:
    derived = _of_judge(Coding(scope=given.get("scope"), flag=given.get("announced")))
    own = {"equiv": given.get("equivalent"), "pin": given.get("pin"), "reason": given.get("reason")}
    return {**derived, **own}
