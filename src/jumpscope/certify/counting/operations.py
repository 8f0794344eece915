"""What is worked out from tables that are already chosen.

An operation takes tables and returns new ones, or None to reject the state.
"""

from collections.abc import Callable
from dataclasses import dataclass

from jumpscope.category import Path, Table
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.counting.renaming import State

Operation = Callable[..., State | None]


def composite(first: Table, second: Table) -> State:
    return (tuple([second[value] for value in first]),)


def equalizer(left: Table, right: Table) -> State:
    """The set on which two tables agree, and its inclusion."""
    inclusion = tuple([x for x, y in enumerate(left) if y == right[x]])
    return tuple(range(len(inclusion))), inclusion


def coequalizer(target: Table, left: Table, right: Table) -> State:
    """The classes of `target` when left(x) is merged with right(x), and the map onto them.

    >>> coequalizer((0, 1, 2), (2, 1, 0), (0, 1, 2))
    ((0, 1), (0, 1, 0))
    """
    group = list(target)
    for x, y in zip(left, right, strict=True):
        old, new = group[x], group[y]
        if old != new:
            group = [new if label == old else label for label in group]
    numbers: dict[int, int] = {}
    quotient = tuple([numbers.setdefault(label, len(numbers)) for label in group])
    return tuple(range(len(numbers))), quotient


def factors_through(first: Table, whole: Table) -> State | None:
    """Whether `whole` keeps together all that `first` does, as first;g = whole requires."""
    return () if len(set(zip(first, whole, strict=True))) == len(set(first)) else None


@dataclass(frozen=True)
class Rows:
    """The distinct rows of tables read `width` at a time: a set, and its `width` columns.

    >>> Rows(2)((0, 0, 1), (5, 5, 6), (1,), (7,))
    ((0, 1, 2), (0, 1, 1), (5, 6, 7))
    """

    width: int

    def __call__(self, *tables: Table) -> State:
        rows: set[Table] = set()
        for start in range(0, len(tables), self.width):
            rows.update(zip(*tables[start : start + self.width], strict=True))
        columns = zip(*sorted(rows), strict=True) if rows else [()] * self.width
        return (tuple(range(len(rows))), *columns)


@dataclass(frozen=True)
class Agree:
    wanted: bool = True

    def __call__(self, left: Table, right: Table) -> State | None:
        return () if (left == right) == self.wanted else None


@dataclass(frozen=True)
class FullImage:
    """Whether a table has as many distinct values as a set has elements."""

    wanted: bool

    def __call__(self, table: Table, elements: Table) -> State | None:
        return () if (len(set(table)) == len(elements)) == self.wanted else None


@dataclass(frozen=True)
class Holds:
    """Any constraint, given a table for each of its paths and then each of its objects."""

    constraint: Constraint
    wanted: bool

    def __call__(self, *tables: Table) -> State | None:
        names: list[Path | str] = [*self.constraint.paths, *self.constraint.objects]
        known = _Known(dict(zip(names, tables, strict=True)))
        return () if self.constraint.holds(known) == self.wanted else None


@dataclass(frozen=True)
class _Known:
    tables: dict[Path | str, Table]

    def size(self, x: str) -> int:
        return len(self.tables[x])

    def table(self, path: Path) -> Table:
        return self.tables[path]
