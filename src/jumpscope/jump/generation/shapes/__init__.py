"""Random finite categories with data. A shape is a kind of them, and samples its own."""

from random import Random

from jumpscope.certify.instance import Instance
from jumpscope.errors import InputError, LimitError
from jumpscope.jump.generation.shapes.networks import Network
from jumpscope.jump.generation.shapes.trees import Tree
from jumpscope.jump.kans import fitting_kans

__all__ = ["Network", "Tree", "sample_setting"]


def sample_setting(shape: Tree | Network, random: Random) -> Instance:
    """A category and data, with no constraints. Lan or Ran fits the bound."""
    while True:
        try:
            instance = shape.sample(random)
        except (InputError, LimitError):  # infinite, through a retract, or just too large
            continue
        if fitting_kans(instance):
            return instance
