"""The chase, or coset enumeration: the free completion of partial tables.

Start from some elements and some of their table entries. Invent an element wherever an entry is
missing, and merge two elements whenever an equation says so. From one element at x this gives the
hom-sets Hom(x, -); from the data it gives the left Kan extension.
"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from jumpscope.category.functor import Functor
from jumpscope.category.presentation import Category, Equation

MAX_STEPS = 30_000_000
STEPS_PER_ELEMENT = 20  # so that the limit on steps also limits memory


class Clash(NamedTuple):
    """`equation`, with those applied before it, merged two of the starting elements of `object`."""

    equation: Equation
    object: str
    elements: tuple[int, int]


@dataclass(frozen=True)
class Chased:
    """The starting elements keep their numbers, unless there is a `clash`.

    If the steps ran out, `unfinished` names the object that was growing, and `functor` covers only
    the objects that were settled before it.
    """

    functor: Functor
    steps: int
    unfinished: str | None
    clash: Clash | None


def chase(category: Category, start: Functor, max_steps: int = MAX_STEPS) -> Chased:
    """Complete `start`, which may leave out any objects and arrows.

    Components are settled in the order of the arrows, so an element is only expanded once all
    merges from upstream are made. The cost is about (elements) × (length of their equations).
    """
    state = _State(category, start)
    settled: list[str] = []
    for component in category.components:
        queue = state.queues[component[0]]
        while queue:
            element = queue.popleft()
            if state.parent[element] == element:
                state.expand(element)
                if state.steps > max_steps:
                    growing = state.home[element]
                    return Chased(state.functor(settled), state.steps, growing, state.clash)
        settled += component
    return Chased(state.functor(settled), state.steps, None, state.clash)


class _State:
    """Elements are numbered as they appear; a merge keeps the older one."""

    def __init__(self, category: Category, start: Functor) -> None:
        self.category = category
        self.parent: list[int] = []
        self.home: list[str] = []
        self.entries: list[dict[str, int]] = []
        self.steps = STEPS_PER_ELEMENT * len(category.objects)  # the cost of setting up
        self.clash: Clash | None = None
        self.queues: dict[str, deque[int]] = {}
        for component in category.components:
            shared: deque[int] = deque()
            self.queues |= dict.fromkeys(component, shared)
        self.laws: dict[str, list[tuple[Equation, set[int] | None]]] = {x: [] for x in self.queues}
        for equation in sorted(category.equations, key=lambda e: len(e[0].arrows + e[1].arrows)):
            powers_of_one_arrow = len({*equation.left.arrows, *equation.right.arrows}) == 1
            self.laws[equation.left.source].append(
                (equation, set() if powers_of_one_arrow else None)
            )
        self.seeds = {x: [self.invent(x) for _ in range(n)] for x, n in start.sizes.items()}
        self.seed_count = len(self.parent)
        for arrow, table in start.tables.items():
            source, target = category.arrows[arrow]
            for element, value in zip(self.seeds[source], table, strict=True):
                self.entries[element][arrow] = self.seeds[target][value]

    def invent(self, x: str) -> int:
        element = len(self.parent)
        self.parent.append(element)
        self.home.append(x)
        self.entries.append({})
        self.queues[x].append(element)
        self.steps += STEPS_PER_ELEMENT
        return element

    def find(self, element: int) -> int:
        parent = self.parent
        while parent[element] != element:
            parent[element] = parent[parent[element]]
            element = parent[element]
        return element

    def follow(self, element: int, arrows: tuple[str, ...], trail: set[int] | None = None) -> int:
        """Where `arrows` lead from `element`, inventing what is missing on the way."""
        parent, entries = self.parent, self.entries
        self.steps += len(arrows)
        for arrow in arrows:
            value = entries[element].get(arrow)
            if value is None:
                value = entries[element][arrow] = self.invent(self.category.arrows[arrow].target)
            elif parent[value] != value:
                value = entries[element][arrow] = self.find(value)
            element = value
            if trail is not None:
                trail.add(element)
        return element

    def expand(self, element: int) -> None:
        """Make every equation hold at `element`, and give it all its entries."""
        x = self.home[element]
        for equation, holds_at in self.laws[x]:
            # Where t^m = t^n holds at an element, it holds all along that element's orbit.
            if holds_at is None or element not in holds_at:
                left = self.follow(element, equation.left.arrows, holds_at)
                right = self.follow(element, equation.right.arrows, holds_at)
                if left != right:
                    self.merge(left, right, equation)
                    if self.parent[element] != element:
                        return  # into an older element, which has been expanded
        for arrow in self.category.outgoing[x]:
            if arrow not in self.entries[element]:
                self.follow(element, (arrow,))

    def merge(self, first: int, second: int, cause: Equation) -> None:
        pending = [(first, second)]
        while pending:
            kept, lost = sorted(map(self.find, pending.pop()))
            if kept == lost:
                continue
            if lost < self.seed_count and not self.clash:
                x = self.home[lost]
                self.clash = Clash(cause, x, (kept - self.seeds[x][0], lost - self.seeds[x][0]))
            self.parent[lost] = kept
            entries = self.entries[kept]
            for arrow, value in self.entries[lost].items():
                if entries.setdefault(arrow, value) != value:
                    pending.append((entries[arrow], value))
            self.entries[lost].clear()

    def functor(self, objects: list[str]) -> Functor:
        members: dict[str, list[int]] = {x: [] for x in objects}
        number = {}
        for element, x in enumerate(self.home):
            if self.parent[element] == element and x in members:
                number[element] = len(members[x])
                members[x].append(element)
        tables = {
            arrow: tuple([number[self.find(self.entries[e][arrow])] for e in members[source]])
            for arrow, (source, target) in self.category.arrows.items()
            if source in members and target in members
        }
        return Functor({x: len(elements) for x, elements in members.items()}, tables)
