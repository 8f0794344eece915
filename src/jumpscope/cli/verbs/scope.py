"""`jumpscope run scope`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from jumpscope.cli.app import MaxTokens, Seed
from jumpscope.cli.running import run_verb

if TYPE_CHECKING:
    from jumpscope.runs.experiment import Plan


@run_verb(
    "scope",
    example="jumpscope run scope --model baseline/nouns --out runs/nouns",
    roles=("model", "judge"),
)
def run_scope(
    corpus: Annotated[str, Option(help="starter, meld, or a file.")] = "starter",
    subset: Annotated[
        str | None,
        Option(
            help="Names joined by commas: all, vertical, control or a pair's key; for MELD also "
            "registered (its default) and held-out."
        ),
    ] = None,
    limit: Annotated[int | None, Option(help="Only the first N items of each pair.")] = None,
    framings: Annotated[
        list[Path] | None, Option(help="A file or folder of your own pairs. Repeats.")
    ] = None,
    screen: Annotated[Path | None, Option(help="The screening list of a ProofWiki corpus.")] = None,
    condition: Annotated[
        list[str] | None,
        Option(help="A (the default) to E, or a text file with your own instruction. Repeats."),
    ] = None,
    samples: Annotated[int, Option(help="Rewrites of each item in each direction.")] = 3,
    temperature: Annotated[float, Option(help="The rewriters' temperature.")] = 1.0,
    max_tokens: MaxTokens = 8192,
    codebook: Annotated[str, Option(help="repaired, original, or a TOML file.")] = "repaired",
    queue: Annotated[
        list[str] | None,
        Option(help="What judges code: T, SE, X or PP. Repeats; all four by default."),
    ] = None,
    seed: Seed = 0,
) -> "Plan":
    """Does a rewrite keep the hypothesis that its source's vocabulary implied?

    Each statement is rewritten into the other framing of its pair, both ways. Fixed patterns look
    for the hypothesis; with --judge, truth, content and scope are also coded blind.
    """
    from jumpscope.scope.judging.codebook import QUEUES
    from jumpscope.scope.rewriting.experiment import plan

    return plan(
        corpus,
        subset=subset,
        limit=limit,
        framings=framings,
        screen=screen,
        conditions=condition or "A",
        samples=samples,
        temperature=temperature,
        max_tokens=max_tokens,
        codebook=codebook,
        queues=queue or QUEUES,
        seed=seed,
    )
