"""The options that every `run` verb shares, and what happens once a verb has made its plan."""

import inspect
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer
from typer import Option

from jumpscope.cli.app import AsJson, print_json, print_text, run_app
from jumpscope.errors import InputError, Stopped

if TYPE_CHECKING:
    from jumpscope.report.document import Report
    from jumpscope.runs.experiment import Plan

Planner = TypeVar("Planner", bound=Callable[..., "Plan"])
Role = Literal["model", "judge"]

_NAMES = "PROVIDER/NAME, openai/NAME@URL, baseline/NAME or manual/NAME. Repeat for several."
BaseUrl = Annotated[
    str | None, Option(metavar="URL", help="The server of every hosted model that names none.")
]
ApiKeyEnv = Annotated[
    list[str] | None,
    Option(metavar="[MODEL=]VARIABLE", help="The environment variable with your server's key."),
]
Everything = Annotated[bool, Option("--all", help="Print every table, not only the main ones.")]


def run_verb(
    name: str, *, example: str, roles: tuple[Role, ...] = ("model",)
) -> Callable[[Planner], Planner]:
    """Make `jumpscope run NAME` from a function that turns its own options into a plan.

    The first of the `roles` is required on the command line.
    """

    def register(planner: Planner) -> Planner:
        own = inspect.signature(planner).parameters
        shared = dict(inspect.signature(_run).parameters)
        del shared["plan"]
        cast = [shared.pop(role) for role in ("model", "judge")]
        cast = [role for role in cast if role.name in roles]
        cast = [r.replace(default=r.empty) if r.name == roles[0] else r for r in cast]

        def command(**options: Any) -> None:
            _run(planner(**{option: options.pop(option) for option in own}), **options)

        in_help_order = [*cast, shared.pop("out"), *own.values(), *shared.values()]
        parameters = [option.replace(kind=option.KEYWORD_ONLY) for option in in_help_order]
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {option.name: option.annotation for option in parameters}
        run_app.command(name, help=inspect.getdoc(planner), epilog=f"Example: {example}")(command)
        return planner

    return register


def _run(
    plan: "Plan",
    out: Annotated[Path, Option(metavar="DIR", help="The run's folder. An old one is resumed.")],
    model: Annotated[list[str] | None, Option(metavar="NAME", help=_NAMES)] = None,
    judge: Annotated[
        list[str] | None, Option(metavar="NAME", help="A judge, named like a model.")
    ] = None,
    base_url: BaseUrl = None,
    api_key_env: ApiKeyEnv = None,
    concurrency: Annotated[int, Option(help="Calls in flight at once.")] = 8,
    timeout: Annotated[float, Option(help="Seconds to wait for one reply.")] = 1800,
    token_cap: Annotated[
        int | None, Option(min=0, help="Stop once the folder's answers have used this many tokens.")
    ] = None,
    defer: Annotated[
        bool, Option("--defer", help="Call no model: leave the requests for `export`.")
    ] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only count the requests and estimate their tokens.")
    ] = False,
    register: Annotated[
        Path | None, Option(metavar="FILE", help="Only freeze the study, by hash, in a new file.")
    ] = None,
    registration: Annotated[
        Path | None, Option(metavar="FILE", help="Report every departure from this registration.")
    ] = None,
    everything: Everything = False,
    as_json: AsJson = False,
) -> None:
    from jumpscope.folders import run
    from jumpscope.runs.runner import Calling

    if register and (registration or dry_run):
        raise InputError("--register only writes its file; use it alone, before the run")
    if register:
        _register(plan, register, model or [], judge or [], as_json)
        return
    if dry_run:
        _show_preview(plan, out, model or [], judge or [], as_json)
        return
    calling = Calling(base_url, api_key_env or (), concurrency, timeout, token_cap, defer)
    try:
        result = run(plan, out, model or [], judge or [], calling, registration=registration)
    except KeyboardInterrupt:
        raise Stopped("interrupted; every answer is kept, and the same command goes on") from None
    show_report(result.report, everything, as_json)
    print_text(f"Wrote {result.page}", error=True)
    for name, reason in result.outcome.reasons.items():
        left = result.outcome.usage[name].unanswered
        print_text(f"{name}: {left:,} requests are unanswered: {reason}", error=True)
    raise typer.Exit(0 if result.outcome.finished else 1)


def show_report(report: "Report", everything: bool, as_json: bool) -> None:
    from jumpscope.report import data, terminal

    if as_json:
        print_json(data.as_json(report))
    else:
        terminal.print_report(report, everything=everything)


def _register(
    plan: "Plan", file: Path, models: list[str], judges: list[str], as_json: bool
) -> None:
    from jumpscope.runs.registration import write_registration

    sha256 = write_registration(plan, file, models, judges)
    if as_json:
        print_json({"file": str(file), "sha256": sha256})
    else:
        print_text(f"{sha256}  {file}")
    print_text(f"Nothing was sent. Publish it, then run with --registration {file}", error=True)


def _show_preview(
    plan: "Plan", out: Path, models: list[str], judges: list[str], as_json: bool
) -> None:
    from jumpscope.report.document import Table
    from jumpscope.report.terminal import print_table
    from jumpscope.runs.preview import preview

    arms = [asdict(forecast) for forecast in preview(plan, out, models, judges)]
    counts = ("requests", "input_tokens", "most_output_tokens")
    totals = {count: sum(arm[count] for arm in arms) for count in counts}
    if as_json:
        print_json({**totals, "arms": arms})
        return
    columns = ["model", "arm", "requests", "input tokens, about", "output tokens, at most"]
    rows = [*(list(arm.values()) for arm in arms), ["all", "", *totals.values()]]
    note = "Nothing was sent. Requests that depend on what a reply says are not counted."
    print_table(Table("preview", "Requests to send", columns, rows, note))
