"""Functors to finite sets, as tables. The set of size n is {0..n-1}."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from jumpscope.category.presentation import Category, Equation, Path

Table = tuple[int, ...]
Renaming = Mapping[str, Table]  # the new number of each element; other objects stay as they are
Point = tuple[str, int]  # an element, with the object it belongs to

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


def renamed(category: Category, functor: Functor, renaming: Renaming) -> Functor:
    tables = {}
    for arrow, (source, target) in category.arrows.items():
        table = functor.tables[arrow]
        if target in renaming:
            table = tuple([renaming[target][value] for value in table])
        if source in renaming:
            table = tuple([value for _, value in sorted(zip(renaming[source], table, strict=True))])
        tables[arrow] = table
    return Functor(functor.sizes, tables)


def inverse(permutation: Table) -> Table:
    return tuple(sorted(range(len(permutation)), key=permutation.__getitem__))


def broken_equation(category: Category, functor: Functor) -> Equation | None:
    """The first equation that the tables break."""
    for equation in category.equations:
        if functor.table(equation.left) != functor.table(equation.right):
            return equation
    return None


def spanning_edges(
    category: Category, functor: Functor, roots: Iterable[Point], arrows: Collection[str]
) -> Iterator[tuple[Point, str, Point]]:
    """Breadth first along `arrows`: the step (from, arrow, to) that first reaches each element."""
    queue = list(roots)
    seen = set(queue)
    for x, element in queue:
        for arrow in category.outgoing[x]:
            if arrow in arrows:
                point = category.arrows[arrow].target, functor.tables[arrow][element]
                if point not in seen:
                    seen.add(point)
                    queue.append(point)
                    yield (x, element), arrow, point


def route(point: Point, steps: Mapping[Point, tuple[Point, str]]) -> tuple[Point, Path]:
    """The root and the path that lead to `point`, where `steps[to] = (from, arrow)`."""
    target, arrows = point[0], []
    while point in steps:
        point, arrow = steps[point]
        arrows.append(arrow)
    return point, Path(point[0], target, tuple(reversed(arrows)))
