"""One step of the sweep: choose something, work out what follows, forget, and merge.

A step names nothing. Its registers are the states of its inputs and then its constants; its
workspace is the registers it carries, the outputs of its choice, and the results of its operations.
"""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Protocol

from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.endomaps import Station
from jumpscope.certify.counting.maps import Map
from jumpscope.certify.counting.operations import Operation
from jumpscope.certify.counting.renaming import Layout, State, representative
from jumpscope.certify.counting.weights import picker

Factor = dict[State, int]
"""For each state up to renaming, the number of labelled choices so far that lead to it."""


@dataclass(frozen=True)
class Step:
    constants: State
    choice: Station | Map
    carried: tuple[int, ...]  # registers
    operations: tuple[tuple[Operation, tuple[int, ...]], ...]  # with arguments in the workspace
    kept: tuple[int, ...]  # the slots of the workspace that make up the next state
    layout: Layout  # of the next state


class Chooser(Protocol):
    """The ways to make a choice are `classify`'s number times the numbers of `outcomes`."""

    def classify(self, registers: State) -> tuple[Hashable, int]:
        """A key that fixes the outcomes, and the ways to choose what no outcome shows."""

    def outcomes(self, registers: State) -> Iterable[tuple[State, int]]:
        """The outputs, each with its number of ways."""

    def uses_symmetry(self, registers: State) -> bool:
        """Whether one outcome may stand for others that a symmetry of the registers gives."""

    def draw(self, registers: State, outputs: State, rng: random.Random) -> State:
        """Tables for the chosen arrows, uniform among those that give `outputs`."""


class Transition:
    """A step at work, with all that it has learnt from the states it has met."""

    def __init__(self, step: Step, budget: Budget) -> None:
        self.step, self.budget = step, budget
        self.chooser: Chooser = step.choice.chooser(budget)
        self.carry, self.keep = picker(step.carried), picker(step.kept)
        self._operations = [(operation, picker(slots)) for operation, slots in step.operations]
        self._results: dict[State, State | None] = {}
        self._representatives: dict[State, State] = {}

    def apply(self, factors: Sequence[Factor]) -> Factor:
        weights: defaultdict[Hashable, int] = defaultdict(int)
        examples: dict[Hashable, State] = {}
        for key, registers, weight in self.combinations(factors):
            weights[key] += weight
            examples[key] = registers
        result: Factor = defaultdict(int)
        for registers, weight in zip(examples.values(), weights.values(), strict=True):
            for state, _, ways in self.outcomes(registers):
                result[state] += weight * ways
        return result

    def combinations(self, factors: Sequence[Factor]) -> Iterator[tuple[Hashable, State, int]]:
        """Each way to take a state from every input. Equal keys have equal outcomes."""
        classify, carry, spend = self.chooser.classify, self.carry, self.budget.spend
        for pairs in product(*(factor.items() for factor in factors)):
            spend(4)
            registers: State = ()
            weight = 1
            for state, ways in pairs:
                registers += state
                weight *= ways
            registers += self.step.constants
            key, ways = classify(registers)
            if ways:
                yield (key, carry(registers)), registers, weight * ways

    def outcomes(self, registers: State) -> Iterator[tuple[State, State, int]]:
        """Each next state, with outputs of the choice that lead to it and their number of ways."""
        carried, results = self.carry(registers), self._results
        for outputs, ways in self.chooser.outcomes(registers):
            self.budget.spend(2)
            start = carried + outputs
            try:
                state = results[start]
            except KeyError:
                state = results[start] = self._next_state(start)
            if state is not None:
                yield state, outputs, ways

    def workspace(self, start: State) -> State | None:
        for operation, arguments in self._operations:
            results = operation(*arguments(start))
            if results is None:
                return None
            start += results
        return start

    def _next_state(self, start: State) -> State | None:
        self.budget.spend(3 * len(self._operations))
        workspace = self.workspace(start)
        if workspace is None:
            return None
        state = self.keep(workspace)
        if state not in self._representatives:
            self.budget.spend(2 * sum(map(len, state)))
            self._representatives[state] = representative(state, self.step.layout)
        return self._representatives[state]
