"""Turning a problem into stages: first every station, then the other arrows one by one."""

from collections.abc import Iterable

from jumpscope.category import Path, Table
from jumpscope.category.functor import compose
from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.endomaps import Station
from jumpscope.certify.counting.maps import Around, Map
from jumpscope.certify.counting.problem import Problem, Requirement
from jumpscope.certify.counting.simplifying import simplify
from jumpscope.certify.counting.symbols import Draft, Stage, Symbol, layout_of
from jumpscope.certify.counting.words import Condition, Unknown, Word

_NO_CHOICE = Station(sizes=(0,))


class Plan:
    """The stations are opened at once; the caller then chooses each arrow of `problem.arrows`.

    A stage is the input of at most one later stage, so the stages form a forest.
    """

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.budget = problem, budget
        self.stages: list[Stage] = []
        self.sets = {
            x: Symbol(largest=size, constant=tuple(range(size)))
            for x, size in problem.given.sizes.items()
        }
        for x, station in problem.stations.items():
            self.sets[x] = Symbol(largest=max(station.sizes, default=0))
        budget.widest = max((x.largest for x in self.sets.values()), default=0)
        self.unknowns: dict[str, Unknown] = {}
        loops = {loop: (x, x) for x, names in problem.loops.items() for loop in names}
        for name, (source, target) in {**loops, **problem.arrows}.items():
            table = Symbol((self.sets[source], self.sets[target]))
            self.unknowns[name] = Unknown(table, [table])
        self._constants: dict[tuple[Symbol, Symbol, Table], Symbol] = {}
        conditions = [self._condition(requirement) for requirement in problem.requirements]
        ready = [c for c in conditions if not any(word.unknowns for word in c.words)]
        for x in problem.stations:
            self._open(x)
        for condition in ready:
            draft = Draft(outputs=[Symbol()])
            simplify([condition], draft)
            self._add(draft.finish(_NO_CHOICE, draft.registers(), []))

    @property
    def roots(self) -> list[Stage]:
        used = {source for stage in self.stages for source in stage.inputs}
        return [stage for stage in self.stages if stage not in used]

    def choose(self, name: str) -> Stage:
        arrow = self.unknowns[name]
        draft, table = Draft(), arrow.table
        draft.take([table.source, table.target])
        conditions = _conditions([arrow])
        decided = [_sides(c) for c in conditions if c.is_decided_by(arrow)]
        for condition in conditions:
            if condition.is_decided_by(arrow):
                draft.take(link.known for word in condition.words for link in word)
                condition.retire()
        outputs = _close(arrow, draft)
        simplify(conditions, draft)
        registers = draft.registers()
        slot = {symbol: index for index, symbol in enumerate(registers)}.__getitem__
        sides = [[tuple(map(slot, side)) for side in equation] for equation in decided]
        tables = [table, *draft.outputs, *(symbol for symbol in registers if not symbol.is_set)]
        linked = {symbol for one in tables for symbol in (one, one.source, one.target)}
        context = [symbol for symbol in registers if symbol in linked]
        choice = Map(
            slot(table.source),
            slot(table.target),
            links=tuple((Around(*a), Around(*b)) for a, b in sides if len(b) == 2),
            pins=tuple((Around(*a), b[0]) for a, b in sides if len(b) == 1),
            outputs=tuple(Around(*map(slot, output)) for output in outputs),
            context=tuple(map(slot, context)),
            layout=layout_of(context + draft.outputs),
        )
        return self._add(draft.finish(choice, registers, [table]))

    def _open(self, x: str) -> None:
        loops = [self.unknowns[name] for name in self.problem.loops[x]]
        tables = [loop.table for loop in loops]
        draft = Draft(outputs=[self.sets[x], *tables])
        conditions = _conditions(loops)
        for loop in loops:
            for link in loop.links:
                start = draft.compose(link.known, loop.table)
                link.close(draft.compose(start, link.following.known))
            loop.hold(-1)
        simplify(conditions, draft)
        self._add(draft.finish(self.problem.stations[x], draft.registers(), tables))

    def _add(self, stage: Stage) -> Stage:
        self.budget.spend(120)
        self.stages.append(stage)
        return stage

    def _condition(self, requirement: Requirement) -> Condition:
        condition = Condition(requirement.test, requirement.columns)
        condition.words = [self._word(path, condition) for path in requirement.paths]
        return condition

    def _word(self, path: Path, condition: Condition) -> Word:
        self.budget.spend(len(path.arrows))
        word = Word(condition, self.sets[path.source])
        for name in path.arrows:
            if name in self.unknowns:
                word.append(self.unknowns[name])
                continue
            known, target = word.last.known, self.sets[self.problem.category.arrows[name].target]
            assert known.constant is not None  # data starts at an observed set
            table = compose(known.constant, self.problem.given.tables[name])
            fresh = Symbol((known.source, target), constant=table)
            word.last.set(self._constants.setdefault((known.source, target, table), fresh))
        return word


def _conditions(arrows: Iterable[Unknown]) -> list[Condition]:
    return list(dict.fromkeys(link.word.condition for arrow in arrows for link in arrow.links))


def _sides(equation: Condition) -> list[list[Symbol]]:
    """The known tables of each side, with a side that has the arrow first."""
    return sorted(([link.known for link in word] for word in equation.words), key=len)[::-1]


def _close(arrow: Unknown, draft: Draft) -> list[tuple[Symbol, Symbol]]:
    """Put composites in place of `arrow`. Returns the tables on both sides of each new output."""
    outputs: dict[tuple[Symbol, Symbol], Symbol] = {}
    for link in arrow.links:
        # Where the arrow occurs twice in a row, what comes before is itself an output.
        repeated = draft.is_new(link.known)
        around = arrow.table.source if repeated else link.known, link.following.known
        draft.take(around)
        output = outputs.setdefault(around, Symbol((around[0].source, around[1].target), free=True))
        link.close(draft.compose(link.known, output) if repeated else output)
    arrow.hold(-1)
    draft.outputs = list(outputs.values())
    return list(outputs)
