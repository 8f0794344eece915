import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from support import brute

from jumpscope.category import Arrow, Category, Equation
from jumpscope.certify.constraints import Size
from jumpscope.certify.counting import Sampler, count
from jumpscope.certify.instance import parse_instance
from jumpscope.certify.solver import solve
from jumpscope.errors import LimitError
from jumpscope.jump.families import pointed_chain
from jumpscope.jump.generation import LEVELS, Recipe, generate_one
from jumpscope.jump.generation.fingerprints import category_fingerprint, functor_fingerprint
from jumpscope.jump.generation.floor import COARSE, FINE, Floor
from jumpscope.jump.generation.isolation import isolate
from jumpscope.jump.generation.morphisms import hom_sets
from jumpscope.jump.generation.shapes import sample_setting
from jumpscope.jump.generation.statements import reach, true_statements
from jumpscope.jump.kans import fitting_kans

BASIC = {"size", "fixed", "image", "injective", "surjective", "constant", "equalizer", "product"}
FREE = parse_instance("""
bound = 3
hidden = ["b"]
equations = ["t^3 = t"]
observed = { a = ["n1", "n2"] }
arrows = { f = "a -> b", t = "b -> b" }
""")


def classes(instance, functors, constraints):
    admitted = (f for f in functors if all(c.holds(f) for c in constraints))
    return Counter(map(instance.canonical_form, admitted))


@pytest.mark.parametrize("index", range(4))
def test_brute_force_confirms_a_level_1_puzzle(index):
    made = generate_one(Recipe(level=1, seed=3), index)
    instance, counts = made.instance, made.meta["counts"]
    every = list(brute.extensions(instance))
    assert len(every) == int(counts["extensions"]) <= 100_000

    ((answer, tables),) = classes(instance, every, instance.constraints).items()
    kans = {instance.canonical_form(kan) for kan in fitting_kans(instance).values()}
    assert tables == counts["admissible"] and answer not in kans
    (target,) = classes(instance, every, made.control.constraints)
    assert target in kans

    smallest = min(every, key=lambda f: sum(f.sizes.values()))
    assert (instance.canonical_form(smallest) in kans) == made.meta["kan_is_smallest"] == index % 2

    for constraint in instance.constraints:
        assert set(re.findall(r"(\w+)\(", str(constraint))) <= BASIC
        assert 10 * sum(map(constraint.holds, every)) >= len(every)
        others = [c for c in instance.constraints if c != constraint]
        only_entails_the_bound = isinstance(constraint, Size) and constraint.n == instance.bound
        admitted = sum(all(c.holds(f) for c in others) for f in every)
        assert only_entails_the_bound or admitted > tables


def test_exact_counts_confirm_the_floor_at_level_2():
    instance = generate_one(Recipe(level=2, seed=3), 0).instance
    total = count(instance)
    assert all(10 * count(instance, [c]) >= total for c in instance.constraints)


@pytest.mark.parametrize(
    ("level", "lure", "index"), [(2, 1, 0), (2, 2, 0), (2, 3, 0), (4, 2, 2), (4, 3, 2)]
)
def test_the_lure_is_what_it_says(level, lure, index):
    instance = generate_one(Recipe(level, seed=3, lure=lure), index).instance
    kan = next(iter(fitting_kans(instance).values()))
    broken = instance.broken_constraints(kan)
    sized = [Size(x, "=", kan.sizes[x]) for x in instance.hidden]
    plain = [c for c in broken if reach(c) < 2 or not count(instance, [*sized, c])]
    assert (1 if plain else 2 if len(broken) > 1 else 3) == lure


@pytest.mark.parametrize("max_conflicts", [None, 10_000], ids=["cadical", "minisat"])
def test_isolation_is_dropping_from_the_last_whatever_the_solver(max_conflicts):
    every, random = list(brute.extensions(FREE)), Random(0)
    outcomes = set()
    for target in random.sample(every, 6):
        statements = true_statements(FREE, hom_sets(FREE.category), target, LEVELS[2], random)[:60]
        expected = list(statements) if len(classes(FREE, every, statements)) == 1 else None
        for place in reversed(range(len(expected or ()))):
            without = expected[:place] + expected[place + 1 :]
            expected = without if len(classes(FREE, every, without)) == 1 else expected
        assert isolate(FREE, target, statements, max_conflicts=max_conflicts) == expected
        outcomes.add(expected is not None)
    assert True in outcomes


@pytest.mark.parametrize("limit", ["max_conflicts", "trial_conflicts"])
def test_isolation_stops_at_its_budget(limit):
    made = generate_one(Recipe(level=3, seed=3), 1).instance
    answer, _ = solve(made)
    with pytest.raises(LimitError, match="conflicts"):
        isolate(made.with_constraints(()), answer, made.constraints, **{limit: 1})


@pytest.mark.parametrize("test", [COARSE, FINE])
def test_the_floor_tells_common_from_rare(test):
    chain = pointed_chain([2])  # of its 25 extensions, 16 have four elements and 2 have two
    floor = Floor(Sampler(chain), Random(0), test)
    assert floor.is_met(chain.parse_constraint("size(b1) = 4"))
    assert not floor.is_met(chain.parse_constraint("size(b1) = 2"))


@pytest.mark.parametrize("seed", range(12))
def test_a_network_is_a_well_formed_instance(seed):
    """Reading a file checks that the category is finite, and that its observed part is full."""
    setting = sample_setting(LEVELS[5].shape, Random(seed))
    again = parse_instance(setting.to_toml())
    assert again.category == setting.category and list(fitting_kans(again)) == ["ran"]


def fingerprint(category):
    return category_fingerprint(category, hom_sets(category))


def test_a_fingerprint_sees_through_names_order_and_generators():
    def loops(names, *laws):
        category = Category(("x",), dict.fromkeys(names, Arrow("x", "x")))
        identity = category.path(names[0])._replace(arrows=())
        sides = ([identity._replace(arrows=tuple(w)) for w in law.split("=")] for law in laws)
        return replace(category, equations=tuple(Equation(*pair) for pair in sides))

    cyclic = fingerprint(loops("t", "tttttt="))
    assert fingerprint(loops("uv", "uu=", "vvv=", "uv=vu")) == cyclic
    symmetric = fingerprint(loops("st", "ss=", "tt=", "sts=tst"))
    assert fingerprint(loops("rs", "rrr=", "ss=", "rsrs=")) == symmetric
    assert fingerprint(loops("t", "tttttt=t")) != cyclic

    for seed in range(5):
        category = sample_setting(LEVELS[2].shape, Random(seed)).category
        arrows = dict(reversed(category.arrows.items()))
        turned = Category(category.objects[::-1], arrows, category.equations[::-1])
        assert fingerprint(turned) == fingerprint(category)


def test_isomorphic_answers_have_one_fingerprint():
    homs, prints = hom_sets(FREE.category), {}
    for functor in brute.extensions(FREE):
        prints.setdefault(FREE.canonical_form(functor), set()).add(
            functor_fingerprint(homs, functor)
        )
    assert all(len(each) == 1 for each in prints.values())
    assert len(set.union(*prints.values())) > len(prints) / 3
