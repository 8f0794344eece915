"""The one mechanism: an experiment is a list of items and a few pure functions over them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from jumpscope.report.document import Entry, Report
from jumpscope.runs.messages import Answer, Reply, Request, Slot

Json = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    data: Json  # all that asking and grading need, so that a run folder stands alone


@dataclass(frozen=True, eq=False)
class Setup:
    """What a run folder says of itself. Hashed by identity, so it can key a cache."""

    settings: Json
    materials: Json
    models: tuple[str, ...] = ()  # in the order in which they joined the run
    judges: tuple[str, ...] = ()
    # By name: what came from outside the run, such as a person's codes. No request depends on it.
    attachments: Json = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Case:
    """An item with its answers so far."""

    setup: Setup
    item: Item
    answers: Mapping[Slot, Answer]


class Graded(Protocol):
    """What an experiment derives from a case. It is never stored."""

    def fields(self, slot: Slot) -> Json:
        """The grade or codes of one answer, as `jumpscope answers` prints them."""

    def entries(self) -> Iterable[Entry]:
        """The case as the HTML report lets one browse it."""


G = TypeVar("G", bound=Graded)
Baseline = Callable[[Request, Case], Reply]


@dataclass(frozen=True)
class GradedRun(Generic[G]):
    label: str  # the folder, as the user named it
    setup: Setup
    cases: Iterable[G]  # a stream: read it once, and keep only tallies


@dataclass(frozen=True)
class Experiment(Generic[G]):
    name: str
    # The requests that a case calls for now. Those already stored are ignored.
    needs: Callable[[Case], Iterable[Request]]
    grade: Callable[[Case], G]
    # One run, or several side by side. A run may be unfinished.
    report: Callable[[Sequence[GradedRun[G]]], Report]
    baselines: Mapping[str, Baseline] = field(default_factory=dict)  # "kan" for baseline/kan
    scripted_judges: Mapping[str, Baseline] = field(default_factory=dict)  # baselines that judge


@dataclass(frozen=True)
class Plan:
    """An experiment with the user's choices made, ready to run on any model."""

    experiment: Experiment[Any]
    # The user's choices, keyed by option name. A folder refuses a plan whose settings differ, so
    # a file that the user supplies goes in as a digest of its content, never as a path.
    settings: Json
    # Templates and codebooks. A folder keeps those it started with, whatever a later version ships.
    materials: Json
    items: Callable[[], Iterable[Item]]  # called only to start a folder
