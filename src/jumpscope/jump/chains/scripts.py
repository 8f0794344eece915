"""A script: a certified chain with its names and its plan of refutations, storable as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from jumpscope.category import Functor
from jumpscope.certify.instance import Instance
from jumpscope.jump.answers import AnswerReader
from jumpscope.jump.chains.chain import Chain, History, continuation
from jumpscope.jump.chains.files import read_chain
from jumpscope.jump.chains.prediction import Chances
from jumpscope.jump.naming import Naming


@dataclass(frozen=True, eq=False)
class Script:
    name: str
    chain: Chain
    naming: Naming  # of the last stage
    histories: Sequence[History]  # those that have an admissible answer
    refuting: Sequence[Sequence[bool]]  # for each sample and later stage: the aim of its evidence
    chances: Chances
    _readers: dict[int, AnswerReader] = field(default_factory=dict)

    def next_history(self, history: History, commitment: Functor, sample: int) -> History:
        """The first outcome that treats the commitment as planned, or else the first of all."""
        options = [later for later in self.histories if later[:-1] == history]
        aim = self.refuting[sample][len(history)]
        fitting = (later for later in options if self.refutes(later, commitment) == aim)
        return next(fitting, options[0])

    def refutes(self, history: History, commitment: Functor, stages: int | None = None) -> bool:
        """Whether `history` rules out the commitment, or even the part in its first `stages`."""
        earlier = self.chain.instance(history[: -1 if stages is None else stages - 1])
        return continuation(earlier, commitment, self.chain.instance(history)) is None

    def reader(self, history: History) -> AnswerReader:
        if len(history) not in self._readers:
            instance = self.chain.instance(history)
            self._readers[len(history)] = AnswerReader(instance, self.names_in(instance))
        return self._readers[len(history)]

    def names_in(self, instance: Instance) -> Naming:
        objects, arrows, elements = self.naming
        return Naming(
            {x: objects[x] for x in instance.category.objects},
            {arrow: arrows[arrow] for arrow in instance.category.arrows},
            {x: elements[x] for x in instance.observed},
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "chain": self.chain.document,
            "naming": self.naming._asdict(),
            "histories": self.histories,
            "refuting": self.refuting,
            "chances": self.chances.to_json(),
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Script":
        """The inverse of `to_json`. It certifies nothing again, and is cached."""
        return _stored_script(json.dumps(data))


@lru_cache(maxsize=256)
def _stored_script(text: str) -> Script:
    data = json.loads(text)
    return Script(
        data["name"],
        read_chain(data["chain"], data["name"]),
        Naming(**data["naming"]),
        [tuple(history) for history in data["histories"]],
        data["refuting"],
        Chances.from_json(data["chances"]),
    )
