"""Writing certificates, and the uniqueness question in DIMACS form."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from pysat.solvers import Glucose3

from jumpscope.category import Functor
from jumpscope.category.functor import Renaming
from jumpscope.category.isomorphism import renaming_between
from jumpscope.certify.checker.question import Question, question
from jumpscope.certify.checker.schema import (
    Certificate,
    Extension,
    KanExtension,
    OversizedRan,
    Uniqueness,
)
from jumpscope.certify.clock import after
from jumpscope.certify.decision import decide
from jumpscope.certify.instance import Instance, Side
from jumpscope.certify.sizes import size_limits
from jumpscope.certify.solver import Search, capacities, satisfiable
from jumpscope.errors import InputError, LimitError

MAX_RAN_ELEMENTS = 10_000


class _Asked(NamedTuple):
    question: Question
    symmetries: list[Renaming]
    copies: list[Functor]  # of the first class found


def make_certificate(instance: Instance, *, timeout: float | None = None) -> Certificate:
    """The evidence for a `jump` or a `control`. Any other verdict raises an error."""
    deadline = after(timeout)
    decision = decide(instance, deadline=deadline)
    if decision.verdict == "unknown":
        raise LimitError(f"no certificate: {decision.reason}")
    if decision.verdict not in ("jump", "control"):
        raise InputError(f"no certificate: the instance is {decision.verdict}")
    asked = _ask(instance, size_limits(instance), deadline)
    answer = asked.copies[0]
    origin = instance.canonical(answer)
    return Certificate(
        format="jumpscope certificate",
        version=1,
        verdict=decision.verdict,
        instance=instance.to_toml(),
        answer=Extension(sizes=dict(answer.sizes), tables=dict(answer.tables)),
        lan=_kan(instance, "lan"),
        ran=_oversized_ran(instance) or _kan(instance, "ran"),
        uniqueness=Uniqueness(
            symmetries=[dict(renaming) for renaming in asked.symmetries],
            copies=[renaming_between(origin, instance.canonical(copy)) for copy in asked.copies],
            proof=_refutation(asked.question, deadline),
        ),
    )


def uniqueness_dimacs(instance: Instance, *, timeout: float | None = None) -> str:
    """Clauses that have a model exactly when two or more classes are admissible.

    For a jump or a control they are the clauses that its certificate refutes.
    """
    deadline = after(timeout)
    certified = decide(instance, deadline=deadline).verdict in ("jump", "control")
    capacity = size_limits(instance) if certified else capacities(instance)
    variables, clauses = _ask(instance, capacity, deadline).question
    lines = [
        "c jumpscope: satisfiable exactly when two or more classes are admissible",
        f"p cnf {variables} {len(clauses)}",
        *(" ".join(map(str, [*clause, 0])) for clause in clauses),
    ]
    return "\n".join(lines) + "\n"


def _ask(instance: Instance, capacity: Mapping[str, int], deadline: float | None) -> _Asked:
    search = Search(instance, capacity=capacity, deadline=deadline)
    found = list(islice(search.classes(), 2))
    copies = search.copies(found[0].functor) if found else []
    asked = question(instance, capacity, search.renamings, copies, deadline)
    return _Asked(asked, search.renamings, copies)


def _refutation(asked: Question, deadline: float | None) -> list[str]:
    # Glucose only learns clauses that follow by unit propagation, which keeps the checker small.
    with Glucose3(bootstrap_with=asked.clauses, with_proof=True) as solver:
        if satisfiable(solver, [], deadline):
            raise AssertionError("two solvers disagree about uniqueness")
        return [line for line in solver.get_proof() if not line.startswith("d")]


def _kan(instance: Instance, side: Side) -> KanExtension:
    if (functor := instance.kan(side).functor) is None:
        raise LimitError(f"no certificate: {side.title()} is too large to write down")
    breaks = [str(constraint) for constraint in instance.broken_constraints(functor)]
    return KanExtension(sizes=dict(functor.sizes), tables=dict(functor.tables), breaks=breaks)


def _oversized_ran(instance: Instance) -> OversizedRan | None:
    sizes = {x: instance.ran.sizes[x] or 0 for x in instance.hidden}
    over = [x for x, size in sizes.items() if size > instance.bound]
    if over and (sum(sizes.values()) > MAX_RAN_ELEMENTS or instance.ran.functor is None):
        return OversizedRan(exceeds_bound_at=over[0])
    return None
