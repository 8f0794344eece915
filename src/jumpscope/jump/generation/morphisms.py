"""The morphisms of a finite category, each as its shortest path."""

from collections.abc import Mapping

from jumpscope.category import Category, Functor, Path
from jumpscope.category.chase import chase
from jumpscope.category.functor import route, spanning_edges
from jumpscope.errors import LimitError

MAX_STEPS = 400_000

HomSets = Mapping[tuple[str, str], list[Path]]


def paths_from(category: Category, x: str, max_steps: int = MAX_STEPS) -> list[Path]:
    """One path for each morphism out of `x`, the shortest first."""
    chased = chase(category, Functor({x: 1}, {}), max_steps)
    if chased.unfinished:
        raise LimitError(f"there are too many paths from {x} to {chased.unfinished}")
    edges = spanning_edges(category, chased.functor, [(x, 0)], category.arrows)
    steps = {to: (start, arrow) for start, arrow, to in edges}
    return [Path(x, x), *(route(point, steps)[1] for point in steps)]


def hom_sets(category: Category) -> HomSets:
    objects = category.objects
    homs: dict[tuple[str, str], list[Path]] = {(x, y): [] for x in objects for y in objects}
    for x in objects:
        for path in paths_from(category, x):
            homs[x, path.target].append(path)
    return homs
