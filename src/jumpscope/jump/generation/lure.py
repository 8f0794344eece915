"""How nearly a Kan extension passes for the answer.

1. It plainly breaks a constraint: one on a size or on single arrows, or one that no extension of
   its sizes meets.
2. It breaks several constraints, but none plainly: only following composites shows it.
3. It breaks just one, and not plainly.
"""

from collections.abc import Sequence
from functools import cached_property

from jumpscope.category import Functor
from jumpscope.certify.constraints import Constraint, Size
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Search
from jumpscope.jump.generation.statements import reach


class Lure:
    """One Kan extension that is within the bound."""

    def __init__(self, setting: Instance, kan: Functor) -> None:
        self.setting, self.kan = setting, kan
        self._plain: dict[Constraint, bool] = {}

    def strength(self, constraints: Sequence[Constraint]) -> int:
        broken = [constraint for constraint in constraints if not constraint.holds(self.kan)]
        if any(map(self.breaks_plainly, sorted(broken, key=reach))):
            return 1
        return 2 if len(broken) > 1 else 3

    def breaks_plainly(self, constraint: Constraint) -> bool:
        if constraint not in self._plain:
            self._plain[constraint] = not constraint.holds(self.kan) and (
                reach(constraint) < 2 or self._same_sizes.find([constraint]) is None
            )
        return self._plain[constraint]

    @cached_property
    def _same_sizes(self) -> Search:
        sizes = (Size(x, "=", self.kan.sizes[x]) for x in self.setting.hidden)
        return Search(self.setting.with_constraints(sizes))
