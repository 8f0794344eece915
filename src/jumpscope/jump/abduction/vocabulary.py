"""Everything that one allowed constraint can mean in a space.

A task allows some forms, with any paths, any numbers and `not`. That is infinitely many texts, but
the category is finite and the sets are bounded, so they have finitely many meanings.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, combinations_with_replacement
from typing import Any

from jumpscope.certify import constraints as kinds
from jumpscope.certify.constraints import OPERATORS, Comparison, Constraint, Element, Equal, Not
from jumpscope.certify.instance import Instance
from jumpscope.jump.abduction.space import Mask, Space
from jumpscope.jump.generation.morphisms import paths_from

# Each meaning, with its plainest spelling. The plainest come first.
Meanings = Mapping[Mask, Constraint]


def form_of(constraint: Constraint) -> str:
    """The name by which a task allows it: its keyword, or "equal". `not` is always allowed."""
    if isinstance(constraint, Not):
        return form_of(constraint.inner)
    return "equal" if isinstance(constraint, Equal) else constraint.keyword


def meanings(space: Space, forms: Collection[str]) -> Meanings:
    spelled = [
        pair
        for stem in _stems(space.instance)
        if form_of(stem) in forms
        for pair in (
            _compared(space, stem) if isinstance(stem, Comparison) else _either(space, stem)
        )
    ]
    found: dict[Mask, Constraint] = {}
    for mask, constraint in sorted(spelled, key=lambda pair: _intricacy(pair[1])):
        found.setdefault(mask, constraint)
    return found


def description(meant: Meanings, examples: Mask, everything: Mask) -> list[Mask]:
    """All that the vocabulary can say of every one of `examples`, without repeating itself."""
    said, left = [], everything
    for mask in sorted((m for m in meant if m & examples == examples), key=int.bit_count):
        if left & mask != left:
            said.append(mask)
            left &= mask
    return said


def _stems(instance: Instance) -> Iterator[Constraint]:
    """Each form on each choice of morphisms. A comparison stands for all its variants."""
    category = instance.category
    paths = [path for x in category.objects for path in paths_from(category, x)]
    elements = {x: Element.listed(names) for x, names in instance.observed.items()}
    yield from (kinds.Size(x, "=", 0) for x in category.objects)
    for path in paths:
        yield from (kinds.Injective(path), kinds.Surjective(path), kinds.Constant(path))
        yield kinds.Image(path, "=", 0)
        if path.source == path.target:
            yield kinds.Fixed(path, "=", 0)
        yield from (kinds.Fiber(path, y, "=", 0) for y in elements.get(path.target, ()))
    for first, second in combinations_with_replacement(paths, 2):
        if first[:2] == second[:2]:
            yield from (Equal(second, first), kinds.Agree(second, first, "=", 0))
    probes = [(path, x) for path in paths for x in elements.get(path.source, ())]
    for (first, x), (second, y) in combinations(probes, 2):
        if first.target == second.target:
            yield kinds.Probe(first, x, second, y)


def _either(space: Space, stem: Constraint) -> Iterator[tuple[Mask, Constraint]]:
    mask = space.admitted([stem])
    denial = replace(stem, equal=False) if isinstance(stem, Equal | kinds.Probe) else Not(stem)
    yield from ((mask, stem), (space.everything ^ mask, denial))


def _compared(space: Space, stem: Any) -> Iterator[tuple[Mask, Constraint]]:
    """The operators are closed under `not`, and numbers past the largest value all act alike."""
    by_value: defaultdict[int, Mask] = defaultdict(int)
    for index, tables in enumerate(space.tables):
        by_value[stem.measure(tables)] |= 1 << index
    seen = set()
    for op in sorted(OPERATORS, key=lambda op: op != "="):
        for n in range(max(by_value) + 2):
            mask = sum(part for value, part in by_value.items() if OPERATORS[op].test(value, n))
            if mask not in seen:
                seen.add(mask)
                yield mask, replace(stem, op=op, n=n)


def _intricacy(constraint: Constraint) -> tuple[int, bool]:
    arrows = sum(len(path.arrows) or 1 for path in constraint.paths)
    return arrows, isinstance(constraint, Comparison)
