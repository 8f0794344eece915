"""`run abduce`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from jumpscope.cli.app import MaxTokens, Seed
from jumpscope.cli.running import run_verb

if TYPE_CHECKING:
    from jumpscope.runs.experiment import Plan


@run_verb("abduce", example="jumpscope run abduce --model baseline/shortest --out runs/abduce")
def run_abduce(
    count: Annotated[int, Option(help="How many tasks to generate.")] = 12,
    level: Annotated[
        list[int] | None,
        Option(
            metavar="1..5", help="The number of hidden constraints. Repeats; by default 1 to 4."
        ),
    ] = None,
    samples: Annotated[int, Option(help="Replies per task.")] = 1,
    max_tokens: MaxTokens = 32_000,
    seed: Seed = 0,
) -> "Plan":
    """Can a model invent the constraints, from accepted and rejected examples?

    The baselines are reject, accept, describe, shortest, kan, random and sat.
    """
    from jumpscope.jump.abduction.experiment import plan

    return plan(count, level or (), seed=seed, samples=samples, max_tokens=max_tokens)
