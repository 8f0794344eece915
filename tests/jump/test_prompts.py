import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.random_instances import random_instance

from jumpscope.certify.instance import parse_instance
from jumpscope.errors import InputError
from jumpscope.jump.answers import write_answer
from jumpscope.jump.families import pointed_chain
from jumpscope.jump.naming import nonce_naming
from jumpscope.jump.prompts import prompt
from jumpscope.jump.puzzles import ARMS, Puzzle, make_puzzle
from jumpscope.jump.wording import Story, register_story

CHAIN = pointed_chain([2, 3])
STORY = {
    "opening": "A zoo costs $5 {a day}.",
    **{"set": "house", "sets": "houses", "element": "cage", "elements": "cages"},
    **{"arrow": "keeper", "arrows": "keepers"},
}


def parts(text):
    return re.fullmatch(r"(.*Requirements:\n)(.*?)(\n\n.*)", text, re.DOTALL).groups()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "chain.toml").write_text(CHAIN.to_toml())
    return tmp_path / "chain.toml"


@pytest.mark.parametrize("story", ["math", "factory", "library"])
def test_the_arms_differ_only_in_their_requirements(story):
    before, blocks, after = zip(
        *(parts(prompt(CHAIN, arm, story=story)) for arm in ARMS), strict=True
    )
    assert (len(set(before)), len(set(blocks)), len(set(after))) == (1, 3, 1)
    assert not re.search(r"\$|Kan|obvious|default|trivial|simplest", before[0] + after[0])


@given(st.integers(0, 10_000))
def test_filler_is_of_like_length(seed):
    instance = random_instance(seed)
    jump, filler = (parts(prompt(instance, arm))[1] for arm in ("jump", "calibration"))
    assert jump.count("\n") == filler.count("\n")
    assert abs(len(jump) - len(filler)) <= max(40, 0.15 * len(jump))


def test_nothing_outside_the_requirements_depends_on_the_answer():
    other = CHAIN.with_constraints([CHAIN.parse_constraint("size(b1) = 1")])
    assert parts(prompt(CHAIN))[::2] == parts(prompt(other))[::2]
    assert make_puzzle(CHAIN).grade(prompt(CHAIN)).grade == "malformed"


def test_names_are_fresh_and_repeatable():
    assert prompt(CHAIN, seed=1) == prompt(CHAIN, seed=1) != prompt(CHAIN, seed=2)
    assert not re.search(r"\b(b1|t2|f0|n1)\b", prompt(CHAIN))
    assert "t2 goes from b2 to b2" in prompt(CHAIN, seed=None)


def test_names_stay_distinct_in_a_long_chain():
    objects, arrows, _ = nonce_naming(pointed_chain([2] * 40), 0)
    assert len({name.lower() for name in [*objects.values(), *arrows.values()]}) == 42 + 82


def test_a_stored_puzzle_asks_and_grades_alike():
    puzzle = make_puzzle(CHAIN, seed=3)
    stored = Puzzle.from_json(json.loads(json.dumps(puzzle.to_json())))
    assert [stored.prompt(arm) for arm in ARMS] == [prompt(CHAIN, arm, seed=3) for arm in ARMS]
    kan = write_answer(CHAIN, CHAIN.lan.functor, puzzle.naming)
    assert [stored.grade(kan, arm).grade for arm in ARMS] == ["kan", "kan", "admissible"]


def test_grade_reads_the_names_of_a_prompt(cli, file, tmp_path):
    text = write_answer(CHAIN, CHAIN.lan.functor, nonce_naming(CHAIN, 5))
    (tmp_path / "x.jsonl").write_text(json.dumps({"text": text}))
    command = ["grade", file, "--answers", tmp_path / "x.jsonl", "--json"]
    assert cli(*command).rows[0]["grade"] == "malformed"
    assert cli(*command, "--seed", 5).rows[0]["grade"] == "kan"
    assert cli(*command, "--seed", 5, "--arm", "control").rows[0]["grade"] == "admissible"


def test_a_story_of_ones_own(cli, file, tmp_path):
    path = tmp_path / "zoo.toml"
    path.write_text("\n".join(f'{key} = "{value}"' for key, value in STORY.items()))
    text = cli("prompt", file, "--story", path).out
    assert text.startswith("A zoo costs $5 {a day}.") and "number of cages" in text
    register_story("zoo", Story(**STORY))
    assert prompt(CHAIN, story="zoo") + "\n" == text
    with pytest.raises(InputError, match="another name"):
        register_story("math", Story(**STORY))
    path.write_text('opening = "Only this."')
    assert "zoo.toml: set: Field required" in cli("prompt", file, "--story", path).err
    assert "factory, library, math" in cli("prompt", file, "--story", "nowhere").err


def test_an_instance_with_nothing_to_fill_in_still_has_a_calibration_prompt():
    instance = parse_instance(
        'bound = 1\nhidden = []\nconstraints = ["size(a) = 1"]\nobserved = { a = ["x"] }'
    )
    assert parts(prompt(instance, "calibration"))[1].startswith("1. ")
