import random
from itertools import islice
from math import factorial

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.brute import extensions
from support.random_instances import random_presentation
from support.small_instances import monoid, orbit

from jumpscope.category import Arrow, Category, Functor
from jumpscope.category.functor import renamed
from jumpscope.category.isomorphism import canonical, renaming_between

TWO_LOOPS = Category(("b",), {"s": Arrow("b", "b"), "t": Arrow("b", "b")})


def test_forms_and_orbit_sizes_agree_with_trying_every_renaming():
    for case in range(60):
        instance = random_presentation(case, tables=3000)
        forms = {}
        for functor in islice(extensions(instance), 0, 1500, 29):
            members, found = orbit(instance, functor), instance.canonical(functor)
            assert found.orbit_size == len(members)
            assert forms.setdefault(members, found.form) == found.form
        assert len(set(forms.values())) == len(forms)


def digraph(functor):
    graph = nx.DiGraph()
    for arrow, table in functor.tables.items():
        for i, j in enumerate(table):
            graph.add_edge(i, j, arrows=graph.get_edge_data(i, j, {}).get("arrows", "") + arrow)
    return graph


@st.composite
def permutation_pairs(draw):
    """Refinement alone tells no two elements of these apart, unless by a fixed point."""
    n = draw(st.integers(1, 8))
    s = draw(st.permutations(range(n)))
    t = draw(st.one_of(st.permutations(range(n)), st.just(s), st.just([s[i] for i in s])))
    return Functor({"b": n}, {"s": tuple(s), "t": tuple(t)}), draw(st.permutations(range(n)))


@given(permutation_pairs())
def test_against_networkx(case):
    functor, shuffle = case
    other = renamed(TWO_LOOPS, functor, {"b": tuple(shuffle)})
    first, second = (canonical(TWO_LOOPS, f, ["b"]) for f in (functor, other))
    assert first.form == second.form
    assert renamed(TWO_LOOPS, functor, renaming_between(first, second)) == other
    if first.automorphisms <= 720:
        graph = digraph(functor)
        matcher = nx.isomorphism.DiGraphMatcher(graph, graph, edge_match=dict.__eq__)
        assert first.automorphisms == sum(1 for _ in matcher.isomorphisms_iter())


@pytest.mark.parametrize(("law", "classes"), [("t^2 = t", 7), ("t^3 = t^2", 15), ("t^6 = id", 5)])
def test_endomaps_of_five_elements_up_to_renaming(law, classes):
    instance = monoid("t", [law], bound=5)
    full = (functor for functor in extensions(instance) if functor.sizes["b"] == 5)
    assert len(set(map(instance.canonical_form, full))) == classes


def test_a_product_of_two_sets_has_all_their_symmetries():
    category = Category(("p", "x", "y"), {"l": Arrow("p", "x"), "r": Arrow("p", "y")})
    cells = random.Random(0).sample([(i, j) for i in range(5) for j in range(6)], 30)
    left, right = zip(*cells, strict=True)
    functor = Functor({"p": 30, "x": 5, "y": 6}, {"l": left, "r": right})
    assert canonical(category, functor, "pxy").automorphisms == factorial(5) * factorial(6)


def test_independent_symmetries_along_a_connected_chain():
    n = 40
    sizes = {f"x{i}": 2 for i in range(n + 1)} | {f"p{i}": 4 for i in range(n)}
    arrows, tables = {}, {}
    for i in range(n):
        arrows |= {f"l{i}": Arrow(f"p{i}", f"x{i}"), f"r{i}": Arrow(f"p{i}", f"x{i + 1}")}
        tables |= {f"l{i}": (0, 0, 1, 1), f"r{i}": (0, 1, 0, 1)}
    found = canonical(Category(tuple(sizes), arrows), Functor(sizes, tables), sizes)
    assert found.automorphisms == 2 ** (n + 1)
