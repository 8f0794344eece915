"""What can be said of a count that is out of reach: proven bounds, and a seeded estimate."""

import math
import random
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from jumpscope.category import Equation, Path, broken_equation
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.exact import count_within
from jumpscope.certify.counting.problem import check_bound
from jumpscope.certify.counting.sampling import Sampler
from jumpscope.certify.instance import Instance
from jumpscope.errors import LimitError
from jumpscope.stats.intervals import binomial

DRAWS = 2000
_TABLES_DRAWN = 50_000  # long instances get fewer draws
# For each attempt, about two seconds. A limit on work, unlike one on time, repeats with the seed.
_WORK = 3_000_000


@dataclass(frozen=True)
class CountEstimate:
    """The count lies between `low` and `high`.

    That is proven for the kinds "exact" and "bounds" (which has no `value`), and holds with 95%
    confidence for an "estimate", which rests on `draws` random tables.
    """

    kind: Literal["exact", "estimate", "bounds"]
    low: int
    high: int
    value: int | None = None
    draws: int = 0


def estimate(
    instance: Instance,
    constraints: Iterable[Constraint] = (),
    *,
    seed: int = 0,
    deadline: float | None = None,
) -> CountEstimate:
    """What a few seconds can tell of `count(instance, constraints)`, however hard that is.

    The count at a lower bound is a proven floor. The count with some requirements left out is a
    proven ceiling, and the share of those tables that meet them all gives the estimate. Past the
    deadline, the result is what is known by then.
    """
    check_bound(instance)
    constraints = tuple(constraints)
    end = math.inf if deadline is None else deadline
    low = 0
    with suppress(LimitError):
        budget = Budget(_share(end, 0.4), _WORK)
        for bound in range(instance.bound + 1):
            low = count_within(instance.with_bound(bound), constraints, budget)
        return CountEstimate("exact", low, low, low)
    for looser, kept in _relaxations(instance, constraints):
        with suppress(LimitError):
            sampler = Sampler(looser, kept, deadline=_share(end, 0.4), work=_WORK)
            if (looser.category, kept) == (instance.category, list(constraints)):
                low = sampler.total
            return _by_drawing(sampler, instance, constraints, low, random.Random(seed), end)
    return CountEstimate("bounds", low, _all_tables(instance))


def _share(end: float, share: float) -> float:
    now = time.monotonic()
    return now + share * (end - now)


def _relaxations(
    instance: Instance, constraints: tuple[Constraint, ...]
) -> Iterator[tuple[Instance, list[Constraint]]]:
    """Ever easier problems: what makes a count hard is what ties several arrows together."""
    category = instance.category

    def spans(paths: Iterable[Path]) -> int:
        arrows = {a for path in paths for a in path.arrows if a not in instance.data}
        return sum(category.arrows[a].source != category.arrows[a].target for a in arrows)

    def in_one_run(equation: Equation) -> bool:
        return spans(equation) <= 1 or not all(spans([side]) for side in equation)

    tests: list[Callable[[Equation], bool]] = [
        lambda equation: True,
        in_one_run,
        lambda equation: spans(equation) <= 1,
        lambda equation: spans(equation) == 0,
    ]
    local = [constraint for constraint in constraints if not spans(constraint.paths)]
    ladder = (tuple(filter(test, category.equations)) for test in tests)
    for equations in dict.fromkeys(ladder):
        yield replace(instance, category=replace(category, equations=equations)), local


def _by_drawing(
    sampler: Sampler,
    instance: Instance,
    constraints: tuple[Constraint, ...],
    low: int,
    rng: random.Random,
    end: float,
) -> CountEstimate:
    high = sampler.total
    if low == high:
        return CountEstimate("exact", low, low, low)
    hits = draws = 0
    wanted = min(DRAWS, 1 + _TABLES_DRAWN // (1 + len(instance.category.arrows)))
    while draws < wanted and time.monotonic() < end:
        functor = sampler.draw(rng)
        lawful = broken_equation(instance.category, functor) is None
        hits += lawful and all(constraint.holds(functor) for constraint in constraints)
        draws += 1
    if not hits:
        return CountEstimate("bounds", low, high)
    share = binomial(hits, draws)
    assert share.low is not None and share.high is not None
    return CountEstimate(
        "estimate",
        max(low, math.floor(high * Fraction(share.low))),
        max(low, math.ceil(high * Fraction(share.high))),
        max(low, round(Fraction(high * hits, draws))),
        draws,
    )


def _all_tables(instance: Instance) -> int:
    """A power of two above the number of tables of any kind."""
    sizes = dict.fromkeys(instance.hidden, instance.bound) | dict(instance.given.sizes)
    bits = len(instance.hidden) * instance.bound.bit_length()
    for name, (source, target) in instance.category.arrows.items():
        if name not in instance.data:
            bits += sizes[source] * sizes[target].bit_length()
    return 1 << bits
