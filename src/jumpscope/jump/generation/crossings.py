"""What a network's puzzle says first: how often, and where, two unlike paths through it meet.

A count says that the paths meet but not where, and involves two maps of each layer, so nothing
follows from one alone. Probes, in turn with the counts, tell the elements of the input apart,
and keep the solver's work in bounds.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, product
from random import Random

from jumpscope.category import Functor, Path
from jumpscope.certify.constraints import Agree, Constraint, Element, Fiber, Probe
from jumpscope.certify.instance import Instance
from jumpscope.jump.generation.levels import Level
from jumpscope.jump.generation.morphisms import HomSets
from jumpscope.jump.generation.shapes.networks import INPUT, OUTPUT, SECOND, WAY_OUT

MAX_PAIRS = 400


def crossings(
    setting: Instance, homs: HomSets, functor: Functor, level: Level, random: Random
) -> list[Constraint]:
    """True statements. The first hold the set that leads to the output below the bound."""
    outputs = Element.listed(setting.observed[OUTPUT])
    statements: list[Constraint] = [
        Fiber(WAY_OUT, y, op, functor.table(WAY_OUT).count(y.index))
        for op in ("=", "<=")
        for y in outputs
    ]
    paths = [path for path in homs[INPUT, SECOND] if len(path.arrows) <= level.longest]
    counts = _counts(paths, functor, random)
    probes = _probes(paths, setting, functor, random)
    for count in counts:
        statements += [count, *islice(probes, 1)]
    # Where the lure rules out an exact count, half of it may still be said.
    halves = (replace(count, op=">=") for count in counts if count.n)
    return [*statements, *halves, *probes]


def _counts(paths: list[Path], functor: Functor, random: Random) -> list[Agree]:
    """A count of 0 speaks of every element alike, which gives a foothold, so those come last."""
    unlike = [
        Agree(p, q, "=", 0)
        for p, q in combinations(paths, 2)
        if p.arrows[0] != q.arrows[0] and p.arrows[-1] != q.arrows[-1]
    ]
    chosen = random.sample(unlike, min(len(unlike), MAX_PAIRS))
    counts = [replace(each, n=each.measure(functor)) for each in chosen]
    return sorted(counts, key=lambda count: count.n == 0)


def _probes(
    paths: list[Path], setting: Instance, functor: Functor, random: Random
) -> Iterator[Probe]:
    starts = list(product(paths, Element.listed(setting.observed[INPUT])))
    for _ in range(MAX_PAIRS * setting.bound):
        (p, x), (q, y) = random.sample(starts, 2)
        if p.arrows[-1] != q.arrows[-1] and (probe := Probe(p, x, q, y)).holds(functor):
            yield probe
