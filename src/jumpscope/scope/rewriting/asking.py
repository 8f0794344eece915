"""One rewrite under any condition, as a pure function of the answers stored so far."""

from collections.abc import Mapping
from typing import NamedTuple

from jumpscope.runs.messages import Answer, Request, Sampling, Slot, user
from jumpscope.scope.framings import Pair
from jumpscope.scope.rewriting.conditions import GUARDED, render
from jumpscope.scope.translating.guard import Guard, Progress

PENDING = "pending"


class Asked(NamedTuple):
    slot: Slot  # of the reply that stands
    status: str  # the reply's, or PENDING
    text: str = ""  # without any thinking block
    request: Request | None = None  # what is still unanswered
    guarded: Progress | None = None  # the attempts, under the guarded condition


class Asker(NamedTuple):
    conditions: Mapping[str, str]
    sampling: Sampling
    pair: Pair
    answers: Mapping[Slot, Answer]

    def ask(self, slot: Slot, condition: str, source: str, from_b: bool, to_b: bool) -> Asked:
        template = self.conditions[condition]
        if condition == GUARDED:
            guard = Guard(template, self.pair, to_b, source)
            progress = guard.progress(slot, self.sampling, self.answers)
            if progress.request or not (best := progress.best):
                return Asked(slot, PENDING, "", progress.request, progress)
            # A rewrite that never passed is measured too: leaving it out would flatter the method.
            return Asked(best.slot, best.status, best.text, None, progress)
        if answer := self.answers.get(slot):
            return Asked(slot, answer.reply.status, answer.reply.visible)
        names = self.pair.a.name, self.pair.b.name
        prompt = render(template, names[from_b], names[to_b], source)
        return Asked(slot, PENDING, "", Request(slot, (user(prompt),), self.sampling))
