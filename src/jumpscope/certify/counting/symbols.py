"""What the planner knows of tables, without their values, and how it writes a step down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from jumpscope.category import Table
from jumpscope.certify.counting import operations
from jumpscope.certify.counting.endomaps import Station
from jumpscope.certify.counting.maps import Map
from jumpscope.certify.counting.operations import Operation
from jumpscope.certify.counting.renaming import OBSERVED, Layout
from jumpscope.certify.counting.steps import Step


class Symbol:
    """A table that every state of one stage has. Without ends it is a set, or its identity."""

    def __init__(
        self,
        ends: tuple["Symbol", "Symbol"] | None = None,
        *,
        largest: int = 0,
        constant: Table | None = None,
        onto: bool = False,
        injective: bool = False,
        free: bool = False,
    ) -> None:
        self.source, self.target = ends or (self, self)
        self.is_set = ends is None
        self.largest = largest  # of a set: the most elements that it can have
        self.constant = constant
        self.onto, self.injective = onto, injective
        self.free = free  # whether it varies even when the stations are fixed
        self.stage: Stage | None = None
        self.uses = 0  # by unfinished words and unchosen arrows


@dataclass(eq=False)
class Stage:
    """A step in its place in the plan, with the symbols that its slots stand for."""

    step: Step
    inputs: list["Stage"]
    registers: list[Symbol]
    outputs: list[Symbol]
    workspace: list[Symbol]
    kept: list[Symbol]
    chosen: list[Symbol]  # the arrows that the choice gives tables to


@dataclass
class Draft:
    """A step being written. Equal operations on equal symbols are done once."""

    read: dict[Symbol, None] = field(default_factory=dict)  # known before the step
    inputs: dict[Stage, None] = field(default_factory=dict)
    outputs: list[Symbol] = field(default_factory=list)  # of the choice
    made: list[Symbol] = field(default_factory=list)  # by the operations
    operations: list[tuple[Operation, tuple[Symbol, ...]]] = field(default_factory=list)
    results: dict[tuple[Operation, tuple[Symbol, ...]], Sequence[Symbol]] = field(
        default_factory=dict
    )

    def is_new(self, symbol: Symbol) -> bool:
        return symbol.stage is None and symbol.constant is None

    def has(self, symbol: Symbol) -> bool:
        """Whether reading `symbol` would add no input."""
        return symbol.stage is None or symbol.stage in self.inputs

    def take(self, symbols: Iterable[Symbol]) -> None:
        for symbol in symbols:
            if not self.is_new(symbol):
                self.read[symbol] = None
            if symbol.stage is not None:
                self.inputs[symbol.stage] = None

    def apply(
        self, operation: Operation, arguments: Sequence[Symbol], results: Sequence[Symbol] = ()
    ) -> Sequence[Symbol]:
        """`results` if the operation is new to this step, else the symbols that it gave before."""
        call = operation, tuple(arguments)
        if call not in self.results:
            self.take(arguments)
            self.operations.append(call)
            self.made += results
            self.results[call] = results
        return self.results[call]

    def compose(self, first: Symbol, second: Symbol) -> Symbol:
        if first.is_set or second.is_set:
            return second if first.is_set else first
        result = Symbol(
            (first.source, second.target),
            onto=first.onto and second.onto,
            injective=first.injective and second.injective,
            free=first.free or second.free,
        )
        return self.apply(operations.composite, (first, second), [result])[0]

    def note_equal(self, pairs: list[tuple[Symbol, Symbol]]) -> None:
        """Record that the two pairs have one composite, if that saves working one out."""
        for plain, other in (pairs, pairs[::-1]):
            if plain[0].is_set or plain[1].is_set:
                self.results[operations.composite, other] = [self.compose(*plain)]

    def registers(self) -> list[Symbol]:
        """Call once nothing more will be read."""
        constants = [symbol for symbol in self.read if symbol.constant is not None]
        return [symbol for stage in self.inputs for symbol in stage.kept] + constants

    def finish(self, choice: Station | Map, registers: list[Symbol], chosen: list[Symbol]) -> Stage:
        live = [s for s in (*registers, *self.outputs, *self.made) if s.uses and s.constant is None]
        sets = [end for s in live for end in (s.source, s.target) if end.constant is None]
        kept = list(dict.fromkeys([*sets, *live]))
        needed = {*kept, *(symbol for _, arguments in self.operations for symbol in arguments)}
        carried = [slot for slot, symbol in enumerate(registers) if symbol in needed]
        workspace = [registers[slot] for slot in carried] + self.outputs + self.made
        slots = {symbol: slot for slot, symbol in enumerate(workspace)}
        step = Step(
            tuple(symbol.constant for symbol in registers if symbol.constant is not None),
            choice,
            tuple(carried),
            tuple(
                (call, tuple(slots[s] for s in arguments)) for call, arguments in self.operations
            ),
            tuple(slots[symbol] for symbol in kept),
            layout_of(kept),
        )
        stage = Stage(step, list(self.inputs), registers, self.outputs, workspace, kept, chosen)
        for symbol in kept:
            symbol.stage = stage
        return stage


def layout_of(symbols: Sequence[Symbol]) -> Layout:
    slots = {symbol: slot for slot, symbol in enumerate(symbols) if symbol.constant is None}
    return tuple((slots.get(s.source, OBSERVED), slots.get(s.target, OBSERVED)) for s in symbols)
