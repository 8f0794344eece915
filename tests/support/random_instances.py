"""Seeded random instances, small enough to enumerate, with empty sets and random constraints."""

import random
from contextlib import suppress
from itertools import product

from jumpscope.category import Arrow, Category, Equation, Path
from jumpscope.certify.instance import Instance, instance_from_document
from jumpscope.errors import JumpscopeError

LAWS = [(2, 0), (3, 0), (4, 0), (2, 1), (3, 1), (3, 2)]  # t^m = t^n
OPERATORS = ["<=", ">=", "=", "!=", "<", ">"]
SHAPES = {
    "fixed({}) OP": ["XX"],
    "image({}) OP": ["XY"],
    "{} = {}": ["XY", "XY"],
    "{} != {}": ["XY", "XY"],
    "injective({})": ["XY"],
    "surjective({})": ["XY"],
    "constant({})": ["XY"],
    "equalizer({}, {}, {})": ["EX", "XY", "XY"],
    "product({}, {})": ["PX", "PY"],
    "pullback({}, {}, {}, {})": ["PX", "PY", "XZ", "YZ"],
    "coproduct({}, {})": ["XS", "YS"],
    "coequalizer({}, {}, {})": ["YQ", "XY", "XY"],
}


def random_instance(seed, *, tables=20_000, constraints=3):
    """An instance that passes every check that a file gets: finite, full and consistent.

    It has at most `tables` candidate tables, and up to `constraints` constraints.
    """
    rng = random.Random(seed)
    while True:
        instance = _layered(rng, tables)
        with suppress(JumpscopeError):
            return _constrained(instance_from_document(instance.to_document()), rng, constraints)


def random_presentation(seed, *, tables=20_000, constraints=3):
    """Any arrows and any equations, unchecked: the category may be infinite, the data at odds."""
    rng = random.Random(seed)
    hidden = ["p", "q", "r"][: rng.randint(1, 3)]
    sizes = {x: rng.choice([0, 1, 2, 2, 3]) for x in ["a", "c"][: rng.randint(0, 2)]}
    objects = [*hidden, *hidden, *sizes]
    arrows = {f"f{i}": Arrow(*rng.choices(objects, k=2)) for i in range(rng.randint(1, 5))}
    data = {
        name: _random_table(rng, sizes[source], sizes[target])
        for name, (source, target) in arrows.items()
        if source in sizes and sizes.get(target) and rng.random() < 0.8
    }
    pairs = _parallel_pairs(_paths([*hidden, *sizes], arrows, 3))
    equations = rng.sample(pairs, min(len(pairs), rng.randint(0, 4)))
    for name, (source, target) in arrows.items():
        if source != target and rng.random() < 0.7:
            equations += _compatibility(rng, name, arrows)
    instance = _assembled(rng, hidden, sizes, arrows, equations, data, tables)
    return _constrained(instance, rng, constraints)


def random_constraint(instance, rng):
    """One constraint of any kind, on paths of up to three arrows."""
    category = instance.category
    paths = _paths(category.objects, category.arrows, 3)
    while True:
        text = _constraint_text(instance, paths, rng)
        text = text.replace("OP", f"{rng.choice(OPERATORS)} {rng.randint(0, 3)}")
        with suppress(JumpscopeError):  # a bare `id` may not say which object it is on
            return instance.parse_constraint(f"not {text}" if rng.random() < 0.25 else text)


def _constraint_text(instance, paths, rng):
    def elements(x):
        return instance.observed.get(x, ())

    roll = rng.random()
    probes = [(path, x) for path in paths for x in elements(path.source)]
    fibers = [(path, y) for path in paths for y in elements(path.target)]
    if roll < 0.2:
        return f"size({rng.choice([*instance.hidden * 4, *instance.observed])}) OP"
    if roll < 0.25 and fibers:
        return "fiber({}, {}) OP".format(*rng.choice(fibers))
    if roll < 0.3 and probes:
        left = rng.choice(probes)
        right = rng.choice([probe for probe in probes if probe[0].target == left[0].target])
        return "at({}, {}) {} at({}, {})".format(*left, rng.choice(["=", "!="]), *right)
    while True:
        template, shape = rng.choice(list(SHAPES.items()))
        if chosen := _fitting(shape, paths, rng):
            return template.format(*chosen)


def _fitting(shape, paths, rng):
    """Paths whose ends agree wherever the letters of `shape` do."""
    ends, chosen = {}, []
    for source, target in shape:
        options = [
            path
            for path in paths
            if ends.get(source, path.source) == path.source
            and ends.get(target, path.target) == path.target
            and (source != target or path.source == path.target)
        ]
        if not options:
            return None
        (path,) = rng.choices(options, [(1, 6, 2, 1)[len(path.arrows)] for path in options])
        ends |= {source: path.source, target: path.target}
        chosen.append(path)
    return chosen


