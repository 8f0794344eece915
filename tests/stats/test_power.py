import numpy as np
import pytest
from statsmodels.stats.proportion import power_proportions_2indep

from jumpscope.stats.power import Design, simulated_effect, smallest_effect
from jumpscope.stats.significance import sign_flip


@pytest.mark.parametrize(("k", "points"), [(1, 31), (3, 17), (6, 12)])
def test_the_scope_papers_figures(k, points):
    assert round(100 * smallest_effect(Design(37, k, 0.216, 0)).increase) == points


def test_samples_that_always_agree_add_nothing():
    assert (
        smallest_effect(Design(37, 9, 0.3, 1)).increase
        == smallest_effect(Design(37, 1, 0.3, 0)).increase
    )


def test_agrees_with_statsmodels():
    effect = smallest_effect(Design(80, 1, 0.4, 0, power=0.9, alpha=0.01))
    for change in (effect.increase, -effect.decrease):
        theirs = power_proportions_2indep(change, 0.4, 80, alpha=0.01).power
        assert theirs == pytest.approx(0.9, abs=1e-4)


@pytest.mark.parametrize(("n", "k", "correlation"), [(37, 3, 0.5), (120, 6, 0.2)])
def test_a_simulated_test_by_item_has_the_promised_power(n, k, correlation):
    random, weight = np.random.default_rng(0), 1 / correlation - 1

    def item_means(share):
        return random.binomial(k, random.beta(share * weight, (1 - share) * weight, (4000, n))) / k

    increase = smallest_effect(Design(n, k, 0.216, correlation)).increase
    differences = item_means(0.216 + increase) - item_means(0.216)
    # The sign-flip test, by its normal approximation.
    z = differences.sum(axis=1) / np.sqrt((differences**2).sum(axis=1))
    assert np.mean(abs(z) > 1.96) == pytest.approx(0.8, abs=0.04)


@pytest.mark.parametrize(("n", "k", "base_rate"), [(9, 6, 0), (14, 3, 0.216)])
def test_the_simulated_effect_is_what_the_exact_test_detects(n, k, base_rate):
    increase = simulated_effect(Design(n, k, base_rate, 0)).increase
    random = np.random.default_rng(9)
    after, before = (random.binomial(k, p, (1500, n)) for p in (base_rate + increase, base_rate))
    found = [sign_flip(row).value <= 0.05 for row in (after - before).tolist()]
    assert np.mean(found) == pytest.approx(0.8, abs=0.05)


def test_five_items_detect_nothing():
    assert simulated_effect(Design(5, 100, 0.2, 0.3)) == (None, None)


def test_the_command(cli):
    assert "+31 or -20.4" in cli("power").out
    (row,) = cli("power", "--k", 3, "--correlation", 0, "--json").rows
    assert round(row["increase"], 2) == 0.17
    rows = cli("power", "jump", "--json").rows
    assert [row["effective_n"] for row in (rows[0], rows[-1])] == [54, 9]
    assert rows[0]["decrease"] is None
    assert rows[0]["simulated"]["increase"] > rows[0]["increase"]
    assert cli("power", "--n", 10**9, "--json").rows[0]["simulated"] is None
    assert "needs 6 items" in cli("power", "--n", 5, "--k", 100).err


@pytest.mark.parametrize(
    "option", ["--n=0", "--k=-1", "--base-rate=21.6", "--correlation=nan", "--power=1", "--alpha=0"]
)
def test_bad_options_get_one_line(cli, option):
    finished = cli("power", option)
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
