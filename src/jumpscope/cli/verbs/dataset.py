"""`dataset puzzles`, `dataset answers` and `lm-eval-tasks`: files for other tools."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from jumpscope.cli.app import AsJson, Seed, app, print_json, print_text
from jumpscope.cli.verbs.folders import Folder
from jumpscope.cli.verbs.jump import Story

if TYPE_CHECKING:
    from jumpscope.adapters.data.tables import Written

dataset_app = Typer(
    help="Write puzzles or answers for `datasets` and pandas, with a data card.",
    epilog="Example: jumpscope dataset puzzles --level 2 --count 100 --out puzzles",
    no_args_is_help=True,
)
app.add_typer(dataset_app, name="dataset")

Out = Annotated[Path, Option(metavar="DIR", help="A new or empty folder.")]
Format = Annotated[Literal["jsonl", "parquet"], Option(help="Parquet needs the extra `parquet`.")]


@dataset_app.command(
    epilog="Example: jumpscope dataset puzzles --level 2 --count 100 --split train --out train"
)
def puzzles(
    out: Out,
    suite: Annotated[
        str | None, Option(metavar="NAME", help="paper (the default), levels-v1 or levels-v2.")
    ] = None,
    instances: Annotated[
        Path | None, Option(metavar="DIR", help="Your own jump instances: a folder or one file.")
    ] = None,
    level: Annotated[
        list[int] | None, Option(help="Generate new puzzles of this level. Repeats.")
    ] = None,
    count: Annotated[int | None, Option(help="With --level, as in `run jump`.")] = None,
    lure: Annotated[list[int] | None, Option(help="With --level, as in `run jump`.")] = None,
    split: Annotated[
        Literal["all", "train", "test"] | None, Option(help="With --level, as in `run jump`.")
    ] = None,
    jobs: Annotated[int | None, Option(help="With --level, as in `run jump`.")] = None,
    story: Story = "factory",
    scratchpad: Annotated[
        bool, Option("--scratchpad", help="Ask for working before the answer.")
    ] = False,
    seed: Seed = 0,
    format: Format = "jsonl",
    as_json: AsJson = False,
) -> None:
    """Write puzzles and their controls, each with a right answer and a key for the reward."""
    from jumpscope.adapters.data import write_puzzle_dataset
    from jumpscope.adapters.options import jump_plan

    origin = {"suite": suite, "instances": instances, "seed": seed, "story": story}
    order = {"level": level, "count": count, "lure": lure, "split": split, "jobs": jobs}
    plan = jump_plan(origin | order)
    _show(write_puzzle_dataset(plan, out, format=format, scratchpad=scratchpad), as_json)


@dataset_app.command(epilog="Example: jumpscope dataset answers runs/first --out answers")
def answers(folder: Folder, out: Out, format: Format = "jsonl", as_json: AsJson = False) -> None:
    """Write a run's answers, each with its prompt and its grade or codes."""
    from jumpscope.adapters.data import write_answer_dataset

    _show(write_answer_dataset(folder, out, format=format), as_json)


@app.command("lm-eval-tasks", epilog="Example: jumpscope lm-eval-tasks tasks")
def lm_eval_tasks(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder for --include_path.")],
) -> None:
    """Write the tasks jumpscope_jump and jumpscope_scope for lm-evaluation-harness."""
    from jumpscope.adapters.lm_eval import write_lm_eval_tasks

    for path in write_lm_eval_tasks(folder):
        print_text(f"Wrote {path}", error=True)


def _show(written: "Written", as_json: bool) -> None:
    if as_json:
        print_json({"file": str(written.file), "card": str(written.card), "rows": written.rows})
    else:
        print_text(f"{written.file}: {written.rows:,} rows, described in {written.card}")
