"""The example chains, and small generated ones."""

from functools import cache
from pathlib import Path

from jumpscope.jump.chains.files import load_chain, with_stage
from jumpscope.jump.chains.generation import generate_chains

EXAMPLES = Path(__file__).parents[2] / "examples" / "chains"


def example(name):
    return load_chain(EXAMPLES / f"{name}.toml")


def three_stages():
    """Stage 2 leaves a choice, a point of b that t fixes or moves, for stage 3 to refute."""
    point = {"hidden": ["p"], "arrows": {"k": "p -> b"}, "constraints": ["size(p) = 1"]}
    outcomes = {
        "fixed": {"constraints": ["k;t = k"]},
        "large": {"constraints": ["size(b) = 4"]},
    }
    return with_stage(with_stage(example("probes"), point), {"outcomes": outcomes})


@cache
def generated():
    return dict(generate_chains(4, (2, 3, 2, 3), seed=0))
