"""The prompt for any instance, certified or not, and the grades of a file of answers."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from jumpscope.certify.instance import Instance
from jumpscope.errors import InputError
from jumpscope.files import read_json_lines
from jumpscope.jump.grading import Grade
from jumpscope.jump.naming import nonce_naming, own_naming
from jumpscope.jump.puzzles import Arm, Puzzle, controls_of, given_control
from jumpscope.jump.wording import DEFAULT_STORY, Story, find_story


def prompt(
    instance: Instance,
    arm: Arm = "jump",
    *,
    seed: int | None = 0,
    story: str | PathLike[str] | Story = DEFAULT_STORY,
    scratchpad: bool = False,
    control: Instance | str | None = None,
) -> str:
    """The text that a run with this seed would send. With no seed, it uses the file's own names.

    `control` is "lan", "ran" or a control of your own; by default the first that can be built.
    """
    puzzle = _uncertified(instance, arm, seed, control)
    return puzzle.prompt(arm, story=find_story(story), scratchpad=scratchpad)


def grade_file(
    instance: Instance,
    answers: str | PathLike[str],
    arm: Arm = "jump",
    *,
    seed: int | None = None,
    control: Instance | str | None = None,
) -> list[Grade]:
    """The grade of each row of a JSON Lines file with `text` and, optionally, `finish_reason`.

    Answers use the instance's own names or, given a seed, those of that seed's prompt.
    """
    puzzle = _uncertified(instance, arm, seed, control)
    puzzle.stated(arm)
    rows = list(_rows(Path(answers)))
    if not rows:
        raise InputError(f'{answers}: no answers; write one {{"text": "..."}} on each line')
    return [puzzle.grade(text, arm, finish_reason=reason) for text, reason in rows]


def _rows(path: Path) -> Iterator[tuple[str | None, str | None]]:
    for where, row in read_json_lines(path, required=["text"]):
        for key in ("text", "finish_reason"):
            if not isinstance(row.get(key), str | None):
                raise InputError(f'{where}: "{key}" must be a string or null')
        yield row["text"], row.get("finish_reason")


def _uncertified(
    instance: Instance, arm: Arm, seed: int | None, control: Instance | str | None
) -> Puzzle:
    naming = own_naming(instance) if seed is None else nonce_naming(instance, seed)
    if arm != "control":
        return Puzzle("the instance", instance, naming)
    if isinstance(control, Instance):
        return Puzzle("the instance", instance, naming, (given_control(control, instance),))
    controls, missing = controls_of(instance)
    wanted = tuple(each for each in controls if control is None or each.target in (control, "both"))
    return Puzzle("the instance", instance, naming, wanted, missing)
