"""Choosing a hidden set together with its endomaps, class by class."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from math import perm

from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.renaming import BLANK, State, representative

Law = tuple[tuple[int, ...], tuple[int, ...]]
"""Two words in the endomaps of one set, which are numbered from 0."""

_REMEMBERED_CLASSES = 100_000
_remembered: dict["Station", dict[State, int]] = {}


@dataclass(frozen=True)
class Station:
    """A set of one of `sizes` with `loops` endomaps that obey `laws`."""

    sizes: tuple[int, ...]
    loops: int = 0
    laws: tuple[Law, ...] = ()

    def chooser(self, budget: Budget) -> "StationChooser":
        return StationChooser(self, budget)


@dataclass(frozen=True)
class StationChooser:
    """Its outputs are the set and then its endomaps."""

    station: Station
    budget: Budget

    def classify(self, registers: State) -> tuple[Hashable, int]:
        return None, 1

    def outcomes(self, registers: State) -> Iterable[tuple[State, int]]:
        found = _remembered.get(self.station)
        if found is None:
            found = classes(self.station, self.budget)
            if sum(map(len, list(_remembered.values()))) > _REMEMBERED_CLASSES:
                _remembered.clear()
            _remembered[self.station] = found
        return found.items()

    def uses_symmetry(self, registers: State) -> bool:
        return False

    def draw(self, registers: State, outputs: State, rng: random.Random) -> State:
        return outputs[1:]


def classes(station: Station, budget: Budget) -> dict[State, int]:
    """Representatives, each with the number of labelled tables that it stands for.

    A labelled table is built in exactly one way by taking the least unused label and adding all
    that the endomaps reach from it. How that can go on depends only on the class built so far.

    >>> involutions = Station(sizes=(4,), loops=1, laws=(((0, 0), ()),))
    >>> sorted(classes(involutions, Budget()).values())
    [1, 3, 6]
    """
    if not station.loops:
        budget.spend(sum(station.sizes))
        return {(tuple(range(n)),): 1 for n in station.sizes}
    layout = ((0, 0),) * (station.loops + 1)
    # By size and class: for each final size, the ways to have labelled this much.
    levels: defaultdict[int, dict[State, Counter[int]]] = defaultdict(dict)
    levels[0][((),) * len(layout)] = Counter(station.sizes)
    found = {}
    largest = max(station.sizes, default=0)
    for size in range(largest + 1):
        for state, ways in levels.pop(size, {}).items():
            if size in ways:
                found[state] = ways.pop(size)
            if not ways:
                continue
            tables = [list(table) for table in state[1:]]
            closures = _closures(tables, station.laws, largest, budget)
            for grown, copies in Counter(representative(c, layout) for c in closures).items():
                new_size = len(grown[0])
                total = levels[new_size].setdefault(grown, Counter())
                for n, weight in ways.items():
                    if n >= new_size:
                        total[n] += weight * copies * perm(n - size - 1, new_size - size - 1)
    return found


def _closures(
    tables: list[list[int]], laws: tuple[Law, ...], largest: int, budget: Budget
) -> Iterator[State]:
    """Each way to add one element and all that it reaches, numbered in order of discovery."""
    root = len(tables[0])
    for table in tables:
        table += [BLANK] * (largest - root)
    words = [[[tables[loop] for loop in side] for side in law] for law in laws]
    effort = 1 + sum(len(side) for law in laws for side in law) // 4

    def fill(cell: int, size: int) -> Iterator[State]:
        x, loop = divmod(cell, len(tables))
        if x == size:
            budget.spend(5 * size * len(tables))
            yield (tuple(range(size)), *[tuple(table[:size]) for table in tables])
            return
        budget.spend(size * effort)
        for y in range(min(size + 1, largest)):
            tables[loop][x] = y
            if not _broken(words, range(root, x + 1)):
                yield from fill(cell + 1, max(size, y + 1))
        tables[loop][x] = BLANK

    return fill(root * len(tables), root + 1)


def _broken(words: list[list[list[list[int]]]], elements: range) -> bool:
    for left, right in words:
        for x in elements:
            y = _follow(left, x)
            if y != BLANK and _follow(right, x) not in (y, BLANK):
                return True
    return False


def _follow(word: list[list[int]], x: int) -> int:
    for table in word:
        x = table[x]
        if x == BLANK:
            break
    return x
