import json
import runpy
from pathlib import Path

import pytest

from jumpscope.scope.checking.model import WEIGHTS

TRAINING = Path(__file__).parents[3] / "benchmarks" / "pins" / "train.py"


def test_the_shipped_weights_come_from_the_rows_and_todays_features():
    pytest.importorskip("sklearn")
    script = runpy.run_path(str(TRAINING))
    trained = script["train"](list(script["rows"]()))
    shipped = json.loads(WEIGHTS.read_bytes())["weights"]
    names = trained.keys() | shipped.keys()
    assert max(abs(trained.get(name, 0) - shipped.get(name, 0)) for name in names) < 0.035
