"""The command's two groups of verbs, and the options and output that verbs share."""

import json
from typing import Annotated, Any

import typer

from jumpscope.cli.listing import ByTopic

# Plain help: formatting it with Rich would double the start-up time.
_PLAIN: dict[str, Any] = {
    "rich_markup_mode": None,
    "no_args_is_help": True,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}

app = typer.Typer(
    help="Measure two structural failures of language models in mathematics.",
    epilog="Example: jumpscope run jump --model baseline/sat --out runs/first",
    add_completion=False,
    cls=ByTopic,
    **_PLAIN,
)
run_app = typer.Typer(
    help="Run or resume an experiment, then report on it.",
    epilog="Example: jumpscope run jump --model openai/gpt-5 --out runs/gpt",
    **_PLAIN,
)
app.add_typer(run_app, name="run")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
MaxTokens = Annotated[int, typer.Option(min=1, help="The most tokens in one reply.")]


def print_json(row: object) -> None:
    print(json.dumps(row, allow_nan=False))


def print_text(text: str, *, error: bool = False) -> None:
    """Print text that may quote a user or a model, with control characters made visible."""
    from jumpscope.report.plain import printable

    typer.echo(printable(text), err=error)
