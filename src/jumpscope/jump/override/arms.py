"""The arms of a run: the paper's three, and the probes that vary one thing about them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from jumpscope.jump.puzzles import ARMS, Arm
from jumpscope.jump.wording import Story
from jumpscope.runs.experiment import Setup

SAMPLED_TEMPERATURE = 0.7


class Variant(NamedTuple):
    """One way of asking. `probe` is empty for the arms that the headline figures rest on."""

    arm: Arm
    probe: str
    samples: int
    story: Story
    max_tokens: int
    scratchpad: bool = False


def arm_name(arm: str, probe: str) -> str:
    return f"{arm}+{probe}" if probe else arm


def budget_probe(tokens: int) -> str:
    return f"budget={tokens}"


@lru_cache(maxsize=16)
def variants(setup: Setup) -> Mapping[str, Variant]:
    """Every arm of the run, by the name that its requests carry."""
    settings, materials = setup.settings, setup.materials
    story = Story(**materials["story"])
    main = [
        Variant(arm, "", settings[f"{arm}_samples"], story, settings["max_tokens"]) for arm in ARMS
    ]
    # Each probe has its own calibration: KD means little without the default under that wording.
    probed = main[:2]
    every = list(main)
    if settings["scratchpad"]:
        every += [each._replace(probe="scratchpad", scratchpad=True) for each in probed]
    for name, fields in materials["wordings"].items():
        every += [each._replace(probe=f"wording={name}", story=Story(**fields)) for each in probed]
    for tokens in settings["budget"]:
        every += [each._replace(probe=budget_probe(tokens), max_tokens=tokens) for each in probed]
    return {arm_name(each.arm, each.probe): each for each in every}
