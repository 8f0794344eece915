"""A setting with all that its puzzles share, and the answers that can be planted in it."""

import math
from collections.abc import Iterator
from functools import cached_property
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

DRAWS = 12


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
        if self.level.guarded:
            sizes[self.random.choice(setting.hidden)] = setting.bound - 1
        loops = (category.path(name) for name, (x, y) in category.arrows.items() if x == y)
        sampler = self._sampler(
            [Size(x, "=", n) for x, n in sizes.items()]
            + [Equal(loop, Path(loop.source, loop.source), equal=False) for loop in loops]
        )
        maps = [arrow for x in setting.hidden for arrow in category.outgoing[x]]
        draws = (sampler.draw(self.random) for _ in range(DRAWS if sampler.total else 0))
        return (
            functor
            for functor in draws
            if all(len(set(functor.tables[arrow])) > 1 for arrow in maps)
            and not any(setting.is_kan(functor, side) for side in SIDES)
        )

    def _sampler(self, constraints: list[Constraint]) -> Sampler:
        return Sampler(self.setting, constraints, deadline=math.inf, work=self.level.counting_work)
