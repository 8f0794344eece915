"""Random finite categories with data: inputs, then hidden objects, then outputs."""

from itertools import product
from random import Random

from jumpscope.category import Arrow, Category, Equation, Path
from jumpscope.category.wellformed import QUICK_STEPS, check_finite
from jumpscope.certify.instance import Instance
from jumpscope.errors import InputError, LimitError
from jumpscope.jump.generation.levels import Level
from jumpscope.jump.generation.morphisms import paths_from
from jumpscope.jump.kans import fitting_kans

# Monoids on the generators s and t: the fewest elements on which they act in an interesting way,
# and their laws, where an empty side is the identity.
LOOPS = {
    "none": (0, ""),
    "C2": (2, "ss="),
    "C3": (3, "sss="),
    "C4": (4, "ssss="),
    "C5": (5, "sssss="),
    "C6": (4, "ssssss="),
    "idempotent": (2, "ss=s"),
    "settling": (2, "sss=ss"),
    "flipping": (2, "sss=s"),
    "V4": (3, "ss= tt= st=ts"),
    "S3": (3, "ss= tt= sts=tst"),
    "D4": (4, "ss= tt= stst=tsts"),
    "A4": (4, "sss= tt= ststst="),
    "left zeros": (3, "st=s ts=t"),
    "right zeros": (3, "st=t ts=s"),
}
RETRACT_RATE = 0.4  # of the arrows between hidden objects that do not both have loops
LARGE_LAN_RATE = 0.2
MAX_EQUATIONS = 22
MAX_DATA_ARROWS = 2  # from one input to one output


def sample_setting(level: Level, random: Random) -> Instance:
    """A category and data of the level's kind, with no constraints. Lan or Ran fits the bound."""
    while True:
        sketch = _Sketch(level, random)
        try:
            check_finite(sketch.category, QUICK_STEPS)
            instance = sketch.finished()
        except (InputError, LimitError):  # infinite, through a retract, or just too large
            continue
        if fitting_kans(instance):
            return instance


class _Sketch:
    def __init__(self, level: Level, random: Random) -> None:
        self.level, self.random = level, random
        self.bound = random.randint(*level.bound)
        self.inputs = _numbered("a", random.choice((1, 1, 2)))
        self.hidden = _numbered("b", random.randint(*level.hidden))
        self.outputs = _numbered("c", random.randint(*level.outputs))
        self.sizes = {a: random.choice((1, 2, 2, 3)[: 5 - len(self.inputs)]) for a in self.inputs}
        self.sizes |= {c: random.choice((2, 2, 3)) for c in self.outputs}
        self.arrows: dict[str, Arrow] = {}
        self.equations: list[Equation] = []
        self.loops: dict[str, list[str]] = {x: [] for x in self.sizes}
        for x in self.hidden:
            self._add_loops(x)
        for source, target in self._links():
            self._add_link(source, target)

    @property
    def category(self) -> Category:
        objects = (*self.inputs, *self.outputs, *self.hidden)
        return Category(objects, dict(self.arrows), tuple(self.equations))

    def finished(self) -> Instance:
        """Mostly keep Lan small, and give data to every path from an input to an output."""
        room = self.bound // sum(self.sizes[a] for a in self.inputs)
        if self.level.generic:  # the inputs go to a fixed point, and say nothing of the rest
            for a, (depth, x) in product(self.inputs, enumerate(self.hidden)):
                self._thin(a, x, self.random.randint(1, 1 + 2 * depth))
        elif self.random.random() >= LARGE_LAN_RATE:
            for a, x in product(self.inputs, self.hidden):
                self._thin(a, x, max(1, room - self.random.choice((0, 0, 1, 2))))
        data = {}
        for a, c in product(self.inputs, self.outputs):
            for path in self._thin(a, c, self.random.randint(1, MAX_DATA_ARROWS)):
                name = self._add_arrow("h", a, c)
                self.equations.append(Equation(path, Path(a, c, (name,))))
                data[name] = tuple(self.random.choices(range(self.sizes[c]), k=self.sizes[a]))
        observed = {x: tuple(_numbered(f"{x}_", n)) for x, n in self.sizes.items()}
        return Instance(self.category, self.bound, tuple(self.hidden), observed, data)

    def _links(self) -> list[Arrow]:
        """A tree from the inputs; then arrows that make merges, diamonds and parallel pairs."""
        random, hidden = self.random, self.hidden
        links = [Arrow(self.inputs[0], hidden[0])]
        links += [Arrow(a, random.choice(hidden)) for a in self.inputs[1:]]
        for i, x in enumerate(hidden[1:], 1):
            links.append(Arrow(random.choice([*hidden[:i], hidden[i - 1]]), x))
        forward = [Arrow(x, y) for i, x in enumerate(hidden) for y in hidden[i + 1 :]]
        spare = [*forward * 3, Arrow(self.inputs[0], random.choice(hidden))]
        links += random.choices(
            forward if self.level.generic else spare, k=random.randint(*self.level.extra_arrows)
        )
        exits = hidden[-1:] if self.level.generic else [*hidden, hidden[-1]]
        return links + [Arrow(random.choice(exits), c) for c in self.outputs]

    def _add_arrow(self, letter: str, source: str, target: str) -> str:
        name = f"{letter}{1 + sum(name[0] == letter for name in self.arrows)}"
        self.arrows[name] = Arrow(source, target)
        return name

    def _add_loops(self, x: str) -> None:
        fitting = [LOOPS[name][1] for name in self.level.loops if LOOPS[name][0] < self.bound]
        laws = self.random.choice(fitting)
        names = {letter: self._add_arrow("t", x, x) for letter in "st" if letter in laws}
        self.loops[x] = list(names.values())
        for law in laws.split():
            sides = (Path(x, x, tuple(names[letter] for letter in side)) for side in law.split("="))
            self.equations.append(Equation(*sides))

    def _add_link(self, source: str, target: str) -> None:
        random = self.random
        inner = source in self.hidden and target in self.hidden
        name = self._add_arrow(
            "p" if inner else "f" if target in self.hidden else "g", source, target
        )
        before, after = self.loops[source], self.loops[target]
        if inner and not (before and after) and random.random() < RETRACT_RATE:
            back = self._add_arrow("r", target, source)
            x, there_and_back = (target, (back, name)) if after else (source, (name, back))
            self.equations.append(Equation(Path(x, x, there_and_back), Path(x, x)))
        elif random.random() < self.level.tied:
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


def _numbered(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{i}" for i in range(1, count + 1)]
