"""Functors to finite sets, as tables. The set of size n is {0..n-1}."""

from collections.abc import Mapping
from dataclasses import dataclass

from jumpscope.category.presentation import Category, Equation, Path

Table = tuple[int, ...]

_SHORT_PATH = 16


@dataclass(frozen=True)
class Functor:
    """A size for every object and a table for every arrow, observed ones included.

    >>> rotation = Functor({"b": 3}, {"t": (1, 2, 0)})
    >>> rotation.table(Path("b", "b", ("t", "t")))
    (2, 0, 1)
    """

    sizes: Mapping[str, int]
    tables: Mapping[str, Table]

    def size(self, x: str) -> int:
        return self.sizes[x]

    def table(self, path: Path) -> Table:
        """Where `path` sends each element of its source."""
        if not path.arrows:
            return tuple(range(self.sizes[path.source]))
        if len(path.arrows) <= _SHORT_PATH:
            steps = [self.tables[arrow] for arrow in path.arrows]
        else:
            steps = [power(self.tables[arrow], times) for arrow, times in path.runs()]
        result = steps[0]
        for step in steps[1:]:
            result = compose(result, step)
        return result


def compose(first: Table, second: Table) -> Table:
    return tuple([second[value] for value in first])


def power(table: Table, times: int) -> Table:
    """`table` applied one or more times, by repeated squaring."""
    if times == 1:
        return table
    even = power(compose(table, table), times // 2)
    return compose(even, table) if times % 2 else even


def broken_equation(category: Category, functor: Functor) -> Equation | None:
    """The first equation that the tables break."""
    for equation in category.equations:
        if functor.table(equation.left) != functor.table(equation.right):
            return equation
    return None
