"""The verdict on an instance and its witness, from the solver alone. Nothing is counted here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from jumpscope.category import Functor
from jumpscope.certify.clock import OutOfTime, share_of
from jumpscope.certify.constraints import Constraint, Size
from jumpscope.certify.instance import SIDES, Instance, Side
from jumpscope.certify.notation.syntax import shortened
from jumpscope.certify.sizes import loose_sets, size_limits
from jumpscope.certify.solver import Class, Search, capacities
from jumpscope.errors import LimitError

Verdict = Literal["jump", "control", "ambiguous", "unsatisfiable", "ill-posed", "unknown"]

SMALL_QUESTION = 100_000  # arrows × size³, which is about the number of clauses


@dataclass(frozen=True)
class Decision:
    """`reason` is one sentence; the fields after it are its witnesses."""

    verdict: Verdict
    reason: str
    found: tuple[Class, ...] = ()  # the only class, or two different ones
    kan: tuple[Side, ...] = ()  # the Kan extensions that the only class is
    conflict: tuple[Constraint, ...] | None = None
    oversized: Functor | None = None  # satisfies the constraints but not the bound

    @property
    def answer(self) -> Functor | None:
        """An extension of the only admissible class, if there is exactly one."""
        unique = self.verdict in ("jump", "control", "ill-posed")
        return self.found[0].functor if unique else None


_NOTHING_ADMISSIBLE = Decision("unsatisfiable", "no extension within the bound is admissible")


class Entailment(NamedTuple):
    """`unlimited` is empty if the constraints are shown to entail the bound."""

    unlimited: tuple[str, ...]
    oversized: Functor | None = None


def admissible_classes(instance: Instance, deadline: float | None = None) -> Iterator[Class]:
    """Every admissible class, once each.

    In a large instance, small sets are tried first: they often settle the matter, and cheaply.
    """
    full = capacities(instance)
    largest = max(full.values(), default=0)
    small = len(instance.category.arrows) * largest**3 <= SMALL_QUESTION
    done, most = -1, largest if small else 2
    while done < largest:
        most = largest if 2 * largest <= 3 * most else most
        capacity = {x: min(n, most) for x, n in full.items()}
        search = Search(instance, capacity=capacity, deadline=deadline)
        if done >= 0:
            search.require_any(Size(x, ">", done) for x in instance.hidden)
        yield from search.classes()
        done, most = most, 2 * most


def decide(
    instance: Instance, *, deadline: float | None = None, classes: Iterator[Class] | None = None
) -> Decision:
    """Takes at most two from `classes`, so a caller who passes them can go on listing."""
    found: list[Class] = []
    try:
        for admissible in islice(classes or admissible_classes(instance, deadline), 2):
            found.append(admissible)
        if not found:
            return _unsatisfiable(instance, deadline)
        if len(found) == 2:
            return Decision("ambiguous", "more than one class is admissible", tuple(found))
        return _unique(instance, found[0], deadline)
    except LimitError as error:
        known = "an admissible extension exists, but " if found else ""
        return Decision("unknown", f"{known}{error}", tuple(found))


def decide_by_count(
    instance: Instance, undecided: Decision, admissible: int, deadline: float | None
) -> Decision:
    """Where the solver gave up, an exact count may settle it: is the class found all there is?"""
    if not admissible:
        return _NOTHING_ADMISSIBLE
    if not undecided.found:
        return undecided
    if admissible > undecided.found[0].size:
        return Decision("ambiguous", "more is admissible than this class holds", undecided.found)
    with suppress(LimitError):
        return _unique(instance, undecided.found[0], deadline)
    return undecided


def entailment(instance: Instance, deadline: float | None = None) -> Entailment:
    """Rules give each set some limit; the solver then closes the gap down to the bound."""
    limits, bound = size_limits(instance), instance.bound
    doubtful = loose_sets(instance)
    if not doubtful:
        return Entailment(())
    unlimited = tuple(x for x in doubtful if x not in limits)
    just_over = {x: min(limits.get(x, bound + 1), bound + 1) for x in instance.hidden}
    for capacity in [just_over] if unlimited or just_over == limits else [just_over, limits]:
        try:
            search = Search(instance, capacity=capacity, deadline=deadline)
            search.require_any(Size(x, ">", bound) for x in doubtful)
            oversized = search.find()
        except LimitError as error:
            if isinstance(error, OutOfTime) and not unlimited:
                raise
            return Entailment(unlimited or doubtful)
        if oversized:
            return Entailment(tuple(x for x in doubtful if oversized.sizes[x] > bound), oversized)
    return Entailment(unlimited)


def kan_breaks(instance: Instance, side: Side) -> list[Constraint]:
    """The constraints that a Kan extension breaks; only those on sizes if it cannot be held."""
    kan = instance.kan(side)
    if kan.functor:
        return instance.broken_constraints(kan.functor)
    sizes = Functor({x: size for x, size in kan.sizes.items() if size is not None}, {})
    return [
        constraint
        for constraint in instance.constraints
        if not constraint.paths
        and all(x in sizes.sizes for x in constraint.objects)
        and not constraint.holds(sizes)
    ]


def _unsatisfiable(instance: Instance, deadline: float | None) -> Decision:
    with suppress(LimitError):
        search = Search(instance.with_constraints(()), deadline=share_of(deadline, 0.5))
        conflict = tuple(search.conflict(instance.constraints))
        quoted = shortened(", ".join(f'"{constraint}"' for constraint in conflict), 400)
        reason = f"no extension within the bound satisfies {quoted or 'the equations and the data'}"
        return Decision(
            "unsatisfiable", reason + " together" * (len(conflict) > 1), conflict=conflict
        )
    return _NOTHING_ADMISSIBLE


def _unique(instance: Instance, only: Class, deadline: float | None) -> Decision:
    if instance.unsupported:
        reason = f"no path from an observed object reaches {instance.unsupported[0]}"
        return Decision("ill-posed", reason, (only,))
    unlimited, oversized = entailment(instance, deadline)
    if unlimited:
        x, bound = unlimited[0], instance.bound
        how = (
            f"allow {oversized.sizes[x]} elements in {x}, past"
            if oversized
            else "are not shown to entail"
        )
        reason = f'the constraints {how} the bound; add "size({x}) <= {bound}"'
        return Decision("ill-posed", reason, (only,), oversized=oversized)
    if kan := tuple(side for side in SIDES if instance.is_kan(only.functor, side)):
        names = " and ".join(side.title() for side in kan)
        return Decision("control", f"the only admissible class is {names}", (only,), kan)
    return Decision("jump", "one class is admissible, and it is neither Lan nor Ran", (only,))
