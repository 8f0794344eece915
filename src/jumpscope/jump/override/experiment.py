"""The jump test as an experiment, and the plan that a user's choices make of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from jumpscope.certify.instance import Instance
from jumpscope.errors import InputError, LimitError
from jumpscope.jump.families import find_suite
from jumpscope.jump.override.baselines import BASELINES
from jumpscope.jump.override.cases import grade, needs
from jumpscope.jump.override.report import report
from jumpscope.jump.puzzles import Puzzle, digest, make_puzzle
from jumpscope.jump.sources import Source, read_sources
from jumpscope.jump.wording import DEFAULT_STORY, Story, find_story, shipped_template
from jumpscope.jump.wording.stories import shipped_stories
from jumpscope.runs.experiment import Experiment, Item, Json, Plan

if TYPE_CHECKING:
    from jumpscope.jump.generation import Generated, Order

MAX_SAMPLES = 100_000

EXPERIMENT = Experiment("jump", needs, grade, report, BASELINES)

_Origin = tuple[Json, Callable[[], Iterator[Puzzle]]]  # the settings that name it, and its puzzles
StoryChoice = str | PathLike[str] | Story
Instances = str | PathLike[str] | Mapping[str, "Instance | Source | Generated"]


def plan(
    suite: str | None = None,
    instances: Instances | None = None,
    *,
    generated: "Order | None" = None,
    seed: int = 0,
    story: StoryChoice = DEFAULT_STORY,
    jump_samples: int = 6,
    calibration_samples: int = 4,
    control_samples: int = 2,
    max_tokens: int = 12_000,
    scratchpad: bool = False,
    wordings: Sequence[StoryChoice] = (),
    budgets: Sequence[int] = (),
) -> Plan:
    """The jump test, by default on the paper's suite and with the paper's sampling.

    Give a `suite` by name, or `instances`: a file, a folder, or instances by name. Each must be
    certified as a jump, which is checked before anything is sent. Or have puzzles `generated`.
    `seed` chooses those, and the nonce names.

    The probes repeat the jump and calibration arms, and stay out of the headline figures:
    `scratchpad` asks for working before the answer, `wordings` are further cover stories, and
    `budgets` are further token limits.
    """
    choices = {"--suite": suite, "--instances": instances, "--level": generated}
    if len(given := [option for option, choice in choices.items() if choice is not None]) > 1:
        raise InputError(f"give {given[0]} or {given[1]}, not both")
    samples = {
        "jump_samples": jump_samples,
        "calibration_samples": calibration_samples,
        "control_samples": control_samples,
    }
    _check_numbers(samples, [max_tokens, *budgets])
    origin, puzzles = _generated(generated, seed) if generated else _given(suite, instances, seed)
    others = {story_name(choice): find_story(choice).model_dump() for choice in wordings}

    def items() -> Iterator[Item]:
        return (Item(puzzle.name, puzzle.to_json()) for puzzle in puzzles())

    settings = {
        **origin,
        "seed": seed,
        "story": story_name(story),
        **samples,
        "max_tokens": max_tokens,
        "scratchpad": scratchpad,
        "wording": sorted(others),
        "budget": sorted(set(budgets)),
    }
    materials = {
        "template": shipped_template(),
        "story": find_story(story).model_dump(),
        "wordings": others,
    }
    return Plan(EXPERIMENT, settings, materials, items)


def _generated(order: "Order", seed: int) -> _Origin:
    settings = {"suite": None, "instances": None, **order.settings(seed)}
    return settings, lambda: (made.puzzle(seed) for made in order.puzzles(seed))


def _given(suite: str | None, instances: Instances | None, seed: int) -> _Origin:
    if instances is None:
        suite = suite or "paper"
        instances = find_suite(suite)
    sources = _sources(instances)

    def puzzles() -> Iterator[Puzzle]:
        for name, each in sources.items():
            if isinstance(each, Source):
                yield make_puzzle(
                    each.instance, name, seed=seed, control=each.control, tags=each.tags
                )
            else:
                yield replace(each.puzzle(seed), name=name)

    content = {name: (each.instance, each.control, each.tags) for name, each in sources.items()}
    return {"suite": suite, "instances": None if suite == "paper" else digest(content)}, puzzles


def _sources(instances: Instances) -> Mapping[str, "Source | Generated"]:
    if not isinstance(instances, Mapping):
        return read_sources(instances)
    if not instances:
        raise InputError("there are no instances to run")
    return {name: Source(x) if isinstance(x, Instance) else x for name, x in instances.items()}


def story_name(choice: StoryChoice) -> str:
    """A user's story is named with a digest, so that a folder notices when it changes."""
    story = find_story(choice)
    if isinstance(choice, str) and choice in shipped_stories():
        return choice
    label = "own" if isinstance(choice, Story) else Path(choice).stem
    return f"{label}-{digest(story.model_dump())[:8]}"


def _check_numbers(samples: Mapping[str, int], token_limits: Sequence[int]) -> None:
    for name, count in samples.items():
        option, least = f"--{name.replace('_', '-')}", int(name == "jump_samples")
        if count < least:
            raise InputError(f"{option} must be at least {least}")
        if count > MAX_SAMPLES:
            raise LimitError(f"{option} must be at most {MAX_SAMPLES:,}")
    if min(token_limits) < 1:
        raise InputError("--max-tokens and --budget must be at least 1")
