"""True statements about one extension, in the order in which a puzzle prefers them."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from jumpscope.category import Functor, Path
from jumpscope.certify import constraints as kinds
from jumpscope.certify.constraints import Comparison, Constraint, Element, Not
from jumpscope.certify.constraints.base import Predicate
from jumpscope.certify.instance import Instance
from jumpscope.jump.generation.levels import Level
from jumpscope.jump.generation.morphisms import HomSets

MAX_PATHS = 160
STRICT_RATE = 0.15
PARTNERS = 4
TRIES_PER_KIND = 20


def true_statements(
    instance: Instance, homs: HomSets, functor: Functor, level: Level, random: Random
) -> list[Constraint]:
    """A basic level has no agreement count, probe, fiber, pullback, coproduct or coequalizer."""
    source = _Source(instance, homs, level, random)
    statements = [
        each for count in source.counts(level.basic) for each in _about(count, functor, random)
    ]
    statements += [_as_it_is(claim, functor) for claim in source.claims(level.basic)]

    def rank(statement: Constraint) -> float:
        weak = isinstance(statement, Comparison) and statement.op == "!="
        distance = abs(reach(statement) - level.preferred) + 3 * weak
        if isinstance(statement, Predicate) and len(statement.shape) > 1:
            return 0  # a limit that holds is rare, so it gets the first chance
        return distance + 3 * random.random()

    return sorted((each for each in statements if not _gives_away(each)), key=rank)


def reach(constraint: Constraint) -> int:
    """The number of arrows in its longest path."""
    return max((len(path.arrows) for path in constraint.paths), default=0)


def _about(count: Comparison, functor: Functor, random: Random) -> Iterator[Constraint]:
    n = count.measure(functor)
    strict = random.random() < STRICT_RATE
    ends = [("<", n + 1), (">", n - 1)] if strict else [("<=", n), (">=", n)]
    for op, number in [("=", n), *ends, ("!=", n + 1), ("!=", n - 1), ("!=", n - 2)]:
        if number >= 0:
            yield replace(count, op=op, n=number)  # type: ignore[type-var]


def _as_it_is(claim: Constraint, functor: Functor) -> Constraint:
    if claim.holds(functor):
        return claim
    return (
        replace(claim, equal=False) if isinstance(claim, kinds.Equal | kinds.Probe) else Not(claim)
    )


def _gives_away(statement: Constraint) -> bool:
    """Whether it says outright where one arrow sends something."""
    match statement:
        case kinds.Equal(equal=True):
            return reach(statement) < 2
        case kinds.Probe(equal=True):
            return reach(statement) < 3
    return False


class _Source:
    """Things to say, true or false, about paths that the data do not settle."""

    def __init__(self, instance: Instance, homs: HomSets, level: Level, random: Random) -> None:
        self.instance, self.random = instance, random
        self.homs = {
            (x, y): short
            for (x, y), paths in homs.items()
            if x in instance.hidden or y in instance.hidden or x == y
            if (short := [path for path in paths if len(path.arrows) <= level.longest])
        }
        paths = [path for paths in self.homs.values() for path in paths if path.arrows]
        by_length = sorted(paths, key=lambda path: min(len(path.arrows), 3) + random.random())
        self.paths = by_length[:MAX_PATHS]

    def counts(self, basic: bool) -> Iterator[Comparison]:
        yield from (kinds.Size(x, "=", 0) for x in self.instance.hidden)
        for path in self.paths:
            if path.source == path.target:
                yield kinds.Fixed(path, "=", 0)
            if not basic:
                yield from (kinds.Agree(path, other, "=", 0) for other in self._partners(path))
            if path.target in self.instance.observed and not basic:
                yield from (kinds.Fiber(path, y, "=", 0) for y in self._elements(path.target))
            else:
                yield kinds.Image(path, "=", 0)

    def claims(self, basic: bool) -> Iterator[Constraint]:
        for path in self.paths:
            yield from (kind(path) for kind in (kinds.Injective, kinds.Surjective, kinds.Constant))
            yield from (kinds.Equal(path, other) for other in self._partners(path))
            if path.source == path.target:
                yield kinds.Equal(path, Path(path.source, path.source))
        limits: list[type[Predicate]] = [kinds.Equalizer, kinds.Product]
        if not basic:
            limits += [kinds.Pullback, kinds.Coproduct, kinds.Coequalizer]
            yield from self._probes()
        for kind in limits:
            yield from filter(None, (self._limit(kind) for _ in range(TRIES_PER_KIND)))

    def _partners(self, path: Path) -> list[Path]:
        """A few earlier parallel paths. Shared first and last steps would often cancel."""
        parallel = self.homs[path.source, path.target]
        others = [other for other in parallel[: parallel.index(path)] if other.arrows]
        unlike = [
            other
            for other in others
            if other.arrows[0] != path.arrows[0] or other.arrows[-1] != path.arrows[-1]
        ]
        return self.random.sample(unlike, min(len(unlike), PARTNERS))

    def _probes(self) -> Iterator[Constraint]:
        for x in self.instance.hidden:
            named = [
                (path, element)
                for a in self.instance.observed
                for path in self.homs.get((a, x), ())
                for element in self._elements(a)
            ]
            for i, one in enumerate(named):
                yield from (kinds.Probe(*one, *other) for other in named[:i])

    def _limit(self, kind: type[Predicate]) -> Constraint | None:
        """Paths of the shape that `kind` takes, if the random choices lead to any."""
        objects: dict[str, str] = {}
        paths: list[Path] = []
        for s, t in map(tuple, kind.shape):
            ends = [
                (x, y) for x, y in self.homs if objects.get(s, x) == x and objects.get(t, y) == y
            ]
            if not ends:
                return None
            objects[s], objects[t] = self.random.choice(ends)
            paths.append(self.random.choice(self.homs[objects[s], objects[t]]))
        # With a loop in the lead, an early identity or a path used twice, it would be a plainer
        # statement in disguise.
        plain = len(set(paths)) < len(paths) or not all(path.arrows for path in paths[:-1])
        plain |= any(path.source == path.target for path in paths[: 1 if paths[2:] else 2])
        return None if plain else kind(*paths)

    def _elements(self, x: str) -> list[Element]:
        return Element.listed(self.instance.observed[x])
