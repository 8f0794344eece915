"""Random chains that are balanced: any commitment can be spared, and any can be refuted."""

from jumpscope.jump.chains.generation.batches import (
    DEFAULT_LENGTHS,
    check_recipe,
    generate_chains,
    write_chains,
)

__all__ = ["DEFAULT_LENGTHS", "check_recipe", "generate_chains", "write_chains"]
