"""An endless supply of certified puzzles. The method is in docs/generate.md."""

from jumpscope.jump.generation.batch import Order, generate
from jumpscope.jump.generation.levels import LEVELS, LURES, Recipe
from jumpscope.jump.generation.puzzles import Generated, generate_one

__all__ = ["LEVELS", "LURES", "Generated", "Order", "Recipe", "generate", "generate_one"]
