import json
import os
import random
import time
from dataclasses import replace
from decimal import Decimal
from math import factorial

import pytest
from support.brute import extensions
from support.counting_cases import DIAMOND, chain, chain_count, instance
from support.random_instances import random_instance, random_presentation

from jumpscope.certify.counting import budget, count, maps
from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.planning import Plan
from jumpscope.certify.counting.problem import restate
from jumpscope.certify.counting.sweep import total
from jumpscope.certify.instance import load_instance
from jumpscope.errors import LimitError

# JUMPSCOPE_CASES=10000 gives the long run.
CASES = int(os.environ.get("JUMPSCOPE_CASES", "400"))


@pytest.mark.parametrize("generate", [random_instance, random_presentation])
def test_agrees_with_enumeration(generate, monkeypatch):
    cut_down = 0
    for seed in range(CASES // 2):
        # Small cases would seldom merge outcomes early, so half of them always do.
        monkeypatch.setattr(maps, "_MERGE_ABOVE", 60 if seed % 2 else 1)
        case = generate(seed, tables=5000 if CASES < 1000 else 20_000)
        found = list(extensions(case))
        admissible = sum(not case.broken_constraints(functor) for functor in found)
        assert count(case) == len(found), seed
        assert count(case, case.constraints) == admissible, seed
        assert count_in_random_order(case, random.Random(seed)) == admissible, seed
        cut_down += 0 < admissible < len(found)
    assert cut_down > CASES // 20


def count_in_random_order(case, rng):
    problem = restate(case, case.constraints)
    plan = Plan(problem, Budget())
    for name in rng.sample(list(problem.arrows), len(problem.arrows)):
        plan.choose(name)
    return total(plan, Budget())


@pytest.mark.parametrize(
    ("laws", "labelled"),
    [  # from the OEIS
        (["t^2 = id"], [1, 1, 2, 4, 10, 26, 76, 232]),
        (["t^3 = id"], [1, 1, 1, 3, 9, 21, 81, 351]),
        (["t^4 = id"], [1, 1, 2, 4, 16, 56, 256, 1072]),
        (["t^6 = id"], [1, 1, 2, 6, 18, 66, 396, 2052]),
        (["t^2 = t"], [1, 1, 3, 10, 41, 196, 1057, 6322]),
        (["t^3 = t^2"], [1, 1, 3, 16, 101, 756, 6607, 65794]),
        (["t^2 = id", "u^2 = id", "t;u = u;t"], [1, 1, 4, 10, 52, 196, 1216, 5944]),
    ],
)
def test_endomaps_match_known_sequences(laws, labelled):
    case = instance(7, "t:bb u:bb" if len(laws) > 1 else "t:bb", laws)
    assert [count(case, [case.parse_constraint(f"size(b) = {n}")]) for n in range(8)] == labelled


@pytest.mark.parametrize(
    ("constraint", "expected"),
    [
        ("injective(f)", factorial(9)),
        ("surjective(f)", factorial(9)),
        ("not constant(f)", 9**9 - 9),
        ("image(f) = 2", 36 * (2**9 - 2)),
    ],
)
def test_maps_too_many_to_list(constraint, expected):
    case = instance(9, "f:pq")
    texts = ["size(p) = 9", "size(q) = 9", constraint]
    assert count(case, map(case.parse_constraint, texts)) == expected


@pytest.mark.parametrize(("orders", "bound"), [([2, 3, 5, 7, 11], 12), ([2, 3, 5] * 200, 5)])
def test_chains_match_a_recursion(orders, bound):
    assert count(chain(orders, bound)) == chain_count(orders, bound)


def test_the_order_of_lines_does_not_matter():
    case, rng = DIAMOND.with_bound(3), random.Random(0)
    expected = count(case)
    for _ in range(5):
        arrows, equations = list(case.category.arrows.items()), list(case.category.equations)
        rng.shuffle(arrows)
        rng.shuffle(equations)
        category = replace(case.category, arrows=dict(arrows), equations=tuple(equations))
        assert count(replace(case, category=category)) == expected


def test_a_searched_order_gives_the_count_of_any_other():
    case = DIAMOND.with_bound(5)
    assert count(case) == count_in_random_order(case, random.Random(0))


def test_many_observed_elements():
    case = instance(3, "f:ab g:bc h:ac", ["f;g = h"], {"a": 200, "c": 2}, {"h": [0, 1] * 100})
    # g takes both values, and each element of a picks a preimage of its own value.
    assert count(case) == 2 + 6 * 2**100


def test_a_passed_deadline_is_a_limit():
    with pytest.raises(LimitError, match="ran out of time"):
        count(DIAMOND.with_bound(40), deadline=time.monotonic() + 0.05)


def test_too_much_memory_is_a_limit(monkeypatch):
    monkeypatch.setattr(budget, "MAX_BYTES", 2**20)
    with pytest.raises(LimitError, match="memory"):
        count(DIAMOND.with_bound(40))


def test_an_absurd_bound_is_refused_at_once():
    with pytest.raises(LimitError, match="bound of at most"):
        count(DIAMOND.with_bound(10**12))


@pytest.mark.parametrize("folder", ["published", "small", "wide", "long"])
def test_outside_cases(shared, folder):
    folder = shared / "instances" / folder
    # The longest counts are past what int() will read by default.
    expected = json.loads((folder / "expected.json").read_text(), parse_int=Decimal)
    for name, figures in expected.items():
        case = load_instance(folder / name)
        assert count(case) == figures["extensions"], name
        if "admissible" in figures:
            assert count(case, case.constraints) == figures["admissible"], name
