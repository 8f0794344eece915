"""A run's design, read from what its folder stores, and the chains that it calls for."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from jumpscope.runs.experiment import Setup
from jumpscope.runs.messages import Sampling, Slot
from jumpscope.scope.framings import Pair
from jumpscope.scope.judging.judge import Judge, judges_of
from jumpscope.scope.register.scoring import MIN_ITEMS
from jumpscope.scope.rewriting.conditions import GUARDED

if TYPE_CHECKING:
    from jumpscope.scope.register.space import Space

ROUND_TRIP, IDENTITY = KINDS = ("round-trip", "identity")


class Route(NamedTuple):
    """One chain of an item."""

    model: str
    condition: str
    kind: str
    start: str  # the pair's side: "a" or "b"
    sample: int

    def slot(self, hop: int) -> Slot:
        arm = f"{self.condition}-{self.kind}-{self.start}"
        return Slot(self.model, arm, self.sample, about=f"hop {hop}")

    def is_at_b(self, hop: int) -> bool:
        """Where the statement should be after a hop. Hop 0 is the corpus's own statement."""
        return (self.start == "b") != (self.kind == ROUND_TRIP and hop % 2 == 1)


@dataclass(frozen=True, eq=False)
class Design:
    models: tuple[str, ...]
    judges: tuple[Judge, ...]
    conditions: Mapping[str, str]
    kinds: Sequence[str]
    hops: int
    samples: int
    sampling: Sampling
    corpus: str
    credit: str
    pairs: Mapping[str, Pair]
    prose: Mapping[str, Mapping[str, Sequence[str]]]  # by pair and item: sides a and b
    _spaces: dict[str, "Space | None"] = field(default_factory=dict)

    def routes(self) -> Iterator[Route]:
        parts = product(self.models, self.conditions, self.kinds, "ab", range(self.samples))
        # The guard translates between two framings, so it has no identity control.
        return (r for r in map(Route._make, parts) if (r.condition, r.kind) != (GUARDED, IDENTITY))

    def space(self, pair: str) -> "Space | None":
        """None where the corpus has too little of the pair's prose to tell its framings apart."""
        if pair not in self._spaces:
            self._spaces[pair] = None
            if len(self.prose[pair]) >= MIN_ITEMS:
                from jumpscope.scope.register.space import Space

                a, b = zip(*self.prose[pair].values(), strict=True)
                with suppress(ValueError):  # it has no words
                    self._spaces[pair] = Space(a, b, "words")
        return self._spaces[pair]


@lru_cache(maxsize=16)
def design_of(setup: Setup) -> Design:
    settings, materials = setup.settings, setup.materials
    return Design(
        models=setup.models,
        judges=judges_of(setup, materials["codebook"]),
        conditions=dict(materials["conditions"]),
        kinds=settings["chain"],
        hops=settings["hops"],
        samples=settings["samples"],
        sampling=Sampling(settings["temperature"], settings["max_tokens"]),
        corpus=materials["corpus"],
        credit=materials["credit"],
        pairs={data["key"]: Pair.from_json(data) for data in materials["pairs"]},
        prose=materials["prose"],
    )
