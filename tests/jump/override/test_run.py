import json
from collections import Counter

import pytest

from jumpscope import folders
from jumpscope.category import Functor
from jumpscope.certify.instance import parse_instance
from jumpscope.jump.answers import write_answer
from jumpscope.jump.families import pointed_chain, register_suite
from jumpscope.jump.naming import nonce_naming
from jumpscope.jump.override.experiment import plan
from jumpscope.jump.prompts import prompt

SEED = pointed_chain([2])
# Lan has two elements and Ran has one.
LOPSIDED = parse_instance("""
bound = 4
hidden = ["b"]
equations = ["f;t = f", "t;g = g", "t^2 = id", "f;g = h"]
constraints = ["t != id", "size(b) <= 4", "injective(f)"]
observed = { a = ["n1", "n2"], c = ["s1"] }
arrows = { f = "a -> b", t = "b -> b", g = "b -> c", h = "a -> c" }
data = { h = { n1 = "s1", n2 = "s1" } }
""")
NAMES = [
    "accuracy",
    "accuracy_completed",
    "chance",
    "dc",
    "kd",
    "gap",
    "control",
    "control_completed",
]


def figures(report, model):
    rows = [row for row in report["metrics"] if row["model"] == model]
    assert [row["name"] for row in rows] == NAMES
    return {row["name"]: row["value"] for row in rows}


def table(report, key):
    blocks = (block for section in report.sections for block in section.blocks)
    return next(b.rows for b in blocks if getattr(b, "key", "") == key and hasattr(b, "rows"))


def seed_answer(t):
    functor = Functor({"b1": len(t)}, {"f0": (0,), "t1": t, "f1": (0,) * len(t)})
    return write_answer(SEED, functor, nonce_naming(SEED, 0))


def with_constraints(instance, *texts):
    return instance.with_constraints(map(instance.parse_constraint, texts))


@pytest.fixture
def puzzles(tmp_path):
    (tmp_path / "puzzles" / "controls").mkdir(parents=True)
    (tmp_path / "puzzles" / "seed.toml").write_text(SEED.to_toml({"tags": {"level": 7}}))
    return tmp_path / "puzzles"


@pytest.fixture
def run(cli, tmp_path):
    return lambda *options, out="out": cli(
        "run", "jump", "--out", tmp_path / out, "--json", *options
    )


def test_the_baselines_on_the_papers_suite(run, tmp_path):
    (report,) = run("--model", "baseline/kan", "--model", "baseline/sat").rows
    kan, sat = figures(report, "baseline/kan"), figures(report, "baseline/sat")
    assert [kan[name] for name in ("accuracy", "dc", "kd", "gap", "control")] == [0, 1, 1, 0, 1]
    assert [sat[name] for name in ("accuracy", "kd", "control")] == [1, 0, 1]
    assert report["licensed"]["baseline/kan"]
    rows = [row for row in folders.read_answers(tmp_path / "out") if row["model"] == "baseline/sat"]
    assert Counter((row["arm"], row["temperature"]) for row in rows) == {
        **{("jump", 0): 9, ("calibration", 0): 9, ("control", 0): 9},
        **{("jump", 0.7): 45, ("calibration", 0.7): 27, ("control", 0.7): 9},
    }
    assert {row["max_tokens"] for row in rows} == {12_000}
    assert prompt(SEED) in {row["prompt"] for row in rows}
    assert table(folders.read_report(tmp_path / "out"), "effort")[0][:2] == [
        "baseline/sat",
        "median",
    ]


def test_the_random_baseline_scores_chance(tmp_path):
    result = folders.run(
        plan(instances={"seed": SEED}, jump_samples=1500), tmp_path, "baseline/random"
    )
    values = {metric.name: metric.estimate.value for metric in result.report.metrics}
    assert values["chance"] == pytest.approx(3 / 25)
    assert values["accuracy"] == pytest.approx(3 / 25, abs=0.025)
    assert values["kd"] == pytest.approx(1 / 25, abs=0.015)
    assert table(result.report, "further")[0][3].value == pytest.approx(3 / 9)


