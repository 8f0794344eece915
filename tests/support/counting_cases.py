"""Instances written briefly, for the tests of counting."""

from math import comb, factorial

from jumpscope.certify.instance import instance_from_document


def instance(bound, arrows, equations=(), observed=None, data=None):
    """`arrows` is like "f:ab g:bc". Objects are single letters, hidden unless given a size."""
    ends = dict(arrow.split(":") for arrow in arrows.split())
    observed = {x: [str(i) for i in range(size)] for x, size in (observed or {}).items()}
    document = {
        "bound": bound,
        "hidden": sorted(set("".join(ends.values())) - set(observed)),
        "equations": list(equations),
        "observed": observed,
        "arrows": {name: f"{source} -> {target}" for name, (source, target) in ends.items()},
        "data": {
            name: {str(x): str(y) for x, y in enumerate(table)}
            for name, table in (data or {}).items()
        },
    }
    return instance_from_document(document)


DIAMOND = instance(2, "f:pq g:pr h:qs k:rs", ["f;h = g;k"])


def chain(orders, bound):
    """A pointed chain whose stations have endomaps of the given prime orders."""
    stations = [f"b{i}" for i in range(len(orders))]
    objects = ["a", *stations, "c"]
    arrows = {f"f{i}": f"{x} -> {objects[i + 1]}" for i, x in enumerate(objects[:-1])}
    equations = [";".join(arrows) + " = h"]
    for i, order in enumerate(orders):
        arrows[f"t{i}"] = f"b{i} -> b{i}"
        equations += [f"t{i}^{order} = id", f"f{i};t{i} = f{i}", f"t{i};f{i + 1} = f{i + 1}"]
    document = {
        "bound": bound,
        "hidden": stations,
        "equations": equations,
        "observed": {"a": ["x"], "c": ["y"]},
        "arrows": arrows | {"h": "a -> c"},
        "data": {"h": {"x": "y"}},
    }
    return instance_from_document(document)


def chain_count(orders, bound):
    """By hand: each arrow sends the orbits of one station to fixed points of the next."""
    by_orbits = {1: 1}
    for p in orders:
        following = dict.fromkeys(range(bound + 1), 0)
        for n in range(bound + 1):
            for cycles in range(n // p + 1):
                moved = p * cycles
                tables = comb(n, moved) * factorial(moved) // (p**cycles * factorial(cycles))
                entries = sum(ways * (n - moved) ** orbits for orbits, ways in by_orbits.items())
                following[n - moved + cycles] += tables * entries
        by_orbits = following
    return sum(by_orbits.values())
