"""Drawing extensions uniformly, by running the sweep backwards."""

import math
import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import reduce

from jumpscope.category import Functor, Table
from jumpscope.category.functor import compose
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.counting.budget import Budget, shallow
from jumpscope.certify.counting.ordering import best_plan
from jumpscope.certify.counting.problem import restate
from jumpscope.certify.counting.renaming import Layout, Renaming, State, renamed, standard_order
from jumpscope.certify.counting.steps import Factor, Transition
from jumpscope.certify.counting.symbols import Stage, Symbol
from jumpscope.certify.counting.weights import Urn
from jumpscope.certify.instance import Instance
from jumpscope.errors import InputError

_Names = dict[Symbol, Sequence[int]]
"""For each hidden set, the final name of each element of the state at hand."""


class Sampler:
    """Exactly uniform over the labelled extensions that `count` counts; `total` is their number.

    Setting up costs about one count, and can raise `LimitError` as a count does.
    """

    def __init__(
        self,
        instance: Instance,
        constraints: Iterable[Constraint] = (),
        *,
        deadline: float | None = None,
        work: float = math.inf,
    ) -> None:
        problem = restate(instance, constraints)
        self._budget = Budget(deadline, work)
        self._histories: dict[Stage, _History] = {}
        with shallow():
            self._plan = best_plan(problem, self._budget)
            for stage in self._plan.stages:
                inputs = [self._histories[source].factor for source in stage.inputs]
                self._histories[stage] = _History(Transition(stage.step, self._budget), inputs)
        self._budget.lift()
        self._roots = self._plan.roots
        self.total = 1
        for root in self._roots:
            self.total *= sum(self._histories[root].factor.values())

    def draw(self, rng: random.Random) -> Functor:
        if not self.total:
            raise InputError("there is no extension within the bound to draw; raise the bound")
        states = {root: Urn(self._histories[root].factor.items()).draw(rng) for root in self._roots}
        names: _Names = {}
        tables: dict[Symbol, Table] = {}
        for stage in reversed(self._plan.stages):
            found = self._histories[stage].undo(stage, states.pop(stage), names, rng)
            for source in stage.inputs:
                states[source] = tuple(found[symbol] for symbol in source.kept)
            tables |= {symbol: _final(symbol, table, names) for symbol, table in found.items()}
        return self._functor(tables)

    def _functor(self, known: Mapping[Symbol, Table]) -> Functor:
        problem = self._plan.problem
        sizes = {x: len(known[self._plan.sets[x]]) for x in problem.stations}
        tables = {
            name: reduce(compose, (known[symbol] for symbol in unknown.factors))
            for name, unknown in self._plan.unknowns.items()
        }
        chosen = Functor({**problem.given.sizes, **sizes}, {**problem.given.tables, **tables})
        defined = {name: chosen.table(path) for name, path in problem.definitions.items()}
        return Functor(chosen.sizes, {**chosen.tables, **defined})


class _History:
    """A stage's factor, with all the ways in which each of its states came about."""

    def __init__(self, transition: Transition, inputs: list[Factor]) -> None:
        self.transition = transition
        groups: defaultdict[Hashable, list[tuple[State, int]]] = defaultdict(list)
        for key, registers, weight in transition.combinations(inputs):
            # Outcomes merged by one state's symmetries would bias a draw from another state.
            own = registers if transition.chooser.uses_symmetry(registers) else None
            groups[key, own].append((registers, weight))
        origins = defaultdict(list)
        for members in groups.values():
            group = Urn(members)
            for state, outputs, ways in transition.outcomes(members[0][0]):
                origins[state].append(((group, outputs), group.total * ways))
        self.origins = {state: Urn(weighted) for state, weighted in origins.items()}
        self.factor = {state: urn.total for state, urn in self.origins.items()}

    def undo(
        self, stage: Stage, state: State, names: _Names, rng: random.Random
    ) -> dict[Symbol, Table]:
        """Draw all the tables of a step that led to `state`, and restate `names` for them."""
        transition = self.transition
        group, outputs = self.origins[state].draw(rng)
        registers = group.draw(rng)
        workspace = transition.workspace(transition.carry(registers) + outputs)
        assert workspace is not None  # it led to a state
        found = dict(zip(stage.registers, registers, strict=True))
        found.update(zip(stage.workspace, workspace, strict=True))
        chosen = transition.chooser.draw(registers, outputs, rng)
        found.update(zip(stage.chosen, chosen, strict=True))
        for symbol, table in found.items():
            if symbol.is_set and symbol.constant is None and symbol not in names:
                names[symbol] = rng.sample(table, len(table))
        renaming = _random_renaming(transition.keep(workspace), state, stage.step.layout, rng)
        for slot, order in renaming.items():
            symbol = stage.kept[slot]
            names[symbol] = [name for _, name in sorted(zip(order, names[symbol], strict=True))]
        return found


def _random_renaming(start: State, goal: State, layout: Layout, rng: random.Random) -> Renaming:
    """Uniform among the renamings from `start` to its representative `goal`.

    The next step merged outcomes that a symmetry of `goal` exchanges; this puts them back.
    """
    sets = [slot for slot, (source, _) in enumerate(layout) if source == slot]
    while True:
        shuffle = {slot: rng.sample(start[slot], len(start[slot])) for slot in sets}
        shuffled = renamed(start, layout, shuffle)
        order = standard_order(shuffled, layout)
        if renamed(shuffled, layout, order) == goal:
            return {slot: [shuffle[slot][x] for x in order[slot]] for slot in sets}


def _final(symbol: Symbol, table: Table, names: _Names) -> Table:
    if symbol.target in names:
        table = tuple([names[symbol.target][y] for y in table])
    if symbol.source in names:
        table = tuple([y for _, y in sorted(zip(names[symbol.source], table, strict=True))])
    return table
