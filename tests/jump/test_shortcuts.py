import pytest
from support import brute

from jumpscope.certify.instance import parse_instance
from jumpscope.jump import shortcuts
from jumpscope.jump.families import pointed_chain
from jumpscope.jump.grading import grade_functor
from jumpscope.jump.kans import kan_count, kan_is_smallest

# Lan has a point for each input, Ran one for each output, and the data need only two.
BETWEEN = parse_instance("""
bound = 3
hidden = ["b"]
equations = ["f;t = f", "t;g = g", "t^2 = id", "f;g = h"]
observed = { a = ["n1", "n2", "n3"], c = ["s1", "s2", "s3"] }
arrows = { f = "a -> b", t = "b -> b", g = "b -> c", h = "a -> c" }
data = { h = { n1 = "s1", n2 = "s1", n3 = "s2" } }
""")


@pytest.mark.parametrize("name", ["pattern", "largest", "greedy"])
@pytest.mark.parametrize("primes", [[2], [3, 2], [2, 3, 3]])
def test_the_published_family_falls_to_shortcuts(name, primes):
    chain = pointed_chain(primes)
    assert grade_functor(chain, shortcuts.SHORTCUTS[name](chain)).grade == "admissible"


def test_the_smallest_extension_is_the_one_that_brute_force_finds():
    every = list(brute.extensions(BETWEEN))
    fewest = min(functor.sizes["b"] for functor in every)
    forms = {BETWEEN.canonical_form(f) for f in every if f.sizes["b"] == fewest}
    assert forms == {BETWEEN.canonical_form(shortcuts.smallest(BETWEEN))}


def test_kan_is_smallest_in_the_published_family_but_not_always():
    assert kan_is_smallest(pointed_chain([2, 3])) is True
    assert kan_is_smallest(BETWEEN) is False


@pytest.mark.parametrize("instance", [BETWEEN, BETWEEN.with_bound(2), pointed_chain([2])])
def test_kan_tables_are_counted_once_each(instance):
    kans = [f for f in brute.extensions(instance) if instance.is_lan(f) or instance.is_ran(f)]
    assert kan_count(instance) == len(kans)


def test_largest_keeps_its_sizes_when_they_are_wrong():
    instance = BETWEEN.with_constraints([BETWEEN.parse_constraint("fixed(id[b]) <= 2")])
    guess = shortcuts.largest(instance)
    assert guess.sizes["b"] == 3
    assert grade_functor(instance, guess).grade in ("valid_other", "kan")
