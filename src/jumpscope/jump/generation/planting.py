"""A setting with all that its puzzles share, and the answers that can be planted in it."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from random import Random

from jumpscope.category import Functor, Path
from jumpscope.certify.constraints import Constraint, Equal, Size
from jumpscope.certify.counting import Sampler, count
from jumpscope.certify.instance import SIDES, Instance
from jumpscope.jump.generation.fingerprints import category_fingerprint
from jumpscope.jump.generation.floor import Floor
from jumpscope.jump.generation.levels import Level
from jumpscope.jump.generation.morphisms import HomSets, hom_sets
from jumpscope.jump.generation.statements import true_statements

DRAWS, GENERIC_DRAWS = 16, 120
ANSWERS = 6


class Ground:
    """Whatever counts extensions raises `LimitError` past the level's work, never past a time."""

    def __init__(self, setting: Instance, level: Level, random: Random) -> None:
        self.setting, self.level, self.random = setting, level, random
        self._floor_seed = random.random()

    @cached_property
    def homs(self) -> HomSets:
        return hom_sets(self.setting.category)

    @cached_property
    def category(self) -> str:
        return category_fingerprint(self.setting.category, self.homs)

    @cached_property
    def extensions(self) -> Sampler:
        return self._sampler([])

    @cached_property
    def floor(self) -> Floor:
        return Floor(self.extensions, Random(self._floor_seed))

    def count_up_to(self, bound: int) -> int:
        if bound == self.setting.bound:
            return self.extensions.total
        return count(self.setting.with_bound(bound), deadline=math.inf)

    def statements(self, functor: Functor) -> list[Constraint]:
        return true_statements(self.setting, self.homs, functor, self.level, self.random)

    def answers(self) -> Iterator[Functor]:
        """A few random extensions near the bound that are neither Lan nor Ran.

        No loop does nothing and no map is constant: such tables are guessed, not worked out.
        """
        setting, category = self.setting, self.setting.category
        sizes = {x: setting.bound - self.random.choice((0, 0, 1)) for x in setting.hidden}
        if self.level.generic:  # the fibers of a map to the data can hold a set below the bound
            sizes = {x: setting.bound - self._has_output(x) for x in setting.hidden}
        elif self.level.guarded:
            sizes[self.random.choice(setting.hidden)] = setting.bound - 1
        loops = (category.path(name) for name, (x, y) in category.arrows.items() if x == y)
        sampler = self._sampler(
            [Size(x, "=", n) for x, n in sizes.items()]
            + [Equal(loop, Path(loop.source, loop.source), equal=False) for loop in loops]
        )
        maps = [arrow for x in setting.hidden for arrow in category.outgoing[x]]
        tries = GENERIC_DRAWS if self.level.generic else DRAWS
        draws: Iterable[Functor]
        draws = (sampler.draw(self.random) for _ in range(tries if sampler.total else 0))
        if self.level.generic:
            draws = sorted(filter(self._moves_most, draws), key=self._variety, reverse=True)
        rich = (
            functor
            for functor in draws
            if all(len(set(functor.tables[arrow])) > 1 for arrow in maps)
            and not any(setting.is_kan(functor, side) for side in SIDES)
        )
        return islice(rich, ANSWERS)

    def _has_output(self, x: str) -> bool:
        category = self.setting.category
        return any(category.arrows[a].target in self.setting.observed for a in category.outgoing[x])

    def _moves_most(self, functor: Functor) -> bool:
        """Whether each hidden set has at most one element that all its loops leave in place."""
        for x in self.setting.hidden:
            loops = [functor.table(path) for path in self.homs[x, x]]
            if sum(len(set(values)) == 1 for values in zip(*loops, strict=True)) > 1:
                return False
        return True

    def _variety(self, functor: Functor) -> int:
        """Short orbits, and maps that merge elements, let a puzzle fall into small parts."""
        endomorphisms = (path for x in self.setting.hidden for path in self.homs[x, x][1:])
        moved = sum(i != j for path in endomorphisms for i, j in enumerate(functor.table(path)))
        return moved + 2 * sum(len(set(table)) for table in functor.tables.values())

    def _sampler(self, constraints: list[Constraint]) -> Sampler:
        return Sampler(self.setting, constraints, deadline=math.inf, work=self.level.counting_work)
