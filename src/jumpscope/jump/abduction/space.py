"""All the bounded extensions of a setting, one for each class. A set of classes is a bit mask."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jumpscope.category import Functor, Path, Table
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.instance import Instance

Mask = int


class Overlap(NamedTuple):
    """Jaccard's index of two sets of extensions, counted in two ways."""

    extensions: float
    classes: float


class _Remembering:
    """A functor that composes each path once."""

    def __init__(self, functor: Functor) -> None:
        self.size, self._compose = functor.size, functor.table
        self._tables: dict[Path, Table] = {}

    def table(self, path: Path) -> Table:
        if path not in self._tables:
            self._tables[path] = self._compose(path)
        return self._tables[path]


@dataclass(frozen=True, eq=False)
class Space:
    """No constraint can tell two renamings apart, so one member of each class decides them all."""

    instance: Instance
    functors: Sequence[Functor]  # the smallest first
    weights: Sequence[int]  # the number of labelled extensions in each class

    @property
    def everything(self) -> Mask:
        return (1 << len(self.functors)) - 1

    @cached_property
    def tables(self) -> Sequence[_Remembering]:
        return [_Remembering(functor) for functor in self.functors]

    def admitted(self, constraints: Iterable[Constraint]) -> Mask:
        tables = self.tables
        left: Sequence[int] = range(len(tables))
        for constraint in constraints:
            left = [index for index in left if constraint.holds(tables[index])]
        return mask_of(left)

    def count(self, mask: Mask) -> int:
        """The number of labelled extensions in these classes."""
        return sum(self.weights[index] for index in members(mask))

    def overlap(self, first: Mask, second: Mask) -> Overlap:
        """At least one of the two must have a member."""
        both, either = first & second, first | second
        return Overlap(self.count(both) / self.count(either), both.bit_count() / either.bit_count())


def mask_of(indices: Iterable[int]) -> Mask:
    return sum(1 << index for index in indices)


def members(mask: Mask) -> Iterator[int]:
    """
    >>> list(members(0b1010))
    [1, 3]
    """
    return (index for index, digit in enumerate(reversed(f"{mask:b}")) if digit == "1")
