"""Growing a chain one stage at a time, with every admissible class of every branch in hand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from jumpscope.category import Functor
from jumpscope.category.wellformed import QUICK_STEPS
from jumpscope.certify.constraints import Constraint, Not, Size
from jumpscope.certify.instance import Instance, check_instance
from jumpscope.certify.solver import Search
from jumpscope.errors import InputError, LimitError
from jumpscope.jump.chains.chain import Chain, History
from jumpscope.jump.chains.files import with_probes, with_stage
from jumpscope.jump.chains.generation.constructions import FIXED, FREE, Draft
from jumpscope.jump.chains.generation.evidence import Selection, measures, selections, split
from jumpscope.jump.generation.levels import SMALL_TREE
from jumpscope.jump.generation.shapes import sample_setting

FIRST_STAGE = replace(SMALL_TREE, bound=(4, 5))
CLASSES = range(5, 13)  # admissible at each point before the last stage
MAX_CONTINUATIONS = 80  # of all the commitments at one point, before the outcomes narrow them
SAMPLE = 15
MAX_CONSTRAINTS = 12
TRIES = 12  # at one stage, before the chain is begun again

Branches = Mapping[History, Sequence[Functor]]


def generate_chain(length: int, random: Random) -> Chain:
    """A balanced chain, whose first stage excludes Kan and whose probes pick a smallest class."""
    while True:
        grown = _begun(random)
        while grown and grown[0].length < length:
            last = grown[0].length + 1 == length
            tries = (_extended(*grown, last, random) for _ in range(TRIES))
            grown = next(filter(None, tries), None)
        if grown:
            return grown[0]


def _begun(random: Random) -> tuple[Chain, Branches] | None:
    """Constraints are added, each of which keeps a part of a sample, until few classes are left."""
    setting = sample_setting(FIRST_STAGE, random)
    constraints: list[Constraint] = [Size(x, ">=", setting.bound - 1) for x in setting.hidden]
    search, counts = Search(setting), measures(setting, (), random)
    while len(constraints) <= MAX_CONSTRAINTS:
        sample = _listed(search, constraints, SAMPLE)
        options = selections(counts, sample, random)
        if len(sample) < CLASSES.stop:
            break
        if not (fitting := [each for each in options if each.kept.bit_count() >= CLASSES.start]):
            return None
        constraints += min(fitting, key=lambda each: each.kept.bit_count()).constraints
    if len(sample) not in CLASSES or any(setting.is_lan(f) or setting.is_ran(f) for f in sample):
        return None
    first = setting.with_constraints(_irredundant(search, constraints))
    if not (probes := _probes(sample, options)):
        return None
    fields = {"classes": len(sample), "constraints": list(map(str, probes))}
    return with_probes(Chain(first.to_document(), first), fields), {(): sample}


def _listed(search: Search, constraints: Sequence[Constraint], most: int) -> list[Functor]:
    return [each.functor for each in islice(search.classes(constraints), most)]


def _irredundant(search: Search, constraints: list[Constraint]) -> list[Constraint]:
    for constraint in list(constraints):
        rest = [each for each in constraints if each != constraint]
        if not search.find([*rest, Not(constraint)]):
            constraints = rest
    return constraints


def _probes(classes: Sequence[Functor], options: Sequence[Selection]) -> Sequence[Constraint]:
    truth = 1 << min(range(len(classes)), key=lambda i: sum(classes[i].sizes.values()))
    chosen = Selection((), (1 << len(classes)) - 1)
    for option in sorted(options, key=lambda each: each.kept.bit_count()):
        if option.kept & truth and chosen.kept & ~option.kept:
            chosen &= option
    return chosen.constraints if chosen.kept == truth else ()


def _extended(
    chain: Chain, branches: Branches, last: bool, random: Random
) -> tuple[Chain, Branches] | None:
    base = chain.instance(next(iter(branches)))
    try:
        fields = _sketched(base, last, random)
        setting = with_stage(chain, fields).later[-1].setting
        check_instance(setting, QUICK_STEPS)
        new = measures(setting, {*base.category.objects, *base.category.arrows}, random)
    except (IndexError, InputError, LimitError):  # nothing to build on, or it became infinite
        return None
    search = Search(setting.with_constraints([*chain.first.constraints, *setting.constraints]))
    span = range(1, MAX_CONTINUATIONS) if last else CLASSES
    # Evidence should bear on the new objects. But they seldom divide every one of several branches,
    # so from stage 3 on it may fall back on anything.
    pools = [new, new + measures(base, (), random)] if chain.later else [new]
    outcomes: dict[str, Any] = {}
    following = {}
    for history, commitments in branches.items():
        found = _listed(search, chain.instance(history).constraints, MAX_CONTINUATIONS + 1)
        families = _families(base, commitments, found)
        if not (2 * span.start <= len(found) <= MAX_CONTINUATIONS and all(families)):
            return None
        pairs = (split(selections(pool, found, random), families, span, random) for pool in pools)
        if not (pair := next(filter(None, pairs), None)):
            return None
        after = chain.names(history)[-1] if history else None
        for letter, outcome in zip("ab", pair, strict=True):
            following[(*history, len(outcomes))] = outcome.among(found)
            texts = list(map(str, outcome.constraints))
            outcomes[f"{after or ''}{letter}"] = {"constraints": texts, "after": after}
    return with_stage(chain, fields | {"outcomes": outcomes}), following


def _families(
    base: Instance, commitments: Sequence[Functor], found: Sequence[Functor]
) -> list[int]:
    """For each commitment, the mask of those in `found` that continue it."""
    families = dict.fromkeys(map(base.canonical_form, commitments), 0)
    for i, functor in enumerate(found):
        families[base.canonical_form(functor)] |= 1 << i
    return list(families.values())


def _sketched(base: Instance, last: bool, random: Random) -> dict[str, Any]:
    draft = Draft(base, random)
    recipes: list[list[Sequence[Callable[[Draft], None]]]] = [
        [FREE],
        [FIXED, FREE],
        [FIXED] if last else [FIXED, FREE],
    ]
    for kinds in random.choice(recipes):
        random.choice(kinds)(draft)
    keys = ("hidden", "arrows", "equations", "constraints")
    return {key: getattr(draft, key) for key in keys}
