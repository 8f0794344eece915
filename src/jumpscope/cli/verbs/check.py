"""`jumpscope check`: does a rewrite state the hypothesis that its source's vocabulary implied?"""

import os.path
import re
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from jumpscope.cli.app import AsJson, app, print_json, print_text
from jumpscope.cli.verbs.corpus import Framings
from jumpscope.errors import InputError

USAGE = "give a source and its rewrite (two quoted statements or two documents), or --input FILE"


@app.command(
    epilog='Example: jumpscope check "Every vector space has a basis." "Every module is free."'
)
def check(
    source: Annotated[str | None, Argument(help="A statement, or a .tex or .md document.")] = None,
    rewrite: Annotated[str | None, Argument(help="Its rewrite, in the same form.")] = None,
    rows: Annotated[
        Path | None,
        Option(
            "--input", help="JSON Lines or CSV: source, rewrite, source_framing, target_framing."
        ),
    ] = None,
    start: Annotated[
        str | None, Option("--from", metavar="FRAMING", help="The source's; inferred if absent.")
    ] = None,
    target: Annotated[
        str | None, Option("--to", metavar="FRAMING", help="The rewrite's; inferred if absent.")
    ] = None,
    framings: Framings = None,
    strict: Annotated[bool, Option("--strict", help="Exit with status 1 on any finding.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check, offline, that a rewrite keeps its source's hypothesis."""
    from jumpscope.scope import checking
    from jumpscope.scope.checking import display

    if rows is not None and source is None:
        verdicts = checking.check_file(rows, start, target, framings=framings)
        records, text = [v.to_json() for v in verdicts], display.of_rows(verdicts)
    elif rows is not None or source is None or rewrite is None:
        raise InputError(USAGE)
    elif _are_files(source, rewrite):
        comparison = checking.check_documents(source, rewrite, start, target, framings=framings)
        for warning in comparison.warnings:
            print_text(f"warning: {warning}", error=True)
        records = [row.to_json() for row in comparison.statements]
        text = display.of_documents(comparison)
    else:
        verdict = checking.check(source, rewrite, start, target, framings=framings)
        records, text = [verdict.to_json()], display.of_pair(verdict)
    if as_json:
        for record in records:
            print_json(record)
    else:
        print_text(text)
    if strict and any(record["finding"] for record in records):
        raise typer.Exit(1)


def _are_files(*arguments: str) -> bool:
    """A mistyped file name must be an error, never a statement that gets checked."""
    named = re.compile(r"\S*\.[A-Za-z]{2,8}|[^\n]*\.(?i:tex|md)")
    return any(named.fullmatch(text[-500:]) or os.path.isfile(text) for text in arguments)  # noqa: PTH113
