"""Categories given by generators and equations."""

from collections.abc import Collection, Iterable, Iterator, Mapping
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

    def reachable(self, starts: Iterable[str]) -> set[str]:
        """The objects at which some path from `starts` ends."""
        queue = list(starts)
        seen = set(queue)
        for x in queue:
            for arrow in self.outgoing[x]:
                if (y := self.arrows[arrow].target) not in seen:
                    seen.add(y)
                    queue.append(y)
        return seen

    def restricted(self, objects: Collection[str]) -> "Category":
        """The full subcategory on `objects`, which no path may leave and then enter again."""
        return Category(
            tuple(x for x in self.objects if x in objects),
            {n: a for n, a in self.arrows.items() if a.source in objects and a.target in objects},
            tuple(
                e for e in self.equations if e.left.source in objects and e.left.target in objects
            ),
        )

    @cached_property
    def components(self) -> list[list[str]]:
        """The strongly connected components, with no arrow from a later to an earlier one."""
        incoming: dict[str, list[str]] = {x: [] for x in self.objects}
        for source, target in self.arrows.values():
            incoming[target].append(source)
        components, placed = [], set()
        for root in reversed(self._finishing_order()):  # Kosaraju's second pass
            if root not in placed:
                component = [root]
                placed.add(root)
                for x in component:
                    fresh = [y for y in dict.fromkeys(incoming[x]) if y not in placed]
                    placed.update(fresh)
                    component += fresh
                components.append(component)
        return components

    def _finishing_order(self) -> list[str]:
        finished, seen = [], set()
        stack = [(x, False) for x in reversed(self.objects)]
        while stack:
            x, leaving = stack.pop()
            if leaving:
                finished.append(x)
            elif x not in seen:
                seen.add(x)
                stack.append((x, True))
                stack += [(self.arrows[arrow].target, False) for arrow in self.outgoing[x]]
        return finished
