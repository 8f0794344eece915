"""Running a plan."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import prod

from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.planning import Plan
from jumpscope.certify.counting.renaming import State
from jumpscope.certify.counting.steps import Factor, Step, Transition
from jumpscope.certify.counting.symbols import Stage


def total(plan: Plan, budget: Budget) -> int:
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
