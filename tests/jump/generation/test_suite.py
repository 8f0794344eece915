from collections import Counter

import pytest

from jumpscope.certify.decision import decide
from jumpscope.certify.integrity import propagation
from jumpscope.jump.families import find_suite
from jumpscope.jump.generation import Recipe, generate_one
from jumpscope.jump.grading import grade_functor
from jumpscope.jump.puzzles import digest
from jumpscope.jump.shortcuts import SHORTCUTS


@pytest.fixture(scope="module")
def suite():
    return find_suite("levels-v1")


def test_the_suite_never_changes(suite):
    """Published scores rest on it. Other puzzles are another suite, under another name."""
    content = {name: (each.instance, each.control) for name, each in suite.items()}
    assert digest(content) == "e25b45fa0b44fff5"


def test_the_suite_is_balanced_and_held_out(suite):
    assert Counter(each.tags["level"] for each in suite.values()) == dict.fromkeys(range(1, 6), 20)
    assert len({each.meta["fingerprint"] for each in suite.values()}) == len(suite)
    assert {each.meta["split"] for each in suite.values() if each.tags["level"] < 5} == {"test"}
    assert 3 * sum(not each.meta["kan_is_smallest"] for each in suite.values()) >= len(suite)


def test_prompts_and_answers_are_short(suite):
    for each in suite.values():
        assert len(each.puzzle().prompt().split()) < 2500
        assert len(each.instance.category.arrows) * each.instance.bound < 150


@pytest.mark.parametrize("name", ["level1-lure1-00000", "level2-lure1-00001", "level3-lure1-00001"])
def test_a_seed_still_gives_the_same_puzzle(suite, name):
    """If this fails, the generator has changed: undo that, or raise its VERSION and these files."""
    stored = suite[name]
    assert generate_one(Recipe(**stored.meta["recipe"]), stored.meta["index"]) == stored


@pytest.mark.parametrize("level", [3, 4, 5])
def test_hard_puzzles_are_certified_and_defeat_the_shortcuts(suite, level):
    made = suite[f"level{level}-lure1-00001"]
    assert decide(made.instance).verdict == "jump"
    assert decide(made.control).verdict == "control"
    assert not propagation(made.instance).lookahead_solves
    for guess in SHORTCUTS.values():
        assert grade_functor(made.instance, guess(made.instance)).grade != "admissible"
