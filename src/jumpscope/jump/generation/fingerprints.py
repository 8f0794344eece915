"""Names for a category, and for a functor on it, that no isomorphism changes.

Equal things always get equal names, however they are presented. Different things rarely do, which
errs on the safe side: it can only keep two categories in one split, or drop a puzzle as a repeat.
"""

from collections import Counter
from collections.abc import Callable

from jumpscope.category import Category, Functor, Path
from jumpscope.category.chase import chase
from jumpscope.jump.generation.morphisms import HomSets
from jumpscope.jump.puzzles import digest

TEST_SHARE = 4  # one category in so many


def category_fingerprint(category: Category, homs: HomSets) -> str:
    """From how each morphism acts on all the morphisms that it can follow."""
    representables = [chase(category, Functor({x: 1}, {})).functor for x in category.objects]
    return _fingerprint(homs, lambda path: sorted(_action(f, path) for f in representables))


def functor_fingerprint(homs: HomSets, functor: Functor) -> str:
    """The same too if observed elements are renamed."""
    return _fingerprint(homs, lambda path: _action(functor, path))


def split_of(category: str) -> str:
    return "train" if int(category, 16) % TEST_SHARE else "test"


def _action(functor: Functor, path: Path) -> tuple[int, int, list[int]]:
    table = functor.table(path)
    fixed = sum(map(int.__eq__, table, range(len(table)))) if path.source == path.target else -1
    return functor.sizes[path.target], fixed, sorted(Counter(table).values())


def _fingerprint(homs: HomSets, describe: Callable[[Path], object]) -> str:
    labels = {
        ends: digest(sorted(repr(describe(p)) for p in paths)) for ends, paths in homs.items()
    }
    objects = [x for x, y in homs if x == y]
    colours = {x: labels[x, x] for x in objects}
    for _ in range(2):
        colours = {
            x: digest(colours[x], sorted((labels[x, y], labels[y, x], colours[y]) for y in objects))
            for x in objects
        }
    return digest(sorted(colours.values()))
