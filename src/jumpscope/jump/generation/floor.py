"""The paper's floor: at least a tenth of all bounded extensions satisfy each constraint alone."""

from random import Random
from typing import NamedTuple

from jumpscope.category import Functor
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.counting import Sampler
from jumpscope.certify.integrity import FLOOR

# Wald's sequential test of a share at the floor against a common one. By Ville's inequality, a
# constraint under the floor passes with probability below 1 / _SURE.
_SURE, _HOPELESS = 1e6, 0.05


class FloorTest(NamedTuple):
    common: float  # a constraint that holds of this share nearly always passes
    max_draws: int


COARSE, FINE = FloorTest(0.3, 100), FloorTest(0.2, 1000)


class _Trial(NamedTuple):
    passed: bool
    hits: int
    draws: int


class Floor:
    """Every constraint is tried on the same draws, so the order of the questions is immaterial."""

    def __init__(self, sampler: Sampler, random: Random, test: FloorTest = COARSE) -> None:
        self._sampler, self._random = sampler, random
        self._hit, self._miss = test.common / FLOOR, (1 - test.common) / (1 - FLOOR)
        self._max_draws = test.max_draws
        self._draws: list[Functor] = []
        self._trials: dict[Constraint, _Trial] = {}

    def is_met(self, constraint: Constraint) -> bool:
        return self._trial(constraint).passed

    def evidence(self, constraint: Constraint) -> str:
        """How many uniform draws satisfied it, of those that the test needed."""
        _, hits, draws = self._trial(constraint)
        return f"{hits}/{draws}"

    def _trial(self, constraint: Constraint) -> _Trial:
        if constraint not in self._trials:
            odds, hits, draws = 1.0, 0, 0
            while _HOPELESS < odds < _SURE and draws < self._max_draws:
                if draws == len(self._draws):
                    self._draws.append(self._sampler.draw(self._random))
                holds = constraint.holds(self._draws[draws])
                odds *= self._hit if holds else self._miss
                hits, draws = hits + holds, draws + 1
            self._trials[constraint] = _Trial(odds >= _SURE, hits, draws)
        return self._trials[constraint]
