"""Instances written by hand, and renaming by brute force."""

import random
from itertools import permutations, product

from support.random_instances import random_constraint

from jumpscope.certify.constraints import OPERATORS, Agree, Equal
from jumpscope.certify.instance import instance_from_document

SEED = {
    "bound": 4,
    "hidden": ["b"],
    "equations": ["f;t = f", "t;g = g", "t^2 = id", "f;g = h"],
    "constraints": ["t != id", "size(b) <= 3"],
    "observed": {"a": ["n1"], "c": ["s1"]},
    "arrows": {"f": "a -> b", "g": "b -> c", "t": "b -> b", "h": "a -> c"},
    "data": {"h": {"n1": "s1"}},
}


def seed(**changes):
    return instance_from_document(SEED | changes)


def monoid(generators, equations, *, bound=3, constraints=()):
    """One hidden set with endomaps, reached from an empty observed set."""
    return instance_from_document(
        {
            "bound": bound,
            "hidden": ["b"],
            "equations": list(equations),
            "constraints": list(constraints),
            "observed": {"a": []},
            "arrows": {"f": "a -> b"} | dict.fromkeys(generators, "b -> b"),
        }
    )


def chain(orders, bound, *, constrained=True):
    """The paper's pointed chain, with its lines shuffled."""
    stations = [f"b{i}" for i in range(1, len(orders) + 1)]
    line = ["a", *stations, "c"]
    arrows = {f"f{i}": f"{x} -> {line[i + 1]}" for i, x in enumerate(line[:-1])}
    equations, constraints = [";".join(arrows) + " = h"], []
    for i, order in enumerate(orders, 1):
        arrows[f"t{i}"] = f"b{i} -> b{i}"
        equations += [f"f{i - 1};t{i} = f{i - 1}", f"t{i};f{i} = f{i}", f"t{i}^{order} = id"]
        constraints += [f"t{i} != id", f"size(b{i}) <= {order + 1}"] * constrained

    def shuffled(items):
        return random.Random(0).sample(list(items), len(items))

    return seed(
        bound=bound,
        hidden=shuffled(stations),
        equations=shuffled(equations),
        constraints=shuffled(constraints),
        arrows=dict(shuffled(arrows.items())) | {"h": "a -> c"},
    )


def random_constraints(instance, rng, number):
    """Of every kind: some equalities are turned into counts of agreement."""
    for _ in range(number):
        constraint = random_constraint(instance, rng)
        if isinstance(constraint, Equal) and rng.random() < 0.4:
            yield Agree(*constraint.paths, rng.choice(list(OPERATORS)), rng.randint(0, 2))
        else:
            yield constraint


def spelled(instance, functor):
    sizes = tuple(functor.sizes[x] for x in instance.category.objects)
    return sizes, tuple(functor.tables[arrow] for arrow in instance.category.arrows)


def orbit(instance, functor):
    """Every renaming of `functor`, each in the form of `spelled`."""
    sizes, members = spelled(instance, functor)[0], set()
    for choice in product(*(permutations(range(functor.sizes[x])) for x in instance.hidden)):
        new = {x: range(functor.sizes[x]) for x in instance.observed}
        new |= dict(zip(instance.hidden, choice, strict=True))
        tables = []
        for arrow, (source, target) in instance.category.arrows.items():
            rows = {new[source][i]: new[target][j] for i, j in enumerate(functor.tables[arrow])}
            tables.append(tuple(rows[i] for i in range(len(rows))))
        members.add((sizes, tuple(tables)))
    return frozenset(members)


def orbits(instance, functors):
    found, seen = [], set()
    for functor in functors:
        if spelled(instance, functor) not in seen:
            found.append(orbit(instance, functor))
            seen |= found[-1]
    return found
