"""Picking: entries of a tuple by position, and items by exact whole-number weight."""

import random
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Generic, TypeVar

from jumpscope.certify.counting.renaming import State

T = TypeVar("T")


def picker(slots: Sequence[int]) -> Callable[[State], State]:
    """Like `itemgetter`, but the result is a tuple for any number of slots."""
    if len(slots) > 1:
        return itemgetter(*slots)
    return itemgetter(slice(slots[0], slots[0] + 1) if slots else slice(0))


class Urn(Generic[T]):
    """Floats would bias the draw, or overflow, so weights stay integers."""

    def __init__(self, weighted: Iterable[tuple[T, int]]) -> None:
        self._items, weights = zip(*weighted, strict=True)
        self._totals = list(accumulate(weights))
        self.total: int = self._totals[-1]

    def draw(self, rng: random.Random) -> T:
        item: T = self._items[bisect_right(self._totals, rng.randrange(self.total))]
        return item
