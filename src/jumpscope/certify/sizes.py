"""Upper limits on the hidden sets that follow from the constraints alone, whatever the bound.

Three kinds of quantity get limits: the image of a path (for an identity, the size of its object),
the fixed points of a path, and a fiber. Each rule says that one is at most a sum or a product of
others. The rules are sound but not complete.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from math import prod
from typing import NamedTuple

from jumpscope.category import Functor, Path
from jumpscope.certify import constraints as kinds
from jumpscope.certify.constraints import OPERATORS, Constraint
from jumpscope.certify.instance import Instance

LARGEST_LIMIT = 10**9
LONGEST_SUBPATH = 8


class _Rule(NamedTuple):
    limited: Hashable
    by: Sequence[Hashable]
    combine: Callable[[list[int]], int] = sum


def size_limits(instance: Instance) -> dict[str, int]:
    """No functor that satisfies the constraints has more elements. Unlimited objects are absent."""
    if "size_limits" not in instance.entailed:
        instance.entailed["size_limits"] = _derived_limits(instance)
    return dict(instance.entailed["size_limits"])


def loose_sets(instance: Instance) -> tuple[str, ...]:
    """The hidden objects that the rules do not hold within the bound."""
    limits, bound = size_limits(instance), instance.bound
    return tuple(x for x in instance.hidden if limits.get(x, bound + 1) > bound)


def _derived_limits(instance: Instance) -> dict[str, int]:
    rules = list(_Rules(instance).all())
    users = defaultdict(list)
    for rule in rules:
        for quantity in rule.by:
            users[quantity].append(rule)
    serial = count()
    queue = [(rule.combine([]), next(serial), rule.limited) for rule in rules if not rule.by]
    heapify(queue)
    limits: dict[Hashable, int] = {}
    while queue:  # least first, so most quantities are settled once
        limit, _, quantity = heappop(queue)
        if limit < limits.get(quantity, LARGEST_LIMIT):
            limits[quantity] = limit
            for limited, by, combine in users[quantity]:
                if all(other in limits for other in by):
                    value = combine([limits[other] for other in by])
                    heappush(queue, (value, next(serial), limited))
    return {x: limits[_size(x)] for x in instance.hidden if _size(x) in limits}


def _size(x: str) -> Path:
    return Path(x, x)


def _at_most(quantity: Hashable, n: int) -> _Rule:
    return _Rule(quantity, (), lambda _: max(n, 0))


def _empty_if_zero(limits: list[int]) -> int:
    return 0 if limits == [0] else LARGEST_LIMIT


def _positive(constraint: Constraint) -> tuple[Constraint, bool]:
    """The constraint under any negations, and whether it is asserted."""
    asserted = True
    while isinstance(constraint, kinds.Not):
        constraint, asserted = constraint.inner, not asserted
    return constraint, asserted


class _Rules:
    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.stated = [_positive(constraint) for constraint in instance.constraints]
        equal = [
            c.paths for c, true in self.stated if isinstance(c, kinds.Equal) and c.equal == true
        ]
        self.equal = {(p, q) for p, q in (*instance.category.equations, *equal)}
        self.equal |= {(q, p) for p, q in self.equal}
        self.paths = {path for pair in self.equal for path in pair}
        self.paths |= {path for constraint in instance.constraints for path in constraint.paths}
        self.paths |= {instance.category.path(arrow) for arrow in instance.category.arrows}
        empty = Functor(dict.fromkeys(instance.hidden, 0), {})
        self.inhabited = instance.category.reachable(
            [x for x, elements in instance.observed.items() if elements]
            + [
                c.object
                for c, true in self.stated
                if isinstance(c, kinds.Size) and c.object in empty.sizes and c.holds(empty) != true
            ]
        )

    def all(self) -> Iterator[_Rule]:
        for x, size in self.instance.given.sizes.items():
            yield _at_most(_size(x), size)
        for source, target in self.instance.category.arrows.values():
            yield _Rule(_size(source), [_size(target)], _empty_if_zero)
        for path in self.paths:
            yield from self._of_path(path)
        for left, right in self.equal:
            yield from self._of_equal(left, right)
        for constraint, asserted in self.stated:
            if isinstance(constraint, kinds.Comparison):
                op = constraint.op if asserted else OPERATORS[constraint.op].opposite
                yield from self._of_comparison(constraint, op)
            elif asserted:
                yield from self._of_predicate(constraint)

    def _of_path(self, path: Path) -> Iterator[_Rule]:
        """A path takes no more values than any stretch of it."""
        category, arrows = self.instance.category, path.arrows
        stretches = {_size(path.source), *(_size(category.arrows[a].target) for a in set(arrows))}
        for length in range(1, min(len(arrows), LONGEST_SUBPATH + 1)):
            slices = {arrows[i : i + length] for i in range(len(arrows) - length + 1)}
            stretches |= {category.path(*stretch) for stretch in slices} & self.paths
        least: Hashable = path
        if len(arrows) > LONGEST_SUBPATH:  # hashing it for each stretch would take quadratic time
            least = object()
            yield _Rule(path, [least])
        yield from (_Rule(least, [stretch]) for stretch in stretches)
        yield _Rule(("fixed", path), [path])
        if not arrows:
            yield _Rule(path, [("fixed", path)])
        elif len(set(arrows)) == 1 and arrows[0] in self.instance.names.cycles:
            start, period = self.instance.names.cycles[arrows[0]]
            if len(arrows) >= start and len(arrows) % period == 0:  # an idempotent power
                yield _Rule(path, [("fixed", path)])
            if start == 0:  # a permutation
                yield _Rule(_size(path.source), [path])

    def _of_equal(self, left: Path, right: Path) -> Iterator[_Rule]:
        yield _Rule(left, [right])
        yield _Rule(("fixed", left), [("fixed", right)])
        if right.arrows[: len(left.arrows)] == left.arrows:  # P = P;Q, so Q fixes P's values
            rest = Path(left.target, left.target, right.arrows[len(left.arrows) :])
            yield _Rule(left, [("fixed", rest)])

    def _of_comparison(self, constraint: kinds.Comparison, op: str) -> Iterator[_Rule]:
        if op not in ("<=", "=", "<"):
            return
        most = constraint.n - (op == "<")
        match constraint:
            case kinds.Size(x):
                yield _at_most(_size(x), most)
            case kinds.Image(path):
                yield _at_most(path, most)
                if most <= 0:
                    yield _at_most(_size(path.source), 0)
            case kinds.Fixed(path):
                yield _at_most(("fixed", path), most)
            case kinds.Agree(left, right) if left == right or (left, right) in self.equal:
                yield _at_most(_size(left.source), most)
            case kinds.Agree(left, right) if not (left.arrows and right.arrows):
                yield _at_most(("fixed", left.then(right)), most)
            case kinds.Fiber(path, element):
                yield _at_most(("fiber", path, element.index), most)
                values = range(self.instance.given.sizes[path.target])
                yield _Rule(_size(path.source), [("fiber", path, value) for value in values])

    def _of_predicate(self, constraint: Constraint) -> Iterator[_Rule]:
        match constraint:
            case kinds.Constant(path):
                yield _at_most(path, 1)
            case kinds.Injective(path):
                yield from self._injections([path])
            case kinds.Surjective(path) | kinds.Coequalizer(path):
                yield _Rule(_size(path.target), [path])
            case kinds.Equalizer(inclusion, left, right):
                yield from self._injections([inclusion])
                if left == right or (left, right) in self.equal:
                    yield _Rule(_size(inclusion.target), [inclusion])
                if not (left.arrows and right.arrows):
                    fixed = "fixed", left.then(right)
                    yield from (_Rule(inclusion, [fixed]), _Rule(fixed, [inclusion]))
            case kinds.Product(left, right):
                yield _Rule(_size(left.source), [left, right], prod)
                is_own_square = left.source == left.target == right.target
                if is_own_square or left == right or (left, right) in self.equal:
                    yield _at_most(_size(left.target), 1)
                for projection, other in (left, right), (right, left):
                    if other.target in self.inhabited:
                        yield _Rule(_size(projection.target), [projection])
            case kinds.Pullback(left, right):
                yield _Rule(_size(left.source), [left, right], prod)
            case kinds.Coproduct(left, right):
                yield _Rule(_size(left.target), [left, right])
                yield from self._injections([left, right])

    def _injections(self, paths: Iterable[Path]) -> Iterator[_Rule]:
        return (_Rule(_size(path.source), [path]) for path in paths)
