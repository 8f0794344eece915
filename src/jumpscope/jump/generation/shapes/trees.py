"""A tree of hidden objects, with further arrows: merges, diamonds, parallel pairs and retracts."""

from dataclasses import dataclass
from itertools import product
from random import Random

from jumpscope.category import Arrow, Equation, Path
from jumpscope.category.wellformed import QUICK_STEPS, check_finite
from jumpscope.certify.instance import Instance
from jumpscope.errors import LimitError
from jumpscope.jump.generation.morphisms import paths_from
from jumpscope.jump.generation.shapes.sketch import Sketch, Span

RETRACT_RATE = 0.4  # of the arrows between hidden objects that do not both have loops
LARGE_LAN_RATE = 0.2
MAX_EQUATIONS = 22
MAX_DATA_ARROWS = 2  # from one input to one output


@dataclass(frozen=True)
class Tree:
    hidden: Span  # hidden objects
    bound: Span
    extra_arrows: Span  # into hidden objects, beyond one for each
    outputs: Span  # observed objects that hidden ones lead to
    loops: tuple[str, ...]  # the monoids that may act on a hidden set
    tied: float  # how often an equation ties an arrow to the loops at its ends

    def sample(self, random: Random) -> Instance:
        sketch = _TreeSketch(self, random)
        check_finite(sketch.category, QUICK_STEPS)
        return sketch.finished()


class _TreeSketch(Sketch):
    def __init__(self, shape: Tree, random: Random) -> None:
        super().__init__(
            bound=random.randint(*shape.bound),
            inputs=random.choice((1, 1, 2)),
            hidden=random.randint(*shape.hidden),
            outputs=random.randint(*shape.outputs),
        )
        self.shape, self.random = shape, random
        self.sizes = {a: random.choice((1, 2, 2, 3)[: 5 - len(self.inputs)]) for a in self.inputs}
        self.sizes |= {c: random.choice((2, 2, 3)) for c in self.outputs}
        self.loops = {x: self.add_loops(x, shape.loops, random) for x in self.hidden}
        for source, target in self._links():
            self._add_link(source, target)

    def finished(self) -> Instance:
        """Mostly keep Lan small, and give data to every path from an input to an output."""
        room = self.bound // sum(self.sizes[a] for a in self.inputs)
        if self.random.random() >= LARGE_LAN_RATE:
            for a, x in product(self.inputs, self.hidden):
                self._thin(a, x, max(1, room - self.random.choice((0, 0, 1, 2))))
        data = {}
        for a, c in product(self.inputs, self.outputs):
            for path in self._thin(a, c, self.random.randint(1, MAX_DATA_ARROWS)):
                name = self.add_arrow("h", a, c)
                self.equations.append(Equation(path, Path(a, c, (name,))))
                data[name] = tuple(self.random.choices(range(self.sizes[c]), k=self.sizes[a]))
        return self.with_data(data)

    def _links(self) -> list[Arrow]:
        random, hidden = self.random, self.hidden
        links = [Arrow(self.inputs[0], hidden[0])]
        links += [Arrow(a, random.choice(hidden)) for a in self.inputs[1:]]
        for i, x in enumerate(hidden[1:], 1):
            links.append(Arrow(random.choice([*hidden[:i], hidden[i - 1]]), x))
        forward = [Arrow(x, y) for i, x in enumerate(hidden) for y in hidden[i + 1 :]]
        spare = [*forward * 3, Arrow(self.inputs[0], random.choice(hidden))]
        links += random.choices(spare, k=random.randint(*self.shape.extra_arrows))
        return links + [Arrow(random.choice([*hidden, hidden[-1]]), c) for c in self.outputs]

    def _add_link(self, source: str, target: str) -> None:
        random = self.random
        inner = source in self.hidden and target in self.hidden
        name = self.add_arrow(
            "p" if inner else "f" if target in self.hidden else "g", source, target
        )
        before, after = self.loops.get(source, []), self.loops.get(target, [])
        if inner and not (before and after) and random.random() < RETRACT_RATE:
            back = self.add_arrow("r", target, source)
            x, there_and_back = (target, (back, name)) if after else (source, (name, back))
            self.equations.append(Equation(Path(x, x, there_and_back), Path(x, x)))
        elif random.random() < self.shape.tied:
            ties: list[tuple[tuple[str, ...], ...]]
            ties = [((t, name), (name,)) for t in before]
            ties += [((name, u), (name,)) for u in after]
            ties += [((t, name), (name, u)) for t in before for u in after] * 2
            if ties:
                sides = (Path(source, target, side) for side in random.choice(ties))
                self.equations.append(Equation(*sides))

    def _thin(self, a: str, x: str, most: int) -> list[Path]:
        """Equate short paths from `a` to `x` until at most `most` differ, and return those."""
        while True:
            paths = [path for path in paths_from(self.category, a) if path.target == x]
            if len(paths) <= most:
                return paths
            if len(self.equations) >= MAX_EQUATIONS:
                raise LimitError("the category needs too many equations")
            self.equations.append(Equation(paths[most], self.random.choice(paths[:most])))