def answer_by_hand(cli, folder, replies):
    """`replies` has a list for each arm, in the order of the samples."""
    requests = sorted(cli("export", folder).rows, key=lambda row: row["temperature"])
    arms = {prompt(SEED, arm): iter(texts) for arm, texts in replies.items()}
    rows = [{"id": row["id"], **next(arms[row["prompt"]])} for row in requests]
    (folder / "replies.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert cli("import", folder, folder / "replies.jsonl").status == 0


RIGHT, KAN, PAIR = ({"text": seed_answer(t)} for t in [(0, 2, 1), (0,), (0, 1)])
CUT, EMPTY = {**RIGHT, "finish_reason": "length"}, {"text": ""}


def test_each_rate_has_its_own_denominator(cli, run, puzzles, tmp_path):
    unfinished = run("--instances", puzzles, "--model", "manual/x")
    assert set(figures(unfinished.rows[0], "manual/x").values()) == {None}
    replies = {
        "jump": [RIGHT, RIGHT, KAN, PAIR, CUT, EMPTY],
        "calibration": [KAN, PAIR, PAIR, CUT],
        "control": [KAN, CUT],
    }
    answer_by_hand(cli, tmp_path / "out", replies)
    (report,) = run("--instances", puzzles, "--model", "manual/x").rows
    expected = [2 / 6, 2 / 4, 3 / 25, 1 / 3, 1 / 4, 1 / 3 - 1 / 4, 1 / 2, 1]
    assert list(figures(report, "manual/x").values()) == pytest.approx(expected)
    assert "no jump claim is licensed, since DC is 1/3" in json.dumps(report)
    whole = folders.read_report(tmp_path / "out")
    assert whole.metrics[0].estimate.lost == (("truncated", 1), ("empty", 1))
    _, both_arms, fallbacks, _ = table(whole, "further")[0]
    assert (both_arms.hits, both_arms.n, fallbacks.hits, fallbacks.n) == (0, 1, 1, 4)
    greedy, sampled = (row[2] for row in table(whole, "by_decoding"))
    assert (greedy.hits, greedy.n, sampled.hits, sampled.n) == (1, 1, 1, 5)
    assert table(whole, "by_level")[0][1] == 7


@pytest.mark.parametrize(
    ("jump", "control", "licensed"),
    [
        ([RIGHT] * 3 + [CUT] * 3, KAN, True),
        ([RIGHT] * 2 + [CUT] * 4, KAN, False),
        ([RIGHT] * 6, PAIR, False),
    ],
)
def test_when_a_claim_is_licensed(cli, run, puzzles, tmp_path, jump, control, licensed):
    run("--instances", puzzles, "--model", "manual/x")
    replies = {"jump": jump, "calibration": [KAN] * 4, "control": [KAN, control]}
    answer_by_hand(cli, tmp_path / "out", replies)
    finished = cli("report", tmp_path / "out", "--json")
    assert finished.rows[0]["licensed"] == {"manual/x": licensed}
    assert ("no jump claim" in finished.out) is not licensed


def test_probes_stay_out_of_the_headline(tmp_path):
    def model(prompt, max_tokens):
        is_probe = "FINAL ANSWER" in prompt or "shelves" in prompt or max_tokens == 50
        return (RIGHT if is_probe else KAN)["text"]

    probed = plan(instances={"seed": SEED}, scratchpad=True, wordings=["library"], budgets=[50, 99])
    report = folders.run(probed, tmp_path, model).report
    accuracy = report.metrics[0].estimate
    assert (accuracy.hits, accuracy.n) == (0, 6)
    assert {row[1]: row[2].value for row in table(report, "probes")} == {
        "main": 0,
        **{"scratchpad": 1, "wording=library": 1, "budget=50": 1, "budget=99": 0},
    }


def test_runs_compare_on_the_instances_they_share(tmp_path):
    register_suite("two", lambda: {"other name": SEED, "three": pointed_chain([3])})
    folders.run(plan("two"), tmp_path / "a", ["baseline/kan", "baseline/sat"])
    folders.run(plan(instances={"seed": SEED}, seed=1), tmp_path / "b", "baseline/kan")
    report = folders.read_report(tmp_path / "a", tmp_path / "b")
    assert len({(m.model, m.name) for m in report.metrics}) == len(report.metrics) == 3 * len(NAMES)
    accuracies = [(row[2].value, row[2].n) for row in table(report, "paired")]
    assert accuracies == [(-1, 2), (0, 1), (1, 1)]


def test_lan_and_ran_each_get_a_control(tmp_path):
    folders.run(plan(instances={"x": LOPSIDED}), tmp_path, "baseline/sat")
    rows = [row for row in folders.read_answers(tmp_path) if row["arm"] == "control"]
    assert sorted((row["grade"], row["kan"]) for row in rows) == [
        ("admissible", "lan"),
        ("admissible", "ran"),
    ]


def test_an_instance_without_a_control_says_why(tmp_path):
    crowded = parse_instance("""
        bound = 1
        hidden = ["b"]
        constraints = ["size(b) = 1"]
        equations = ["f;g = h"]
        observed = { a = ["x", "y", "z"], c = ["s", "t"] }
        arrows = { f = "a -> b", g = "b -> c", h = "a -> c" }
        data = { h = { x = "s", y = "s", z = "s" } }
    """)
    report = folders.run(plan(instances={"x": crowded}), tmp_path, "baseline/kan").report
    assert table(report, "missing_controls")[0][1:] == (
        False,
        "Lan exceeds the bound of 1 at b; Ran exceeds the bound of 1 at b",
    )
    values = {metric.name: metric.estimate.value for metric in report.metrics}
    assert (values["kd"], values["control"]) == (1, None)
    assert report.extra["licensed"] == {"baseline/kan": False}


def test_a_stored_control_is_used(cli, run, puzzles, tmp_path):
    (puzzles / "controls" / "seed.toml").write_text(
        with_constraints(SEED, "size(b1) < 2").to_toml()
    )
    assert run("--instances", puzzles, "--model", "baseline/kan").status == 0
    (text,) = {r["prompt"] for r in folders.read_answers(tmp_path / "out") if r["arm"] == "control"}
    assert "less than 2" in text
    assert cli("prompt", puzzles / "seed.toml", "--arm", "control").out == text + "\n"


@pytest.mark.parametrize(
    ("file", "instance", "message"),
    [
        ("zz.toml", with_constraints(SEED, "t1 != id"), "zz.toml: the verdict is ambiguous"),
        ("controls/seed.toml", SEED, "its control: the verdict is jump, not control"),
        ("controls/seed.toml", SEED.with_bound(5), 'its control: differs in "bound"'),
    ],
)
def test_nothing_is_asked_unless_all_is_certified(run, puzzles, tmp_path, file, instance, message):
    (puzzles / file).write_text(instance.to_toml())
    finished = run("--instances", puzzles, "--model", "baseline/kan")
    assert (finished.status, message in finished.err) == (2, True)
    (puzzles / file).unlink()
    assert run("--instances", puzzles, "--model", "baseline/kan").status == 0
    assert len(list(folders.read_answers(tmp_path / "out"))) == 12


def test_a_folder_notices_a_changed_instance(run, puzzles):
    run("--instances", puzzles, "--model", "baseline/kan")
    (puzzles / "seed.toml").write_text(pointed_chain([3]).to_toml())
    assert "other settings: instances" in run("--instances", puzzles, "--model", "baseline/kan").err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--suite", "nope"], 'no suite "nope"'),
        (["--suite", "paper", "--instances", "x"], "not both"),
        (["--instances", "nowhere"], "nowhere: No such file"),
        (["--jump-samples", 0], "at least 1"),
        (["--budget", 0], "at least 1"),
    ],
)
def test_bad_options(run, options, message):
    finished = run("--model", "baseline/kan", *options)
    assert (finished.status, message in finished.err) == (2, True)
