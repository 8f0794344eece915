"""Functors up to renaming of their hidden elements: canonical forms and automorphism counts.

Colour refinement, then one element at a time is singled out. What is still symmetric falls into
connected pieces, which are treated apart, so many interchangeable elements cost no search.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import factorial, prod
from typing import NamedTuple

from jumpscope.category.functor import Functor, Renaming, Table, compose, inverse, renamed
from jumpscope.category.presentation import Category

Form = tuple[Table, ...]
# A colour is the position at which its elements start in the order being built.
_Colours = dict[int, int]


@dataclass(frozen=True)
class Canonical:
    """`form` is equal for two functors exactly when one is a renaming of the other."""

    form: Form
    renaming: Renaming
    automorphisms: int

    @property
    def orbit_size(self) -> int:
        """How many labelled tables are renamings of the functor, by orbit-stabiliser."""
        return prod(factorial(len(table)) for table in self.renaming.values()) // self.automorphisms


def canonical(category: Category, functor: Functor, hidden: Collection[str]) -> Canonical:
    """
    >>> from jumpscope.category import Arrow
    >>> loop = Category(("b",), {"t": Arrow("b", "b")})
    >>> canonical(loop, Functor({"b": 3}, {"t": (0, 2, 1)}), ["b"]).orbit_size
    3
    """
    sizes = [functor.sizes[x] for x in category.objects]
    first = dict(zip(category.objects, accumulate(sizes, initial=0), strict=False))
    colours = {element: element for element in range(sum(sizes))}
    for x in hidden:
        colours |= dict.fromkeys(range(first[x], first[x] + functor.sizes[x]), first[x])
    graph = _Graph(category, functor, first, len(colours))
    order, automorphisms = graph.ordered(colours, set(colours.values()))
    position = inverse(tuple(order))
    renaming = {
        x: tuple([p - first[x] for p in position[first[x] : first[x] + functor.sizes[x]]])
        for x in hidden
    }
    tables = renamed(category, functor, renaming).tables
    return Canonical((tuple(sizes), *tables.values()), renaming, automorphisms)


def renaming_between(first: Canonical, second: Canonical) -> dict[str, Table]:
    """The renaming that turns one functor into another with the same form."""
    return {x: compose(first.renaming[x], inverse(back)) for x, back in second.renaming.items()}


class _Piece(NamedTuple):
    form: tuple[Table, ...]
    order: list[int]
    automorphisms: int


class _Graph:
    """All elements in one numbering. Each method sees only the elements that it has colours for."""

    def __init__(self, category: Category, functor: Functor, first: Mapping[str, int], n: int):
        self.values: list[list[int]] = [[] for _ in range(n)]
        # (label, neighbour), where labels are multiples of n and tell the arrow and its direction
        self.edges: list[list[tuple[int, int]]] = [[] for _ in range(n)]
        for index, (arrow, (source, target)) in enumerate(category.arrows.items()):
            label, offset = 3 * index * n, first[target]
            for element, value in enumerate(functor.tables[arrow], first[source]):
                value += offset
                self.values[element].append(value)
                if value == element:
                    self.edges[element].append((label, element))
                else:
                    self.edges[element].append((label + n, value))
                    self.edges[value].append((label + 2 * n, element))

    def ordered(self, colours: _Colours, stale: set[int]) -> tuple[list[int], int]:
        """A canonical order of the elements, and the number of their automorphisms."""
        cells = self._refine(colours, stale)
        order = [cell[0] for cell in cells.values() if len(cell) == 1]
        symmetric = {element for cell in cells.values() if len(cell) > 1 for element in cell}
        automorphisms = 1
        if symmetric:
            pieces = [self._piece({e: colours[e] for e in p}) for p in self._connected(symmetric)]
            for piece in sorted(pieces):
                order += piece.order
                automorphisms *= piece.automorphisms
            automorphisms *= prod(map(factorial, Counter(p.form for p in pieces).values()))
        return sorted(order, key=colours.__getitem__), automorphisms

    def _refine(self, colours: _Colours, stale: set[int]) -> dict[int, list[int]]:
        """Split colours in place until like elements have like neighbours."""
        cells, edges = _cells(colours), self.edges
        queue = [colour for colour in stale if len(cells[colour]) > 1]
        heapify(queue)
        waiting = set(queue)
        while queue:
            start = heappop(queue)
            waiting.remove(start)
            groups: dict[Table, list[int]] = {}
            for element in cells[start]:
                seen = [
                    label + colours[other] for label, other in edges[element] if other in colours
                ]
                groups.setdefault(tuple(sorted(seen)), []).append(element)
            if len(groups) == 1:
                continue
            moved, colour = [], start
            for _, group in sorted(groups.items()):
                cells[colour] = group
                if colour != start:
                    colours.update(dict.fromkeys(group, colour))
                    moved += group
                colour += len(group)
            for colour in self._neighbouring(moved, colours) - waiting:
                if len(cells[colour]) > 1:
                    waiting.add(colour)
                    heappush(queue, colour)
        return cells

    def _neighbouring(self, elements: list[int], colours: _Colours) -> set[int]:
        return {colours[other] for e in elements for _, other in self.edges[e] if other in colours}

    def _connected(self, elements: set[int]) -> Iterator[list[int]]:
        while elements:
            piece = [elements.pop()]
            for element in piece:
                for _, other in self.edges[element]:
                    if other in elements:
                        elements.remove(other)
                        piece.append(other)
            yield piece

    def _piece(self, colours: _Colours) -> _Piece:
        """Single out each element of one colour in turn, and keep the least result."""
        cells = [cell for _, cell in sorted(_cells(colours).items()) if len(cell) > 1]
        if not cells:
            return self._described(sorted(colours, key=colours.__getitem__), colours, 1)
        if len(cells) < len(set(colours.values())):  # within the piece, some elements stand alone
            order, automorphisms = self.ordered(dict(colours), set())
            return self._described(order, colours, automorphisms)
        fewest = min(map(len, cells))
        smallest = [cell for cell in cells if len(cell) == fewest]
        cell = smallest[len(smallest) // 2]  # the middle one cuts a long chain in halves
        orbit = {element: {element} for element in cell}
        results: dict[tuple[Table, ...], tuple[int, _Piece]] = {}
        for element in cell:
            if any(tried in orbit[element] for tried, _ in results.values()):
                continue
            trial = colours | {element: colours[element] + len(cell) - 1}
            order, automorphisms = self.ordered(trial, self._neighbouring([element], trial))
            piece = self._described(order, colours, automorphisms)
            # The place of the singled-out element is part of the form.
            _, twin = results.setdefault((*piece.form, (order.index(element),)), (element, piece))
            for one, other in zip(piece.order, twin.order, strict=True):
                if one in orbit and orbit[one] is not orbit[other]:
                    joined = orbit[one] | orbit[other]
                    orbit |= dict.fromkeys(joined, joined)
        element, best = results[min(results)]
        return best._replace(automorphisms=best.automorphisms * len(orbit[element]))

    def _described(self, order: list[int], colours: _Colours, automorphisms: int) -> _Piece:
        # An element's colour already says where its arrows go outside the piece.
        place = {element: index for index, element in enumerate(order)}
        rows = [(colours[e], *[place.get(value, -1) for value in self.values[e]]) for e in order]
        return _Piece(tuple(rows), order, automorphisms)


def _cells(colours: _Colours) -> dict[int, list[int]]:
    cells: dict[int, list[int]] = {}
    for element, colour in colours.items():
        cells.setdefault(colour, []).append(element)
    return cells
