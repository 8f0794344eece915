"""Every extension of an instance, by plain enumeration. It shares nothing with the engine."""

from itertools import product

from jumpscope.category import Functor


def extensions(instance):
    """All labelled extensions within the bound, whatever the constraints say."""
    arrows = instance.category.arrows
    unknown = [name for name in arrows if name not in instance.data]
    position = {name: index + 1 for index, name in enumerate(unknown)}
    # Each equation is checked as soon as its last arrow has a table.
    due = [[] for _ in range(len(unknown) + 1)]
    for left, right in instance.category.equations:
        last = max((position.get(name, 0) for name in left.arrows + right.arrows), default=0)
        due[last].append((left, right))

    def complete(sizes, tables, done):
        if any(_table(a, sizes, tables) != _table(b, sizes, tables) for a, b in due[done]):
            return
        if done == len(unknown):
            yield Functor(sizes, tables)
            return
        source, target = arrows[unknown[done]]
        for table in product(range(sizes[target]), repeat=sizes[source]):
            yield from complete(sizes, {**tables, unknown[done]: table}, done + 1)

    observed = {x: len(elements) for x, elements in instance.observed.items()}
    for hidden in product(range(instance.bound + 1), repeat=len(instance.hidden)):
        sizes = observed | dict(zip(instance.hidden, hidden, strict=True))
        yield from complete(sizes, dict(instance.data), 0)


def admissible(instance, constraints=None):
    """The extensions that satisfy `constraints`, by default the instance's own."""
    constraints = instance.constraints if constraints is None else constraints
    return (f for f in extensions(instance) if all(c.holds(f) for c in constraints))


def _table(path, sizes, tables):
    values = range(sizes[path.source])
    for name in path.arrows:
        values = [tables[name][value] for value in values]
    return list(values)
