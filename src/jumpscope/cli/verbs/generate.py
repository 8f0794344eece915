"""`jumpscope generate`"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from jumpscope.cli.app import AsJson, Seed, app, print_json, print_text


@app.command(epilog="Example: jumpscope generate --count 20 --level 2 --seed 1 --out puzzles")
def generate(
    out: Annotated[Path, Option(metavar="DIR", help="The folder. The same command resumes it.")],
    count: Annotated[int, Option(help="How many puzzles, no two isomorphic.")] = 10,
    level: Annotated[int, Option(help="From 1, which is easy, to 5.")] = 2,
    seed: Seed = 0,
    lure: Annotated[
        int,
        Option(help="Kan breaks 1: a plain constraint; 2: only indirect ones; 3: just one such."),
    ] = 1,
    split: Annotated[
        Literal["all", "train", "test"], Option(help="Train and test share no category.")
    ] = "all",
    jobs: Annotated[int | None, Option(help="Processes. By default, one for each core.")] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Use this Dask cluster instead.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write new certified puzzles to DIR, and their controls to DIR/controls."""
    from dataclasses import asdict

    from jumpscope.jump.generation import Recipe
    from jumpscope.jump.generation.folder import write_puzzles

    recipe = Recipe(level, seed, lure, split)
    try:
        made = write_puzzles(out, recipe, count, jobs=jobs, scheduler=scheduler)
    except KeyboardInterrupt:
        print_text(f"stopped: {out} keeps what was made, and the same command goes on", error=True)
        raise
    if as_json:
        print_json({"out": str(out), **asdict(recipe), **asdict(made)})
        return
    print_text(f"{out}: {made.puzzles} puzzles ({made.new} new) on {made.categories} categories")
    for label, number in {
        "no Kan extension is the smallest": made.no_kan_is_smallest,
        "Lan and Ran differ in size": made.lan_and_ran_differ_in_size,
        "every constraint meets the 10% floor": made.floor_met_by_all,
        "propagation alone solves it": made.propagation_solves,
    }.items():
        print_text(f"  {label:<38}{number:>6}  {number / made.puzzles:>4.0%}")
