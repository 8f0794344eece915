import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from jumpscope.stats.intervals import binomial, bootstrap, difference, mean, rate

tally = st.integers(0, 12).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def item_rates(random, share, correlation, items):
    if correlation == 0:
        return np.full(items, share)
    if correlation == 1:
        return 1.0 * (random.random(items) < share)
    weight = 1 / correlation - 1
    return random.beta(share * weight, (1 - share) * weight, items)


@pytest.mark.parametrize(("hits", "n"), [(0, 248), (226, 248), (8, 37), (28, 28), (1, 1)])
def test_one_sample_an_item_gives_clopper_pearson(hits, n):
    exact = stats.binomtest(hits, n).proportion_ci()
    for estimate in (binomial(hits, n), rate([(1, 1)] * hits + [(0, 1)] * (n - hits))):
        assert (estimate.low, estimate.high) == pytest.approx(exact)
        assert (estimate.hits, estimate.n) == (hits, n)


def test_at_the_edges_the_clusters_are_the_sample_size():
    assert rate([(0, 6)] * 9).high == pytest.approx(1 - 0.025 ** (1 / 9))
    assert rate([(6, 6)] * 9).low == pytest.approx(0.025 ** (1 / 9))
    assert rate([(0, 1000)]).high == pytest.approx(0.975)


def test_one_hit_does_not_make_the_bound_tighter_than_none():
    assert rate([(1, 6)] + [(0, 6)] * 8).high >= rate([(0, 6)] * 9).high


def test_many_independent_samples_count_nearly_in_full():
    hits = np.random.default_rng(0).binomial(6, 0.4, 2000).tolist()
    clustered, plain = rate((h, 6) for h in hits), binomial(sum(hits), 12000)
    assert 1 <= (clustered.high - clustered.low) / (plain.high - plain.low) + 1e-9 < 1.06


@pytest.mark.parametrize("items", [1, 3, 9, 37])
@pytest.mark.parametrize("correlation", [0, 0.5, 1])
def test_rate_covers_the_truth(items, correlation):
    random = np.random.default_rng(items)
    for share in (0.05, 0.4):
        covered = 0
        for _ in range(400):
            sizes = random.integers(1, 9, items)
            hits = random.binomial(sizes, item_rates(random, share, correlation, items))
            estimate = rate(zip(hits.tolist(), sizes.tolist(), strict=True))
            covered += estimate.low <= share <= estimate.high
        assert covered / 400 > 0.925  # 95%, less the error of the simulation


@pytest.mark.parametrize("items", [2, 9, 37])
@pytest.mark.parametrize(("correlation", "changed"), [(0, 0.3), (0.5, 0), (1, 0.08)])
def test_difference_covers_the_truth(items, correlation, changed):
    random = np.random.default_rng(items)
    covered = 0
    for _ in range(400):
        before = item_rates(random, 0.5, correlation, items)
        after = np.where(random.random(items) < changed, 1, before)
        pairs = zip(random.binomial(4, after), random.binomial(6, before), strict=True)
        estimate = difference(((int(a), 4), (int(b), 6)) for a, b in pairs)
        covered += estimate.low <= changed / 2 <= estimate.high
    assert covered / 400 > 0.925


def test_pairing_narrows_a_difference_but_never_to_nothing():
    outcomes = [(1, 1), (0, 1)] * 20
    same = difference(zip(outcomes, outcomes, strict=True))
    unrelated = difference(zip(outcomes, sorted(outcomes), strict=True))
    assert 0.05 < same.high < unrelated.high / 2


def test_a_difference_in_points():
    pairs = [((0, 1), (1, 1))] * 10 + [((1, 1), (1, 1))] * 30
    share, points = difference(pairs), difference(pairs, "points")
    assert (points.value, points.low) == pytest.approx((-25, 100 * share.low))


@given(st.lists(st.tuples(tally, tally), max_size=8))
def test_intervals_hold_their_value_and_have_width(pairs):
    for estimate, floor in ((rate(a for a, _ in pairs), 0), (difference(pairs), -1)):
        if estimate.value is None:
            assert (estimate.n, estimate.low, estimate.high) == (0, None, None)
        else:
            assert floor <= estimate.low <= estimate.value <= estimate.high <= 1
            assert estimate.low < estimate.high


def test_mean_agrees_with_a_cluster_robust_regression():
    random = np.random.default_rng(1)
    groups = random.integers(0, 12, 80)
    values = random.normal(size=80) + groups / 4
    fit = sm.OLS(values, np.ones(80)).fit(
        cov_type="cluster", cov_kwds={"groups": groups}, use_t=True
    )
    estimate = mean((values[groups == g].sum(), int((groups == g).sum())) for g in range(12))
    assert (estimate.low, estimate.high) == pytest.approx(fit.conf_int()[0])


@pytest.mark.parametrize("estimator", [mean, bootstrap])
def test_means_of_degenerate_input(estimator):
    assert estimator([]).value is None
    assert estimator([(0, 0)]).value is None
    for clusters in ([(0.3, 3)], [(0.3, 3), (0.1, 1), (0.7, 7)]):
        assert (estimator(clusters).value, estimator(clusters).low) == (pytest.approx(0.1), None)


def test_bootstrap_agrees_with_scipy_and_repeats():
    values = np.random.default_rng(2).exponential(size=60)
    clusters = [(value, 1) for value in values]
    theirs = stats.bootstrap([values], np.mean, method="percentile", rng=0).confidence_interval
    ours = bootstrap(clusters, seed=4)
    assert (ours.low, ours.high) == pytest.approx(theirs, abs=0.015)
    assert ours == bootstrap(clusters, seed=4) != bootstrap(clusters, seed=5)


def test_strata_keep_their_sizes():
    clusters = [(0, 1), (0.1, 1)] * 10 + [(10, 1), (10.1, 1)] * 10
    within, pooled = bootstrap(clusters, "a" * 20 + "b" * 20), bootstrap(clusters)
    assert within.high - within.low < 0.05 < 2 < pooled.high - pooled.low


def test_rates_and_paired_tests_do_not_load_scipy_stats():
    program = """
import sys
from jumpscope.stats import intervals, significance
assert not {"numpy", "scipy"} & set(sys.modules)
intervals.difference([((1, 2), (0, 2))]), intervals.mean([(1, 1), (2, 1)])
significance.sign_flip([1]), significance.mcnemar(1, 2), significance.cochran_q([(0, 1)])
assert "scipy.stats" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
