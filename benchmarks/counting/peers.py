"""The same count by Ganak and by clingo. Each returns its count and the CPU seconds it took.

Both encodings are one-hot, share the composites of common prefixes, and leave out equations into
a one-element set. Writing the encoding is not timed.
"""

import time
from collections.abc import Iterator
from itertools import combinations, pairwise, product

from jumpscope.category import Equation
from jumpscope.certify.instance import Instance

Matrix = list[list[int]]
TRUE = 1


def ganak(instance: Instance) -> tuple[int, float]:
    import pyganak

    formula = Formula(instance)
    counter = pyganak.Counter()
    counter.new_vars(formula.variables)
    counter.add_clauses(formula.clauses)
    start = time.thread_time()
    return counter.count(), time.thread_time() - start


def clingo(instance: Instance) -> tuple[int, float]:
    from clingo import Control

    control = Control(["--models=0", "--warn=none"])
    control.add("\n".join(_rules(instance)))
    start = time.thread_time()
    control.ground()
    control.solve()
    return int(control.statistics["summary"]["models"]["enumerated"]), time.thread_time() - start


class Formula:
    """Sizes and tables determine all the other variables, so models are extensions."""

    def __init__(self, instance: Instance) -> None:
        self.variables = TRUE
        self.clauses = [[TRUE]]
        self.arrows = instance.category.arrows
        self.present = {x: [TRUE] * size for x, size in instance.given.sizes.items()}
        for x in instance.hidden:
            self.present[x] = self._fresh(instance.bound)
            for element, following in pairwise(self.present[x]):
                self._add(-following, element)
        self.tables = {name: self._table(name, instance) for name in self.arrows}
        self._composites: dict[tuple[int, str], Matrix] = {}
        for long, short in _equations(instance):
            before, last = self._matrix(long.source, long.arrows[:-1]), self.tables[long.arrows[-1]]
            self._compose(before, last, self._matrix(short.source, short.arrows))

    def _table(self, name: str, instance: Instance) -> Matrix:
        sources, targets = (self.present[x] for x in self.arrows[name])
        if name in instance.data:
            values = range(len(targets))
            return [[TRUE if y == z else -TRUE for z in values] for y in instance.data[name]]
        table = [self._fresh(len(targets)) for _ in sources]
        for source, row in zip(sources, table, strict=True):
            self._add(-source, *row)
            for cell, target in zip(row, targets, strict=True):
                self._add(-cell, source)
                self._add(-cell, target)
            for first, second in combinations(row, 2):
                self._add(-first, -second)
        return table

    def _matrix(self, source: str, arrows: tuple[str, ...]) -> Matrix:
        present = self.present[source]
        if not arrows:
            return [
                [x if i == j else -TRUE for j in range(len(present))] for i, x in enumerate(present)
            ]
        matrix = self.tables[arrows[0]]
        for name in arrows[1:]:
            key = id(matrix), name
            if key not in self._composites:
                width = len(self.present[self.arrows[name].target])
                result = self._composites[key] = [self._fresh(width) for _ in present]
                for element, row in zip(present, result, strict=True):
                    for cell in row:
                        self._add(-cell, element)
                self._compose(matrix, self.tables[name], result)
            matrix = self._composites[key]
        return matrix

    def _compose(self, first: Matrix, second: Matrix, result: Matrix) -> None:
        for i, j in product(range(len(first)), range(len(second))):
            for step, whole in zip(second[j], result[i], strict=True):
                self._add(-first[i][j], -step, whole)
                self._add(-first[i][j], step, -whole)

    def _fresh(self, number: int) -> list[int]:
        self.variables += number
        return list(range(self.variables - number + 1, self.variables + 1))

    def _add(self, *literals: int) -> None:
        clause = set(literals) - {-TRUE}
        if TRUE not in clause and not any(-literal in clause for literal in clause):
            self.clauses.append(sorted(clause) or [-TRUE])


def _rules(instance: Instance) -> Iterator[str]:
    """in(X, I): set X has element I. to(P, I, J): path P sends I to J."""
    category = instance.category
    sets = {x: number for number, x in enumerate(category.objects)}
    paths = {(name,): number for number, name in enumerate(category.arrows)}
    for x, size in instance.given.sizes.items():
        yield f"in({sets[x]}, 0..{size - 1})."
    for x in instance.hidden:
        yield f"{{ in({sets[x]}, 0..{instance.bound - 1}) }}."
    yield ":- in(X, I), I > 0, not in(X, I - 1)."
    for name, (source, target) in category.arrows.items():
        f = paths[(name,)]
        if name in instance.data:
            yield from (f"to({f}, {i}, {j})." for i, j in enumerate(instance.data[name]))
        else:
            yield f"1 {{ to({f}, I, J) : in({sets[target]}, J) }} 1 :- in({sets[source]}, I)."
    for long, short in _equations(instance):
        for side in (long.arrows, short.arrows):
            for prefix in (side[:end] for end in range(2, len(side) + 1)):
                if prefix not in paths:
                    whole = paths[prefix] = len(paths)
                    first, last = paths[prefix[:-1]], paths[prefix[-1:]]
                    yield f"to({whole}, I, K) :- to({first}, I, J), to({last}, J, K)."
        agrees = f"to({paths[short.arrows]}, I, J)" if short.arrows else "I = J"
        yield f":- to({paths[long.arrows]}, I, J), not {agrees}."


def _equations(instance: Instance) -> Iterator[Equation]:
    """With the longer side first."""
    for left, right in instance.category.equations:
        if left != right and instance.given.sizes.get(left.target) != 1:
            yield Equation(*sorted((left, right), key=lambda side: -len(side.arrows)))
