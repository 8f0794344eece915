"""Boolean gates written as clauses. A literal is a signed variable number, as in DIMACS."""

from collections.abc import Callable, Iterable, Sequence

from jumpscope.certify.clock import check_deadline
from jumpscope.errors import LimitError

TRUE, FALSE = 1, -1
MAX_CLAUSES = 6_000_000

Clause = list[int]


class Circuit:
    """Each gate's literal is equivalent to its definition, so it may be used with either sign."""

    def __init__(self, add: Callable[[Clause], object], deadline: float | None = None) -> None:
        self.add = add
        self.deadline = deadline
        self.variables = 1
        self._clauses = 0
        add([TRUE])
        self._gates: dict[frozenset[int], int] = {}
        self._tallies: dict[tuple[int, ...], list[list[int]]] = {}

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def reserve(self, clauses: int) -> None:
        """Refuse, before they are written, clauses for which there is no room or time."""
        check_deadline(self.deadline)
        self._clauses += clauses
        if self._clauses > MAX_CLAUSES:
            raise LimitError(
                f"the solver's question would pass the limit of {MAX_CLAUSES:,} clauses; "
                "lower the bound or add size constraints"
            )

    def require(self, *literals: int) -> None:
        """At least one of `literals` holds."""
        if TRUE not in literals:
            self.add([literal for literal in literals if literal != FALSE] or [FALSE])

    def all(self, literals: Iterable[int]) -> int:
        inputs = frozenset(literals) - {TRUE}
        if FALSE in inputs:
            return FALSE
        if len(inputs) <= 1:
            return next(iter(inputs), TRUE)
        if inputs not in self._gates:
            gate = self._gates[inputs] = self.variable()
            ordered = sorted(inputs)
            self.reserve(len(ordered) + 1)
            for literal in ordered:
                self.add([-gate, literal])
            self.add([gate, *[-literal for literal in ordered]])
        return self._gates[inputs]

    def any(self, literals: Iterable[int]) -> int:
        return -self.all([-literal for literal in literals])

    def both(self, first: int, second: int) -> int:
        return self.all((first, second))

    def implies(self, first: int, second: int) -> int:
        return -self.all((first, -second))

    def same(self, first: int, second: int) -> int:
        return self.both(self.implies(first, second), self.implies(second, first))

    def meet(self, first: Sequence[int], second: Sequence[int]) -> int:
        """The two rows hold at some common position."""
        return self.any(map(self.both, first, second))

    def at_least(self, literals: Sequence[int], n: int) -> int:
        """A sequential counter, extended on demand: `tally[k][i]` is "k of the first i hold"."""
        if n <= 0 or n > len(literals):
            return TRUE if n <= 0 else FALSE
        if n == 1:
            return self.any(literals)
        tally = self._tallies.setdefault(tuple(literals), [[TRUE] * (len(literals) + 1)])
        while len(tally) <= n:
            row = [FALSE]
            for fewer, literal in zip(tally[-1], literals, strict=False):
                row.append(self.any((row[-1], self.both(fewer, literal))))
            tally.append(row)
        return tally[n][-1]