def _constrained(instance, rng, most):
    number = rng.randint(0, most)
    return instance.with_constraints(random_constraint(instance, rng) for _ in range(number))


def _layered(rng, tables):
    """Arrows run from a and d, through the hidden objects in order, to c."""
    hidden = ["p", "q", "r"][: rng.choice([1, 1, 2, 2, 3])]
    sizes = {x: rng.choice([0, 1, 1, 1, 2, 2, 3]) for x in ["a", "d"][: rng.choice([1, 1, 2])]}
    starts = list(sizes)
    sizes["c"] = rng.choice([0, 1, 1, 1, 2, 2, 2, 3])
    edges = [(rng.choice(hidden[:i] * 3 + starts), x) for i, x in enumerate(hidden)]
    edges = [edge for edge in [*edges, (hidden[-1], "c")] if rng.random() < 0.93]
    for _ in range(rng.choice([0, 0, 1, 2])):
        cut = rng.randint(0, len(hidden))
        edges.append((rng.choice(starts + hidden[:cut]), rng.choice([*hidden[cut:], "c"])))
    arrows = {f"f{i}": Arrow(*edge) for i, edge in enumerate(edges)}
    pairs = _parallel_pairs(_paths([*sizes, *hidden], arrows, 3))
    equations = [pair for pair in pairs if rng.random() < 0.4]
    straight = list(arrows)
    for x in hidden:
        equations += _add_endomaps(rng, x, arrows)
    for name in straight:
        equations += _compatibility(rng, name, arrows)
        source, target = arrows[name]
        if source in hidden and target in hidden and rng.random() < 0.15:
            arrows[f"back_{name}"] = Arrow(target, source)
            equations.append((Path(source, source, (name, f"back_{name}")), Path(source, source)))
    data = {}
    for path in _paths(starts, arrows, 5):
        if path.target == "c" and len(data) < 12 and (sizes["c"] or not sizes[path.source]):
            name = f"h_{path.source}" if rng.random() < 0.9 else f"h{len(data)}"
            arrows[name] = Arrow(path.source, "c")
            data.setdefault(name, _random_table(rng, sizes[path.source], sizes["c"]))
            if len(set(path.arrows)) == len(path.arrows):
                equations.append((path, Path(path.source, "c", (name,))))
    return _assembled(rng, hidden, sizes, arrows, equations, data, tables)


def _add_endomaps(rng, x, arrows):
    loops = [f"t{x}", f"u{x}"][: rng.choice([0, 1, 1, 1, 1, 2])]
    arrows |= dict.fromkeys(loops, Arrow(x, x))
    equations = [tuple(Path(x, x, (loop,) * n) for n in rng.choice(LAWS)) for loop in loops]
    if len(loops) == 2:
        equations.append((Path(x, x, tuple(loops)), Path(x, x, tuple(loops[::-1]))))
    return equations


def _compatibility(rng, name, arrows):
    """Some of t;f = f, f;u = f and t;f = f;u."""
    source, target = arrows[name]
    before, after = ([a for a in arrows if arrows[a] == (x, x)] for x in (source, target))
    pairs = [((t, name), (name,)) for t in before] + [((name, u), (name,)) for u in after]
    if before and after and rng.random() < 0.4:
        pairs = [((rng.choice(before), name), (name, rng.choice(after)))]
    kept = [pair for pair in pairs if rng.random() < 0.75]
    return [tuple(Path(source, target, side) for side in pair) for pair in kept]


def _assembled(rng, hidden, sizes, arrows, equations, data, tables):
    """With the largest bound, up to 4, that keeps enumeration short; now and then a lower one."""

    def candidates(bound):
        total = 1
        for name, (source, target) in arrows.items():
            if name not in data:
                total *= max(1, sizes.get(target, bound) ** sizes.get(source, bound))
        return total

    bound = max(n for n in range(5) if n <= 1 or candidates(n) <= tables)
    bound = rng.randint(0, bound) if rng.random() < 0.1 else bound
    category = Category((*sizes, *hidden), arrows, tuple(Equation(*pair) for pair in equations))
    observed = {x: tuple(f"{x}{i}" for i in range(size)) for x, size in sizes.items()}
    return Instance(category, bound, tuple(hidden), observed, data)


def _paths(starts, arrows, longest):
    paths = layer = [Path(x, x) for x in starts]
    for _ in range(longest):
        layer = [
            Path(path.source, target, (*path.arrows, name))
            for path, (name, (source, target)) in product(layer, arrows.items())
            if source == path.target
        ]
        paths = paths + layer
    return paths


def _parallel_pairs(paths):
    return [(a, b) for i, a in enumerate(paths) for b in paths[:i] if a[:2] == b[:2]]


def _random_table(rng, rows, values):
    return tuple(rng.randrange(values) for _ in range(rows))
