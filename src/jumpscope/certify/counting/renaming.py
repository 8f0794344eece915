"""A representative of a state up to renaming of its hidden elements.

The representative is always a renaming of the state, so merging by it is always sound. Two
renamings of one state nearly always get the same one; when they do not, only time is lost.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from jumpscope.category import Table

State = tuple[Table, ...]
"""Tables side by side. A hidden set is held as its identity table."""

Layout = tuple[tuple[int, int], ...]
"""For each slot of a state, the slots of its source and target. A set in slot i has (i, i)."""

Renaming = Mapping[int, Sequence[int]]
"""For the slot of each hidden set, the old names of its elements, in their new order."""

OBSERVED = -1  # in a layout: a set whose elements keep their names
BLANK = -1  # in a table: a value not chosen yet


def representative(state: State, layout: Layout) -> State:
    """
    >>> one_endomap = ((0, 0), (0, 0))
    >>> swaps = [(1, 0, 2), (2, 1, 0), (0, 2, 1)]
    >>> len({representative(((0, 1, 2), swap), one_endomap) for swap in swaps})
    1
    """
    return renamed(state, layout, standard_order(state, layout))


def renamed(state: State, layout: Layout, renaming: Renaming) -> State:
    names = {}
    for slot, order in renaming.items():
        names[slot] = new_names = [BLANK] * (len(order) + 1)  # the last entry keeps blanks blank
        for new, old in enumerate(order):
            new_names[old] = new
    tables = []
    for slot, (source, target) in enumerate(layout):
        table: Sequence[int] = state[slot]
        if source != slot:
            if source != OBSERVED:
                table = [table[old] for old in renaming[source]]
            if target != OBSERVED:
                table = [*map(names[target].__getitem__, table)]
        tables.append(tuple(table))
    return tuple(tables)


def standard_order(state: State, layout: Layout) -> Renaming:
    """Colour the elements by what surrounds them, then break ties along a walk."""
    owners: list[int] = []
    first = {}
    for slot, (source, _) in enumerate(layout):
        if source == slot:
            first[slot] = len(owners)
            owners += [slot] * len(state[slot])
    colours, edges = _graph(state, layout, first, owners)
    colours, distinct = _refined(colours, edges)
    order = sorted(range(len(owners)), key=colours.__getitem__)
    if edges and not distinct:
        order = _walk(order, edges)
    renaming: dict[int, list[int]] = {slot: [] for slot in first}
    for element in order:
        slot = owners[element]
        renaming[slot].append(element - first[slot])
    return renaming


_Edge = tuple[int, int, int]  # the slot of a table, an element, and its value there


def _graph(
    state: State, layout: Layout, first: Mapping[int, int], owners: list[int]
) -> tuple[list[int], list[_Edge]]:
    """Hidden elements in one row. Their links with observed elements become colours."""
    colours = owners.copy()
    edges: list[_Edge] = []
    for slot, (source, target) in enumerate(layout):
        table = state[slot]
        if source == slot or source == target == OBSERVED:
            continue
        if source == OBSERVED:
            for x, y in enumerate(table):
                if y != BLANK:
                    colours[first[target] + y] += hash((slot, x))
        elif target == OBSERVED:
            for x, y in enumerate(table, first[source]):
                colours[x] += hash((slot, y))
        else:
            start, end = first[source], first[target]
            edges += [
                (slot, x, end + y) for x, y in enumerate(table, start) if y not in (BLANK, x - end)
            ]
            if source == target:
                for x, length in enumerate(_cycle_lengths(table), start):
                    colours[x] += hash((slot, length))
    return colours, edges


@lru_cache(maxsize=4096)
def _cycle_lengths(table: Table) -> list[int]:
    """The length of the cycle that each element lies on, or 0: refinement cannot see it."""
    lengths = [0] * len(table)
    for x, y in enumerate(table):
        for length in range(1, len(table) + 1):
            if y in (x, BLANK):
                lengths[x] = length if y == x else 0
                break
            y = table[y]
    return lengths


def _refined(colours: list[int], edges: list[_Edge]) -> tuple[list[int], bool]:
    """Stable colours, and whether they tell every two elements apart."""
    kinds, before = len(set(colours)), 0
    while edges and before < kinds < len(colours):
        mixed = colours.copy()
        for slot, x, y in edges:
            mixed[x] += hash((colours[y], slot))
            mixed[y] += hash((colours[x], slot, slot))
        colours, before, kinds = mixed, kinds, len(set(mixed))
    return colours, kinds == len(colours)


def _walk(order: list[int], edges: list[_Edge]) -> list[int]:
    """Depth first, values before preimages, so that look-alikes stay with their neighbours."""
    values: list[list[int]] = [[] for _ in order]
    preimages: list[list[int]] = [[] for _ in order]
    for _, x, y in edges:
        values[x].append(y)
    for x in order:
        for y in values[x]:
            preimages[y].append(x)
    visited: dict[int, None] = {}
    stack = order
    while stack:
        x = stack.pop()
        if x not in visited:
            visited[x] = None
            stack += preimages[x]
            stack += values[x]
    return list(visited)
