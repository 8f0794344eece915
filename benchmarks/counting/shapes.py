"""Fresh instances for the benchmark: wide shapes with random laws, and chains."""

import random
from dataclasses import replace
from itertools import pairwise

from jumpscope.category import Arrow, Category, Equation, Path
from jumpscope.category.wellformed import path_without_data
from jumpscope.certify.instance import Instance, check_instance

LAWS = [(2, 0), (3, 0), (4, 0), (2, 1), (3, 1), (3, 2)]  # t^m = t^n
OBSERVED = "acd"

# The arrows f0, f1, ... as pairs of objects; the equations of the shape; its usual bound.
SHAPES = {
    "line": ("ap pq qr rs sc", [], 5),
    "fork": ("ap pq pr qc rd rs", [], 5),
    "merge": ("ap dq pr qr rc", [], 5),
    "diamond": ("ap pq pr qs rs sc", [("f1 f3", "f2 f4")], 4),
    "retract": ("ap pq qp qr rc", [("f2 f1", "")], 5),
    "twin": ("ap pq pq qr rc", [], 5),
    "triangle": ("ap pq qr pr rc", [("f1 f2", "f3")], 5),
    "star": ("ap pq pr ps pc", [], 5),
}

Words = tuple[list[str], list[str]]


def wide(shape: str, rng: random.Random) -> Instance:
    """Most objects get an endomap and some get two; each arrow respects them in a random way."""
    edges, own, bound = SHAPES[shape]
    arrows = {f"f{i}": Arrow(*edge) for i, edge in enumerate(edges.split())}
    words = [(left.split(), right.split()) for left, right in own]
    hidden = sorted(set(edges) - {" ", *OBSERVED})
    loops = {x: [f"t{x}", f"u{x}"][: rng.choices([0, 1, 2], [2, 7, 1])[0]] for x in hidden}
    if shape == "retract":
        loops["p"] = []  # its endomaps and those of q would generate an infinite category
    for name, (source, target) in arrows.items():
        words += _respect(name, loops.get(source, []), loops.get(target, []), rng)
    for x, names in loops.items():
        arrows |= dict.fromkeys(names, Arrow(x, x))
        words += [_law(name, rng.choice(LAWS)) for name in names]
        if len(names) == 2:
            words.append((names, names[::-1]))
    sizes = {x: rng.randint(1, 3) for x in OBSERVED if x in edges}
    instance = _with_data(_instance(arrows, words, hidden, sizes, bound), rng)
    check_instance(instance)
    return instance


def chain(laws: list[tuple[int, int]], bound: int, size: int = 1) -> Instance:
    """One station for each law, between two observed sets of `size` elements."""
    hidden = [f"b{i}" for i in range(len(laws))]
    arrows = {f"f{i}": Arrow(*ends) for i, ends in enumerate(pairwise(["a", *hidden, "c"]))}
    words: list[Words] = [(list(arrows), ["h"])]
    for i, (x, law) in enumerate(zip(hidden, laws, strict=True)):
        loop, entry, leave = f"t{i}", f"f{i}", f"f{i + 1}"
        arrows[loop] = Arrow(x, x)
        words += [_law(loop, law), ([entry, loop], [entry]), ([loop, leave], [leave])]
    arrows["h"] = Arrow("a", "c")
    instance = _instance(arrows, words, hidden, {"a": size, "c": size}, bound)
    return replace(instance, data={"h": tuple(range(size))})


def _law(loop: str, powers: tuple[int, int]) -> Words:
    return [loop] * powers[0], [loop] * powers[1]


def _respect(name: str, before: list[str], after: list[str], rng: random.Random) -> list[Words]:
    if before and after and rng.random() < 0.35:
        return [([before[0], name], [name, after[0]])]
    sides = [[[loop, name] for loop in before], [[name, loop] for loop in after]]
    return [(word, [name]) for side in sides if rng.random() < 0.75 for word in side]


def _instance(
    arrows: dict[str, Arrow],
    words: list[Words],
    hidden: list[str],
    sizes: dict[str, int],
    bound: int,
) -> Instance:
    equations = []
    for left, right in words:
        ends = arrows[left[0]].source, arrows[left[-1]].target
        equations.append(Equation(Path(*ends, tuple(left)), Path(*ends, tuple(right))))
    category = Category((*sizes, *hidden), arrows, tuple(equations))
    observed = {x: tuple(f"{x}{i}" for i in range(size)) for x, size in sizes.items()}
    return Instance(category, bound, tuple(hidden), observed, {})


def _with_data(instance: Instance, rng: random.Random) -> Instance:
    """Give each path between observed objects an arrow; parallel ones get the same table."""
    tables: dict[Arrow, tuple[int, ...]] = {}
    while path := path_without_data(instance.category, instance.observed, instance.data):
        name, ends = f"h{len(instance.data)}", Arrow(path.source, path.target)
        rows, values = (len(instance.observed[x]) for x in ends)
        table = tables.setdefault(ends, tuple(rng.randrange(values) for _ in range(rows)))
        old = instance.category
        equations = (*old.equations, Equation(path, Path(*ends, (name,))))
        category = Category(old.objects, {**old.arrows, name: ends}, equations)
        instance = replace(instance, category=category, data={**instance.data, name: table})
    return instance
