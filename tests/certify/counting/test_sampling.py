import random
from collections import Counter

import pytest
from scipy.special import chdtrc
from support.brute import admissible
from support.counting_cases import DIAMOND, chain, instance
from support.random_instances import random_instance, random_presentation

from jumpscope.category import broken_equation
from jumpscope.certify.counting import Sampler, count, maps
from jumpscope.errors import InputError


def key(functor):
    return tuple(sorted(functor.sizes.items())), tuple(sorted(functor.tables.items()))


def misfit(case, everything, rng, repeats):
    """Pearson's statistic against the uniform law. Every draw must be one of `everything`."""
    sampler = Sampler(case, case.constraints)
    assert sampler.total == len(everything)
    drawn = Counter(key(sampler.draw(rng)) for _ in range(repeats * len(everything)))
    assert set(drawn) <= everything
    return sum((drawn[one] - repeats) ** 2 / repeats for one in everything)


@pytest.fixture
def always_merging(monkeypatch):
    monkeypatch.setattr(maps, "_MERGE_ABOVE", 1)


@pytest.mark.parametrize("generate", [random_instance, random_presentation])
def test_uniform_on_random_cases(generate, always_merging):
    rng, statistic, freedom = random.Random(0), 0, 0
    for seed in range(80):
        case = generate(seed, tables=1000)
        everything = set(map(key, admissible(case)))
        if 2 <= len(everything) <= 80:
            statistic += misfit(case, everything, rng, 6)
            freedom += len(everything) - 1
    assert freedom > 300
    assert chdtrc(freedom, statistic) > 0.001


def test_uniform_where_a_symmetry_of_the_state_is_none_of_its_past(always_merging):
    # Once t is chosen and forgotten, the elements of p look alike to f, though t tells them apart.
    case = instance(4, "t:pp f:pq", ["t^2 = id"])
    texts = ["size(p) = 4", "size(q) = 2", "surjective(f)"]
    case = case.with_constraints(map(case.parse_constraint, texts))
    everything = set(map(key, admissible(case)))
    assert chdtrc(len(everything) - 1, misfit(case, everything, random.Random(0), 20)) > 0.001


@pytest.mark.parametrize("case", [chain([2, 3, 5, 7, 11], 12), DIAMOND.with_bound(4)])
def test_draws_from_large_spaces_are_lawful_and_repeat_with_the_seed(case):
    sampler = Sampler(case)
    assert sampler.total == count(case)
    draws = [sampler.draw(random.Random(seed)) for seed in range(20)]
    assert not any(broken_equation(case.category, functor) for functor in draws)
    assert len(set(map(key, draws))) == 20
    assert Sampler(case).draw(random.Random(7)) == draws[7]


def test_nothing_to_draw():
    with pytest.raises(InputError, match="no extension"):
        Sampler(chain([2], 0)).draw(random.Random(0))
