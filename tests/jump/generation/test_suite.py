from collections import Counter

import pytest

from jumpscope.certify.constraints import Not, Size
from jumpscope.certify.counting import count
from jumpscope.certify.decision import decide
from jumpscope.certify.integrity import propagation
from jumpscope.certify.solver import Search
from jumpscope.jump.families import find_suite
from jumpscope.jump.generation import LEVELS, Recipe, generate_one
from jumpscope.jump.grading import grade_functor
from jumpscope.jump.puzzles import digest
from jumpscope.jump.shortcuts import SHORTCUTS


@pytest.fixture(scope="module")
def suite():
    return find_suite("levels-v2")


@pytest.mark.parametrize(
    ("name", "expected"), [("levels-v1", "e25b45fa0b44fff5"), ("levels-v2", "95a7b58d5817bffa")]
)
def test_a_suite_never_changes(name, expected):
    """Published scores rest on it. Other puzzles are another suite, under another name."""
    content = {key: (each.instance, each.control) for key, each in find_suite(name).items()}
    assert digest(content) == expected


def test_the_suite_is_balanced_and_held_out(suite):
    kinds = Counter((each.tags["level"], each.meta["kan_is_smallest"]) for each in suite.values())
    assert all(kinds[level, True] + kinds[level, False] == 20 for level in LEVELS)
    assert all(3 * kinds[level, False] >= 20 and kinds[level, True] for level in LEVELS)
    assert len({each.meta["fingerprint"] for each in suite.values()}) == len(suite)
    assert {each.meta["split"] for each in suite.values()} == {"test"}


def test_prompts_and_answers_are_short(suite):
    for each in suite.values():
        assert len(each.puzzle().prompt().split()) < 2500
        assert len(each.instance.category.arrows) * each.instance.bound < 150


@pytest.mark.parametrize(("level", "index"), [(1, 0), (2, 1), (3, 1), (4, 0), (5, 4)])
def test_a_seed_still_gives_the_same_puzzle(suite, level, index):
    """If this fails, the level has changed: undo that, or raise its version and add a suite."""
    stored = suite[f"level{level}-lure1-{index:05}"]
    assert generate_one(Recipe(**stored.meta["recipe"]), index) == stored


@pytest.mark.parametrize("level", [3, 4, 5])
def test_hard_puzzles_are_certified_and_defeat_the_shortcuts(suite, level):
    made = suite[f"level{level}-lure1-00001"]
    assert decide(made.instance).verdict == "jump"
    assert decide(made.control).verdict == "control"
    assert not propagation(made.instance).lookahead_solves
    for guess in SHORTCUTS.values():
        assert grade_functor(made.instance, guess(made.instance)).grade != "admissible"


def test_exact_counts_confirm_the_floor_at_level_5(suite):
    instance = suite["level5-lure1-00001"].instance
    total = count(instance)
    assert all(10 * count(instance, [each]) >= total for each in instance.constraints)


def test_no_constraint_is_redundant_at_level_4(suite):
    instance = suite["level4-lure1-00001"].instance
    search = Search(instance.with_constraints(()))
    for each in instance.constraints:
        others = [other for other in instance.constraints if other != each]
        only_entails_the_bound = isinstance(each, Size) and each.n == instance.bound
        assert only_entails_the_bound or search.find([*others, Not(each)])
