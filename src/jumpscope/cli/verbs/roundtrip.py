"""`run roundtrip`"""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from jumpscope.cli.app import MaxTokens
from jumpscope.cli.running import run_verb
from jumpscope.cli.verbs.corpus import Framings, Screen, Subset
from jumpscope.cli.verbs.scope import Conditions, Corpus, Limit, Temperature

if TYPE_CHECKING:
    from jumpscope.runs.experiment import Plan


@run_verb(
    "roundtrip",
    example="jumpscope run roundtrip --model baseline/nouns --out runs/chains",
    roles=("model", "judge"),
)
def run_roundtrip(
    corpus: Corpus = "starter",
    subset: Subset = None,
    limit: Limit = 2,
    framings: Framings = None,
    screen: Screen = None,
    condition: Conditions = None,
    chain: Annotated[
        list[str] | None,
        Option(metavar="round-trip|identity", help="By default both. Repeats."),
    ] = None,
    hops: Annotated[int, Option(help="Rewrites in one chain.")] = 4,
    samples: Annotated[int, Option(help="Chains of each kind from each side of an item.")] = 1,
    temperature: Temperature = 1.0,
    max_tokens: MaxTokens = 8192,
) -> "Plan":
    """At which hop does a statement, rewritten again and again, lose its pin or its framing?

    A round trip goes to the other framing and back; its control stays in one. With --judge, the
    referent, content and scope are followed too.
    """
    from jumpscope.scope.roundtrip.design import KINDS
    from jumpscope.scope.roundtrip.experiment import plan

    return plan(
        corpus,
        subset=subset,
        limit=limit,
        framings=framings,
        screen=screen,
        conditions=condition or "A",
        chains=chain or KINDS,
        hops=hops,
        samples=samples,
        temperature=temperature,
        max_tokens=max_tokens,
    )
