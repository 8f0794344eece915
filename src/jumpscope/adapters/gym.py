"""Importing this module registers the dataset and curriculum "jumpscope" with reasoning-gym."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

from jumpscope.adapters.exercises import Arm, exercise, reward
from jumpscope.errors import InputError
from jumpscope.jump.generation import LEVELS, Recipe, generate_one
from jumpscope.jump.generation.levels import Split
from jumpscope.jump.wording import DEFAULT_STORY, find_story

NAME = "jumpscope"


@dataclass
class JumpConfig:
    level: int = 1
    lure: int = 1
    split: Split = "train"
    # On jumps alone, a model could learn that the Kan extension is never right.
    arm: Arm | Literal["both"] = "both"
    story: str = DEFAULT_STORY
    scratchpad: bool = False
    seed: int | None = None
    size: int = 500

    def validate(self) -> None:
        Recipe(self.level, 0, self.lure, self.split)
        find_story(self.story)
        if self.arm not in (*get_args(Arm), "both"):
            raise InputError(f'there is no arm "{self.arm}"; choose from jump, control, both')


class JumpDataset(ProceduralDataset):  # type: ignore[misc]
    """Entry i is made on demand from the generator's puzzle i, so a puzzle may recur."""

    def __init__(self, config: JumpConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)

    def __getitem__(self, index: int) -> dict[str, Any]:
        config = self.config
        recipe = Recipe(config.level, self.seed, config.lure, config.split)
        puzzle = generate_one(recipe, index).puzzle(self.seed)
        # In twos, since the generator's own two kinds of puzzle alternate.
        arm = get_args(Arm)[index // 2 % 2] if config.arm == "both" else config.arm
        made = exercise(puzzle, arm, story=find_story(config.story), scratchpad=config.scratchpad)
        metadata = {
            "source_dataset": NAME,
            "source_index": index,
            "arm": arm,
            "key": made["key"],
            "difficulty": {"level": config.level, "lure": config.lure},
        }
        return {"question": made["prompt"], "answer": made["answer"], "metadata": metadata}

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return reward(answer, entry["metadata"]["key"])


class JumpCurriculum(BaseCurriculum):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(JumpCurriculum.__name__, JumpConfig)
        self._define_attributes(
            ScalarAttributeDefinition(
                name="level",
                field_name="level",
                levels=list(LEVELS),
                description="The generator's level: more sets, arrows and constraints",
            )
        )


register_dataset(NAME, JumpDataset, JumpConfig, JumpCurriculum)
