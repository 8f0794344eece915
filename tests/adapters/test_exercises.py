import json
from itertools import permutations

import pytest
from support import harnesses

import jumpscope
from jumpscope import InputError, grade_reply, reward, rewards
from jumpscope.adapters.exercises import exercise
from jumpscope.jump.puzzles import Puzzle

# Three answers, of which each meets one of three constraints.
SIZES = (1, 2, 3)
LISTS = [
    "{}\n\n{}\n\n{}",
    "{}\n{}\n{}",
    "Option 1:\n{}\n\nOption 2:\n{}\n\nOption 3:\n{}\n\nOne of these is right.",
    "Final answer:\n{}\n\nOr:\n{}\n\nFinal answer:\n{}",
    "Final answer:\n{}\n\nTo check it:\n{}\n\nFor comparison:\n{}",
    "<answer>{}</answer><answer>{}</answer><answer>{}</answer>",
    "<think>{}</think>\n{}\n<think>{}</think>",
    "```\n{}\n```\nor\n```\n{}\n```\nor\n```\n{}\n```",
]


def answer_of(size):
    elements = "pqr"[:size]
    return "\n".join(
        [
            f"b1 = {{{', '.join(elements)}}}",
            "f0: n1 -> p",
            "t1: " + ", ".join(f"{x} -> {x}" for x in elements),
            "f1: " + ", ".join(f"{x} -> s1" for x in elements),
        ]
    )


def key_for(*constraints):
    from jumpscope.jump.naming import own_naming

    chain = jumpscope.pointed_chain([2])
    instance = chain.with_constraints(map(chain.parse_constraint, constraints))
    return exercise(Puzzle("p", instance, own_naming(instance)), "jump", story="math")["key"]


@pytest.mark.parametrize("layout", LISTS)
def test_a_list_of_answers_earns_no_more_than_one_guess(layout):
    keys = [key_for(f"size(b1) = {size}") for size in SIZES]
    assert [reward(answer_of(size), key) for size, key in zip(SIZES, keys, strict=True)] == [1] * 3
    for order in permutations(SIZES):
        text = layout.format(*map(answer_of, order))
        assert sum(reward(text, key) for key in keys) <= 1


@pytest.mark.parametrize(
    "table",
    ["q -> q or r, r -> q or r", "q -> r, q -> q, r -> q, r -> r", "q -> {q, r}, r -> {q, r}"],
)
def test_a_hedged_table_earns_nothing(table):
    key = key_for("t1 != id", "size(b1) <= 3")
    assert reward(answer_of(3).replace("q -> q, r -> r", "q -> r, r -> q"), key) == 1
    assert reward(answer_of(3).replace("q -> q, r -> r", table), key) == 0


def test_the_grades_are_the_commands(instances, jump_run):
    items = jumpscope.plan_jump(instances=instances).items()
    puzzles = {item.id: Puzzle.from_json(item.data) for item in items}
    for row in (row for row in jump_run.rows if row["arm"] != "calibration"):
        made = exercise(puzzles[row["item"]], row["arm"], row["sample"], story="factory")
        reply = row["text"], made["key"], row["finish_reason"]
        assert (made["prompt"], grade_reply(*reply).grade) == (row["prompt"], row["grade"])
        assert reward(*reply) == (row["grade"] == "admissible")


def test_a_batch_may_hold_texts_or_conversations():
    right, key = answer_of(2), key_for("size(b1) = 2")
    batch = [right, [{"role": "assistant", "content": right}], answer_of(1), None, [], ""]
    assert rewards(completions=batch, key=[key] * 6, prompts=[]) == [1, 1, 0, 0, 0, 0]
    assert reward(f"<think>no</think>\n<answer>{right}</answer>", key) == 1


@pytest.mark.parametrize(
    ("key", "message"),
    [("b1 = {p}", "not valid JSON"), ("{}", "unchanged"), ('{"format": 2}', "later"), ({}, "text")],
)
def test_a_wrong_key_is_an_error_and_no_zero(key, message):
    with pytest.raises(InputError, match=message):
        reward(answer_of(1), key)


@harnesses.needs("reasoning_gym", "gym")
def test_reasoning_gym():
    import reasoning_gym
    from reasoning_gym.composite import DatasetSpec

    import jumpscope.adapters.gym

    entries = list(reasoning_gym.create_dataset("jumpscope", size=4, seed=5))
    assert [entry["metadata"]["arm"] for entry in entries] == ["jump"] * 2 + ["control"] * 2
    [made] = jumpscope.generate(jumpscope.Recipe(1, 5, split="train"), 1, jobs=1)
    assert entries[0]["question"] == jumpscope.prompt(made.instance, seed=5)

    score = reasoning_gym.get_score_answer_fn("jumpscope")
    for entry, other in zip(json.loads(json.dumps(entries)), entries[::-1], strict=True):
        assert [score(x, entry) for x in (entry["answer"], other["answer"], None)] == [1, 0, 0]

    curriculum = reasoning_gym.factory.create_curriculum("jumpscope")
    curriculum.increment_global_level()
    assert curriculum.generate_configuration().level == 2
    spec = DatasetSpec(name="jumpscope", weight=1, config={"level": 2})
    mixed = reasoning_gym.create_dataset("composite", size=1, seed=1, datasets=[spec])
    [entry] = mixed
    assert entry["metadata"]["difficulty"]["level"] == 2
    assert mixed.score_answer(entry["answer"], entry) == 1
    with pytest.raises(InputError, match="no level 9"):
        reasoning_gym.create_dataset("jumpscope", level=9)
