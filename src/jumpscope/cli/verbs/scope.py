"""`run scope`, and `rewrites`, which lists what it produced."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from jumpscope.cli.app import AsJson, MaxTokens, Seed, app, print_json, print_text
from jumpscope.cli.running import run_verb
from jumpscope.cli.verbs.corpus import Framings, Screen, Subset

if TYPE_CHECKING:
    from jumpscope.runs.experiment import Plan

Corpus = Annotated[str, Option(metavar="NAME|FILE", help="starter, meld, or a file.")]
Limit = Annotated[int | None, Option(help="Only N items of each pair, evenly spaced.")]
Conditions = Annotated[
    list[str] | None,
    Option(metavar="NAME|FILE", help="A (the default) to E, guarded, or your own. Repeats."),
]
Temperature = Annotated[float, Option(help="The rewriters' temperature.")]


@run_verb(
    "scope",
    example="jumpscope run scope --model baseline/nouns --out runs/nouns",
    roles=("model", "judge"),
)
def run_scope(
    corpus: Corpus = "starter",
    subset: Subset = None,
    limit: Limit = None,
    framings: Framings = None,
    screen: Screen = None,
    condition: Conditions = None,
    samples: Annotated[int, Option(help="Rewrites of each item in each direction.")] = 3,
    temperature: Temperature = 1.0,
    max_tokens: MaxTokens = 8192,
    codebook: Annotated[
        str, Option(metavar="NAME|FILE", help="repaired, original, or a TOML file.")
    ] = "repaired",
    queue: Annotated[
        list[str] | None,
        Option(metavar="T|SE|X|PP", help="What judges code; by default all. Repeats."),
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


@app.command(epilog="Example: jumpscope rewrites runs/nouns --to rewrites.csv")
def rewrites(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder made by `run scope --out`.")],
    to: Annotated[Path | None, Option(metavar="FILE.csv", help="Write a spreadsheet.")] = None,
    as_json: AsJson = False,
) -> None:
    """List a scope run's rewrites, each with its source, its pin and every judge's codes."""
    from jumpscope.scope.rewriting.rows import rewrite_rows, write_rewrites

    if to:
        write_rewrites(folder, to)
        print_text(f"Wrote {to}", error=True)
        return
    for row in rewrite_rows(folder):
        if as_json:
            print_json(row)
            continue
        place = ", ".join(row[key] for key in ("item", "model", "condition", "direction", "status"))
        keys = ("pin_stated", "judge", "truth", "equiv", "scope", "flag")
        codes = ", ".join(f"{key} {row[key]}" for key in keys if row[key] is not None)
        print_text(f"== {place}\n{row['source']}\n-> {row['rewrite']}\n{codes}\n")
