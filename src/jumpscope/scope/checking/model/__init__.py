"""A logistic regression that has the last word on whether a mention is a hypothesis.

benchmarks/pins/train.py writes weights.json from the rows beside it.
"""

import json
from collections.abc import Iterable
from functools import cache
from math import fsum
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")


def accepts(features: Iterable[str]) -> bool:
    weights = _weights()
    return fsum(weights.get(feature, 0) for feature in features) > 0


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())["weights"]
    return weights
