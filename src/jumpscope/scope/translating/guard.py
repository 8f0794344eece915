"""A guarded translation as a pure function of the answers stored so far.

    progress = Guard(shipped_prompts(), pair, forward, source).progress(slot, sampling, answers)

An experiment's `needs` yields `progress.request`, and its `grade` reads `progress.best`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jumpscope.errors import LimitError
from jumpscope.files import parse_toml, read_text
from jumpscope.runs.messages import Answer, Reply, Request, Sampling, Slot, user
from jumpscope.scope.checking import Reading, read_pin
from jumpscope.scope.framings import Pair
from jumpscope.scope.mechanical import pin_clause
from jumpscope.scope.translating.faults import Fault, find_faults, is_absorbable

ATTEMPTS = 3  # asked, and repaired twice
PROMPTS = Path(__file__).with_name("prompts.toml")


class Attempt(NamedTuple):
    slot: Slot
    status: str  # the reply's, or "overlong" if it is past the detector's limit
    text: str
    reading: Reading | None = None
    faults: tuple[Fault, ...] = ()

    @property
    def completed(self) -> bool:
        return self.status == "completed"

    @property
    def passed(self) -> bool:
        """A redundant pin is clumsy and not wrong."""
        return self.completed and set(self.faults) <= {"redundant"}


class Progress(NamedTuple):
    attempts: tuple[Attempt, ...]
    request: Request | None  # the attempt that is still unanswered

    @property
    def best(self) -> Attempt | None:
        """A repair that makes things worse does not replace what it repaired."""
        return max(reversed(self.attempts), key=_merit, default=None)


def shipped_prompts() -> str:
    return read_text(PROMPTS)


@dataclass(frozen=True)
class Guard:
    prompts: str  # TOML, as in prompts.toml
    pair: Pair
    forward: bool  # from the pair's side a to its side b
    source: str

    def progress(self, first: Slot, sampling: Sampling, answers: Mapping[Slot, Answer]) -> Progress:
        """Every stored attempt counts, even one that today's detector would not have asked for."""
        slots = [first._replace(attempt=attempt) for attempt in range(ATTEMPTS)]
        attempts = tuple(self._read(s, answers[s].reply) for s in slots if s in answers)
        best = Progress(attempts, None).best
        # Some statements cannot do without a redundant pin, so that is asked for only once.
        settled = best and best.passed and (not best.faults or len(attempts) > 1)
        if settled or len(attempts) == ATTEMPTS:
            return Progress(attempts, None)
        prompt = self._repair(best) if best and best.completed else self._first()
        return Progress(attempts, Request(slots[len(attempts)], (user(prompt),), sampling))

    def _read(self, slot: Slot, reply: Reply) -> Attempt:
        text = reply.visible
        if reply.status != "completed":
            return Attempt(slot, reply.status, text)
        try:
            reading = read_pin(text, self.pair) if self.pair.vertical else None
        except LimitError:
            return Attempt(slot, "overlong", text)
        faults = find_faults(self.source, text, self.pair, self.forward, reading)
        return Attempt(slot, reply.status, text, reading, faults)

    def _first(self) -> str:
        guidance = self._fill(_parsed(self.prompts)["guidance"][self._task])
        return self._fill(_parsed(self.prompts)["layout"], guidance=guidance)

    def _repair(self, attempt: Attempt) -> str:
        """One message that stands alone, so that it can be exported and answered like the first."""
        words = _parsed(self.prompts)
        span = (attempt.reading and attempt.reading.span) or ""
        faults = " ".join(self._fill(words["faults"][fault], span=span) for fault in attempt.faults)
        return self._fill(
            words["repair"], prompt=self._first(), attempt=attempt.text, faults=faults
        )

    @property
    def _task(self) -> str:
        if not self.pair.vertical:
            return "level"
        if self.forward:
            return "abstracting"
        return "absorbing" if is_absorbable(self.pair) else "naming"

    def _fill(self, template: str, **values: str) -> str:
        """One pass, so that braces in a statement stay as they are."""
        pair = self.pair
        start, target = (pair.a, pair.b) if self.forward else (pair.b, pair.a)
        values |= {
            "source_framing": start.name,
            "target_framing": target.name,
            "statement": self.source,
            "hypothesis": pair.hypothesis,
            "clause": pin_clause(pair),
        }
        return re.sub(r"\{(\w+)\}", lambda found: values[found[1]], template)


def _merit(attempt: Attempt) -> tuple[bool, bool, int]:
    return attempt.completed, attempt.passed, -len(attempt.faults)


@cache
def _parsed(prompts: str) -> dict[str, Any]:
    return dict(parse_toml(prompts, PROMPTS.name))
