"""Running a plan."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import prod

from jumpscope.certify.constraints import Constraint
from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.ordering import best_plan
from jumpscope.certify.counting.planning import Plan
from jumpscope.certify.counting.problem import restate
from jumpscope.certify.counting.renaming import State
from jumpscope.certify.counting.steps import Factor, Step, Transition
from jumpscope.certify.counting.symbols import Stage
from jumpscope.certify.instance import Instance
from jumpscope.errors import LimitError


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
        plan = best_plan(restate(instance, constraints), budget)
        roots = set(plan.roots)
        return prod(sum(factor.values()) for stage, factor in sweep(plan, budget) if stage in roots)


def sweep(plan: Plan, budget: Budget) -> Iterator[tuple[Stage, Factor]]:
    """Each stage with its factor. A step that the plan repeats is worked out only once."""
    steps = [stage.step for stage in plan.stages]
    repeats = Counter(steps)
    memories: dict[Step, _Memory] = {}
    factors: dict[Stage, Factor] = {}
    for stage, step in zip(plan.stages, steps, strict=True):
        inputs = [factors.pop(source) for source in stage.inputs]
        if repeats[step] == 1:
            factors[stage] = Transition(step, budget).apply(inputs)
        else:
            if step not in memories:
                memories[step] = _Memory(Transition(step, budget))
            factors[stage] = memories[step].apply(inputs, stage)
        yield stage, factors[stage]


class _Memory:
    """A repeated step as a matrix: a row for each state of its one input that is not a station."""

    def __init__(self, transition: Transition) -> None:
        self.transition = transition
        self.rows: dict[tuple[Step | None, ...], dict[State, Factor]] = {}

    def apply(self, inputs: list[Factor], stage: Stage) -> Factor:
        stations = tuple(None if source.inputs else source.step for source in stage.inputs)
        if stations.count(None) > 1:
            return self.transition.apply(inputs)
        rows = self.rows.setdefault(stations, {})
        if None not in stations:
            if not rows:
                rows[()] = self.transition.apply(inputs)
            return rows[()]
        moving = stations.index(None)
        result: Factor = defaultdict(int)
        for state, weight in inputs[moving].items():
            if state not in rows:
                alone = [*inputs[:moving], {state: 1}, *inputs[moving + 1 :]]
                rows[state] = self.transition.apply(alone)
            self.transition.budget.spend(len(rows[state]))
            for following, ways in rows[state].items():
                result[following] += weight * ways
        return result


@contextmanager
def shallow() -> Iterator[None]:
    """Trees and closures are walked by recursion, as deep as a set is large."""
    try:
        yield
    except RecursionError:
        raise LimitError(
            "the equations link too many elements of one set in a row to count; use smaller sets"
        ) from None
