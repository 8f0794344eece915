"""Choosing constraints by which of some listed extensions they keep. A set is a bit mask."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from random import Random
from typing import NamedTuple

from jumpscope.category import Functor, Path
from jumpscope.certify.constraints import (
    Agree,
    Comparison,
    Constraint,
    Element,
    Fiber,
    Fixed,
    Image,
    Size,
)
from jumpscope.certify.instance import Instance
from jumpscope.jump.generation.morphisms import paths_from

LONGEST = 3
MAX_MEASURES = 60
MAX_CONJUNCTIONS = 400
LEAST_SPARED = 2  # so that a needless revision is always possible


class Selection(NamedTuple):
    constraints: tuple[Constraint, ...]
    kept: int

    def __and__(self, other: "Selection") -> "Selection":
        return Selection(self.constraints + other.constraints, self.kept & other.kept)

    def among(self, functors: Sequence[Functor]) -> list[Functor]:
        return [functor for i, functor in enumerate(functors) if self.kept >> i & 1]


def measures(instance: Instance, old: Container[str], random: Random) -> list[Comparison]:
    """Things to count, each of which involves an object or arrow that is not `old`."""
    category, hidden = instance.category, instance.hidden
    paths = [
        path
        for x in category.objects
        for path in paths_from(category, x)
        if len(path.arrows) <= LONGEST and (x in hidden or path.target in hidden)
    ]
    new = [path for path in paths if any(arrow not in old for arrow in path.arrows)]
    counts = [count for path in new for count in _counts(instance, path, paths, random)]
    sizes = [Size(x, "=", 0) for x in hidden if x not in old]
    return [*sizes, *random.sample(counts, min(len(counts), MAX_MEASURES))]


def _counts(
    instance: Instance, path: Path, paths: Sequence[Path], random: Random
) -> Iterator[Comparison]:
    yield Image(path, "=", 0)
    if path.source == path.target:
        yield Fixed(path, "=", 0)
    if parallel := [p for p in paths if p[:2] == path[:2] and p.arrows and p != path]:
        yield Agree(path, random.choice(parallel), "=", 0)
    if names := instance.observed.get(path.target):
        yield Fiber(path, random.choice(Element.listed(names)), "=", 0)


def selections(
    counts: Sequence[Comparison], functors: Sequence[Functor], random: Random
) -> list[Selection]:
    """One constraint for each proper part of `functors` that some count tells from the rest."""
    found = []
    for count in counts:
        by_value: dict[int, int] = {}
        for i, functor in enumerate(functors):
            value = count.measure(functor)
            by_value[value] = by_value.get(value, 0) | 1 << i
        values, masks = sorted(by_value), [mask for _, mask in sorted(by_value.items())]
        for i, n in enumerate(values if len(values) > 1 else ()):
            options = {"=": masks[i]}
            if 0 < i < len(values) - 1:
                options |= {"<=": sum(masks[: i + 1]), ">=": sum(masks[i:])}
            found += [(count, op, n, mask) for op, mask in options.items()]
    random.shuffle(found)
    distinct = {mask: (count, op, n) for count, op, n, mask in found}
    return [
        Selection((replace(count, op=op, n=n),), mask)  # type: ignore[type-var]
        for mask, (count, op, n) in distinct.items()
    ]


def split(
    options: Sequence[Selection], families: Sequence[int], span: range, random: Random
) -> tuple[Selection, Selection] | None:
    """Two outcomes such that each commitment can be continued under exactly one of them.

    `families` has the continuations of each commitment. Each outcome keeps a number within `span`.
    """

    def spared(selection: Selection) -> int:
        return reduce(or_, (1 << i for i, f in enumerate(families) if f & selection.kept), 0)

    pairs = [
        random.sample(options, 2) for _ in range(min(MAX_CONJUNCTIONS, len(options) ** 2 // 2))
    ]
    by_spared: dict[int, Selection] = {}
    for selection in [*options, *(first & second for first, second in pairs)]:
        if selection.kept.bit_count() >= span.start:
            by_spared.setdefault(spared(selection), selection)

    def narrowed(selection: Selection) -> Selection:
        """Going on should take thought too, so what can be added without refuting more is."""
        for option in options:
            both, count = selection & option, selection.kept.bit_count()
            is_wanted = count not in span or len(selection.constraints) < 2
            is_sound = span.start <= both.kept.bit_count() < count
            if is_wanted and is_sound and spared(both) == spared(selection):
                selection = both
        return selection

    everyone = (1 << len(families)) - 1
    for mask, one in sorted(
        by_spared.items(), key=lambda x: abs(2 * x[0].bit_count() - len(families))
    ):
        other = by_spared.get(everyone ^ mask)
        if other and LEAST_SPARED <= mask.bit_count() <= len(families) - LEAST_SPARED:
            one, other = narrowed(one), narrowed(other)
            if one.kept.bit_count() in span and other.kept.bit_count() in span:
                return one, other
    return None
