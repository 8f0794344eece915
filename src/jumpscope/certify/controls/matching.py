"""Finding constraints that isolate a Kan extension and look like those of the jump."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from jumpscope.category import Functor
from jumpscope.certify.constraints import Comparison, Constraint, Equal, Not, Probe, Size
from jumpscope.certify.controls.facts import basic_facts, further_facts
from jumpscope.certify.instance import Instance, Side
from jumpscope.certify.sizes import loose_sets
from jumpscope.certify.solver import Search
from jumpscope.errors import LimitError

MAX_TRIMMED = 200


@dataclass(frozen=True)
class Control:
    """`instance` has the verdict `control`, or is None, and then `reason` says why."""

    side: Side
    instance: Instance | None
    reason: str = ""


def matched_controls(instance: Instance, *, deadline: float | None = None) -> list[Control]:
    """The control for Lan and, where it differs, for Ran."""
    lan = instance.lan.functor
    same = lan is not None and instance.lan.sizes == instance.ran.sizes and instance.is_ran(lan)
    sides: list[Side] = ["lan"] if same else ["lan", "ran"]
    return [matched_control(instance, side, deadline=deadline) for side in sides]


def matched_control(
    instance: Instance, side: Side, *, basic: bool = False, deadline: float | None = None
) -> Control:
    """Turn each constraint into the like one that the Kan extension satisfies, then add true
    statements about it until no rival class is left.

    With `basic`, no probe, fiber, pullback, coproduct or coequalizer is added.
    """
    name, kan = side.title(), instance.kan(side)
    for x in instance.hidden:
        if (size := kan.sizes[x]) is not None and size > instance.bound:
            return Control(side, None, f"{name} exceeds the bound of {instance.bound} at {x}")
    if kan.functor is None:
        return Control(side, None, f"{name} is too large to compute")
    if instance.unsupported:
        reason = f"no path from an observed object reaches {instance.unsupported[0]}"
        return Control(side, None, reason)
    try:
        constraints = _isolating(instance, kan.functor, basic, deadline)
    except LimitError as error:
        return Control(side, None, f"the search for constraints stopped: {error}")
    if constraints is None:
        return Control(side, None, f"no constraints were found that isolate {name}")
    return Control(side, instance.with_constraints(constraints))


def _isolating(
    instance: Instance, target: Functor, basic: bool, deadline: float | None
) -> list[Constraint] | None:
    chosen = list(dict.fromkeys(mirrored(c, target) for c in instance.constraints))
    loose = loose_sets(instance.with_constraints(chosen))
    chosen += [Size(x, "<=", target.sizes[x]) for x in loose]
    # Whatever limits a size stays, so that dropping the rest never loosens the bound.
    kept: list[Constraint] = [c for c in chosen if isinstance(c, Size) and c.op in ("<=", "<", "=")]
    if loose_sets(bounded := instance.with_constraints(kept)):
        kept = list(chosen)
        bounded = instance.with_constraints(kept)
    search = Search(bounded, deadline=deadline)
    facts = _Facts(instance, target, basic)
    while rival := search.find(chosen, excluding=[target]):
        if not (fact := facts.against(rival, chosen)):
            return None
        chosen.append(fact)
    if len(chosen) <= MAX_TRIMMED:
        for constraint in [c for c in reversed(chosen) if c not in kept]:
            rest = [c for c in chosen if c != constraint]
            if len(rest) >= len(instance.constraints) and not search.find(rest, [target]):
                chosen = rest
    return chosen


def mirrored(constraint: Constraint, target: Functor) -> Constraint:
    """A constraint of the same form that `target` satisfies, with numbers as tight as they go."""
    if isinstance(constraint, Comparison):
        value = constraint.measure(target)
        op, n = {
            "<": ("<", value + 1),
            ">": (">", value - 1) if value else ("=", 0),
            ">=": (">=", value) if value else ("=", 0),
            "!=": ("=", value) if value == constraint.n else ("!=", constraint.n),
        }.get(constraint.op, (constraint.op, value))
        return replace(constraint, op=op, n=n)  # type: ignore[type-var]
    if constraint.holds(target):
        return constraint
    if isinstance(constraint, Equal | Probe):
        return replace(constraint, equal=not constraint.equal)
    return constraint.inner if isinstance(constraint, Not) else Not(constraint)


class _Facts:
    """True statements about the target, produced only as far as they are needed."""

    def __init__(self, instance: Instance, target: Functor, basic: bool) -> None:
        self.forms = Counter(type(constraint) for constraint in instance.constraints)
        self.batches: Iterator[list[Constraint]] = iter(
            list(facts(instance, target)) for facts in (basic_facts, further_facts)[: 2 - basic]
        )
        self.known: list[Constraint] = []

    def against(self, rival: Functor, chosen: list[Constraint]) -> Constraint | None:
        """The first that `rival` breaks, preferring a form that the control is still short of."""
        while not (broken := [fact for fact in self.known if not fact.holds(rival)]):
            if (batch := next(self.batches, None)) is None:
                return None
            self.known += batch
        wanted = self.forms - Counter(map(type, chosen))
        return next((fact for fact in broken if wanted[type(fact)]), broken[0])
