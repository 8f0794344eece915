"""The extensions of an instance as clauses: one variable for each possible table entry."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from jumpscope.category import Equation, Functor, Path
from jumpscope.category.functor import Renaming
from jumpscope.certify.circuit import FALSE, TRUE, Circuit, Clause
from jumpscope.certify.constraints.base import Matrix
from jumpscope.certify.instance import Instance


class Encoding:
    """Models correspond one to one to the extensions with at most `capacity[x]` elements in x.

    That is before `constrain`, which leaves at least one model in each admissible class.
    """

    def __init__(self, instance: Instance, capacity: Mapping[str, int], circuit: Circuit) -> None:
        self.instance, self.circuit = instance, circuit
        category = instance.category
        self._present = {x: [TRUE] * size for x, size in instance.given.sizes.items()}
        self._present |= {x: self._new_set(capacity[x]) for x in instance.hidden}
        self._arrows = {arrow: self._new_arrow(arrow) for arrow in category.arrows}
        self._identities: dict[str, Matrix] = {}
        self._composites: dict[tuple[int, int], Matrix] = {}
        # One fixed order of all table rows; any order is sound, and this one prunes well.
        objects = [x for component in category.components for x in component]
        self._rank = {x: rank for rank, x in enumerate(objects)}
        self._arrow_rank = {arrow: rank for rank, arrow in enumerate(category.arrows)}
        for equation in category.equations:
            self._require_equation(equation)

    def present(self, x: str) -> Sequence[int]:
        return self._present[x]

    def matrix(self, path: Path) -> Matrix:
        if not path.arrows:
            return self._identity(path.source)
        arrows = self.instance.category.arrows
        result = None
        for arrow, times in path.runs():
            target = arrows[arrow].target
            factor = self._power(self._arrows[arrow], times, target)
            result = factor if result is None else self._composite(result, factor, target)
        assert result is not None
        return result

    def entries(self) -> Iterator[int]:
        """The literals that spell out an extension: its elements and its table entries."""
        for row in (*self._present.values(), *(r for m in self._arrows.values() for r in m)):
            yield from row

    def decoded(self, model: Sequence[int]) -> Functor:
        """The extension in a solver's model, which lists each variable with its sign."""

        def true(row: Sequence[int]) -> list[int]:
            return [j for j, entry in enumerate(row) if model[abs(entry) - 1] == entry]

        sizes = {x: len(true(row)) for x, row in self._present.items()}
        tables = {
            arrow: tuple([true(row)[0] for row in self._arrows[arrow][: sizes[source]]])
            for arrow, (source, _) in self.instance.category.arrows.items()
        }
        return Functor(sizes, tables)

    def differs_from(self, functor: Functor) -> Clause:
        """A clause that every extension satisfies, but for exactly these labelled tables."""
        clause = []
        for x, present in self._present.items():
            size = functor.sizes[x]
            if size > len(present):
                return [TRUE]
            clause += [-literal for literal in present[:size]] + present[size : size + 1]
        for arrow, rows in self._arrows.items():
            clause += [-row[value] for row, value in zip(rows, functor.tables[arrow], strict=False)]
        return clause

    def constrain(self) -> None:
        """Require the constraints, and `prefer_to_renamed` for each swap of two neighbours."""
        for constraint in self.instance.constraints:
            self.circuit.require(constraint.literal(self))
        for x in self.instance.hidden:
            for i in range(len(self._present[x]) - 1):
                self.prefer_to_renamed({x: (*range(i), i + 1, i)})

    def prefer_to_renamed(self, renaming: Renaming) -> None:
        """Keep only tables that are, read as a string of bits, no less than when renamed.

        Whatever permutations are given, the greatest labelling in each class is kept, so no class
        is lost. A set too small to hold the moved elements switches the comparison off.
        """
        circuit, category = self.circuit, self.instance.category
        moves = {x: {i: j for i, j in enumerate(p) if i != j} for x, p in renaming.items()}
        moves = {x: moved for x, moved in moves.items() if moved}
        incident = (category.outgoing, category.opposite.outgoing)
        arrows = {arrow for x in moves for side in incident for arrow in side[x]}
        bits = sorted(bit for arrow in arrows for bit in self._moved_bits(arrow, moves))
        circuit.reserve(3 * len(bits))
        tied = circuit.all(self._present[x][max(moved)] for x, moved in moves.items())
        compared = set()
        for *_, own, other, same_row in bits:
            if own != other and (other, own) not in compared:
                compared.add((own, other))
                still_tied = circuit.variable()
                # A row has one true bit, so there `own` cannot excuse `other`.
                circuit.require(-tied, FALSE if same_row else own, -other)
                circuit.require(-tied, own, still_tied)
                circuit.require(-tied, -other, still_tied)
                tied = still_tied

    def preference(self, functor: Functor) -> list[tuple[int, int, int, int]]:
        """Of two labellings of a class, `prefer_to_renamed` keeps the one with the lesser key."""
        return sorted(
            (self._rank[source], i, self._arrow_rank[arrow], value)
            for arrow, (source, _) in self.instance.category.arrows.items()
            for i, value in enumerate(functor.tables[arrow])
        )

    def _moved_bits(
        self, arrow: str, moves: Mapping[str, Mapping[int, int]]
    ) -> Iterator[tuple[int, ...]]:
        """A place, its literal, the one that renaming puts there, and whether in the same row."""
        source, target = self.instance.category.arrows[arrow]
        rows, columns = moves.get(source, {}), moves.get(target, {})
        matrix, rank, arrow_rank = self._arrows[arrow], self._rank[source], self._arrow_rank[arrow]
        for i, row in enumerate(matrix):
            for j in range(len(row)) if i in rows else columns:
                other = matrix[rows.get(i, i)][columns.get(j, j)]
                yield rank, i, arrow_rank, j, row[j], other, i not in rows

    def _new_set(self, capacity: int) -> list[int]:
        self.circuit.reserve(capacity)
        present = [self.circuit.variable() for _ in range(capacity)]
        for smaller, larger in pairwise([TRUE, *present]):
            self.circuit.add([smaller, -larger])
        return present

    def _new_arrow(self, arrow: str) -> Matrix:
        circuit = self.circuit
        sources, targets = (self._present[x] for x in self.instance.category.arrows[arrow])
        if arrow in self.instance.data:
            circuit.reserve(len(sources) * len(targets) // 8)
            table, values = self.instance.data[arrow], range(len(targets))
            return [[TRUE if j == value else FALSE for j in values] for value in table]
        circuit.reserve(len(sources) * (len(targets) + 2) ** 2 // 2)
        rows = [[circuit.variable() for _ in targets] for _ in sources]
        if sources and targets:
            circuit.require(-sources[0], targets[0])  # implied, but not by propagation
        for source, row in zip(sources, rows, strict=True):
            circuit.require(-source, *row)
            for entry, target in zip(row, targets, strict=True):
                circuit.require(-entry, source)
                circuit.require(-entry, target)
            for first, second in combinations(row, 2):
                circuit.add([-first, -second])
        return rows

    def _identity(self, x: str) -> Matrix:
        if x not in self._identities:
            present = self._present[x]
            self.circuit.reserve(len(present) ** 2 // 8)
            self._identities[x] = [
                [literal if i == j else FALSE for j in range(len(present))]
                for i, literal in enumerate(present)
            ]
        return self._identities[x]

    def _power(self, matrix: Matrix, times: int, x: str) -> Matrix:
        if times == 1:
            return matrix
        if times % 2:
            return self._composite(self._power(matrix, times - 1, x), matrix, x)
        half = self._power(matrix, times // 2, x)
        return self._composite(half, half, x)

    def _composite(self, first: Matrix, second: Matrix, target: str) -> Matrix:
        key = id(first), id(second)  # every matrix lives as long as the encoding
        if key not in self._composites:
            self._composites[key] = [self._composite_row(row, second, target) for row in first]
        return self._composites[key]

    def _composite_row(self, row: Sequence[int], second: Matrix, target: str) -> Sequence[int]:
        if TRUE in row:
            return second[row.index(TRUE)]
        result = [self.circuit.variable() for _ in self._present[target]]
        self.circuit.reserve(len(result))
        for entry in result:
            self.circuit.require(-entry, *row)
        self._require_row(row, second, result)
        return result

    def _require_row(self, row: Sequence[int], second: Matrix, result: Sequence[int]) -> None:
        """If `row` picks element j, then `result` is row j of `second`."""
        require = self.circuit.require
        for picked, following in zip(row, second, strict=True):
            if picked != FALSE:
                self.circuit.reserve(2 * len(result))
                for one, other in zip(following, result, strict=True):
                    if one != other:
                        require(-picked, -one, other)
                        require(-picked, one, -other)

    def _require_equation(self, equation: Equation) -> None:
        """The longer side's last step lands on the shorter side, and needs no new variables."""
        short, long = sorted(equation, key=lambda path: len(path.arrows))
        if long.arrows:
            last = long.arrows[-1]
            start = Path(long.source, self.instance.category.arrows[last].source, long.arrows[:-1])
            for row, result in zip(self.matrix(start), self.matrix(short), strict=True):
                self._require_row(row, self._arrows[last], result)
