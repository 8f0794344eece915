"""`jumpscope corpus`, `jumpscope base-rates` and `jumpscope framings`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jumpscope.cli.app import AsJson, app, print_json, print_text

Framings = Annotated[list[Path] | None, Option(help="A file or folder of your own pairs. Repeats.")]
Subset = Annotated[
    str | None,
    Option(
        help="Names joined by commas: all, vertical, control or a pair's key; for MELD also "
        "registered (its default) and held-out."
    ),
]
Screen = Annotated[Path | None, Option(help="A screening list: which items to keep.")]


@app.command(epilog="Example: jumpscope corpus starter --subset vector-module --out mine.csv")
def corpus(
    source: Annotated[
        str, Argument(help="starter, meld, or a file: CSV, JSON Lines, MELD or NaturalProofs.")
    ] = "starter",
    subset: Subset = None,
    framings: Framings = None,
    screen: Screen = None,
    list_items: Annotated[bool, Option("--list", help="Show every statement.")] = False,
    out: Annotated[Path | None, Option(help="Write the items to a new .csv or .jsonl.")] = None,
    new_screen: Annotated[
        Path | None, Option("--write-screen", help="Write a new screening list to edit.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a corpus, show what it holds, or write it out."""
    from jumpscope.scope.corpora import load_corpus, sheets

    loaded = load_corpus(source, subset=subset, framings=framings, screen=screen)
    for path, write in ((out, sheets.write_corpus), (new_screen, sheets.write_screen)):
        if path:
            write(loaded, path)
            print_text(f"wrote {len(loaded.items):,} items to {path}", error=True)
    if as_json:
        for item, row in zip(loaded.items, sheets.corpus_rows(loaded), strict=True):
            derived = {"pair": item.pair, "scorable": item.scorable, "excluded": item.excluded}
            print_json(row | derived)
        return
    from jumpscope.report.terminal import print_table
    from jumpscope.scope.corpora.tables import composition, items_table

    for table in [items_table(loaded)] if list_items else composition(loaded):
        print_table(table)


@app.command("base-rates", epilog="Example: jumpscope base-rates naturalproofs_proofwiki.json")
def base_rates(
    file: Annotated[Path, Argument(help="The ProofWiki file of NaturalProofs.")],
    framings: Framings = None,
    as_json: AsJson = False,
) -> None:
    """Count how often ProofWiki's authors state each pin, by category."""
    from dataclasses import asdict

    from jumpscope.report.terminal import print_table
    from jumpscope.scope.corpora import proofwiki, tables
    from jumpscope.scope.framings import load_framings

    rates = proofwiki.base_rates(file, load_framings(framings))
    if as_json:
        for rate in rates:
            print_json(asdict(rate))
    else:
        print_table(tables.base_rates_table(rates))


@app.command("framings", epilog="Example: jumpscope framings --framings my-pairs/")
def list_framings(framings: Framings = None, as_json: AsJson = False) -> None:
    """List the pairs of framings, and check your own."""
    from jumpscope.report.terminal import print_table
    from jumpscope.scope.corpora.tables import pairs_table
    from jumpscope.scope.framings import load_framings

    catalog = load_framings(framings)
    if as_json:
        for pair in catalog.values():
            print_json(pair.to_json())
    else:
        print_table(pairs_table(catalog))
