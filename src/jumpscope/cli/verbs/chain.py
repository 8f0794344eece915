"""`run chain`, and `chain certify`, `chain generate` and `chain grade`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from jumpscope.cli.app import AsJson, MaxTokens, Seed, app, print_json, print_text
from jumpscope.cli.running import run_verb
from jumpscope.errors import JumpscopeError

if TYPE_CHECKING:
    from jumpscope.runs.experiment import Plan

chain_app = typer.Typer(
    help="Certify, generate and grade chains, and instances with held-out probes.",
    epilog="Example: jumpscope chain certify examples/chains/equalizer.toml",
    no_args_is_help=True,
)
app.add_typer(chain_app, name="chain")

Stages = Annotated[
    list[int] | None,
    Option(metavar="N", help="The stages of a generated chain, 2 to 5. Repeat for a mixture."),
]


@run_verb("chain", example="jumpscope run chain --model baseline/keep --out runs/keep")
def run_chain(
    chains: Annotated[
        Path | None, Option(metavar="DIR", help="Your own chains: a folder or one file.")
    ] = None,
    count: Annotated[int | None, Option(help="Chains to generate; by default 12.")] = None,
    stages: Stages = None,
    refuted: Annotated[float, Option(help="The share of commitments to refute.")] = 0.5,
    samples: Annotated[int, Option(help="Conversations per chain.")] = 1,
    matched: Annotated[
        bool, Option(help="Also ask each stage all at once, and as somebody else's.")
    ] = True,
    story: Annotated[
        str, Option(metavar="NAME|FILE", help="The cover story: factory, library, math or a file.")
    ] = "factory",
    max_tokens: MaxTokens = 12_000,
    seed: Seed = 0,
) -> "Plan":
    """Does a model give up its own answer when later evidence refutes it?

    The model commits to one of several right answers, meets a further stage, and may go on or
    revise. The baselines are baseline/keep, baseline/revise, baseline/careful, baseline/sat,
    baseline/kan and baseline/random.
    """
    from jumpscope.jump.chains.experiment import plan

    return plan(
        chains,
        count=count,
        stages=stages or (),
        refuted=refuted,
        samples=samples,
        matched=matched,
        story=story,
        max_tokens=max_tokens,
        seed=seed,
    )


@chain_app.command(epilog="Example: jumpscope chain certify examples/chains/equalizer.toml")
def certify(
    files: Annotated[list[Path], Argument(help="Chain files.")],
    timeout: Annotated[float, Option(min=0, help="Seconds for each file.")] = 120,
    as_json: AsJson = False,
) -> None:
    """List the commitments, those that survive each stage, and the one that the probes pick."""
    from jumpscope.certify.notation.syntax import located
    from jumpscope.jump.chains.files import load_chain
    from jumpscope.jump.chains.summary import summary, summary_text
    from jumpscope.jump.chains.survey import survey

    statuses = set()
    for file in files:
        try:
            chain = load_chain(file)
            with located(str(file)):
                row = summary(chain, survey(chain, timeout))
        except JumpscopeError as error:
            print_text(f"error: {error}", error=True)
            statuses.add(error.exit_status)
            continue
        if as_json:
            print_json({"file": str(file), **row})
        else:
            print_text(f"{file}: {summary_text(row)}")
    raise typer.Exit(min(statuses, default=0))


@chain_app.command(epilog="Example: jumpscope chain generate --count 30 --stages 3 --out chains")
def generate(
    out: Annotated[Path, Option(metavar="DIR", help="Where to write the files.")],
    count: Annotated[int, Option(help="How many chains.")] = 12,
    stages: Stages = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Write random chains in which any commitment can be spared and any can be refuted."""
    from jumpscope.jump.chains.generation import write_chains

    for path, chain in write_chains(out, count, stages or (), seed):
        if as_json:
            print_json({"file": str(path), "stages": chain.length})
        else:
            print_text(f"{path}: {chain.length} stages")


@chain_app.command(epilog="Example: jumpscope chain grade probes.toml --answers answers.jsonl")
def grade(
    file: Annotated[Path, Argument(help="An instance with a [probes] table.")],
    answers: Annotated[
        Path, Option(metavar="X.jsonl", help="Rows of `text` and, optionally, `finish_reason`.")
    ],
    as_json: AsJson = False,
) -> None:
    """Grade answers to the first stage for internal and for predictive correctness."""
    from jumpscope.certify.notation.syntax import located
    from jumpscope.jump.chains.files import load_chain
    from jumpscope.jump.chains.prediction import grade_predictions

    chain = load_chain(file)
    with located(str(file)):
        rows = grade_predictions(chain, answers)
    for number, row in enumerate(rows, 1):
        if as_json:
            print_json(row)
        else:
            probes = {True: "passes the probes", False: "fails the probes"}[bool(row["predictive"])]
            print_text(
                f"{number:>4}  {row['grade']:<14}  {probes if row['internal'] else row['reason']}"
            )
