from dataclasses import replace
from itertools import combinations

import pytest
from support.random_instances import random_presentation
from support.small_instances import monoid

from jumpscope.category import Equation, Functor
from jumpscope.category.chase import chase
from jumpscope.category.rewriting import endless_loop
from jumpscope.category.wellformed import check_finite
from jumpscope.errors import InputError, LimitError

SYMMETRIC_6 = [f"{a}^2 = id" for a in "pqrst"] + [
    f"({a};{b})^{3 if ord(b) - ord(a) == 1 else 2} = id" for a, b in combinations("pqrst", 2)
]


@pytest.mark.parametrize(
    ("generators", "equations", "order"),
    [
        ("t", ["t^20000 = id"], 20000),
        ("t", ["t^7 = t^3"], 7),
        ("t", ["t^6 = id", "t^1000000000000000 = id"], 2),
        ("st", ["s^30 = id", "t^40 = id", "s;t = t;s"], 1200),
        ("st", ["s^2 = id", "t^500 = id", "(s;t)^2 = id"], 1000),
        ("st", ["s^2 = id", "t^3 = id", "(s;t)^5 = id"], 60),
        ("st", ["s^2 = s", "t^2 = t", "(s;t)^2 = s;t", "(t;s)^2 = t;s"], 7),
        ("pqrst", SYMMETRIC_6, 720),
    ],
)
def test_the_chase_finds_the_order_of_a_monoid(generators, equations, order):
    category = monoid(generators, equations).category
    assert chase(category, Functor({"b": 1}, {})).functor.sizes["b"] == order


@pytest.mark.parametrize(
    ("equations", "loop"),
    [
        ([], "s"),
        (["s;t = id"], "s"),
        (["s^2 = id", "s;t = t;s"], "t"),
        (["s^2 = id", "t^2 = id"], "s;t|t;s"),
    ],
)
def test_a_loop_of_infinite_order_is_named(equations, loop):
    with pytest.raises(InputError, match=f'infinite: the powers of the loop "({loop})"'):
        monoid("st", equations)


def test_rewriting_calls_infinite_only_what_the_chase_cannot_finish():
    finite = infinite = 0
    for case in range(150):
        category = random_presentation(case).category
        identities = Functor(dict.fromkeys(category.objects, 1), {})
        if endless_loop(category):
            assert chase(category, identities, 20_000).unfinished
            infinite += 1
        else:
            finite += 1
    assert min(finite, infinite) > 20


def test_what_is_shown_neither_finite_nor_infinite_meets_the_limit():
    icosahedral = monoid("st", ["s^2 = id", "t^3 = id", "(s;t)^5 = id"]).category
    braids = replace(
        icosahedral, equations=(Equation(*(icosahedral.path(*w) for w in ("sts", "tst"))),)
    )
    with pytest.raises(
        LimitError, match=r"infinite, or too large: the paths through b \(arrows s, t"
    ):
        check_finite(braids, 100_000)
