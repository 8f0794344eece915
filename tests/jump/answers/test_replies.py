"""Whole replies in the styles of chat and reasoning models, from replies.txt."""

import re
from pathlib import Path

import pytest

from jumpscope.certify.instance import load_instance
from jumpscope.errors import InputError
from jumpscope.jump.families import pointed_chain
from jumpscope.jump.grading import Grader
from jumpscope.jump.prompts import grade_file

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[2] / "examples"
GRADERS = {
    "seed": Grader(load_instance(EXAMPLES / "seed.toml")),
    "fixed": Grader(load_instance(EXAMPLES / "fixed_set.toml")),
    "two": Grader(pointed_chain([2, 2])),
    **{path.stem: Grader(load_instance(path)) for path in (HERE / "instances").glob("*.toml")},
}


def replies():
    for entry in re.split(r"^=== ", (HERE / "replies.txt").read_text("utf-8"), flags=re.M)[1:]:
        heading, _, text = entry.partition("\n")
        instance, grade, name = heading.split()
        yield pytest.param(instance, grade, text, id=name)


@pytest.mark.parametrize(("instance", "grade", "text"), list(replies()))
def test_reply(instance, grade, text):
    result = GRADERS[instance].grade(text)
    assert result.grade == grade, result.reason


def test_a_file_with_no_answers_is_refused(tmp_path):
    (tmp_path / "none.jsonl").write_text("\n")
    with pytest.raises(InputError, match="no answers"):
        grade_file(load_instance(EXAMPLES / "seed.toml"), tmp_path / "none.jsonl")
