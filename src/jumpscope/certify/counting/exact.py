"""The exact count: restate the problem, plan a sweep, and run it."""

from collections.abc import Iterable

from jumpscope.certify.constraints import Constraint
from jumpscope.certify.counting.budget import Budget, shallow
from jumpscope.certify.counting.ordering import best_plan
from jumpscope.certify.counting.problem import restate
from jumpscope.certify.counting.sweep import total
from jumpscope.certify.instance import Instance


def count(
    instance: Instance, constraints: Iterable[Constraint] = (), *, deadline: float | None = None
) -> int:
    """The number of labelled extensions within the bound that satisfy `constraints`.

    The instance's own constraints count only if they are passed. `deadline` is a time on
    `time.monotonic()`, ten minutes ahead by default. Raises `LimitError` past it, or where the
    count would need too much memory.
    """
    return count_within(instance, constraints, Budget(deadline))


def count_within(instance: Instance, constraints: Iterable[Constraint], budget: Budget) -> int:
    with shallow():
        return total(best_plan(restate(instance, constraints), budget), budget)
