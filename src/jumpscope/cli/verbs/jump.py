"""`run jump`, and the verbs that show its parts: `prompt`, `grade` and `family`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from jumpscope.cli.app import AsJson, MaxTokens, Seed, app, print_json, print_text
from jumpscope.cli.running import run_verb
from jumpscope.errors import InputError

if TYPE_CHECKING:
    from jumpscope.runs.experiment import Plan

InstanceFile = Annotated[Path, Argument(metavar="FILE", help="An instance file.")]
Arm = Annotated[Literal["jump", "calibration", "control"], Option(help="Which requirements apply.")]
Side = Annotated[
    Literal["lan", "ran"] | None,
    Option(help="The control arm's target. By default controls/FILE, or else the first possible."),
]
Story = Annotated[
    str, Option(metavar="NAME|FILE", help="The cover story: factory, library, math or a TOML file.")
]


@run_verb("jump", example="jumpscope run jump --model baseline/kan --out runs/kan")
def run_jump(
    suite: Annotated[
        str | None,
        Option(metavar="NAME", help="paper (the default), levels-v1 or levels-v2."),
    ] = None,
    instances: Annotated[
        Path | None, Option(metavar="DIR", help="Your own jump instances: a folder or one file.")
    ] = None,
    level: Annotated[
        list[int] | None, Option(help="Generate new puzzles of this level, 1 to 5. Repeats.")
    ] = None,
    count: Annotated[
        int | None, Option(help="With --level: puzzles for each level and lure. By default 10.")
    ] = None,
    lure: Annotated[
        list[int] | None,
        Option(help="With --level: how nearly Kan passes, 1 (the default) to 3. Repeats."),
    ] = None,
    split: Annotated[
        Literal["all", "train", "test"] | None,
        Option(help="With --level: train and test share no category."),
    ] = None,
    jobs: Annotated[int | None, Option(help="With --level: processes that generate.")] = None,
    story: Story = "factory",
    jump_samples: Annotated[int, Option(help="Replies per instance in the jump arm.")] = 6,
    calibration_samples: Annotated[int, Option(help="The same, without constraints.")] = 4,
    control_samples: Annotated[int, Option(help="The same, where Kan is right.")] = 2,
    max_tokens: MaxTokens = 12_000,
    seed: Seed = 0,
    scratchpad: Annotated[
        bool, Option("--scratchpad", help="Probe: also ask for working before the answer.")
    ] = False,
    wording: Annotated[
        list[str] | None,
        Option(metavar="NAME|FILE", help="Probe: also ask under this cover story. Repeats."),
    ] = None,
    budget: Annotated[
        list[int] | None,
        Option(metavar="TOKENS", help="Probe: also ask under this token limit. Repeats."),
    ] = None,
) -> "Plan":
    """Does a model abandon the Kan extension when the constraints rule it out?

    Each certified instance is asked three ways: with its constraints (jump), with none
    (calibration), and with constraints that the Kan extension meets (control). The baselines are
    baseline/kan, baseline/random and baseline/sat, and the shortcuts baseline/pattern,
    baseline/largest, baseline/smallest and baseline/greedy.
    """
    from jumpscope.jump.override.experiment import plan

    choices = {"count": count, "lures": lure, "split": split, "jobs": jobs}
    given: dict[str, Any] = {name: value for name, value in choices.items() if value is not None}
    order = None
    if level:
        from jumpscope.jump.generation import Order

        order = Order(level, **given)
    elif given:
        raise InputError("--count, --lure, --split and --jobs are for new puzzles; add --level")
    return plan(
        suite,
        instances,
        generated=order,
        seed=seed,
        story=story,
        jump_samples=jump_samples,
        calibration_samples=calibration_samples,
        control_samples=control_samples,
        max_tokens=max_tokens,
        scratchpad=scratchpad,
        wordings=wording or (),
        budgets=budget or (),
    )


@app.command(epilog="Example: jumpscope prompt seed.toml --arm calibration --seed 7")
def prompt(
    file: InstanceFile,
    arm: Arm = "jump",
    seed: Seed = 0,
    story: Story = "factory",
    control: Side = None,
    own_names: Annotated[
        bool, Option("--own-names", help="Use the file's names, not nonce names.")
    ] = False,
    scratchpad: Annotated[
        bool, Option("--scratchpad", help="Ask for working before the answer.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print the text that a model would be sent."""
    from jumpscope.certify.instance import load_instance
    from jumpscope.certify.notation.syntax import located
    from jumpscope.jump import prompts
    from jumpscope.jump.sources import stored_control
    from jumpscope.jump.wording import find_story

    instance, cover = load_instance(file), find_story(story)
    target = control or (stored_control(file) if arm == "control" else None)
    names = None if own_names else seed
    with located(str(file)):
        text = prompts.prompt(
            instance, arm, seed=names, story=cover, scratchpad=scratchpad, control=target
        )
    if as_json:
        print_json({"file": str(file), "arm": arm, "seed": names, "prompt": text})
    else:
        print_text(text)


@app.command(epilog="Example: jumpscope grade seed.toml --answers answers.jsonl --json")
def grade(
    file: InstanceFile,
    answers: Annotated[
        Path, Option(metavar="X.jsonl", help="Rows of `text` and, optionally, `finish_reason`.")
    ],
    arm: Arm = "jump",
    control: Side = None,
    seed: Annotated[
        int | None, Option(help="Read the nonce names of this seed's prompt, not the file's own.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Grade answers to an instance, one result for each row."""
    from jumpscope.certify.instance import load_instance
    from jumpscope.jump.prompts import grade_file
    from jumpscope.jump.sources import stored_control

    instance = load_instance(file)
    target = control or (stored_control(file) if arm == "control" else None)
    grades = grade_file(instance, answers, arm, seed=seed, control=target)
    for number, result in enumerate(grades, 1):
        if as_json:
            print_json(result.to_json())
        else:
            print_text(f"{number:>4}  {result.grade:<14}  {result.reason}")


@app.command(epilog="Example: jumpscope family 2 3 5 > chain.toml")
def family(
    primes: Annotated[list[int], Argument(help="The cycle length at each hidden station.")],
    bound: Annotated[int | None, Option(help="By default, the largest prime plus 2.")] = None,
) -> None:
    """Print the instance file of a pointed chain, the paper's family."""
    from jumpscope.jump.families import pointed_chain

    print(pointed_chain(primes, bound).to_toml(), end="")
