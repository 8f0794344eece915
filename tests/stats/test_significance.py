from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import cochrans_q
from statsmodels.stats.multitest import multipletests

from jumpscope.stats.significance import (
    chi_squared,
    cochran_q,
    correlation,
    fisher,
    holm,
    mcnemar,
    sign_flip,
)

pytestmark = pytest.mark.filterwarnings("error")


def test_the_scope_papers_figures():
    tables = [((191, 0), (1, 89)), ((28, 0), (0, 28)), ((6, 6), (2, 31))]
    assert [f"{fisher(*rows):.2g}" for rows in tables] == ["1.1e-73", "2.6e-16", "0.0024"]
    pairs = [(5, 16), (12, 4), (4, 15)]
    assert [round(mcnemar(*pair), 3) for pair in pairs] == [0.027, 0.077, 0.019]
    statistic, df, p = chi_squared((hits, 45) for hits in (21, 33, 24, 31, 24, 28, 30))
    assert (round(statistic, 2), df) == (10.75, 6)
    assert p == pytest.approx(0.097, abs=0.001)


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=9))
def test_sign_flip_agrees_with_whole_number_enumeration(thirds):
    flips = list(product(*((value, -value) for value in thirds)))
    extreme = sum(abs(sum(flip)) >= abs(sum(thirds)) for flip in flips)
    assert sign_flip(value / 3 for value in thirds).value == extreme / len(flips)


def test_sign_flip_is_sampled_above_twenty_items():
    assert sign_flip([1] * 20 + [0] * 9).value == 2 / 2**20
    differences = [1] * 26 + [-1] * 14
    sampled = sign_flip(differences, seed=3)
    assert sampled.value == pytest.approx(stats.binomtest(26, 40).pvalue, abs=0.004)
    assert sampled.mark == "sampled"
    assert sampled == sign_flip(reversed(differences), seed=3) != sign_flip(differences, seed=4)
    assert sign_flip([1] * 60).value == 1 / 50_001


def test_cochran_q_agrees_with_statsmodels():
    table = (np.random.default_rng(0).random((40, 4)) < [0.3, 0.4, 0.5, 0.7]).astype(int)
    theirs = cochrans_q(table)
    ours = cochran_q([*table.tolist(), [1, None, 0, 0]])
    assert ours == pytest.approx((theirs.statistic, 3, theirs.pvalue))


def test_cochran_q_on_means_keeps_its_level():
    random = np.random.default_rng(0)
    tables = (random.binomial(3, random.random((30, 1)), (30, 4)) / 3 for _ in range(1000))
    assert 0.03 < np.mean([cochran_q(table.tolist()).p < 0.05 for table in tables]) < 0.07


def test_holm_agrees_with_statsmodels():
    p_values = [0.04, 0.001, 0.5, 0.04, 0.012, 0.9, 0.011]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_correlation_agrees_with_scipy():
    xs, noise = np.random.default_rng(0).random((2, 30))
    theirs = stats.pearsonr(xs, xs + noise)
    ours = correlation([*xs, None], [*(xs + noise), 1])
    assert (ours.value, ours.n) == (pytest.approx(theirs.statistic), 30)
    assert (ours.low, ours.high) == pytest.approx(theirs.confidence_interval())


def test_correlation_within_strata_ignores_their_levels():
    xs, ys = [0, 1, 10, 11], [1, 0, 11, 10]
    assert correlation(xs, ys).value > 0.9
    assert correlation(xs, ys, "aabb").value == pytest.approx(-1)


def test_degenerate_input():
    assert sign_flip([]).value is None
    assert sign_flip([0, 0]).value == mcnemar(0, 0) == fisher((0, 3), (0, 4)) == 1
    assert fisher((0, 0), (1, 2)) is None
    for groups in ([], [(1, 2)], [(0, 4), (0, 5)], [(4, 4), (5, 5)], [(1, 2), (0, 0)]):
        assert chi_squared(groups) is None
    for rows in ([], [[1], [0]], [[1, 1], [0, 0]], [[1, None]]):
        assert cochran_q(rows) is None
    for xs, ys in (([], []), ([1], [1]), ([0.1, 0.1, 0.1], [1, 0, 1])):
        assert correlation(xs, ys).value is None
    assert holm([]) == []
