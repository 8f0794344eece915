"""A category while it is being drawn: inputs, then hidden objects, then outputs."""

from collections.abc import Mapping, Sequence
from random import Random

from jumpscope.category import Arrow, Category, Equation, Path, Table
from jumpscope.certify.instance import Instance

Span = tuple[int, int]  # both ends included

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


class Sketch:
    def __init__(self, bound: int, inputs: int, hidden: int, outputs: int) -> None:
        self.bound = bound
        self.inputs = _numbered("a", inputs)
        self.hidden = _numbered("b", hidden)
        self.outputs = _numbered("c", outputs)
        self.sizes: dict[str, int] = {}  # of the inputs and outputs
        self.arrows: dict[str, Arrow] = {}
        self.equations: list[Equation] = []

    @property
    def category(self) -> Category:
        objects = (*self.inputs, *self.outputs, *self.hidden)
        return Category(objects, dict(self.arrows), tuple(self.equations))

    def with_data(self, data: Mapping[str, Table]) -> Instance:
        observed = {x: tuple(_numbered(f"{x}_", n)) for x, n in self.sizes.items()}
        return Instance(self.category, self.bound, tuple(self.hidden), observed, data)

    def add_arrow(self, letter: str, source: str, target: str) -> str:
        name = f"{letter}{1 + sum(name[0] == letter for name in self.arrows)}"
        self.arrows[name] = Arrow(source, target)
        return name

    def add_loops(self, x: str, monoids: Sequence[str], random: Random) -> list[str]:
        """Let one of `monoids` act on x, and return its generators."""
        laws = random.choice([LOOPS[name][1] for name in monoids if LOOPS[name][0] < self.bound])
        names = {letter: self.add_arrow("t", x, x) for letter in "st" if letter in laws}
        for law in laws.split():
            sides = (Path(x, x, tuple(names[letter] for letter in side)) for side in law.split("="))
            self.equations.append(Equation(*sides))
        return list(names.values())


def _numbered(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{i}" for i in range(1, count + 1)]
