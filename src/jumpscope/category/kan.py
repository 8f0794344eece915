"""The left and right Kan extensions of data on a full subcategory, agreeing exactly with it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from operator import itemgetter

from jumpscope.category.chase import chase
from jumpscope.category.families import MAX_STEPS, Families, Link
from jumpscope.category.functor import Functor, Point, spanning_edges
from jumpscope.category.presentation import Category
from jumpscope.errors import LimitError

MAX_RAN_VALUES = 500_000


@dataclass(frozen=True)
class Kan:
    """A size is None where it could not be counted. `functor` is None if too large to hold."""

    sizes: Mapping[str, int | None]
    _build: Callable[[], Functor] | None

    @cached_property
    def functor(self) -> Functor | None:
        with suppress(LimitError):
            return self._build() if self._build else None
        return None


def left_kan(category: Category, data: Functor) -> Kan:
    """What the data generate freely: one chase."""
    chased = chase(category, data)
    sizes, tables = chased.functor.sizes, chased.functor.tables
    build = None if chased.unfinished else partial(Functor, sizes, tables)
    return Kan({x: sizes.get(x) for x in category.objects}, build)


def right_kan(category: Category, data: Functor) -> Kan:
    """An element of x is a consistent choice of a value for every path from x to the data.

    One chase of the opposite category finds those paths for every x at once. The choices are
    counted without being listed, and the tables are built only on demand.
    """
    outlooks = _Outlooks(category, data)
    sizes: dict[str, int | None] = dict.fromkeys(category.objects) | dict(data.sizes)
    values, steps_left = 0, MAX_STEPS
    for x, paths in outlooks.paths.sizes.items():
        if x not in data.sizes:
            try:
                families = outlooks.families(x, steps_left)
                sizes[x] = families.count()
                steps_left = families.steps_left
            except LimitError:
                steps_left = 0
        values += (sizes[x] or 0) * paths
    can_hold = outlooks.complete and None not in sizes.values() and values <= MAX_RAN_VALUES
    return Kan(sizes, outlooks.functor if can_hold else None)


class _Outlooks:
    """For each object, the paths from it to the data, and how the data arrows prolong them."""

    def __init__(self, category: Category, data: Functor) -> None:
        self.category, self.data = category, data
        # A path to a set of one element, with only such sets beyond it, leaves no choice.
        telling = category.opposite.reachable(x for x, size in data.sizes.items() if size != 1)
        self.ends = [x for x in data.sizes if x in telling]
        chased = chase(category.opposite, Functor(dict.fromkeys(self.ends, 1), {}))
        self.paths, self.complete = chased.functor, not chased.unfinished
        settled = [x for x in self.ends if x in self.paths.sizes]
        self.end: dict[Point, str] = {(x, 0): x for x in settled}
        self.prolonged: dict[Point, dict[str, int]] = {(x, 0): self._next(x) for x in settled}
        edges = spanning_edges(category.opposite, self.paths, list(self.end), self.paths.tables)
        for shorter, arrow, path in edges:
            table = self.paths.tables[arrow]
            self.end[path] = self.end[shorter]
            self.prolonged[path] = {d: table[p] for d, p in self.prolonged[shorter].items()}

    def _next(self, x: str) -> dict[str, int]:
        arrows = (arrow for arrow in self.category.outgoing[x] if arrow in self.data.tables)
        return {
            arrow: self.paths.tables[arrow][0]
            for arrow in arrows
            if (self.category.arrows[arrow].target, 0) in self.end
        }

    def families(self, x: str, max_steps: int) -> Families:
        paths = range(self.paths.sizes[x])
        links = (
            Link(path, self.data.tables[arrow], longer)
            for path in paths
            for arrow, longer in self.prolonged[x, path].items()
        )
        return Families([self.data.sizes[self.end[x, path]] for path in paths], links, max_steps)

    def functor(self) -> Functor:
        elements = {x: list(self.families(x, MAX_STEPS)) for x in self.category.objects}
        for x in self.ends:
            elements[x].sort(key=itemgetter(0))  # the value at the identity is the element itself
        number = {x: {family: i for i, family in enumerate(elements[x])} for x in elements}
        tables = {
            arrow: tuple(
                number[target][tuple([family[path] for path in self.paths.tables[arrow]])]
                for family in elements[source]
            )
            for arrow, (source, target) in self.category.arrows.items()
        }
        return Functor({x: len(families) for x, families in elements.items()}, tables)
