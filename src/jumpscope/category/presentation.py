"""Categories given by generators and equations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple


class Arrow(NamedTuple):
    source: str
    target: str


class Path(NamedTuple):
    """Arrows followed from left to right. With no arrows it is an identity.

    >>> print(Path("a", "c", ("f", "t", "t", "g")))
    f;t^2;g
    """

    source: str
    target: str
    arrows: tuple[str, ...] = ()

    def then(self, other: "Path") -> "Path":
        return Path(self.source, other.target, self.arrows + other.arrows)

    def reversed(self) -> "Path":
        return Path(self.target, self.source, self.arrows[::-1])

    def runs(self) -> Iterator[tuple[str, int]]:
        """Each arrow, with the number of times in a row that it is followed."""
        return ((arrow, len(list(run))) for arrow, run in groupby(self.arrows))

    def __str__(self) -> str:
        return ";".join(a if n == 1 else f"{a}^{n}" for a, n in self.runs()) or "id"


class Equation(NamedTuple):
    left: Path
    right: Path

    def __str__(self) -> str:
        if not self.left.arrows and not self.right.arrows:
            return f"id[{self.left.source}] = id"
        return f"{self.left} = {self.right}"


@dataclass(frozen=True)
class Category:
    objects: tuple[str, ...]
    arrows: Mapping[str, Arrow]
    equations: tuple[Equation, ...] = ()

    def path(self, *arrows: str) -> Path:
        """The path along one or more arrows, which must compose."""
        return Path(self.arrows[arrows[0]].source, self.arrows[arrows[-1]].target, arrows)

    @cached_property
    def outgoing(self) -> Mapping[str, list[str]]:
        """The arrows that leave each object."""
        leaving: dict[str, list[str]] = {x: [] for x in self.objects}
        for name, arrow in self.arrows.items():
            leaving[arrow.source].append(name)
        return leaving

    @cached_property
    def opposite(self) -> "Category":
        return Category(
            self.objects,
            {name: Arrow(target, source) for name, (source, target) in self.arrows.items()},
            tuple(Equation(left.reversed(), right.reversed()) for left, right in self.equations),
        )
