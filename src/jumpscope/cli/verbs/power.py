"""`jumpscope power`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from jumpscope.cli.app import AsJson, Seed, app, print_json, print_text

if TYPE_CHECKING:
    from jumpscope.stats.power import Changes, Design


class Instrument(StrEnum):
    SCOPE = "scope"
    JUMP = "jump"


# Each paper's own items, samples and rate: promotion for scope, the Kan-default rate for jump.
DESIGNS = {Instrument.SCOPE: (37, 1, 0.216), Instrument.JUMP: (9, 6, 0.0)}
CORRELATIONS = [0, 0.25, 0.5, 0.75, 1]


@app.command(epilog="Example: jumpscope power scope --n 120 --k 3 --correlation 0.5")
def power(
    instrument: Annotated[
        Instrument, typer.Argument(help="Whose paper supplies the defaults.")
    ] = Instrument.SCOPE,
    n: Annotated[
        int | None, typer.Option("--n", "--items", "-n", help="Items. [scope: 37, jump: 9]")
    ] = None,
    k: Annotated[
        int | None,
        typer.Option("--k", "--samples", "-k", help="Samples of each item. [scope: 1, jump: 6]"),
    ] = None,
    base_rate: Annotated[
        float | None, typer.Option(help="The rate to compare with. [scope: 0.216, jump: 0]")
    ] = None,
    correlation: Annotated[
        list[float] | None,
        typer.Option(
            "--correlation",
            "--icc",
            help="Between samples of one item, from 0 to 1. Repeats. [default: a range]",
        ),
    ] = None,
    power: Annotated[float, typer.Option(help="The chance of detecting the change.")] = 0.8,
    alpha: Annotated[float, typer.Option(help="The two-sided significance level.")] = 0.05,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Find the smallest change in a rate that a run can detect."""
    from dataclasses import asdict

    from jumpscope.stats.power import Design, fewest_items, simulated_effect, smallest_effect

    paper_n, paper_k, paper_rate = DESIGNS[instrument]
    n, k = paper_n if n is None else n, paper_k if k is None else k
    base_rate = paper_rate if base_rate is None else base_rate
    designs = [
        Design(n, k, base_rate, within, power, alpha)
        for within in correlation or (CORRELATIONS if k > 1 else [0])
    ]
    if n < (fewest := fewest_items(alpha)):
        print_text(f"warning: a test by item needs {fewest} items to reach {alpha:g}", error=True)
    results = [(d, smallest_effect(d), simulated_effect(d, seed)) for d in designs]
    if not as_json:
        _print_results(results)
        return
    for design, formula, simulated in results:
        row = {**asdict(design), "effective_n": design.effective_n, **formula._asdict()}
        print_json({**row, "simulated": simulated and simulated._asdict()})


def _print_results(results: list[tuple["Design", "Changes", "Changes | None"]]) -> None:
    from jumpscope.report.document import Table
    from jumpscope.report.terminal import print_table

    def points(changes: "Changes", digits: int) -> str:
        found = ((sign, c) for sign, c in zip((100, -100), changes, strict=True) if c)
        rounded = (float(f"{sign * change:.{digits}g}") for sign, change in found)
        return " or ".join(f"{change:+g}" for change in rounded) or "none"

    first = results[0][0]
    title = (
        f"Smallest detectable change from {100 * first.base_rate:g}%, in points, "
        f"at n = {first.n:,} and k = {first.k:,}"
    )
    columns = ["correlation in an item", "effective n", "by formula", "by simulation"]
    rows = [
        (
            f"{design.correlation:g}",
            round(design.effective_n),
            points(formula, 3),
            simulated and points(simulated, 2),
        )
        for design, formula, simulated in results
    ]
    note = (
        f"Two conditions of this size; power {first.power:g}, two-sided α = {first.alpha:g}.\n"
        "The formula is the scope paper's. The simulation is of the exact test by item\n"
        "that reports use: where it is given, plan by it."
    )
    print_table(Table("power", title, columns, rows, note))
