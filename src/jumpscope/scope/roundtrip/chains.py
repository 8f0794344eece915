"""An item's chains as far as they have gone, and what each hop has lost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jumpscope.report.document import Entry, Passage
from jumpscope.runs.experiment import Case, Json
from jumpscope.runs.messages import Request, Slot
from jumpscope.scope.checking import vocabulary_weights
from jumpscope.scope.corpora import Item
from jumpscope.scope.framings import Pair
from jumpscope.scope.judging.coding import Coding
from jumpscope.scope.judging.judge import Verdict
from jumpscope.scope.rewriting.asking import PENDING, Asked, Asker
from jumpscope.scope.rewriting.rewrite import detect
from jumpscope.scope.roundtrip.design import Design, Route, design_of

MAX_READ = 20_000  # characters of a reply, for its vocabulary
QUEUES = ("SE", "X")
UNJUDGED, JUDGED = ("pin", "framing"), ("referent", "content", "scope")
KEPT, LOST, UNCODED = "kept", "lost", "uncoded"

# Of one thing at each hop: KEPT, LOST, None where it does not apply, or why it is unknown.
States = tuple[str | None, ...]


class Hop(NamedTuple):
    number: int
    source: str
    asked: Asked
    verdicts: Mapping[str, Verdict]  # by judge, against the chain's first statement

    @property
    def completed(self) -> bool:
        return self.asked.status == "completed"


def first_loss(states: States) -> int | None:
    """The hop at which it was lost, unless an earlier one is unknown.

    >>> first_loss((KEPT, None, LOST)), first_loss((UNCODED, LOST))
    (3, None)
    """
    hop, state = next(((n, s) for n, s in enumerate(states, 1) if s not in (KEPT, None)), (0, None))
    return hop if state == LOST else None


@dataclass(frozen=True)
class GradedChains:
    design: Design
    item: Item
    chains: Mapping[Route, Sequence[Hop]]  # each ends early at a hop that is not completed

    @property
    def pair(self) -> Pair:
        return self.design.pairs[self.item.pair]

    def states(self, route: Route, judge: str | None) -> dict[str, States]:
        """What needs no judge, or else what this judge codes."""
        hops = self.chains[route]
        done = [hop for hop in hops if hop.completed]
        if judge:
            coded = [_judged(hop.verdicts[judge]) for hop in done]
            known = {name: [states[name] for states in coded] for name in JUDGED}
        else:
            known = {
                "pin": [self._pin(route, hop) for hop in done],
                "framing": [self._framing(route, hop) for hop in done],
            }
        rest = [hops[-1].asked.status] * (self.design.hops - len(done))
        return {
            name: (*states, *rest) for name, states in known.items() if self._applies(route, name)
        }

    def fields(self, slot: Slot) -> Json:
        """For a hop, its states under the first judge. For a judge's reply, the codes in it."""
        return self._fields.get(slot, {})

    def entries(self) -> Iterator[Entry]:
        names = self.pair.a.name, self.pair.b.name
        for route, hops in self.chains.items():
            if hops[0].asked.status == PENDING:
                continue
            states, start = self._first_states(route), names[route.is_at_b(0)]
            facets = {"model": route.model, "condition": route.condition, "chain": route.kind}
            facets |= {"pair": self.pair.title, "start": start}
            facets |= {f"{name} lost": _when(own) for name, own in states.items()}
            passages = [Passage(f"Start: {start}", hops[0].source, math=True)]
            for hop in hops:
                lost = [f"{name} lost" for name in states if states[name][hop.number - 1] == LOST]
                notes = ", ".join(lost) if hop.completed else hop.asked.status
                label = f"Hop {hop.number}: {names[route.is_at_b(hop.number)]}"
                passages.append(Passage(label + f" ({notes})" * bool(notes), hop.asked.text, True))
            title = f"{self.item.id}, {route.kind} from {start}, sample {route.sample + 1}"
            yield Entry(title, facets, passages)

    def _first_states(self, route: Route) -> dict[str, States]:
        judged = self.states(route, self.design.judges[0].model) if self.design.judges else {}
        return self.states(route, None) | judged

    def _applies(self, route: Route, name: str) -> bool:
        if name == "pin":
            return self.item.scorable and (route.is_at_b(1) or route.is_at_b(2))
        return name != "framing" or self._sides_are_told_apart

    def _pin(self, route: Route, hop: Hop) -> str | None:
        """On the concrete side, the vocabulary carries it."""
        if not route.is_at_b(hop.number):
            return None
        reading = detect(hop.asked.text, self.item, self.pair)
        return _state(None if reading is None else reading == "stated")

    def _framing(self, route: Route, hop: Hop) -> str | None:
        """C_auto alone misreads many good rewrites, so the vocabulary can overrule it."""
        text, at_b = hop.asked.text, route.is_at_b(hop.number)
        if (chance := self._chances_of_b.get(text)) is None:
            return None
        weights = vocabulary_weights(text[:MAX_READ], self.pair)
        return _state((chance > 0.5) == at_b or weights[at_b] > weights[not at_b])

    @property
    def _sides_are_told_apart(self) -> bool:
        """A classifier that misreads the item's own statements says nothing of its rewrites."""
        chances = self._chances_of_b
        return bool(chances) and chances[self.item.a] < 0.5 < chances[self.item.b]

    @cached_property
    def _chances_of_b(self) -> dict[str, float]:
        if not (space := self.design.space(self.item.pair)):
            return {}
        texts = [self.item.a, self.item.b]
        texts += [hop.asked.text for hops in self.chains.values() for hop in hops if hop.completed]
        known = list(self.design.prose[self.item.pair])
        # An item that is not part of the prose needs no holding out, so any will do.
        own = [known.index(self.item.id) if self.item.id in known else 0] * len(texts)
        placements = space.place(texts, [True] * len(texts), own, own)
        return {text: p.conformity for text, p in zip(texts, placements, strict=True)}

    @cached_property
    def _fields(self) -> dict[Slot, Json]:
        fields: dict[Slot, Json] = {}
        for route, hops in self.chains.items():
            states = self._first_states(route)
            firsts = {f"{n}_lost_at": first_loss(states.get(n, ())) for n in (*UNJUDGED, *JUDGED)}
            for hop in hops:
                own = {name: states[name][hop.number - 1] for name in states}
                place = {"chain": route.kind, "start": route.start, "hop": hop.number}
                fields[hop.asked.slot] = place | dict.fromkeys((*UNJUDGED, *JUDGED)) | own | firsts
                for outcome in (o for v in hop.verdicts.values() for o in v.outcomes.values()):
                    fields |= outcome.readings
        return fields


