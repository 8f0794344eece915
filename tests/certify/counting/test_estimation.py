import time

import pytest
from support.counting_cases import DIAMOND, chain
from support.random_instances import random_presentation

from jumpscope.certify.counting import CountEstimate, count, estimate, estimation
from jumpscope.errors import LimitError


@pytest.fixture
def out_of_reach(monkeypatch):
    """Small cases stand in for hard ones: exact counts stop after bound 1."""
    count_within = estimation.count_within

    def feeble(case, constraints, budget):
        if case.bound > 1:
            raise LimitError("too hard")
        return count_within(case, constraints, budget)

    monkeypatch.setattr(estimation, "count_within", feeble)
    monkeypatch.setattr(estimation, "DRAWS", 30)


def test_an_easy_count_is_exact():
    exact = count(DIAMOND)
    assert estimate(DIAMOND) == CountEstimate("exact", exact, exact, exact)


def test_intervals_cover_and_bounds_always_hold(out_of_reach):
    covered = []
    for seed in range(300):
        case = random_presentation(seed)
        truth, found = count(case, case.constraints), estimate(case, case.constraints, seed=seed)
        if found.kind == "estimate":
            assert found.low <= found.value <= found.high
            covered.append(found.low <= truth <= found.high)
        else:
            assert found.low <= truth <= found.high, seed
            assert found.value == (truth if found.kind == "exact" else None)
    assert len(covered) > 50
    assert sum(covered) >= 0.92 * len(covered)


def test_the_seed_fixes_the_estimate(out_of_reach):
    case = chain([2, 3], 3)
    constraints = [case.parse_constraint("injective(f1)")]
    found = [estimate(case, constraints, seed=seed) for seed in (0, 0, 1, 2, 3)]
    assert (found[0].kind, found[0].draws) == ("estimate", 30)
    assert found[0] == found[1]
    assert len(set(found)) > 1


def test_past_the_deadline_there_are_still_proven_bounds():
    found = estimate(DIAMOND.with_bound(30), deadline=time.monotonic() - 1)
    assert (found.kind, found.value) == ("bounds", None)
    # The two arrows out of p can be anything if the two into s are one constant.
    assert 0 < found.low < 30**60 < found.high
