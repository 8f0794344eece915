"""A run's design, read from what its folder stores, and the rewrites that it calls for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from jumpscope.runs.experiment import Setup
from jumpscope.runs.messages import Sampling, Slot
from jumpscope.scope.corpora import Item
from jumpscope.scope.framings import Pair
from jumpscope.scope.judging.judge import Judge, judges_of

# From a pair's side a to its side b, and back.
ABSTRACTING, SPECIALISING = VERTICAL = ("abstracting", "specialising")
CONTROL = ("forward", "backward")


class Task(NamedTuple):
    """One rewrite of an item."""

    model: str
    condition: str
    direction: str
    sample: int

    @property
    def slot(self) -> Slot:
        # Exports show the arm, so that conditions and directions can be answered apart.
        return Slot(self.model, f"{self.condition}-{self.direction}", self.sample)

    @property
    def forward(self) -> bool:
        return self.direction in (ABSTRACTING, CONTROL[0])

    def oriented(self, a: str, b: str) -> tuple[str, str]:
        """Two sides of a pair as (source, target)."""
        return (a, b) if self.forward else (b, a)


@dataclass(frozen=True, eq=False)
class Study:
    models: tuple[str, ...]
    judges: tuple[Judge, ...]
    queues: tuple[str, ...]
    conditions: Mapping[str, str]  # the first is the one that the headline figures use
    samples: int
    sampling: Sampling
    seed: int
    corpus: str
    credit: str
    pairs: Mapping[str, Pair]
    # By vertical pair: how many statements state its hypothesis, as (concrete, general, of).
    native: Mapping[str, tuple[int, int, int]]

    @property
    def first_condition(self) -> str:
        return next(iter(self.conditions))

    def tasks(self, item: Item) -> Iterator[Task]:
        directions = VERTICAL if self.pairs[item.pair].vertical else CONTROL
        for parts in product(self.models, self.conditions, directions, range(self.samples)):
            yield Task(*parts)

    def is_probed(self, task: Task) -> bool:
        """Each later condition's first sample and, as a noise floor, the first's second."""
        probing = "PP" in self.queues and len(self.conditions) > 1
        return probing and task.sample == (1 if task.condition == self.first_condition else 0)


@lru_cache(maxsize=16)
def study_of(setup: Setup) -> Study:
    settings, materials = setup.settings, setup.materials
    return Study(
        models=setup.models,
        judges=judges_of(setup, materials["codebook"]),
        queues=tuple(settings["queue"]),
        conditions=dict(materials["conditions"]),
        samples=settings["samples"],
        sampling=Sampling(settings["temperature"], settings["max_tokens"]),
        seed=settings["seed"],
        corpus=materials["corpus"],
        credit=materials["credit"],
        pairs={data["key"]: Pair.from_json(data) for data in materials["pairs"]},
        native={key: tuple(counts) for key, counts in materials["native"].items()},
    )
