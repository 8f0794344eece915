"""Ways to add one object to a category, as the fields of a `[[stage]]` table.

A limit or colimit is fixed by the commitment, and so measures it. A part, quotient or cover is
not: it may or may not exist, and it leaves a choice for a later stage to refute.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from jumpscope.category import Path
from jumpscope.certify.instance import Instance
from jumpscope.jump.generation.morphisms import paths_from

LONGEST = 3


@dataclass
class Draft:
    """The fields so far. Each construction rests on `base`, and names its own new object."""

    base: Instance
    random: Random
    hidden: list[str] = field(default_factory=list)
    arrows: dict[str, str] = field(default_factory=dict)
    equations: list[str] = field(default_factory=list)
    constraints: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        category = self.base.category
        found = (path for x in self.base.hidden for path in paths_from(category, x))
        self.paths = [path for path in found if len(path.arrows) <= LONGEST]

    def new_object(self) -> str:
        self.hidden.append(f"e{len(self.base.hidden) + len(self.hidden) + 1}")
        return self.hidden[-1]

    def new_arrow(self, source: str, target: str) -> str:
        name = f"k{len(self.base.category.arrows) + len(self.arrows) + 1}"
        self.arrows[name] = f"{source} -> {target}"
        return name

    def pair(self, fits: Callable[[Path, Path], bool]) -> tuple[Path, Path]:
        """Two different paths from hidden objects. Raises `IndexError` if none fit."""
        pairs = [(p, q) for i, p in enumerate(self.paths) for q in self.paths[:i] if fits(p, q)]
        return self.random.choice(pairs)


def equalizer(draft: Draft) -> None:
    p, q = draft.pair(lambda p, q: p[:2] == q[:2])
    inclusion = draft.new_arrow(draft.new_object(), p.source)
    draft.constraints.append(f"equalizer({inclusion}, {p}, {q})")


def coequalizer(draft: Draft) -> None:
    p, q = draft.pair(lambda p, q: p[:2] == q[:2] and p.target in draft.base.hidden)
    quotient = draft.new_arrow(p.target, draft.new_object())
    draft.constraints.append(f"coequalizer({quotient}, {p}, {q})")


def pullback(draft: Draft) -> None:
    p, q = draft.pair(lambda p, q: p.target == q.target and bool(p.arrows and q.arrows))
    x = draft.new_object()
    left, right = draft.new_arrow(x, p.source), draft.new_arrow(x, q.source)
    draft.constraints.append(f"pullback({left}, {right}, {p}, {q})")


def image(draft: Draft) -> None:
    path = draft.random.choice([path for path in draft.paths if path.arrows])
    x = draft.new_object()
    onto, into = draft.new_arrow(path.source, x), draft.new_arrow(x, path.target)
    draft.equations.append(f"{onto};{into} = {path}")
    draft.constraints += [f"surjective({onto})", f"injective({into})"]


def part(draft: Draft) -> None:
    inclusion, x = _twin(draft, into=True)
    draft.constraints += [f"injective({inclusion})", f"size({x}) = {draft.random.randint(2, 3)}"]


def quotient(draft: Draft) -> None:
    projection, x = _twin(draft, into=False)
    draft.constraints += [f"surjective({projection})", f"size({x}) = {draft.random.randint(2, 3)}"]


def cover(draft: Draft) -> None:
    projection, x = _twin(draft, into=True)
    size = draft.base.bound - draft.random.randint(0, 1)
    draft.constraints += [f"surjective({projection})", f"size({x}) = {size}"]


def _twin(draft: Draft, *, into: bool) -> tuple[str, str]:
    """A map that respects the loops of an old object, and a new object with such loops."""
    category = draft.base.category
    old, new = draft.random.choice(draft.base.hidden), draft.new_object()
    loops = [arrow for arrow in category.outgoing[old] if category.arrows[arrow].target == old]
    link = draft.new_arrow(new, old) if into else draft.new_arrow(old, new)
    copies = {loop: draft.new_arrow(new, new) for loop in loops}
    for sides in category.equations:
        if sides.left.source == old and all(a in copies for side in sides for a in side.arrows):
            left, right = (Path(new, new, tuple(map(copies.__getitem__, s.arrows))) for s in sides)
            draft.equations.append(f"{left} = {right}")
    for loop, copy in copies.items():
        first, second = (copy, loop) if into else (loop, copy)
        draft.equations.append(f"{first};{link} = {link};{second}")
    return link, new


FIXED = (equalizer, coequalizer, pullback, image)
FREE = (part, quotient, cover)
