import os
import signal
import subprocess
import sys
import time
import tomllib
from dataclasses import replace

import pytest

from jumpscope.jump.generation import LEVELS, Recipe, batch, generate, generate_one
from jumpscope.jump.generation.folder import read_generated, write_puzzles

COMMAND = [sys.executable, "-m", "jumpscope", "generate", "--level", "2", "--seed", "5"]


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*.toml")}


@pytest.fixture(scope="module")
def four(tmp_path_factory):
    folder = tmp_path_factory.mktemp("four")
    write_puzzles(folder, Recipe(level=2, seed=5), 4, jobs=1)
    return folder


@pytest.fixture
def copy(four, tmp_path):
    (tmp_path / "controls").mkdir()
    for name, content in contents(four).items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def test_the_certifier_accepts_the_files(four, cli):
    jumps = cli("certify", *sorted(four.glob("*.toml")), "--json").rows
    controls = cli("certify", *sorted(four.glob("controls/*.toml")), "--json").rows
    assert [row["verdict"] for row in jumps + controls] == ["jump"] * 4 + ["control"] * 4
    for row, path in zip(jumps, sorted(four.glob("*.toml")), strict=True):
        counts = tomllib.loads(path.read_text())["meta"]["counts"]
        assert (row["extensions"], row["admissible"]) == (
            int(counts["extensions"]),
            counts["admissible"],
        )
        made = read_generated(path)
        assert abs(len(made.control.constraints) - len(made.instance.constraints)) <= 2


def test_an_interrupted_run_on_other_workers_ends_with_the_same_bytes(four, tmp_path):
    command = [*COMMAND, "--out", tmp_path, "--jobs", "2", "--count"]
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    with subprocess.Popen(
        [*command, "1000"], env=environment, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        while len(list(tmp_path.glob("*.toml"))) < 2 and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        complaints = process.communicate(timeout=60)[1].decode()
    assert "the same command goes on" in complaints and "Traceback" not in complaints
    kept = len(list(tmp_path.glob("*.toml")))
    summary = write_puzzles(tmp_path, Recipe(level=2, seed=5), max(kept, 4), jobs=1)
    assert summary.new == max(4 - kept, 0)
    assert contents(four).items() <= contents(tmp_path).items()


def test_a_dask_cluster_makes_the_same_bytes(four, tmp_path, cli):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        arguments = ["--count", 4, "--out", tmp_path, "--scheduler", cluster.scheduler_address]
        assert cli(*COMMAND[3:], *arguments).status == 0
    assert contents(tmp_path) == contents(four)


def test_missing_files_are_made_again(four, copy, cli):
    (copy / "level2-lure1-00001.toml").unlink()
    (copy / "controls" / "level2-lure1-00002.toml").unlink()
    (row,) = cli(*COMMAND[3:], "--count", 4, "--out", copy, "--jobs", 1, "--json").rows
    assert (row["puzzles"], row["new"], row["no_kan_is_smallest"]) == (4, 2, 2)
    assert contents(copy) == contents(four)


def test_repeats_are_skipped(monkeypatch):
    recipe = Recipe(level=2, seed=5)
    made = [generate_one(recipe, index) for index in range(3)]
    monkeypatch.setattr(batch, "generate_one", lambda _, index: made[index // 2])
    assert list(generate(recipe, 3, jobs=1)) == made


def test_train_and_test_share_no_category():
    def categories(split):
        made = generate(Recipe(level=2, split=split), 2, jobs=1)
        return {(each.meta["split"], int(each.meta["category"], 16) % 4 == 0) for each in made}

    assert categories("train") == {("train", False)}
    assert categories("test") == {("test", True)}


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        (["--level", 6], 2, "no level 6"),
        (["--lure", 0], 2, "no lure 0"),
        (["--count", 0], 2, "at least 1"),
        (["--level", 1, "--count", 10**6], 3, "at most"),
        (["--jobs", 0], 2, "--jobs"),
        (["--jobs", 2, "--scheduler", "unused"], 2, "not both"),
    ],
)
def test_impossible_options_are_refused(arguments, status, reason, tmp_path, cli):
    finished = cli("generate", "--out", tmp_path / "new", *arguments)
    assert finished.status == status and reason in finished.err
    assert not (tmp_path / "new").exists()


def test_a_folder_with_other_contents_is_left_alone(copy, cli):
    before = contents(copy)
    assert "seed 5, not 6" in cli("generate", "--out", copy, "--seed", 6).err
    assert "already holds 4" in cli(*COMMAND[3:], "--out", copy, "--count", 3).err
    assert contents(copy) == before
    (copy / "mine.toml").write_text("bound = 3")
    assert "did not write this file" in cli(*COMMAND[3:], "--out", copy).err


def test_a_run_generates_the_same_puzzles_as_the_folder(four, tmp_path, cli):
    common = ["--seed", 5, "--model", "baseline/sat", "--model", "baseline/smallest", "--json"]
    common += ["--jump-samples", 1, "--calibration-samples", 1]
    fresh = ["--level", 2, "--count", 4, "--jobs", 1, "--out", tmp_path / "a"]
    (report,) = cli("run", "jump", *fresh, *common).rows
    (again,) = cli("run", "jump", "--instances", four, "--out", tmp_path / "b", *common).rows

    def prompts(name):
        return sorted(row["prompt"] for row in cli("answers", tmp_path / name, "--json").rows)

    assert prompts("a") == prompts("b")
    assert report["metrics"] == again["metrics"]
    figures = {(row["model"], row["name"]): row["value"] for row in report["metrics"]}
    assert figures["baseline/sat", "accuracy"] == figures["baseline/sat", "control"] == 1
    # A player that prefers small looks as if it preferred Kan on one kind of puzzle only.
    by_kind = {
        row["Kan is smallest"]: row["DC"]["value"]
        for row in report["tables"]["by_kan_is_smallest"]["rows"]
        if row["model"] == "baseline/smallest"
    }
    assert by_kind == {"yes": 1, "no": 0}


def test_a_run_outlives_its_generator_version(tmp_path, cli, monkeypatch):
    def run(name, model):
        arguments = ["--level", 2, "--count", 2, "--jobs", 1, "--out", tmp_path / name]
        assert cli("run", "jump", "--model", model, *arguments).status == 0
        return {row["prompt"] for row in cli("answers", tmp_path / name, "--json").rows}

    asked = run("old", "baseline/kan")
    assert run("same", "baseline/kan") == asked
    monkeypatch.setitem(LEVELS, 2, replace(LEVELS[2], version=2))
    assert run("old", "baseline/sat") == asked
    assert run("new", "baseline/kan").isdisjoint(asked)

    warning = "different puzzles under the same names"
    assert warning in cli("report", tmp_path / "old", tmp_path / "new").out
    assert warning not in cli("report", tmp_path / "old", tmp_path / "same").out
    (report,) = cli("report", tmp_path / "new", "--json").rows
    assert report["tables"]["by_generator_version"]["rows"][0]["generator version"] == 2


def test_a_folder_of_another_generator_version_is_not_extended(copy, cli, monkeypatch):
    monkeypatch.setitem(LEVELS, 2, replace(LEVELS[2], version=2))
    assert "generator version 1, not 2" in cli(*COMMAND[3:], "--out", copy).err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["--count", 3], "add --level"), (["--level", 2, "--suite", "paper"], "not both")],
)
def test_a_run_refuses_mixed_sources(arguments, reason, tmp_path, cli):
    finished = cli("run", "jump", "--model", "baseline/kan", "--out", tmp_path / "r", *arguments)
    assert finished.status == 2 and reason in finished.err
