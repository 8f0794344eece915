"""Can a judge be trusted? `run validate`, `sample`, `attach` and `agreement`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from jumpscope.cli.app import AsJson, MaxTokens, Seed, app, print_json, print_text
from jumpscope.cli.running import run_verb, show_report
from jumpscope.errors import InputError

if TYPE_CHECKING:
    from jumpscope.runs.experiment import Plan

ScopeRun = Annotated[Path, Argument(metavar="DIR", help="A folder made by `run scope --out`.")]


@run_verb(
    "validate",
    example="jumpscope run validate --judge baseline/vocabulary --out runs/vocabulary",
    roles=("judge",),
)
def run_validate(
    corpus: Annotated[
        str, Option(metavar="NAME|FILE", help="starter, meld, or a file.")
    ] = "starter",
    subset: Annotated[str, Option(metavar="NAMES", help="As in `run scope`.")] = "all",
    framings: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="A file or folder of your own pairs. Repeats."),
    ] = None,
    screen: Annotated[Path | None, Option(help="The screening list of a ProofWiki corpus.")] = None,
    codebook: Annotated[
        str, Option(metavar="NAME|FILE", help="repaired, original, or a TOML file.")
    ] = "repaired",
    size: Annotated[int, Option(help="Planted widenings. About 7 requests go with each.")] = 40,
    max_tokens: MaxTokens = 8192,
    seed: Annotated[int, Option(help="Chooses the trials. Even and odd seeds share no item.")] = 0,
) -> "Plan":
    """Can this judge be trusted? It codes trials whose right codes are known.

    To see it work without a key, name a scripted judge: baseline/answer-key passes, and
    baseline/always-equal, always-sup, vocabulary and invented-spans fail.
    """
    from jumpscope.scope.validation.experiment import plan

    return plan(
        corpus,
        subset=subset,
        framings=framings,
        screen=screen,
        codebook=codebook,
        size=size,
        max_tokens=max_tokens,
        seed=seed,
    )


@app.command(epilog="Example: jumpscope sample runs/scope --to sheet.csv")
def sample(
    folder: ScopeRun,
    to: Annotated[Path, Option(metavar="FILE.csv", help="The new spreadsheet.")],
    size: Annotated[int, Option(help="Rewrites in the sample.")] = 60,
    seed: Seed = 0,
) -> None:
    """Write a blind, stratified sample of a scope run's rewrites, for a person to code.

    When the sheet comes back, give it to `jumpscope attach --codes`.
    """
    from jumpscope.scope.agreement.sheets import write_sample

    rows, instructions = write_sample(folder, to, size, seed)
    print_text(f"Wrote {rows:,} rewrites to {to}, and {instructions} to go with it", error=True)


@app.command(epilog="Example: jumpscope attach runs/scope --codes sheet.csv --coder Ada")
def attach(
    folder: ScopeRun,
    validation: Annotated[
        Path | None, Option(metavar="DIR", help="A folder made by `run validate --out`.")
    ] = None,
    codes: Annotated[
        Path | None, Option(metavar="FILE.csv", help="A sheet from `sample`, filled in.")
    ] = None,
    coder: Annotated[str | None, Option(metavar="NAME", help="Who filled it in.")] = None,
    replace: Annotated[
        bool, Option("--replace", help="Let the sheet change this coder's earlier codes.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Keep with a scope run the verdict on its judge, or a person's codes, for its report."""
    from jumpscope.folders import PAGE_NAME, read_report
    from jumpscope.scope.agreement.sheets import attach_codes
    from jumpscope.scope.validation.standing import attach_validation, verdict_finding

    results: list[tuple[object, str]]
    if validation and not (codes or coder):
        verdicts = attach_validation(folder, validation)
        results = [(v, verdict_finding(v["judge"], v).text) for v in verdicts]
    elif codes and coder and not validation:
        rows = attach_codes(folder, codes, coder, replace=replace)
        results = [(rows._asdict(), f"Kept {rows.coded:,} coded rows; {rows.blank:,} had no code.")]
    else:
        raise InputError("give either --validation DIR, or --codes FILE with --coder NAME")
    read_report(folder, page=folder / PAGE_NAME)
    for record, text in results:
        print_json(record) if as_json else print_text(text)


@app.command(epilog="Example: jumpscope agreement runs/scope --to adjudicated.csv")
def agreement(
    folder: ScopeRun,
    to: Annotated[
        Path | None,
        Option(metavar="FILE.csv", help="Also write every coder's codes and their majority."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """How far a scope run's judges agree, with each other and with people: κ, α and majorities."""
    from jumpscope.scope.agreement import report

    if to:
        report.write_codes(folder, to)
        print_text(f"Wrote {to}", error=True)
    show_report(report.agreement(folder), everything=True, as_json=as_json)
