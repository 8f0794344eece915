import json
import sys

import pytest
from support import harnesses

import jumpscope
from jumpscope.adapters.data.tables import write_table

FORMATS = ["jsonl", pytest.param("parquet", marks=harnesses.needs("pyarrow", "parquet"))]
needs_loaders = harnesses.needs("datasets", "lm-eval")


@pytest.fixture
def load(tmp_path):
    import datasets

    return lambda folder, **options: datasets.load_dataset(
        str(folder), cache_dir=str(tmp_path / "cache"), **options
    )


def test_puzzles_have_a_runs_prompts_and_right_answers(cli, instances, jump_run, tmp_path):
    [written] = cli(
        "dataset", "puzzles", "--instances", instances, "--out", tmp_path, "--json"
    ).rows
    rows = [json.loads(line) for line in (tmp_path / "test.jsonl").open()]
    assert written["rows"] == len(rows) == 6
    asked = {(r["item"], r["arm"], r["prompt"]) for r in jump_run.rows if r["arm"] != "calibration"}
    assert {(row["item"], row["arm"], row["prompt"]) for row in rows} == asked
    for jump, control in zip(rows[::2], rows[1::2], strict=True):
        assert [jumpscope.reward(row["answer"], row["key"]) for row in (jump, control)] == [1, 1]
        assert jumpscope.grade_reply(control["answer"], jump["key"]).grade == "kan"


@needs_loaders
@pytest.mark.parametrize("format", FORMATS)
def test_generated_puzzles_load(format, cli, load, tmp_path):
    options = ["--level", 1, "--count", 2, "--split", "train", "--jobs", 1, "--format", format]
    assert cli("dataset", "puzzles", *options, "--out", tmp_path / "data").status == 0
    table = load(tmp_path / "data")["train"]
    assert jumpscope.rewards(table["answer"], table["key"]) == [1] * 4
    assert set(table["tag_level"]) == {1}


@needs_loaders
@pytest.mark.parametrize("format", FORMATS)
def test_answers_load_with_their_grades(format, jump_run, scope_run, load, tmp_path):
    import pandas

    for run, code in ((jump_run, "grade"), (scope_run, "pin_stated")):
        written = jumpscope.write_answer_dataset(str(run.folder), tmp_path / code, format=format)
        keys = ("id", "text", "status", "temperature", code)
        stored = [[row.get(key) for key in keys] for row in jumpscope.read_answers(run.folder)]
        assert [[row[key] for key in keys] for row in load(tmp_path / code)["test"]] == stored
        if format == "parquet":
            frame = pandas.read_parquet(written.file)
        else:
            frame = pandas.read_json(written.file, lines=True)
        assert list(frame["text"]) == [row[1] for row in stored]
        assert "openai/m: called, served as served-name" in written.card.read_text()


@needs_loaders
@pytest.mark.parametrize("format", FORMATS)
def test_columns_that_fill_late_or_mix_types_load(format, load, tmp_path):
    rows = [{"late": None, "number": 1, "mixed": 1, "text": "x" * 100}] * 3000
    rows += [{"late": True, "number": 0.5, "mixed": "a", "text": "\ud800", "new: [": {"n": 2**70}}]
    write_table(tmp_path / "data", rows, "", "test", format)
    options = {"chunksize": 20_000} if format == "jsonl" else {}
    table = load(tmp_path / "data", **options)["test"]
    assert list(table[0].values()) == [None, 1.0, "1", "x" * 100, None]
    assert list(table[3000].values()) == [True, 0.5, "a", "?", f'{{"n": {2**70}}}']


@needs_loaders
@pytest.mark.parametrize("format", FORMATS)
def test_a_run_without_token_counts_joins_one_with_them(format, load, tmp_path):
    from datasets import concatenate_datasets

    for name, tokens in (("a", None), ("b", 5)):
        write_table(tmp_path / name, [{"id": name, "tokens": tokens}], "", "test", format)
    joined = concatenate_datasets([load(tmp_path / name)["test"] for name in "ab"])
    assert list(joined["tokens"]) == [None, 5]


def test_nothing_is_overwritten_or_left_half_written(cli, jump_run, tmp_path, monkeypatch):
    (tmp_path / "README.md").write_text("mine")
    assert "new or empty" in cli("dataset", "answers", jump_run.folder, "--out", tmp_path).err
    out = tmp_path / "new"
    assert "give a level" in cli("dataset", "puzzles", "--count", 3, "--out", out).err
    assert "no run here" in cli("dataset", "answers", tmp_path, "--out", out).err
    with pytest.raises(jumpscope.InputError, match="no answers"):
        write_table(out, [], "", "test", "jsonl")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "jumpscope[parquet]" in cli("dataset", "puzzles", "--format=parquet", "--out", out).err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("README.md", "mine")]


def test_a_note_stays_text_in_the_card(instances, tmp_path):
    jumpscope.run(jumpscope.plan_jump(instances=instances), tmp_path / "run", "manual/panel")
    row = {"id": next(jumpscope.export_requests(tmp_path / "run"))["id"], "text": "No."}
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    jumpscope.import_answers(tmp_path / "run", tmp_path / "a.jsonl", "```\r<script>$x")
    card = jumpscope.write_answer_dataset(tmp_path / "run", tmp_path / "data").card.read_text()
    assert "\n    <script>$x" in card
    assert "Warning: Unfinished" in card
