"""`jumpscope power`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from jumpscope.cli.app import AsJson, app, print_json, print_text

if TYPE_CHECKING:
    from jumpscope.stats.power import Detectable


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
    as_json: AsJson = False,
) -> None:
    """Find the smallest change in a rate that a run can detect."""
    from dataclasses import asdict

    from jumpscope.stats.power import fewest_items, smallest_effect

    paper_n, paper_k, paper_rate = DESIGNS[instrument]
    n, k = paper_n if n is None else n, paper_k if k is None else k
    base_rate = paper_rate if base_rate is None else base_rate
    effects = [
        smallest_effect(n, k, base_rate, within, power=power, alpha=alpha)
        for within in correlation or (CORRELATIONS if k > 1 else [0])
    ]
    if n < (fewest := fewest_items(alpha)):
        print_text(f"warning: a test by item needs {fewest} items to reach {alpha:g}", error=True)
    if as_json:
        for effect in effects:
            print_json(asdict(effect))
    else:
        _print_effects(effects)


def _print_effects(effects: list["Detectable"]) -> None:
    from jumpscope.report.document import Table
    from jumpscope.report.terminal import print_table

    def points(change: float | None) -> str:
        return "none detectable" if change is None else f"{100 * change:#.3g} points"

    design = effects[0]
    title = (
        f"Smallest detectable change from {100 * design.base_rate:g}%, "
        f"at n = {design.n:,} and k = {design.k:,}"
    )
    columns = ["correlation in an item", "effective n", "increase", "decrease"]
    rows = [
        (f"{e.correlation:g}", round(e.effective_n), points(e.increase), points(e.decrease))
        for e in effects
    ]
    note = f"Two conditions of this size; power {design.power:g}, two-sided α = {design.alpha:g}."
    print_table(Table("power", title, columns, rows, note))