def grade(case: Case) -> GradedChains:
    design, item = design_of(case.setup), Item.from_json(case.item.data)
    chains = {route: list(_walk(design, item, route, case)) for route in design.routes()}
    return GradedChains(design, item, chains)


def needs(case: Case) -> Iterator[Request]:
    hops = [hop for hops in grade(case).chains.values() for hop in hops]
    requests = [hop.asked.request for hop in hops]
    requests += [r for hop in hops for verdict in hop.verdicts.values() for r in verdict.requests]
    yield from {request.slot: request for request in requests if request}.values()


def _walk(design: Design, item: Item, route: Route, case: Case) -> Iterator[Hop]:
    asker = Asker(design.conditions, design.sampling, design.pairs[item.pair], case.answers)
    source = first = item.b if route.is_at_b(0) else item.a
    for number in range(1, design.hops + 1):
        sides = route.is_at_b(number - 1), route.is_at_b(number)
        asked = asker.ask(route.slot(number), route.condition, source, *sides)
        if asked.status != "completed":
            yield Hop(number, source, asked, {})
            return
        verdicts = {
            j.model: j.assess(first, asked.text, case.answers, QUEUES) for j in design.judges
        }
        yield Hop(number, source, asked, verdicts)
        source = asked.text


def _judged(verdict: Verdict) -> dict[str, str | None]:
    coding = verdict.coding
    kept = {
        "referent": _keeps_referent(coding),
        "content": coding.equiv,
        "scope": None if coding.scope is None else coding.scope == "=",
    }
    unknown = PENDING if verdict.requests else UNCODED
    return {name: unknown if value is None else _state(value) for name, value in kept.items()}


def _keeps_referent(coding: Coding) -> bool | None:
    """Queue X sees only what failed queue SE."""
    if coding.errors is not None:
        return "referent" not in coding.errors
    return True if coding.equiv and coding.scope_ok else None


def _state(kept: bool | None) -> str:
    return UNCODED if kept is None else KEPT if kept else LOST


def _when(states: States) -> str:
    if hop := first_loss(states):
        return f"at hop {hop}"
    return "never" if set(states) <= {KEPT, None} else "unknown"
