"""Two layers of parallel maps, from the input to `b1` and on to `b2`, that no rule ties together.

A third hidden set, `b3`, leads to the output. It is either a detour from the input to `b1`, or the
end of the row. Lan is far too large, so the default that fits the bound is Ran: a copy of the
output in each set that leads there, and one element in the others.
"""

from dataclasses import dataclass
from random import Random

from jumpscope.category import Equation, Path
from jumpscope.certify.instance import Instance
from jumpscope.jump.generation.shapes.sketch import Sketch, Span

INPUT, OUTPUT = "a1", "c1"
FIRST, SECOND, EXIT = "b1", "b2", "b3"
WAY_OUT = Path(EXIT, OUTPUT, ("g1",))
DETOUR_RATE = 0.8


@dataclass(frozen=True)
class Network:
    bound: int
    inputs: int  # elements, over which the counts run
    width: Span  # parallel maps in a layer
    loops: tuple[str, ...]  # the monoids that may act on `b2` and `b3`

    def sample(self, random: Random) -> Instance:
        sketch = Sketch(self.bound, inputs=1, hidden=3, outputs=1)
        detour = random.random() < DETOUR_RATE
        sketch.sizes[INPUT] = self.inputs
        outputs = sketch.sizes[OUTPUT] = random.choice((2, 3)) if detour else 2
        for _ in range(random.randint(*self.width) - detour):
            sketch.add_arrow("f", INPUT, FIRST)
        for _ in range(random.randint(*self.width)):
            sketch.add_arrow("p", FIRST, SECOND)
        for source, target in [(INPUT, EXIT), (EXIT, FIRST)] if detour else [(SECOND, EXIT)]:
            sketch.add_arrow("q", source, target)
        for x in SECOND, EXIT:  # on `b1`, a loop costs the solver much and a model little
            sketch.add_loops(x, self.loops, random)
        _lead_out(sketch, [EXIT] if detour else sketch.hidden)
        # In a row, inputs with different outputs could never meet, and the search would fall apart.
        values = range(outputs if detour else 1)
        return sketch.with_data({"h1": tuple(random.choices(values, k=self.inputs))})


def _lead_out(sketch: Sketch, row: list[str]) -> None:
    """Join the row to the output, and make all the paths there from any one object equal."""
    within = {name: ends for name, ends in sketch.arrows.items() if ends.target in row}
    way: dict[str, tuple[str, ...]] = {
        INPUT: (sketch.add_arrow("h", INPUT, OUTPUT),),
        EXIT: (sketch.add_arrow("g", EXIT, OUTPUT),),
    }
    for x in reversed(row[:-1]):
        step = next(name for name, (source, target) in within.items() if source == x != target)
        way[x] = (step, *way[within[step].target])
    for name, (x, y) in within.items():
        if (name, *way[y]) != way[x]:
            sides = Path(x, OUTPUT, (name, *way[y])), Path(x, OUTPUT, way[x])
            sketch.equations.append(Equation(*sides))
