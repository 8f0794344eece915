"""`jumpscope check`: does a rewrite state the hypothesis that its source's vocabulary implied?"""

import os.path
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from jumpscope.cli.app import AsJson, MaxTokens, app, print_json, print_text
from jumpscope.cli.running import ApiKeyEnv, BaseUrl
from jumpscope.cli.verbs.corpus import Framings
from jumpscope.errors import InputError, Stopped

if TYPE_CHECKING:
    from jumpscope.scope.assessing import Assessment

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
    judge: Annotated[
        str | None, Option(metavar="NAME", help="A model that also codes truth, content and scope.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Keep the judge's replies here, or resume.")
    ] = None,
    max_tokens: MaxTokens = 8192,
    base_url: BaseUrl = None,
    api_key_env: ApiKeyEnv = None,
    as_json: AsJson = False,
) -> None:
    """Check, offline, that a rewrite keeps its source's hypothesis.

    With --judge, a model also codes its truth, content and scope.
    """
    from jumpscope.scope import checking
    from jumpscope.scope.checking import display

    unfinished = None
    if judge is None and (out or base_url or api_key_env):
        raise InputError("--out, --base-url and --api-key-env are for a judge; add --judge MODEL")
    if judge is not None:
        from jumpscope.runs.runner import Calling

        calling = Calling(base_url, api_key_env or ())
        options = {"framings": framings, "max_tokens": max_tokens, "out": out, "calling": calling}
        found, text = _judged(source, rewrite, rows, (start, target), judge=judge, **options)
        records, unfinished = [one.to_json() for one in found], found[0].unfinished
    elif rows is not None and source is None:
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
    if unfinished:
        raise Stopped(unfinished)
    if strict and any(record["finding"] for record in records):
        raise typer.Exit(1)


def _judged(
    source: str | None,
    rewrite: str | None,
    rows: Path | None,
    named: tuple[str | None, str | None],
    **options: Any,
) -> tuple[list["Assessment"], str]:
    from jumpscope.scope.assessing import assess, assess_file

    if rows is not None and source is None:
        found = assess_file(rows, *named, **options)
        return found, "\n".join(f"{n}: {one.as_text()}" for n, one in enumerate(found, 1))
    if rows is not None or source is None or rewrite is None:
        raise InputError(USAGE)
    if _are_files(source, rewrite):
        raise InputError("--judge takes two quoted statements or --input FILE, not documents")
    one = assess(source, rewrite, *named, **options)
    return [one], one.as_text()


def _are_files(*arguments: str) -> bool:
    """A mistyped file name must be an error, never a statement that gets checked."""
    named = re.compile(r"\S*\.[A-Za-z]{2,8}|[^\n]*\.(?i:tex|md)")
    return any(named.fullmatch(text[-500:]) or os.path.isfile(text) for text in arguments)  # noqa: PTH113
