"""What the two datasets hold, and what their cards say of it."""

import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from string import Template

from jumpscope.adapters.data.tables import Format, Written, write_table
from jumpscope.errors import InputError
from jumpscope.files import Row, column_name, read_text
from jumpscope.folders import read_answers, read_report
from jumpscope.report.cells import word
from jumpscope.report.document import Finding, Report, Table
from jumpscope.runs.experiment import Plan
from jumpscope.runs.store import reading


def write_puzzle_dataset(
    plan: Plan, out: Path | str, *, format: Format = "jsonl", scratchpad: bool = False
) -> Written:
    """A jump plan's puzzles and their controls, each with a right answer and a key for `reward`."""
    if plan.experiment.name != "jump":
        raise InputError(f"puzzles come from a jump plan, not a {plan.experiment.name} plan")
    origin = ("suite", "instances", "level", "count", "lure", "split", "seed", "story")
    settings = {name: value for name in origin if (value := plan.settings.get(name)) is not None}
    card = _card("puzzles.md", settings=_block(json.dumps(settings | {"scratchpad": scratchpad})))
    split = "train" if settings.get("split") == "train" else "test"
    return write_table(Path(out), _exercises(plan, scratchpad), card, split, format)


def write_answer_dataset(
    folder: Path | str, out: Path | str, *, format: Format = "jsonl"
) -> Written:
    """A run's answers, as `read_answers` gives them. The card has its method and its figures."""
    with reading(Path(folder)) as store:
        experiment, setup = store.experiment, store.setup()
    report = read_report(folder)
    figures = (f"{each.model}  {each.name}  {word(each.estimate)}" for each in report.metrics)
    credit = setup.materials.get("credit", "")
    card = _card(
        "answers.md",
        experiment=experiment,
        methods=_block("\n\n".join(filter(None, (report.methods, credit)))),
        figures=_block("\n".join(figures)),
        origins=_block("\n".join(_origins(report))),
        settings=_block(json.dumps(setup.settings)),
    )
    return write_table(Path(out), read_answers(folder), card, "test", format)


def _exercises(plan: Plan, scratchpad: bool) -> Iterator[Row]:
    from jumpscope.adapters.exercises import Arm, exercise
    from jumpscope.jump.puzzles import Puzzle
    from jumpscope.jump.wording import Story

    story = Story(**plan.materials["story"])
    for item in plan.items():
        puzzle = Puzzle.from_json(item.data)
        tags = {f"tag_{column_name(name)}": value for name, value in puzzle.tags.items()}
        forms: list[tuple[Arm, int]] = [("jump", 0)]
        forms += [("control", sample) for sample in range(len(puzzle.controls))]
        for arm, sample in forms:
            yield {
                "id": f"{item.id}/{arm}/{sample}",
                "item": item.id,
                "arm": arm,
                **exercise(puzzle, arm, sample, story=story, scratchpad=scratchpad),
                "chance": puzzle.chance.value if arm == "jump" else None,
                **tags,
            }


def _origins(report: Report) -> Iterator[str]:
    """Where the answers came from, and the report's warnings."""
    for block in report.blocks:
        if isinstance(block, Table) and block.key == "provenance":
            rows = (dict(zip(block.columns, row, strict=True)) for row in block.rows)
            yield from (f"{row['model']}: {row['origin']}" for row in rows)
        elif isinstance(block, Finding) and block.tone == "warning":
            yield f"Warning: {block.text}"


def _card(name: str, **parts: str) -> str:
    template = Template(read_text(Path(__file__).with_name(name)))
    return template.substitute(parts, version=version("jumpscope"))


def _block(text: str) -> str:
    """Indented, so that no name or note in it is read as Markdown or HTML."""
    text = text.encode(errors="replace").decode()
    return "\n".join(f"    {line}" for line in text.splitlines())
