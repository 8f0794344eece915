import numpy as np
import pytest
from statsmodels.stats.inter_rater import cohens_kappa

from jumpscope.stats.agreement import cohen_kappa, krippendorff_alpha, majority

pytestmark = pytest.mark.filterwarnings("error")


def coders(table):
    pairs = [(a, b) for (a, b), count in np.ndenumerate(table) for _ in range(count)]
    return [a for a, _ in pairs], [b for _, b in pairs]


def test_cohens_own_example():
    # Cohen (1960), "A coefficient of agreement for nominal scales", table 2.
    table = [[88, 14, 18], [10, 40, 10], [2, 6, 12]]
    ours, theirs = cohen_kappa(*coders(table)), cohens_kappa(np.array(table))
    assert (round(ours.value, 3), ours.n) == (0.492, 200)
    assert ours.value == pytest.approx(theirs.kappa)
    assert (ours.low, ours.high) == pytest.approx((theirs.kappa_low, theirs.kappa_upp), abs=0.01)


def test_krippendorffs_own_example_with_missing_codes():
    # Krippendorff (2011), "Computing Krippendorff's alpha-reliability".
    rows = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = [[None if code == "." else code for code in unit] for unit in zip(*rows, strict=True)]
    alpha = krippendorff_alpha(units)
    assert (round(alpha.value, 3), alpha.n) == (0.743, 11)
    assert alpha.low < alpha.value < alpha.high


def test_alpha_agrees_with_nltk():
    from nltk.metrics.agreement import AnnotationTask

    random = np.random.default_rng(0)
    units = [
        [random.choice([truth, truth, random.integers(4), None]) for _ in range(3)]
        for truth in random.integers(4, size=60)
    ]
    given = [(c, u, x) for u, unit in enumerate(units) for c, x in enumerate(unit) if x is not None]
    assert krippendorff_alpha(units).value == pytest.approx(AnnotationTask(given).alpha())


def test_copies_of_an_item_add_no_certainty():
    first, second = coders([[20, 5], [10, 15]])
    once = cohen_kappa(first, second)
    clustered = cohen_kappa(first * 4, second * 4, list(range(50)) * 4)
    assert (clustered.low, clustered.high) == pytest.approx((once.low, once.high))
    assert cohen_kappa(first * 4, second * 4).low > once.low + 0.08


def test_perfect_agreement_on_few_items_is_not_certain():
    few, many = cohen_kappa("ab" * 5, "ab" * 5), cohen_kappa("ab" * 90, "ab" * 90)
    assert few.value == many.value == 1
    assert few.low < 0.5 < 0.95 < many.low < 1


@pytest.mark.parametrize("pair", [("", ""), ("aaa", "aaa"), ("a", "a"), ([None, 1], [1, None])])
def test_degenerate_input(pair):
    assert cohen_kappa(*pair).value is None
    assert krippendorff_alpha(list(zip(*pair, strict=True))).value is None


def test_majority_needs_more_than_half():
    assert majority([0, 0, 1]) == 0
    assert majority("aabc") is majority([None]) is majority([]) is None
