"""Choosing one arrow f: X -> Y, by counting its tables instead of listing them.

The equations that f completes link elements of X, so X falls into components that choose their
values independently, and each component is counted along a spanning tree. Only what later steps
can see of f tells outcomes apart.
"""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from jumpscope.category import Table
from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.forest import Forest, Tree, Trees
from jumpscope.certify.counting.renaming import BLANK, Layout, State, representative
from jumpscope.certify.counting.weights import Urn, picker

Tally = dict[Table, int]
"""The number of tables for each row of values that later steps can see."""

_MERGE_ABOVE = 60  # with fewer outcomes, listing them is cheaper than merging renamings early


class Around(NamedTuple):
    """before;f;after, as two registers."""

    before: int
    after: int


@dataclass(frozen=True)
class Map:
    """The arrow's place among the registers of its step."""

    source: int
    target: int
    links: tuple[tuple[Around, Around], ...]  # the two composites are equal
    pins: tuple[tuple[Around, int], ...]  # the composite equals a known table
    outputs: tuple[Around, ...]  # the composites that later steps need
    context: tuple[int, ...]  # the registers, less sets that nothing leads into or out of
    layout: Layout  # of the context and then the outputs

    def chooser(self, budget: Budget) -> "MapChooser":
        return MapChooser(self, budget)


class Target:
    """The tables that leave Y, and the tallies of the trees that were mapped into it."""

    def __init__(self, arrow: Map, registers: State, budget: Budget) -> None:
        self.size = len(registers[arrow.target])
        self.budget = budget
        # Side 2i of link i faces side 2i + 1.
        self.sides = [registers[side.after] for link in arrow.links for side in link]
        self.pinned = [registers[around.after] for around, _ in arrow.pins]
        self.outputs = [registers[around.after] for around in arrow.outputs]
        self.tallies: dict[tuple[Tree, Table], Tally] = {}
        self.totals: dict[Tree, int] = {}

    def values(self, tree: Tree, above: Table) -> Sequence[int]:
        """The values open to the root, given those of its ancestors, nearest first."""
        sides = self.sides
        values: Sequence[int] = range(self.size)
        for pin, wanted in tree.pins:
            values = [y for y in values if self.pinned[pin][y] == wanted]
        for distance, side in tree.links:
            own, other = sides[side], sides[side ^ 1]
            if distance:
                wanted = other[above[distance - 1]]
                values = [y for y in values if own[y] == wanted]
            else:
                values = [y for y in values if own[y] == other[y]]
        return values

    def tally(self, tree: Tree, above: Table = ()) -> Tally:
        key = tree, above[: tree.reach]
        tally = self.tallies.get(key)
        if tally is None:
            tally = self.tallies[key] = {}
            self.budget.spend(3 + self.size)
            for y in self.values(tree, above):
                found = {tuple([self.outputs[output][y] for output in tree.seen]): 1}
                for child in tree.children:
                    found = _product(found, self.tally(child, (y, *above)), self.budget)
                for row, ways in found.items():
                    tally[row] = tally.get(row, 0) + ways
        return tally

    def total(self, tree: Tree) -> int:
        if tree not in self.totals:
            self.totals[tree] = self.tally(tree).get((), 0)
        return self.totals[tree]

    def draw(self, tree: Tree, above: Table, row: Table, rng: random.Random) -> Iterator[int]:
        """Values for the tree's elements, root first, uniform among those that show `row`."""
        start = len(tree.seen)
        parts = []
        for child in tree.children:
            parts.append((child, row[start : start + child.width]))
            start += child.width
        weights = {
            y: prod(self.tally(child, (y, *above)).get(part, 0) for child, part in parts)
            for y in self.values(tree, above)
            if all(self.outputs[output][y] == row[i] for i, output in enumerate(tree.seen))
        }
        y = Urn(weights.items()).draw(rng)
        yield y
        for child, part in parts:
            yield from self.draw(child, (y, *above), part, rng)


class MapChooser:
    """Many states share their source side or their target side, so each is studied once."""

    def __init__(self, arrow: Map, budget: Budget) -> None:
        self.arrow, self.budget = arrow, budget
        arounds = [*(side for link in arrow.links for side in link), *arrow.outputs]
        arounds += [around for around, _ in arrow.pins]
        known = [table for _, table in arrow.pins]
        self._source_side = picker([arrow.source, *known, *(a.before for a in arounds)])
        self._target_side = picker([arrow.target, *(a.after for a in arounds)])
        self._context = picker(arrow.context)
        self._merged: dict[State, Tally] = {}
        self._trees = Trees()
        self._forests: dict[State, Forest] = {}
        self._targets: dict[State, Target] = {}

    def classify(self, registers: State) -> tuple[Hashable, int]:
        forest, target = self._sides(registers)
        ways = prod(map(target.total, forest.unseen))
        return (forest.view, target if forest.seen else None), ways

    def outcomes(self, registers: State) -> Iterable[tuple[State, int]]:
        forest, target = self._sides(registers)
        tallies = [target.tally(tree) for tree in forest.seen]
        if _are_many(tallies):
            context = self._context(registers)
            if context not in self._merged:
                self._merged[context] = self._up_to_symmetry(tallies, context, forest)
            rows = self._merged[context]
        else:
            rows = {(): 1}
            for tally in tallies if all(tallies) else [{}]:
                rows = _product(rows, tally, self.budget)
        return [(forest.outputs(row), ways) for row, ways in rows.items()]

    def uses_symmetry(self, registers: State) -> bool:
        forest, target = self._sides(registers)
        return _are_many([target.tally(tree) for tree in forest.seen])

    def draw(self, registers: State, outputs: State, rng: random.Random) -> State:
        forest, target = self._sides(registers)
        row = forest.row(outputs)
        values: list[int] = []
        for tree in (*forest.seen, *forest.unseen):
            values += target.draw(tree, (), row[: tree.width], rng)
            row = row[tree.width :]
        return (tuple(y for _, y in sorted(zip(forest.elements, values, strict=True))),)

    def _up_to_symmetry(self, tallies: list[Tally], context: State, forest: Forest) -> Tally:
        """Unfinished rows that a symmetry of the state exchanges have the same future."""
        rows = tallies[0]
        for tally in tallies[1:]:
            first: dict[State, Table] = {}
            merged: Tally = defaultdict(int)
            for row, ways in rows.items():
                state = context + forest.outputs(row + (BLANK,) * (forest.width - len(row)))
                self.budget.spend(sum(map(len, state)))
                merged[first.setdefault(representative(state, self.arrow.layout), row)] += ways
            rows = _product(merged, tally, self.budget)
        return rows

    def _sides(self, registers: State) -> tuple[Forest, Target]:
        key = self._source_side(registers)
        forest = self._forests.get(key)
        if forest is None:
            self.budget.spend(10 * len(key[0]))
            arrow = self.arrow
            forest = self._forests[key] = self._trees.forest(
                len(key[0]),
                [(registers[left.before], registers[right.before]) for left, right in arrow.links],
                [(registers[around.before], registers[known]) for around, known in arrow.pins],
                [registers[around.before] for around in arrow.outputs],
            )
        key = self._target_side(registers)
        target = self._targets.get(key)
        if target is None:
            target = self._targets[key] = Target(self.arrow, registers, self.budget)
        return forest, target


def _are_many(tallies: list[Tally]) -> bool:
    return prod(map(len, tallies)) > _MERGE_ABOVE


def _product(first: Tally, second: Tally, budget: Budget) -> Tally:
    budget.reserve(len(first) * len(second))
    return {left + right: m * n for left, m in first.items() for right, n in second.items()}
