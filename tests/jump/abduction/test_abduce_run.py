"""`run abduce`, end to end."""

import json

import pytest
from support.abduction_tasks import generated

from jumpscope.folders import read_answers, run
from jumpscope.jump.abduction.baselines import BASELINES
from jumpscope.jump.abduction.experiment import plan


def figures(metrics):
    rows = {(row["model"], row["name"]): row for row in metrics}
    assert len(rows) == len(metrics)
    return rows


def test_each_baseline_lands_where_it_must(tmp_path):
    result = run(plan(3, [1, 2, 3]), tmp_path, [f"baseline/{name}" for name in BASELINES])
    value = {(m.model.partition("/")[2], m.name): m.estimate.value for m in result.report.metrics}
    for solver in ("shortest", "sat"):
        for name in ("accuracy", "accuracy_allowed", "jaccard", "excludes_kan"):
            assert value[solver, name] == 1
        assert value[solver, "length"] == 2
    for lazy in ("reject", "accept", "describe", "kan"):
        assert value[lazy, "accuracy"] == 0
        assert max(value[lazy, "jaccard"], value[lazy, "jaccard_classes"]) <= 0.25
    assert value["reject", "jaccard"] == value["kan", "jaccard"] == 0
    assert value["reject", "excludes_kan"] == value["describe", "excludes_kan"] == 1
    assert value["accept", "excludes_kan"] == value["kan", "excludes_kan"] == 0
    assert (value["accept", "length"], value["random", "length"]) == (0, 2)
    described = [row for row in read_answers(tmp_path) if row["model"] == "baseline/describe"]
    assert {(row["grade"], row["allowed"]) for row in described} == {("fits_examples", False)}
    assert "Hidden constraints" in result.page.read_text()


def test_export_and_import(cli, tmp_path):
    out, file = tmp_path / "run", tmp_path / "replies.jsonl"
    command = ["run", "abduce", "--model", "manual/m", "--out", out, "--json"]
    command += ["--count", 1, "--level", 2, "--samples", 5]
    waiting = cli(*command)
    assert waiting.status == 1
    assert {row["value"] for row in waiting.rows[0]["metrics"]} == {None}

    right = "\n".join(map(str, generated(2, 0, 0).instance.constraints))
    texts = [right, f"{right}\nsize({generated(2, 0, 0).instance.hidden[0]}) < 9", "Hm.", right, ""]
    reasons = ["stop", "stop", "stop", "length", "stop"]
    rows = zip(cli("export", out).rows, texts, reasons, strict=True)
    lines = [
        json.dumps({"id": row["id"], "text": text, "finish_reason": why}) for row, text, why in rows
    ]
    file.write_text("\n".join(lines))
    assert cli("import", out, file).status == 0

    done = cli(*command)
    assert done.status == 0
    found = {
        name: (row["value"], row["n"])
        for (_, name), row in figures(done.rows[0]["metrics"]).items()
    }
    assert found == {
        "accuracy": (2 / 5, 5),
        "accuracy_completed": (2 / 3, 3),
        "accuracy_allowed": (1 / 5, 5),
        "jaccard": (2 / 3, 3),
        "jaccard_classes": (2 / 3, 3),
        "length": (2.5, 2),
        "excludes_kan": (2 / 3, 3),
    }
    grades = sorted(row["grade"] for row in cli("answers", out, "--json").rows)
    assert grades == ["empty", "equivalent", "equivalent", "malformed", "truncated"]
    assert "seed" in cli(*command, "--seed", 1).err


def test_runs_of_one_model_are_told_apart(cli, tmp_path):
    for seed in (0, 1):
        run(plan(1, [1], seed=seed), tmp_path / str(seed), "baseline/accept")
    both = cli("report", tmp_path / "0", tmp_path / "1", "--json")
    assert len({model for model, _ in figures(both.rows[0]["metrics"])}) == 2
    assert "differ in their settings: seed" in both.out


@pytest.mark.parametrize(
    ("option", "value", "status"),
    [("--level", 9, 2), ("--count", 0, 2), ("--samples", 0, 2), ("--count", 10**6, 3)],
)
def test_bad_options_are_refused_before_anything_is_made(cli, tmp_path, option, value, status):
    result = cli(
        "run", "abduce", "--model", "baseline/accept", "--out", tmp_path / "r", option, value
    )
    assert (result.status, option.strip("-") in result.err) == (status, True)
    assert not (tmp_path / "r").exists()
