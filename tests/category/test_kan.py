from itertools import islice, product

import pytest
from support.brute import extensions
from support.random_instances import random_instance
from support.small_instances import chain, seed

from jumpscope.category import broken_equation
from jumpscope.certify.instance import instance_from_document


def transformations(instance, first, second):
    """How many natural maps first -> second are the identity on the data, by backtracking."""
    points = [(x, i) for x in instance.hidden for i in range(first.sizes[x])]

    def natural(image):
        return all(
            second.tables[arrow][image[source, i]] == image[target, j]
            for arrow, (source, target) in instance.category.arrows.items()
            for i, j in enumerate(first.tables[arrow])
            if (source, i) in image and (target, j) in image
        )

    def count(image, rest):
        if not natural(image):
            return 0
        if not rest:
            return 1
        values = range(second.sizes[rest[0][0]])
        return sum(count(image | {rest[0]: value}, rest[1:]) for value in values)

    data = {(x, i): i for x, names in instance.observed.items() for i in range(len(names))}
    return count(data, points)


def test_lan_is_initial_and_ran_is_terminal_among_the_extensions():
    compared = 0
    for case in range(120):
        instance = random_instance(case, tables=2000)
        lan, ran = instance.lan.functor, instance.ran.functor
        if ran is None or max(sum(lan.sizes.values()), sum(ran.sizes.values())) > 20:
            continue
        for kan in (instance.lan, instance.ran):
            assert kan.sizes == kan.functor.sizes
            assert broken_equation(instance.category, kan.functor) is None
            assert instance.data.items() <= kan.functor.tables.items()
        for other in [lan, ran, *islice(extensions(instance), 0, 300, 23)]:
            assert transformations(instance, lan, other) == 1, case
            assert transformations(instance, other, ran) == 1, case
            compared += 1
    assert compared > 300


def fan(arrows, values, *, more=None):
    document = {
        "bound": 2,
        "hidden": ["b"],
        "observed": {"c": [f"c{i}" for i in range(values)]},
        "arrows": {f"g{i}": "b -> c" for i in range(arrows)},
    }
    return instance_from_document(more(document) if more else document)


def test_a_ran_too_large_to_hold_is_still_counted():
    ran = fan(200, 10).ran
    assert ran.sizes["b"] == 10**200
    assert ran.functor is None


def test_ran_counts_only_the_matching_families():
    def same_parity(document):
        document["observed"]["d"] = ["even", "odd"]
        document["arrows"]["parity"] = "c -> d"
        document["data"] = {"parity": {f"c{i}": ["even", "odd"][i % 2] for i in range(5)}}
        document["equations"] = [f"g{i};parity = g{i + 1};parity" for i in range(59)]
        return document

    assert fan(60, 5, more=same_parity).ran.sizes["b"] == 3**60 + 2**60


def test_ran_respects_a_loop_in_the_data():
    def rotation(document):
        document["arrows"]["r"] = "c -> c"
        document["data"] = {"r": {"c0": "c1", "c1": "c0", "c2": "c2", "c3": "c3"}}
        document["equations"] = ["r^2 = id", "g0;r = g0"]
        return document

    ran = fan(2, 4, more=rotation).ran.functor
    assert sorted(zip(ran.tables["g0"], ran.tables["g1"], strict=True)) == list(
        product([2, 3], range(4))
    )


def test_arrows_may_go_from_the_data_to_a_hidden_set_and_back():
    retract = seed(
        observed={"a": ["x", "y"]},
        arrows={"f": "a -> b", "g": "b -> a", "t": "b -> b"},
        equations=["f;g = id", "t^2 = id", "f;t;g = id", "t;g;f = g;f"],
        data={},
    )
    assert (retract.lan.sizes["b"], retract.ran.sizes["b"]) == (4, 2)


@pytest.mark.parametrize("side", ["lan", "ran"])
def test_a_chain_deeper_than_the_recursion_limit(side):
    assert set(chain([2, 3] * 600, 4).kan(side).functor.sizes.values()) == {1}
