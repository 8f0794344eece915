"""Finding extensions, one class at a time, with an incremental SAT solver."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pysat.solvers import Cadical153, Minisat22

from jumpscope.category import Functor
from jumpscope.category.functor import Renaming
from jumpscope.category.isomorphism import Canonical, Form, renaming_between
from jumpscope.certify.circuit import Circuit
from jumpscope.certify.clock import check_deadline
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.encoding import Encoding
from jumpscope.certify.instance import Instance
from jumpscope.certify.sizes import size_limits
from jumpscope.errors import LimitError

# CaDiCaL cannot be interrupted, so the clock is read between calls of limited length.
WORK_PER_CALL = 50_000_000  # conflicts × variables


class Effort(NamedTuple):
    variables: int
    clauses: int
    decisions: int
    conflicts: int
    propagations: int


class Class(NamedTuple):
    """An extension, and the number of its renamings."""

    functor: Functor
    size: int


@dataclass
class _Exclusion:
    switch: int  # while this is assumed, the labellings met so far are ruled out
    canonical: Canonical
    best: Functor
    copies: list[Functor] = field(default_factory=list)


def capacities(instance: Instance) -> dict[str, int]:
    """The most elements that each hidden set of an admissible extension can have."""
    limits = size_limits(instance)
    return {x: min(instance.bound, limits.get(x, instance.bound)) for x in instance.hidden}


@contextmanager
def interruptible() -> Iterator[None]:
    """PySAT catches Ctrl-C itself, and raises an error of its own in its place."""
    try:
        yield
    except Exception as error:
        if "keyboard interrupt" in str(error):
            raise KeyboardInterrupt from None
        raise


def satisfiable(solver: Any, assumptions: list[int], deadline: float | None) -> bool:
    """Run any PySAT solver, no longer than to the deadline."""
    while True:
        check_deadline(deadline)
        solver.conf_budget(max(100, WORK_PER_CALL // (solver.nof_vars() + 10_000)))
        with interruptible():
            answer = solver.solve_limited(assumptions)
        if answer is not None:
            return bool(answer)


class Search:
    """Questions about the admissible extensions of one instance. What is learned is kept.

    The instance's constraints always hold. To try constraints and drop them again, search
    `instance.with_constraints(())` and pass them as `assuming`. Past the deadline, or the limit on
    clauses, a method raises `LimitError`; the search must not be used after that.

    `max_conflicts` limits each question instead of a deadline, and alike on every machine. It
    brings in MiniSat, since CaDiCaL's path can vary with the compiler and its library.
    """

    def __init__(
        self,
        instance: Instance,
        *,
        capacity: Mapping[str, int] | None = None,
        deadline: float | None = None,
        max_conflicts: int | None = None,
    ) -> None:
        self.instance, self.max_conflicts = instance, max_conflicts
        self.renamings: list[Renaming] = []
        self._solver = Cadical153() if max_conflicts is None else Minisat22()
        self._circuit = Circuit(self._solver.add_clause, deadline)
        self._encoding = Encoding(instance, capacity or capacities(instance), self._circuit)
        self._literals: dict[Constraint, int] = {}
        self._exclusions: dict[Form, _Exclusion] = {}
        self._encoding.constrain()

    def require(self, constraint: Constraint) -> None:
        """Make `constraint` hold in every later question."""
        self._circuit.require(self._literal(constraint))

    def require_any(self, constraints: Iterable[Constraint]) -> None:
        self._circuit.require(*map(self._literal, constraints))

    def find(
        self, assuming: Iterable[Constraint] = (), excluding: Iterable[Functor] = ()
    ) -> Functor | None:
        """An extension that satisfies `assuming` and is no renaming of any in `excluding`."""
        found = next(self.classes(assuming, excluding), None)
        return found.functor if found else None

    def classes(
        self, assuming: Iterable[Constraint] = (), excluding: Iterable[Functor] = ()
    ) -> Iterator[Class]:
        """Every such class, once each."""
        assumptions = [self._literal(constraint) for constraint in assuming]
        excluded = {self._exclusion(functor)[0].switch for functor in excluding}
        while self._solve(assumptions + sorted(excluded)):
            functor = self._encoding.decoded(self._solver.get_model())
            exclusion, canonical = self._exclusion(functor)
            if exclusion.switch in excluded:
                self._learn_symmetry(exclusion, functor, canonical)
            else:
                excluded.add(exclusion.switch)
                yield Class(functor, canonical.orbit_size)

    def core(self, constraints: Iterable[Constraint]) -> list[Constraint]:
        """Those of `constraints` that the last question needed, when it found nothing."""
        used = set(self._solver.get_core() or ())
        return [constraint for constraint in constraints if self._literals.get(constraint) in used]

    def conflict(self, constraints: Sequence[Constraint]) -> list[Constraint]:
        """A minimal part of `constraints` that nothing satisfies. They must be unsatisfiable."""
        needed: list[Constraint] = []
        untried = list(dict.fromkeys(constraints))
        candidate = None
        while True:
            if not self._solve([self._literal(constraint) for constraint in needed + untried]):
                untried = self.core(untried)
            elif candidate is None:
                raise ValueError("the constraints do not conflict")
            else:
                needed.append(candidate)
            if not untried:
                return needed
            candidate = untried.pop(0)

    def copies(self, functor: Functor) -> list[Functor]:
        """The labellings of the class of `functor` that the search has had to rule out singly."""
        return self._exclusion(functor)[0].copies

    @property
    def effort(self) -> Effort:
        work = self._solver.accum_stats()
        counts = (work[name] for name in ("decisions", "conflicts", "propagations"))
        return Effort(self._circuit.variables, self._solver.nof_clauses(), *counts)

    def _literal(self, constraint: Constraint) -> int:
        if constraint not in self._literals:
            self._literals[constraint] = constraint.literal(self._encoding)
        return self._literals[constraint]

    def _solve(self, assumptions: list[int]) -> bool:
        if self.max_conflicts is None:
            return satisfiable(self._solver, assumptions, self._circuit.deadline)
        self._solver.conf_budget(self.max_conflicts)
        with interruptible():
            answer = self._solver.solve_limited(assumptions)
        if answer is None:
            raise LimitError(f"the solver passed its limit of {self.max_conflicts:,} conflicts")
        return bool(answer)

    def _exclusion(self, functor: Functor) -> tuple[_Exclusion, Canonical]:
        canonical = self.instance.canonical(functor)
        if canonical.form not in self._exclusions:
            switch = self._circuit.variable()
            self._exclusions[canonical.form] = _Exclusion(switch, canonical, functor)
        exclusion = self._exclusions[canonical.form]
        if functor not in exclusion.copies:
            exclusion.copies.append(functor)
            self._circuit.require(-exclusion.switch, *self._encoding.differs_from(functor))
        return exclusion, canonical

    def _learn_symmetry(self, known: _Exclusion, functor: Functor, canonical: Canonical) -> None:
        """Two labellings of one class have turned up: break the symmetry that relates them."""
        better, worse = known.canonical, canonical
        if self._encoding.preference(functor) < self._encoding.preference(known.best):
            better, worse = worse, better
            known.best, known.canonical = functor, canonical
        renaming = renaming_between(better, worse)
        self.renamings.append(renaming)
        self._encoding.prefer_to_renamed(renaming)


def solve(instance: Instance, *, deadline: float | None = None) -> tuple[Functor | None, Effort]:
    """Any one admissible extension, and what it cost a generic solver to find it."""
    search = Search(instance, deadline=deadline)
    return search.find(), search.effort
