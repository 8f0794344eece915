"""A pair of framings as plain data. Its fields are the keys of a pair's TOML file."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

Kind = Literal["vertical", "lateral", "functorial"]


@lru_cache(maxsize=2**14)
def spelling(name: str) -> str:
    """One form for a name, whatever its letter case, number and punctuation.

    >>> spelling("Vector_Spaces") == spelling("vector-space") == spelling("VectorSpace")
    True
    >>> spelling("Categories") == spelling("category")
    True
    """
    words = re.findall(r"[^\W_]+", name.casefold())
    return "".join(re.sub("ies$", "y", word).removesuffix("s") for word in words)


class _NoOtherKeys:
    # Read by pydantic when a user's file is validated; shipped files load without importing it.
    __pydantic_config__: Any = {"extra": "forbid"}  # noqa: RUF012


@dataclass(frozen=True)
class Framing(_NoOtherKeys):
    name: str  # as prompts spell it
    aliases: tuple[str, ...] = ()

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset(map(spelling, (self.name, *self.aliases)))

    def is_called(self, name: str) -> bool:
        return spelling(name) in self.spellings


@dataclass(frozen=True)
class Pin(_NoOtherKeys):
    """A hypothesis that the concrete vocabulary carries and the general side has to state."""

    name: str
    pattern: str  # a regular expression
    synonyms: tuple[str, ...] = ()  # further expressions, for the expanded set only
    frozen: bool = False  # registered by the scope paper, rather than written here or by a user


@dataclass(frozen=True)
class Pair(_NoOtherKeys):
    """Two framings. In a vertical pair `a` is the concrete one, so a → b is abstracting."""

    key: str
    kind: Kind
    a: Framing
    b: Framing
    hypothesis: str = ""  # what makes a structure of `b` one of `a`, as a clause
    pins: tuple[Pin, ...] = ()  # the first states `hypothesis`; any others are weaker
    swaps: dict[str, str] = field(default_factory=dict)  # a's words to b's, in the singular
    check: dict[str, Any] = field(default_factory=dict)  # the rules of `jumpscope check`

    @property
    def vertical(self) -> bool:
        return self.kind == "vertical"

    @property
    def title(self) -> str:
        return f"{self.a.name} {'→' if self.vertical else '↔'} {self.b.name}"

    def pin(self, name: str) -> Pin:
        return {pin.name: pin for pin in self.pins}[name]

    def to_json(self) -> dict[str, Any]:
        return asdict(self, dict_factory=_with_lists)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Pair":
        """The inverse of `to_json`, for trusted data. `read_pair` is for users' files."""
        parts: dict[str, Any] = {
            "a": Framing(**_with_tuples(data["a"])),
            "b": Framing(**_with_tuples(data["b"])),
            "pins": tuple(Pin(**_with_tuples(pin)) for pin in data.get("pins", ())),
        }
        return cls(**{**data, **parts})


def _with_lists(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in fields}


def _with_tuples(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}
