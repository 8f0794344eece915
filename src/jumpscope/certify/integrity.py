"""The paper's integrity checks: is the answer given away by one constraint, or by propagation?"""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pysat.solvers import Minisat22

from jumpscope.certify.certification import DEFAULT_TIMEOUT, counted
from jumpscope.certify.circuit import TRUE, Circuit, Clause
from jumpscope.certify.clock import after, check_deadline, share_of
from jumpscope.certify.constraints import Constraint, Not
from jumpscope.certify.decision import entailment
from jumpscope.certify.encoding import Encoding
from jumpscope.certify.figures import Share, share
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Effort, Search, capacities, interruptible, solve
from jumpscope.errors import LimitError

FLOOR = Fraction(1, 10)


class Propagation(NamedTuple):
    """The shares of the unknown sizes and table cells that are decided without search."""

    plain: float
    with_lookahead: float  # also ruling out each single guess that propagates to a conflict

    @property
    def solves(self) -> bool:
        return self.plain == 1

    @property
    def lookahead_solves(self) -> bool:
        return self.with_lookahead == 1


@dataclass(frozen=True)
class ConstraintCheck:
    """None stands for a result that time did not allow."""

    constraint: Constraint
    alone: Share | None  # of all bounded extensions, those that satisfy this one constraint
    redundant: bool | None  # within the bound, the other constraints imply it
    needed_for_bound: bool | None  # redundant, but the bound is not entailed without it

    @property
    def meets_floor(self) -> bool | None:
        if self.alone is None or self.alone.low < FLOOR <= self.alone.high:
            return None
        return self.alone.low >= FLOOR


@dataclass(frozen=True)
class Integrity:
    constraints: tuple[ConstraintCheck, ...]
    propagation: Propagation | None
    effort: Effort | None


def integrity(
    instance: Instance, *, timeout: float | None = DEFAULT_TIMEOUT, seed: int = 0
) -> Integrity:
    deadline = after(timeout)
    propagated = effort = None
    with suppress(LimitError):
        effort = solve(instance, deadline=share_of(deadline, 0.2))[1]
        propagated = propagation(instance, share_of(deadline, 0.3))
    redundancy = _redundancy(instance, share_of(deadline, 0.4))
    total = counted(instance, (), share_of(deadline, 0.3), seed)
    checks = []
    for index, constraint in enumerate(instance.constraints):
        # A quick count may use more than its even share; what it leaves goes to the rest.
        turn = share_of(deadline, max(0.1, 1 / (len(instance.constraints) - index)))
        alone = share(counted(instance, [constraint], turn, seed), total)
        checks.append(ConstraintCheck(constraint, alone, *redundancy.get(index, (None, None))))
    return Integrity(tuple(checks), propagated, effort)


def propagation(instance: Instance, deadline: float | None = None) -> Propagation:
    """What unit propagation decides on the solver's clauses, with no guess at all.

    Symmetry is broken first: otherwise no table with a renaming could ever be forced.
    """
    clauses: list[Clause] = []
    circuit = Circuit(clauses.append, deadline)
    encoding = Encoding(instance, capacities(instance), circuit)
    encoding.constrain()
    # The solver reports only what follows from an assumption, so every clause depends on one.
    start = circuit.variable()
    with (
        interruptible(),
        Minisat22(bootstrap_with=([*clause, -start] for clause in clauses)) as solver,
    ):
        unknowns = {abs(literal) for literal in encoding.entries()} - {TRUE}
        shares = []
        while True:
            consistent, forced = solver.propagate([start])
            if not consistent:  # nothing is admissible, so there is no answer to find
                return Propagation(0, 0)
            undecided = unknowns.difference(map(abs, forced))
            shares.append(1 - len(undecided) / max(len(unknowns), 1))
            refuted = 0
            for guess in (sign * variable for variable in sorted(undecided) for sign in (1, -1)):
                check_deadline(deadline)
                if not solver.propagate([start, guess])[0]:
                    solver.add_clause([-guess, -start])
                    refuted += 1
            if not refuted:
                return Propagation(shares[0], shares[-1])


def _redundancy(instance: Instance, deadline: float | None) -> dict[int, tuple[bool, bool]]:
    results = {}
    with suppress(LimitError):
        search = Search(instance.with_constraints(()), deadline=deadline)
        entailed = not entailment(instance, deadline).unlimited
        for index, constraint in enumerate(instance.constraints):
            others = instance.constraints[:index] + instance.constraints[index + 1 :]
            redundant = search.find([*others, Not(constraint)]) is None
            without = instance.with_constraints(others)
            needed = redundant and entailed and bool(entailment(without, deadline).unlimited)
            results[index] = redundant, needed
    return results
