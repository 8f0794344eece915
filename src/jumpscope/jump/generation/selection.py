"""The constraints of a puzzle, and those of its control."""

from jumpscope.category import Functor
from jumpscope.certify.constraints import Constraint, Size
from jumpscope.certify.controls import mirrored
from jumpscope.certify.instance import Instance
from jumpscope.certify.sizes import loose_sets
from jumpscope.certify.solver import Search
from jumpscope.jump.generation.isolation import isolate
from jumpscope.jump.generation.lure import Lure
from jumpscope.jump.generation.planting import Ground

MAX_EXTRA_IN_CONTROL = 2


def jump_instance(ground: Ground, answer: Functor, lure: Lure, strength: int) -> Instance | None:
    """Constraints that each meet the floor, none redundant, which together leave only `answer`."""
    setting, statements = ground.setting, ground.statements(answer)

    def usable(statement: Constraint) -> bool:
        return ground.floor.is_met(statement) and (
            strength == 1 or not lure.breaks_plainly(statement)
        )

    fewest, most = ground.level.constraints
    if strength == 3:
        broken = (each for each in statements if not each.holds(lure.kan))
        if not (decisive := next(filter(usable, broken), None)):
            return None
        statements = [decisive, *(each for each in statements if each.holds(lure.kan))]
    limits = ground.level.conflicts, ground.level.trial_conflicts
    chosen = isolate(setting, answer, statements, usable, most, *limits)
    if chosen is None or len(chosen) < fewest:
        return None
    ground.random.shuffle(chosen)
    caps = [Size(x, "<=", setting.bound) for x in loose_sets(setting.with_constraints(chosen))]
    return setting.with_constraints([*caps, *chosen])


def control_instance(ground: Ground, instance: Instance, kan: Functor) -> Instance | None:
    """The same constraints with Kan's numbers, some swapped for others if they leave a rival."""
    alike = list(dict.fromkeys(mirrored(each, kan) for each in instance.constraints))
    budget = ground.level.conflicts
    if loose_sets(instance.with_constraints(alike)):
        return None
    if Search(instance.with_constraints(alike), max_conflicts=budget).find(excluding=[kan]) is None:
        return instance.with_constraints(alike)
    sizes: list[Constraint] = [Size(x, "<=", kan.sizes[x]) for x in instance.hidden]
    rest = [each for each in alike if not isinstance(each, Size)]
    room = len(instance.constraints) - len(sizes)
    statements = [*rest, *ground.statements(kan)]
    base = instance.with_constraints(sizes)
    needed = isolate(base, kan, statements, most=room + MAX_EXTRA_IN_CONTROL, max_conflicts=budget)
    if needed is None:
        return None
    padding = [each for each in rest if each not in needed][: max(room - len(needed), 0)]
    return instance.with_constraints([*sizes, *padding, *needed])
