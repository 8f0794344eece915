"""How the Kan extensions of an instance stand among its other extensions."""

from jumpscope.category import Functor
from jumpscope.certify.instance import SIDES, Instance, Side
from jumpscope.jump.shortcuts import smallest


def fitting_kans(instance: Instance) -> dict[Side, Functor]:
    """Those that are within the bound, Lan first."""
    kans = {side: instance.kan(side) for side in SIDES}
    return {
        side: kan.functor
        for side, kan in kans.items()
        if all((kan.sizes[x] or 0) <= instance.bound for x in instance.hidden) and kan.functor
    }


def kan_count(instance: Instance) -> int:
    """How many of the bounded extensions are Lan or Ran up to renaming."""
    classes = map(instance.canonical, fitting_kans(instance).values())
    return sum({each.form: each.orbit_size for each in classes}.values())


def kan_is_smallest(instance: Instance) -> bool | None:
    """Where it is, preferring Kan looks just like preferring small. None if Lan is too large."""
    least = smallest(instance)
    if least is None:
        return None
    return any(instance.kan(side).sizes == least.sizes for side in SIDES)
