"""`report`, `answers`, `export` and `import`: the verbs that work on any run folder."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from jumpscope.cli.app import AsJson, app, print_json, print_text
from jumpscope.cli.running import Everything, show_report

Folder = Annotated[Path, Argument(metavar="DIR", help="A folder made by `run --out`.")]
_SHOWN_WARNINGS = 10


@app.command(epilog="Example: jumpscope report runs/a runs/b --html both.html")
def report(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="One run, or several.")],
    html: Annotated[Path | None, Option(metavar="FILE", help="Write the report as a page.")] = None,
    files: Annotated[
        Path | None,
        Option(metavar="DIR", help="Write its tables, figures and methods for a paper."),
    ] = None,
    everything: Everything = False,
    as_json: AsJson = False,
) -> None:
    """Report on a run, finished or not, or compare several."""
    from jumpscope.folders import read_report

    result = read_report(*folders, page=html)
    show_report(result, everything, as_json)
    if html:
        print_text(f"Wrote {html}", error=True)
    if files:
        from jumpscope.report.files import write_for_paper

        print_text(f"Wrote {len(write_for_paper(result, files))} files in {files}", error=True)


@app.command(epilog="Example: jumpscope answers runs/first --json > answers.jsonl")
def answers(folder: Folder, as_json: AsJson = False) -> None:
    """List a run's stored answers, each with its grade or codes."""
    from jumpscope.folders import read_answers

    for row in read_answers(folder):
        if as_json:
            print_json(row)
            continue
        place = f"{row['model']}, {row['item']}, {row['arm']} {row['sample']}"
        print_text(f"== {row['id']} ({place}): {row.get('grade', row['status'])}\n{row['text']}\n")


@app.command(epilog="Example: jumpscope export runs/batch --format openai > batch.jsonl")
def export(
    folder: Folder,
    format: Annotated[
        Literal["plain", "openai", "anthropic"], Option(help="Plain rows, or a provider's batch.")
    ] = "plain",
    model: Annotated[str | None, Option(metavar="NAME", help="Only this model or judge.")] = None,
    limit: Annotated[int | None, Option(min=1, help="At most this many requests.")] = None,
    omit_temperature: Annotated[
        bool, Option("--omit-temperature", help="For a model that refuses one. Tell `import` too.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="The output is always JSON Lines.")] = True,
) -> None:
    """Print the unanswered requests, to be answered elsewhere."""
    from jumpscope.runs.exchange import export_requests

    rows = export_requests(folder, format=format, model=model, omit_temperature=omit_temperature)
    for row in islice(rows, limit):
        print_json(row)


@app.command("import", epilog='Example: jumpscope import runs/batch out.jsonl --note "Batch API"')
def import_(
    folder: Folder,
    file: Annotated[
        Path, Argument(help="Rows of id, text and finish_reason, or a batch's output.")
    ],
    note: Annotated[str, Option(help="How the answers were obtained, for the report.")] = "",
    omit_temperature: Annotated[
        bool, Option("--omit-temperature", help="The model was given none, as in a chat window.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Store answers to exported requests. A stored answer is never replaced."""
    from jumpscope.folders import import_answers

    result = import_answers(folder, file, note, omit_temperature=omit_temperature)
    warnings = [
        f"{where}: conflicts with an earlier answer, which stays" for where in result.conflicts
    ]
    warnings += [f"{failure}; the request stays open" for failure in result.failed]
    for warning in warnings[:_SHOWN_WARNINGS]:
        print_text(f"warning: {warning}", error=True)
    if as_json:
        print_json(asdict(result))
        return
    print_text(
        f"Added {result.added:,} answers. Skipped {result.repeated:,} already stored,"
        f" {len(result.conflicts):,} in conflict and {len(result.failed):,} failed."
        f" {result.unanswered:,} requests are unanswered."
    )
