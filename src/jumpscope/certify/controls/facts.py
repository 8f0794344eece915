"""True statements about one extension, in the constraint language, the plainest first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product

from jumpscope.category import Functor, Path
from jumpscope.category.functor import Point, route, spanning_edges
from jumpscope.certify.constraints import (
    Constraint,
    Element,
    Equal,
    Equalizer,
    Fiber,
    Fixed,
    Image,
    Injective,
    Probe,
    Product,
    Pullback,
    Size,
    Surjective,
)
from jumpscope.certify.instance import Instance

MAX_LENGTH = 4
MAX_PATHS_PER_OBJECT = 24
MAX_FACTS_PER_KIND = 20_000


def short_paths(instance: Instance) -> dict[str, list[Path]]:
    """The shortest paths from each object, starting with its identity."""
    category = instance.category
    paths = {}
    for x in category.objects:
        found = [Path(x, x)]
        for path in found:
            if len(path.arrows) < MAX_LENGTH and len(found) < MAX_PATHS_PER_OBJECT:
                found += [path.then(category.path(a)) for a in category.outgoing[path.target]]
        paths[x] = found
    return paths


def basic_facts(instance: Instance, functor: Functor) -> Iterator[Constraint]:
    """Sizes, images, fixed points, agreement of paths, products and equalizers."""
    leaving = short_paths(instance)
    paths = sorted(
        (p for ps in leaving.values() for p in ps if p.arrows and not _observed(instance, p)),
        key=lambda path: len(path.arrows),
    )
    yield from _true_of(functor, (kind(p) for p in paths for kind in (Injective, Surjective)))
    yield from (Size(x, "=", functor.sizes[x]) for x in instance.hidden)
    for path in paths:
        if path.source == path.target:
            yield Fixed(path, "=", Fixed(path, "=", 0).measure(functor))
        yield Image(path, "=", Image(path, "=", 0).measure(functor))
    pairs = [
        (q, p)
        for ps in leaving.values()
        for p, q in combinations(ps, 2)
        if not (_observed(instance, p) and _observed(instance, q))
    ]
    parallel = [(p, q) for p, q in pairs if p.target == q.target]
    yield from (Equal(p, q, Equal(p, q).holds(functor)) for p, q in parallel)
    yield from _true_of(functor, (Product(q, p) for p, q in pairs if q.arrows))
    entering = _by_target(paths)
    yield from _true_of(
        functor, (Equalizer(e, p, q) for p, q in parallel for e in entering[p.source])
    )


def further_facts(instance: Instance, functor: Functor) -> Iterator[Constraint]:
    """Probes, which can tell apart all the elements of Lan, and fibers and pullbacks, for Ran."""
    leaving = short_paths(instance)
    for x in instance.hidden:
        for path in leaving[x]:
            for index, name in enumerate(instance.observed.get(path.target, ())):
                yield Fiber(path, Element(index, name), "=", functor.table(path).count(index))
    for named in _names_of_elements(instance, functor).values():
        yield from (Probe(*one, *other, equal=False) for one, other in combinations(named, 2))
    squares = (
        Pullback(p, q, r, s)
        for x in instance.hidden
        for p, q in combinations(leaving[x][1:], 2)
        for r, s in product(leaving[p.target], leaving[q.target])
        if r.target == s.target
    )
    yield from _true_of(functor, squares)


def _true_of(functor: Functor, candidates: Iterable[Constraint]) -> Iterator[Constraint]:
    return (fact for fact in islice(candidates, MAX_FACTS_PER_KIND) if fact.holds(functor))


def _observed(instance: Instance, path: Path) -> bool:
    """Whether the data already fix the path's table."""
    return path.source in instance.observed and path.target in instance.observed


def _by_target(paths: Iterable[Path]) -> dict[str, list[Path]]:
    entering = defaultdict(list)
    for path in paths:
        entering[path.target].append(path)
    return entering


def _names_of_elements(
    instance: Instance, functor: Functor
) -> dict[str, list[tuple[Path, Element]]]:
    """For each hidden element that the data reach, one path and one observed element that do."""
    category = instance.category
    roots = [(x, index) for x, size in instance.given.sizes.items() for index in range(size)]
    steps: dict[Point, tuple[Point, str]] = {}
    named = defaultdict(list)
    for start, arrow, to in spanning_edges(category, functor, roots, category.arrows):
        steps[to] = start, arrow
        if functor.sizes[to[0]] > 1:
            (x, index), path = route(to, steps)
            named[to[0]].append((path, Element(index, instance.observed[x][index])))
    return named
