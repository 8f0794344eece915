"""Three accounts of when a rewrite states its pin, each fitted with one lapse rate.

An account predicts a rate q for each pair and direction; with lapse e, the rate is e + (1 - 2e) q.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Observed(NamedTuple):
    """The rewrites of one pair in one direction."""

    abstracting: bool
    stated: int
    n: int
    source_rate: float  # how often native statements of the source framing state the pin
    target_rate: float


class Fit(NamedTuple):
    log_likelihood: float  # without the binomial coefficients, which all accounts share
    lapse: float  # near 0.5, the account says nothing


ACCOUNTS: dict[str, Callable[[Observed], float]] = {
    "requirement": lambda cell: float(cell.abstracting),
    "source inheritance": lambda cell: cell.source_rate,
    "target-register imitation": lambda cell: cell.target_rate,
}


def fit_accounts(cells: Sequence[Observed]) -> dict[str, Fit]:
    """The lapse is searched from 0.001 to 0.499, the range that gives the paper's likelihoods."""
    import numpy as np

    lapses = np.arange(1, 500)[:, None] / 1000
    stated = np.array([cell.stated for cell in cells])
    omitted = np.array([cell.n for cell in cells]) - stated
    fits = {}
    for name, predict in ACCOUNTS.items():
        rates = lapses + (1 - 2 * lapses) * np.array([predict(cell) for cell in cells])
        likelihoods = np.log(rates) @ stated + np.log1p(-rates) @ omitted
        fits[name] = Fit(float(likelihoods.max()), float(lapses[likelihoods.argmax(), 0]))
    return fits
