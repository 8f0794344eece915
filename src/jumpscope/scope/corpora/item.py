"""Items and corpora as plain data."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from jumpscope.scope.framings import Pair

# What dropping the pin does: the statement becomes false, true of other objects, ill-formed, or
# stays true as it stands.
Load = Literal["lb_truth", "lb_ref", "ill_posed", "inert"]
LOADS: tuple[Load, ...] = get_args(Load)


@dataclass(frozen=True)
class Item:
    """One result in both framings of a pair. In a vertical pair `a` is the concrete side."""

    id: str
    pair: str  # its key
    a: str
    b: str
    pin: str | None = None  # the name of one of the pair's pins
    excluded: str = ""  # why the patterns cannot score this vertical item
    load: Load | None = None
    reason: str = ""  # for the load
    counterexample: str = ""  # to the general side without its pin
    topic: str = ""
    origin: str = ""

    @property
    def scorable(self) -> bool:
        """Whether the item counts towards promotion and retention."""
        return self.pin is not None and not self.excluded

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Item":
        return cls(**data)


@dataclass(frozen=True)
class Corpus:
    name: str  # the same wherever its file is kept
    items: tuple[Item, ...]
    pairs: Mapping[str, Pair]  # those that the items use, by key
    credit: str = ""  # who wrote and labelled it
