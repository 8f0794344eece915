"""A setting with all that its puzzles share, and the answers that can be planted in it."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random

from jumpscope.category import Functor, Path
from jumpscope.certify.constraints import Constraint, Equal, Size
from jumpscope.certify.counting import Sampler, count
from jumpscope.certify.instance import SIDES, Instance
from jumpscope.jump.generation.crossings import crossings
from jumpscope.jump.generation.fingerprints import category_fingerprint
from jumpscope.jump.generation.floor import COARSE, FINE, Floor
from jumpscope.jump.generation.levels import Level
from jumpscope.jump.generation.morphisms import HomSets, hom_sets
from jumpscope.jump.generation.shapes import Network, sample_setting
from jumpscope.jump.generation.shapes.networks import EXIT, FIRST, SECOND
from jumpscope.jump.generation.statements import true_statements

ANSWERS = 6
SLACK = 1  # the most values that a map of a network may miss


class Ground:
    """Whatever counts extensions raises `LimitError` past the level's work, never past a time."""

    draws = 16
    floor_test = COARSE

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
        return Floor(self.extensions, Random(self._floor_seed), self.floor_test)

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
        category = self.setting.category
        loops = (category.path(name) for name, (x, y) in category.arrows.items() if x == y)
        sampler = self._sampler(
            [Size(x, "=", n) for x, n in self._sizes().items()]
            + [Equal(loop, Path(loop.source, loop.source), equal=False) for loop in loops]
        )
        draws = (sampler.draw(self.random) for _ in range(self.draws if sampler.total else 0))
        return islice(filter(self._is_rich, draws), ANSWERS)

    def _sizes(self) -> dict[str, int]:
        bound, hidden = self.setting.bound, self.setting.hidden
        sizes = {x: bound - self.random.choice((0, 0, 1)) for x in hidden}
        if self.level.guarded:
            sizes[self.random.choice(hidden)] = bound - 1
        return sizes

    def _is_rich(self, functor: Functor) -> bool:
        setting = self.setting
        maps = (arrow for x in setting.hidden for arrow in setting.category.outgoing[x])
        return all(len(set(functor.tables[arrow])) > 1 for arrow in maps) and not any(
            setting.is_kan(functor, side) for side in SIDES
        )

    def _sampler(self, constraints: list[Constraint]) -> Sampler:
        return Sampler(self.setting, constraints, deadline=math.inf, work=self.level.counting_work)


class NetworkGround(Ground):
    draws = 200
    floor_test = FINE  # an exact count of 2 holds of one extension in five

    def statements(self, functor: Functor) -> list[Constraint]:
        leading = crossings(self.setting, self.homs, functor, self.level, self.random)
        return list(dict.fromkeys([*leading, *super().statements(functor)]))

    def _sizes(self) -> dict[str, int]:
        """No size under the bound meets the floor, but the fibers of the way out do."""
        return {x: self.setting.bound - (x == EXIT) for x in self.setting.hidden}

    def _is_rich(self, functor: Functor) -> bool:
        """Every element of both layers is a value, and no map into them merges much."""
        arrows = self.setting.category.arrows
        for x in FIRST, SECOND:
            images = [
                (set(functor.tables[name]), functor.sizes[source])
                for name, (source, target) in arrows.items()
                if target == x != source
            ]
            size = functor.sizes[x]
            if len(set().union(*(image for image, _ in images))) < size or any(
                len(image) < min(size, most) - SLACK for image, most in images
            ):
                return False
        return super()._is_rich(functor)


def sample_ground(level: Level, random: Random) -> Ground:
    kind = NetworkGround if isinstance(level.shape, Network) else Ground
    return kind(sample_setting(level.shape, random), level, random)
