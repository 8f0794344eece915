"""Tasks from a seed: draw a setting, list its classes, hide constraints, and choose examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from math import factorial
from random import Random

from jumpscope.category import Arrow, Category, Equation, Functor, Path
from jumpscope.category.functor import renamed
from jumpscope.certify import counting
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Search
from jumpscope.jump.abduction.space import Mask, Space, mask_of, members
from jumpscope.jump.abduction.tasks import Task
from jumpscope.jump.abduction.teaching import Lesson, covers, joined
from jumpscope.jump.abduction.vocabulary import Meanings, description, form_of, meanings
from jumpscope.jump.generation.shapes import Tree, sample_setting
from jumpscope.jump.kans import fitting_kans
from jumpscope.jump.naming import nonce_naming

MIN_ADMITTED = 12  # classes
MAX_SHOWN = 1 / 3  # of the admitted classes
MAX_LAZY_OVERLAP = 0.25  # of accepting everything, and of describing the examples
MAX_EXAMPLES = 24
MAX_HIDDEN_PATH = 3
DRAWS_PER_SETTING = 2000
LESSONS_PER_SETTING = 30


@dataclass(frozen=True)
class Level:
    length: int  # of the hidden constraints, and the most that a proposal may have
    forms: tuple[str, ...]
    hidden: tuple[int, int]  # hidden sets, from and to
    classes: tuple[int, int]


_BASIC = ("size", "fixed", "image", "equal", "injective", "surjective", "constant")
_WIDE = (*_BASIC, "agree", "fiber", "at")
LEVELS = {
    1: Level(1, _BASIC, (1, 2), (60, 250)),
    2: Level(2, _BASIC, (1, 2), (80, 300)),
    3: Level(3, _WIDE, (2, 2), (120, 400)),
    4: Level(4, _WIDE, (2, 2), (200, 600)),
    5: Level(5, _WIDE, (2, 3), (500, 1500)),
}
_SHAPE = Tree(
    hidden=(1, 2),
    bound=(3, 4),
    extra_arrows=(0, 1),
    outputs=(0, 1),
    loops=("none", "C2", "C3", "idempotent", "settling", "flipping", "V4", "S3"),
    tied=0.4,
)


def generate(levels: Sequence[int], seed: int = 0) -> Iterator[Task]:
    """An endless sequence of tasks, which takes the levels in turn."""
    for number, level in zip(count(), cycle(levels)):
        yield generate_one(level, seed, number // len(levels))


def generate_one(level: int, seed: int = 0, number: int = 0) -> Task:
    """A task whose examples are proved to determine its hidden constraints."""
    random = Random(f"abduce {level} {seed} {number}")
    kind = LEVELS[level]
    shape = replace(_SHAPE, hidden=kind.hidden)
    while True:
        setting = _with_nonce_names(sample_setting(shape, random), random.getrandbits(64))
        if (space := _space(setting, *kind.classes)) and (task := _task(level, space, random)):
            return task


def _with_nonce_names(setting: Instance, seed: int) -> Instance:
    objects, arrows, elements = nonce_naming(setting, seed)

    def path(old: Path) -> Path:
        return Path(objects[old.source], objects[old.target], tuple(arrows[a] for a in old.arrows))

    category = Category(
        tuple(objects.values()),
        {arrows[a]: Arrow(objects[x], objects[y]) for a, (x, y) in setting.category.arrows.items()},
        tuple(Equation(path(left), path(right)) for left, right in setting.category.equations),
    )
    observed = {objects[x]: tuple(names) for x, names in elements.items()}
    data = {arrows[arrow]: table for arrow, table in setting.data.items()}
    hidden = tuple(objects[x] for x in setting.hidden)
    return Instance(category, setting.bound, hidden, observed, data)


def _space(setting: Instance, fewest: int, most: int) -> Space | None:
    """The classes, if Lan is one of them and their number is in range."""
    if "lan" not in fitting_kans(setting):
        return None
    # Most extensions are large and have few symmetries, so their count foretells the classes.
    total = counting.count(setting)
    rigid = total / factorial(setting.bound) ** len(setting.hidden)
    if not fewest / 10 <= rigid <= most / 2:
        return None
    found = list(islice(Search(setting).classes(), most + 1))
    if not fewest <= len(found) <= most:
        return None
    if sum(each.size for each in found) != total:
        raise AssertionError("the solver's classes do not add up to the count of extensions")
    # Canonical names and order, so that a task does not depend on the solver's choices.
    classes = [
        (renamed(setting.category, functor, setting.canonical(functor).renaming), size)
        for functor, size in found
    ]
    classes.sort(key=lambda each: _smallness(setting, each[0]))
    return Space(setting, [functor for functor, _ in classes], [size for _, size in classes])


def _smallness(setting: Instance, functor: Functor) -> tuple[object, ...]:
    sizes = [functor.sizes[x] for x in setting.hidden]
    return sum(sizes), sizes, [functor.tables[arrow] for arrow in setting.category.arrows]


def _task(level: int, space: Space, random: Random) -> Task | None:
    kind, setting = LEVELS[level], space.instance
    kans = [i for i, f in enumerate(space.functors) if setting.is_lan(f)]
    if "ran" in fitting_kans(setting):
        kans += [i for i, f in enumerate(space.functors) if i not in kans and setting.is_ran(f)]
    meant = meanings(space, kind.forms)
    targets = _targets(space, meant, mask_of(kans), kind.length, random)
    for hidden in islice(targets, LESSONS_PER_SETTING):
        target = joined(hidden)
        start = mask_of([*kans, *random.sample(list(members(target)), 2)])
        shown = Lesson(meant.keys(), target, kind.length).examples(start, MAX_EXAMPLES, random)
        if shown and _leaves_much_unsaid(space, meant, target, shown):
            examples = tuple(random.sample(list(members(shown)), shown.bit_count()))
            instance = setting.with_constraints(meant[mask] for mask in hidden)
            space = replace(space, instance=instance)
            return Task(level, space, kind.forms, kind.length, examples, tuple(kans))
    return None


def _targets(
    space: Space, meant: Meanings, kans: Mask, length: int, random: Random
) -> Iterator[tuple[Mask, ...]]:
    """Constraints that exclude Kan, admit many classes but a small share, and need their length."""
    by_form = defaultdict(list)
    for mask, constraint in meant.items():
        short = all(len(path.arrows) <= MAX_HIDDEN_PATH for path in constraint.paths)
        if short and MIN_ADMITTED <= mask.bit_count() <= 0.9 * len(space.functors):
            by_form[form_of(constraint)].append(mask)
    pools, tried = list(by_form.values()), set()
    for _ in range(DRAWS_PER_SETTING if pools else 0):
        hidden = tuple(random.choice(pool) for pool in random.choices(pools, k=length))
        target = joined(hidden)
        if target & kans or target.bit_count() < MIN_ADMITTED or target in tried:
            continue
        tried.add(target)
        narrow = max(space.overlap(target, space.everything)) <= MAX_LAZY_OVERLAP
        if narrow and not any(covers(meant, target, space.everything ^ target, length - 1)):
            yield hidden


def _leaves_much_unsaid(space: Space, meant: Meanings, target: Mask, shown: Mask) -> bool:
    """Whether most of the target is unseen, and neither lazy proposal comes near it."""
    accepted, unseen = shown & target, space.everything ^ shown
    described = joined(description(meant, accepted, space.everything))
    return accepted.bit_count() <= MAX_SHOWN * target.bit_count() and all(
        max(space.overlap(lazy & unseen, target & unseen)) <= MAX_LAZY_OVERLAP
        for lazy in (described, space.everything)
    )
