"""The source of an arrow as its equations see it: a spanning tree for each linked component."""

from collections.abc import Sequence
from dataclasses import dataclass

from jumpscope.category import Table
from jumpscope.certify.counting.renaming import State


@dataclass(frozen=True, eq=False, slots=True)
class Tree:
    """An element and all below it, without names. Trees that look alike are one object.

    The tree is a depth-first one, so every link joins an element with one of its ancestors.
    """

    pins: tuple[tuple[int, int], ...]  # which pin, and the value that it asks for
    links: tuple[tuple[int, int], ...]  # how far up the other end is, and this end's side
    seen: tuple[int, ...]  # the outputs that show this element's value
    children: tuple["Tree", ...]
    reach: int  # how many ancestors the whole tree depends on
    width: int  # how many values the whole tree shows
    number: int


@dataclass(frozen=True, slots=True)
class Forest:
    """The values that the `seen` trees show, root first, make up a row."""

    seen: tuple[Tree, ...]
    unseen: tuple[Tree, ...]
    elements: list[int]  # of the seen trees and then the unseen, root first
    places: State  # for each entry of each output, its place in the row
    width: int
    view: int  # equal for forests with the same seen trees and places

    def outputs(self, row: Table) -> State:
        return tuple([tuple([row[place] for place in places]) for places in self.places])

    def row(self, outputs: State) -> Table:
        values: dict[int, int] = {}
        for places, table in zip(self.places, outputs, strict=True):
            values.update(zip(places, table, strict=True))
        return tuple(values[place] for place in range(self.width))


_Grown = tuple[Tree, list[int]]  # a tree and its elements, root first


class Trees:
    """Makes forests that share their trees."""

    def __init__(self) -> None:
        self._trees: dict[object, Tree] = {}
        self._views: dict[object, int] = {}

    def forest(
        self,
        size: int,
        links: Sequence[tuple[Table, Table]],
        pins: Sequence[tuple[Table, Table]],
        outputs: Sequence[Table],
    ) -> Forest:
        """Each argument holds the tables that lead into the source; a pin also has its values."""
        neighbours: list[set[tuple[int, int]]] = [set() for _ in range(size)]
        for link, (left, right) in enumerate(links):
            for x, z in zip(left, right, strict=True):
                neighbours[x].add((z, 2 * link))
                neighbours[z].add((x, 2 * link + 1))
        pinned: list[set[tuple[int, int]]] = [set() for _ in range(size)]
        for pin, (points, values) in enumerate(pins):
            for x, value in zip(points, values, strict=True):
                pinned[x].add((pin, value))
        seen: list[tuple[int, ...]] = [()] * size
        for output, table in enumerate(outputs):
            for x in set(table):
                seen[x] += (output,)
        depths: dict[int, int] = {}

        def grow(x: int, depth: int) -> _Grown:
            depths[x] = depth
            up = sorted([(depth - depths[z], side) for z, side in neighbours[x] if z in depths])
            below = [grow(z, depth + 1) for z, _ in neighbours[x] if z not in depths]
            children, elements = _in_order(below)
            tree = self._tree(tuple(sorted(pinned[x])), tuple(up), seen[x], children)
            return tree, [x, *elements]

        roots = sorted(range(size), key=lambda x: -len(neighbours[x]))
        trees, elements = _in_order([grow(x, 0) for x in roots if x not in depths])
        row = [(output, x) for x in elements for output in seen[x]]
        place = {entry: index for index, entry in enumerate(row)}
        places = tuple([tuple([place[i, x] for x in table]) for i, table in enumerate(outputs)])
        shown = tuple([tree for tree in trees if tree.width])
        view = self._views.setdefault((shown, places), len(self._views))
        return Forest(shown, trees[len(shown) :], elements, places, len(row), view)

    def _tree(
        self,
        pins: tuple[tuple[int, int], ...],
        links: tuple[tuple[int, int], ...],
        seen: tuple[int, ...],
        children: tuple[Tree, ...],
    ) -> Tree:
        key = pins, links, seen, children
        if key not in self._trees:
            reach = max([0, *(up for up, _ in links), *(child.reach - 1 for child in children)])
            width = len(seen) + sum(child.width for child in children)
            self._trees[key] = Tree(*key, reach, width, len(self._trees))
        return self._trees[key]


def _in_order(grown: list[_Grown]) -> tuple[tuple[Tree, ...], list[int]]:
    grown.sort(key=lambda pair: (-pair[0].width, pair[0].number))
    return tuple([tree for tree, _ in grown]), [x for _, elements in grown for x in elements]
