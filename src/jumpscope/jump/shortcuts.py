"""Ways to answer without reasoning. They are baselines, and a hard puzzle must defeat them all."""

from collections.abc import Callable, Iterator
from itertools import combinations

from jumpscope.category import Category, Functor
from jumpscope.certify.constraints import OPERATORS, Comparison, Constraint, Size
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Search, capacities

MAX_REPAIRS = 100


def smallest(instance: Instance) -> Functor | None:
    """Lan, with all elements merged that no path to the data tells apart.

    It is a quotient of a part of every extension, so none has fewer elements in any set.
    """
    lan, category = instance.lan.functor, instance.category
    if lan is None:
        return None
    blocks = {
        x: list(range(n)) if x in instance.observed else [0] * n for x, n in lan.sizes.items()
    }
    while True:
        finer = {}
        for x, own in blocks.items():
            ahead = (
                [blocks[category.arrows[arrow].target][value] for value in lan.tables[arrow]]
                for arrow in category.outgoing[x]
            )
            finer[x] = _numbered(list(zip(own, *ahead, strict=True)))
        if finer == blocks:
            return _merged(category, lan, blocks)
        blocks = finer


def pattern(instance: Instance) -> Functor | None:
    """The answer to every pointed chain: the smallest extension, plus one cycle for each loop."""
    functor = smallest(instance)
    for loop in _periodic_loops(instance):
        functor = functor and _with_cycle(instance, functor, loop)
    return functor


def allowed_sizes(instance: Instance) -> dict[str, int]:
    """The most elements that the bound and the size constraints, read alone, allow in each set."""
    stated = (constraint for constraint in instance.constraints if isinstance(constraint, Size))
    return capacities(instance.with_constraints(stated))


def largest(instance: Instance) -> Functor | None:
    """Every set as large as its size constraint allows. A solver fills in the tables."""
    full = [Size(x, "=", n) for x, n in allowed_sizes(instance).items()]
    search = Search(instance.with_constraints(full))
    return search.find(instance.constraints) or search.find()


def greedy(instance: Instance) -> Functor | None:
    """From Lan, make the one small edit that repairs the most, until none repairs anything.

    If Lan is past the bound, the start is the smallest extension.
    """
    start = instance.lan.functor
    functor = start if start and instance.within_bound(start) else smallest(instance)
    if functor is None or not instance.within_bound(functor):
        return functor
    faults = _faults(instance, functor)
    for _ in range(MAX_REPAIRS):
        best = functor
        for edited in filter(instance.within_bound, _edits(instance, functor) if faults else ()):
            if (fewer := _faults(instance, edited, faults)) < faults:
                best, faults = edited, fewer
        if best is functor:
            break
        functor = best
    return functor


SHORTCUTS: dict[str, Callable[[Instance], Functor | None]] = {
    "pattern": pattern,
    "largest": largest,
    "smallest": smallest,
    "greedy": greedy,
}


def changed_entries(instance: Instance, functor: Functor) -> Iterator[Functor]:
    """All tables that differ from `functor` in one entry. They may break equations."""
    for arrow, (_, target) in instance.category.arrows.items():
        table = () if arrow in instance.data else functor.tables[arrow]
        for i, old in enumerate(table):
            for value in (value for value in range(functor.sizes[target]) if value != old):
                changed = (*table[:i], value, *table[i + 1 :])
                yield Functor(functor.sizes, {**functor.tables, arrow: changed})


def _edits(instance: Instance, functor: Functor) -> Iterator[Functor]:
    """Change an entry, copy an element, merge two, or add a cycle."""
    category = instance.category
    yield from changed_entries(instance, functor)
    for x in instance.hidden:
        elements = range(functor.sizes[x])
        yield from (_with_copies(category, functor, x, element, 1) for element in elements)
        for kept, lost in combinations(elements, 2):
            blocks = _numbered([kept if element == lost else element for element in elements])
            yield _merged(category, functor, {x: blocks})
    yield from (_with_cycle(instance, functor, loop) for loop in _periodic_loops(instance))


def _faults(instance: Instance, functor: Functor, enough: float = float("inf")) -> int:
    """The elements at which equations fail, plus how far each constraint is from holding."""
    total = 0
    for left, right in instance.category.equations:
        total += sum(map(int.__ne__, functor.table(left), functor.table(right)))
    for constraint in instance.constraints:
        if total >= enough:
            break
        total += _distance(constraint, functor)
    return total


def _distance(constraint: Constraint, functor: Functor) -> int:
    if not isinstance(constraint, Comparison):
        return int(not constraint.holds(functor))
    value, n = constraint.measure(functor), constraint.n
    return 0 if OPERATORS[constraint.op].test(value, n) else max(1, abs(value - n))


def _periodic_loops(instance: Instance) -> list[str]:
    return [
        loop
        for loop, (_, period) in instance.names.cycles.items()
        if period > 1 and instance.category.arrows[loop].source in instance.hidden
    ]


def _with_cycle(instance: Instance, functor: Functor, loop: str) -> Functor:
    x, length = instance.category.arrows[loop].source, instance.names.cycles[loop][1]
    if not (n := functor.sizes[x]):
        return functor
    grown = _with_copies(instance.category, functor, x, 0, length)
    cycle = (*range(n + 1, n + length), n)
    return Functor(grown.sizes, {**grown.tables, loop: functor.tables[loop] + cycle})


def _with_copies(category: Category, functor: Functor, x: str, like: int, count: int) -> Functor:
    """New elements that go where `like` goes, except that loops leave them in place."""
    n, tables = functor.sizes[x], dict(functor.tables)
    for arrow in category.outgoing[x]:
        is_loop = category.arrows[arrow].target == x
        tables[arrow] += tuple(range(n, n + count)) if is_loop else (tables[arrow][like],) * count
    return Functor({**functor.sizes, x: n + count}, tables)


def _numbered(keys: list[int] | list[tuple[int, ...]]) -> list[int]:
    """Equal keys get equal numbers, in order of appearance."""
    numbers: dict[object, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def _merged(category: Category, functor: Functor, blocks: dict[str, list[int]]) -> Functor:
    """Each block becomes one element, which goes where its last member went."""
    blocks = {x: blocks.get(x, list(range(n))) for x, n in functor.sizes.items()}
    tables = {}
    for arrow, (source, target) in category.arrows.items():
        values = (blocks[target][value] for value in functor.tables[arrow])
        tables[arrow] = tuple(dict(zip(blocks[source], values, strict=True)).values())
    return Functor({x: len(set(own)) for x, own in blocks.items()}, tables)
