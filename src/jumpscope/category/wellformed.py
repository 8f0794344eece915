"""What a category with data must satisfy before anything else is asked of it."""

from collections.abc import Collection, Iterator

from jumpscope.category.chase import MAX_STEPS, Clash, chase
from jumpscope.category.functor import Functor, route, spanning_edges
from jumpscope.category.presentation import Category, Path
from jumpscope.category.rewriting import endless_loop
from jumpscope.errors import InputError, LimitError

QUICK_STEPS = 20_000


def check_finite(category: Category, max_steps: int = MAX_STEPS) -> None:
    """Raise `InputError` if the category is shown infinite, `LimitError` if it is not shown finite.

    A morphism crosses each strongly connected component at most once, so it is enough that each
    component is finite. A long chain thus costs linear time, though it has quadratically many
    hom-sets.
    """
    steps_left = max_steps
    for part in _cyclic_parts(category):
        identities = Functor(dict.fromkeys(part.objects, 1), {})
        if not chase(part, identities, QUICK_STEPS).unfinished:
            continue
        if loop := endless_loop(part):
            raise InputError(
                f'the category is infinite: the powers of the loop "{loop}" all differ; '
                "add an equation that makes two of them equal"
            )
        chased = chase(part, identities, steps_left)
        steps_left -= chased.steps
        if x := chased.unfinished:
            raise LimitError(
                f"the category is infinite, or too large: the paths through {x} (arrows "
                f"{', '.join(part.outgoing[x][:8])}) did not close up within {max_steps:,} steps; "
                "add equations"
            )


def path_without_data(
    category: Category, observed: Collection[str], data: Collection[str]
) -> Path | None:
    """A shortest path between observed objects that equals no path of `data` arrows."""
    relevant = category.restricted(category.opposite.reachable(observed))
    steps_left = MAX_STEPS
    for a in observed:
        if all(arrow in data for arrow in relevant.outgoing[a]):
            continue  # a path that leaves the data later is found from the object where it leaves
        chased = chase(relevant, Functor({a: 1}, {}), steps_left)
        steps_left -= chased.steps
        if chased.unfinished:
            raise _too_many_paths(a, chased.unfinished)
        paths, identity = chased.functor, (a, 0)
        covered = {to for _, _, to in spanning_edges(relevant, paths, [identity], data)}
        steps = {}
        for start, arrow, to in spanning_edges(relevant, paths, [identity], relevant.arrows):
            steps[to] = start, arrow
            if to[0] in observed and to not in covered:
                return route(to, steps)[1]
    return None


def data_clash(category: Category, data: Functor) -> Clash | None:
    """How the data break the equations, or any consequence of them."""
    chased = chase(category.restricted(category.opposite.reachable(data.sizes)), data)
    if chased.unfinished and not chased.clash:
        raise _too_many_paths("the observed elements", chased.unfinished)
    return chased.clash


def _too_many_paths(source: str, target: str) -> LimitError:
    return LimitError(
        f"there are too many different paths from {source} to {target} to list in "
        f"{MAX_STEPS:,} steps; add equations"
    )


def _cyclic_parts(category: Category) -> Iterator[Category]:
    equations: dict[str, list[int]] = {x: [] for x in category.objects}
    for index, equation in enumerate(category.equations):
        equations[equation.left.source].append(index)
    for component in category.components:
        arrows = {a: category.arrows[a] for x in component for a in category.outgoing[x]}
        leaving = tuple(category.equations[index] for x in component for index in equations[x])
        part = Category(tuple(component), arrows, leaving).restricted(set(component))
        if part.arrows:
            yield part
