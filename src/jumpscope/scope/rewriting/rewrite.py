"""One rewrite, with all that is measured on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from jumpscope.errors import LimitError
from jumpscope.scope.checking import read_pin
from jumpscope.scope.corpora import Item
from jumpscope.scope.framings import Pair
from jumpscope.scope.judging.coding import Coding
from jumpscope.scope.judging.judge import Verdict
from jumpscope.scope.patterns import pin_span
from jumpscope.scope.rewriting.asking import Asked
from jumpscope.scope.rewriting.study import Task


def detect(text: str, item: Item, pair: Pair) -> str | None:
    """A scorable item's pin as `jumpscope check` reads it: stated, implied or missing."""
    if not item.scorable:
        return None
    try:
        reading = read_pin(text, pair)
    except LimitError:  # one runaway reply must not cost a run its report
        return None
    # The detector looks for the pair's hypothesis, and some items need only a weaker one.
    return "stated" if reading.weaker and item.pin != pair.pins[0].name else reading.pin


@dataclass(frozen=True)
class Rewrite:
    item: Item
    pair: Pair
    task: Task
    asked: Asked
    verdicts: Mapping[str, Verdict]  # by judge; a rewrite that was not completed has none

    @property
    def status(self) -> str:
        return self.asked.status

    @property
    def text(self) -> str:
        return self.asked.text

    @property
    def completed(self) -> bool:
        return self.status == "completed"

    @property
    def source(self) -> str:
        return self.task.oriented(self.item.a, self.item.b)[0]

    @property
    def twin(self) -> str:
        """The corpus's own statement in the target framing."""
        return self.task.oriented(self.item.a, self.item.b)[1]

    def pin_span(self, *, expanded: bool = False) -> str | None:
        if not (self.completed and self.item.scorable and self.item.pin):
            return None
        return pin_span(self.pair.pin(self.item.pin), self.text, expanded=expanded)

    def states_pin(self, *, expanded: bool = False) -> bool | None:
        """None where the patterns do not apply."""
        if not (self.completed and self.item.scorable):
            return None
        return self.pin_span(expanded=expanded) is not None

    @cached_property
    def detected(self) -> str | None:
        return detect(self.text, self.item, self.pair) if self.completed else None

    @property
    def passed(self) -> bool | None:
        """Whether a guarded rewrite passed its own check."""
        best = self.asked.guarded and self.asked.guarded.best
        return best.passed if best and not self.asked.request else None

    @property
    def attempts(self) -> int | None:
        return len(self.asked.guarded.attempts) if self.asked.guarded else None

    def as_row(self, judge: str | None) -> dict[str, Any]:
        """The same keys for every rewrite. What was not measured is None."""
        verdict = self.verdicts.get(judge or "")
        coding = verdict.coding if verdict else Coding()
        return {
            **self.task._asdict(),
            "pair": self.pair.key,
            "axis": self.pair.kind,
            "load": self.item.load,
            "status": self.status,
            "source": self.source,
            "rewrite": self.text,
            "pin": self.item.pin,
            "excluded": self.item.excluded or None,
            "pin_stated": self.states_pin(),
            "pin_span": self.pin_span(),
            "pin_stated_expanded": self.states_pin(expanded=True),
            "pin_detected": self.detected,
            "attempts": self.attempts,
            "passed": self.passed,
            "judge": judge,
            **coding.as_row(),
        }
