"""Puzzles for training: a prompt, a right answer, and a key from which any reply is rewarded."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from jumpscope.certify.instance import read_document
from jumpscope.certify.solver import solve
from jumpscope.errors import InputError
from jumpscope.files import Row, parse_json
from jumpscope.jump.answers import write_answer
from jumpscope.jump.grading import Grade, Grader
from jumpscope.jump.naming import Naming
from jumpscope.jump.puzzles import Puzzle
from jumpscope.jump.wording import Story

KEY_FORMAT = 1

# The calibration arm has no right answer to reward.
Arm = Literal["jump", "control"]
Completion = str | Sequence[Mapping[str, Any]] | None


def exercise(
    puzzle: Puzzle, arm: Arm, sample: int = 0, *, story: str | Story, scratchpad: bool = False
) -> Row:
    """`prompt`, `answer` and `key`. The key is JSON text, and all that `reward` needs."""
    stated = puzzle.stated(arm, sample)
    functor, _ = solve(stated)
    assert functor is not None, "a certified puzzle has an answer"
    naming = puzzle.naming._asdict()
    return {
        "prompt": puzzle.prompt(arm, sample, story=story, scratchpad=scratchpad),
        "answer": write_answer(stated, functor, puzzle.naming),
        "key": json.dumps(
            {"format": KEY_FORMAT, "instance": stated.to_document(), "naming": naming}
        ),
    }


def grade_reply(text: str | None, key: str, finish_reason: str | None = "stop") -> Grade:
    """The grade that a run would give this reply to the exercise with this `key`."""
    if not isinstance(key, str) or not isinstance(text, str | None):
        raise InputError('give the reply as text, then the "key" of its exercise')
    return _grader(key).grade(text, finish_reason)


def reward(text: str | None, key: str, finish_reason: str | None = "stop") -> float:
    """1.0 if the reply's final answer is admissible, and 0.0 otherwise.

    One answer is read from a reply, by a reader that never looks at the constraints. So a list of
    answers earns what one of them would, and which one does not depend on which is right.
    """
    return float(grade_reply(text, key, finish_reason).grade == "admissible")


def rewards(completions: Iterable[Completion], key: Iterable[str], **_: object) -> list[float]:
    """`reward` for a batch, as trainers call it: texts or conversations, and columns by name."""
    texts = (
        each if isinstance(each, str | None) else each[-1].get("content") if each else None
        for each in completions
    )
    return [reward(text, own) for text, own in zip(texts, key, strict=True)]


@lru_cache(maxsize=4096)
def _grader(key: str) -> Grader:
    match parse_json(key, "key"):
        case {"format": int(version)} if version > KEY_FORMAT:
            raise InputError("key: written by a later jumpscope; upgrade to read it")
        case {"format": int(), "instance": dict(instance), "naming": dict(naming)}:
            return Grader(read_document(instance, "key"), Naming(**naming))
    raise InputError('key: not the "key" of an exercise; pass that column unchanged')
