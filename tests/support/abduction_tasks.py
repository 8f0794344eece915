"""Abduction tasks for tests: generated ones, and one small enough to work out by hand."""

from collections import Counter
from functools import cache

from support import brute

from jumpscope.certify.instance import parse_instance
from jumpscope.jump.abduction.generation import generate_one
from jumpscope.jump.abduction.space import Space
from jumpscope.jump.abduction.tasks import Task

generated = cache(generate_one)

# B is a set with an involution and a chosen fixed point, so a class is its size and its swaps.
POINTED = """
bound = 5
hidden = ["B"]
equations = ["f;t = f", "t^2 = id"]
constraints = ["t != id", "size(B) <= 4"]
observed = { A = ["a1"] }
arrows = { f = "A -> B", t = "B -> B" }
"""


@cache
def pointed():
    """Shows Lan (rejected) and the swap beside one fixed point (accepted)."""
    instance = parse_instance(POINTED)
    everything = [(instance.canonical_form(f), f) for f in brute.extensions(instance)]
    classes, weights = dict(everything), Counter(form for form, _ in everything)
    functors = list(classes.values())
    space = Space(instance, functors, [weights[form] for form in classes])
    swap = next(i for i, f in enumerate(functors) if not instance.broken_constraints(f))
    return Task(2, space, ("size", "fixed", "equal"), 2, (0, swap), (0,))
