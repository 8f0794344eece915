"""Folders: resuming, settings, locks, a full disk, and Python functions as models."""

import asyncio
import re
import sqlite3
from pathlib import Path

import pytest
from support import echo

from jumpscope.errors import InputError, Stopped
from jumpscope.runs import runner, store
from jumpscope.runs.exchange import export_requests, import_answers
from jumpscope.runs.messages import Reply
from jumpscope.runs.models.function import Function
from jumpscope.runs.preview import preview
from jumpscope.runs.runner import run_plan


def recorder(name):
    prompts = []

    def model(prompt):
        prompts.append(prompt)
        return prompt.upper()

    return Function(model, name), prompts


def test_nothing_is_bought_twice_when_judges_join_or_the_wording_changes(tmp_path):
    (model, said), (first, reviewed), (second, late) = map(recorder, ("m", "j1", "j2"))
    assert run_plan(echo.plan(3), tmp_path, model, first).finished
    assert run_plan(echo.plan(3, ask="Utter"), tmp_path, model, [first, second]).finished
    assert said == ["Say 0", "Say 1", "Say 2"]
    assert reviewed == late == ["Review SAY 0", "Review SAY 1", "Review SAY 2"]


def test_other_settings_are_refused_by_name(tmp_path):
    run_plan(echo.plan(3), tmp_path, "baseline/parrot")
    with pytest.raises(InputError, match="item-count was 3, now 4"):
        run_plan(echo.plan(4), tmp_path, "baseline/parrot")
    assert len(echo.stored(tmp_path)) == 3


def test_a_second_runner_is_kept_out(tmp_path):
    with store.writing(tmp_path), pytest.raises(InputError, match="another process"):
        run_plan(echo.plan(), tmp_path, "baseline/parrot")


def test_a_folder_that_is_not_ours_gets_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="no run here"):
        echo.stored(tmp_path)
    run_plan(echo.plan(), tmp_path, "baseline/parrot")
    database = sqlite3.connect(tmp_path / store.FILE_NAME)
    database.execute("PRAGMA user_version = 99")
    database.close()
    with pytest.raises(InputError, match="later jumpscope"):
        echo.stored(tmp_path)
    (tmp_path / store.FILE_NAME).write_text("not a database at all, but long enough to look")
    with pytest.raises(InputError, match=store.FILE_NAME):
        echo.stored(tmp_path)


def test_a_full_disk_loses_no_reply(tmp_path, monkeypatch):
    bought = []

    def verbose(prompt):
        bought.append(prompt)
        return prompt * 3000

    def fill_the_disk(run, *arguments):
        plan_requests(run, *arguments)
        pages = run.db.execute("PRAGMA page_count").fetchone()[0]
        run.db.execute(f"PRAGMA max_page_count = {pages + 10}")

    plan_requests = runner.plan_requests
    with monkeypatch.context() as patch:
        patch.setattr("tempfile.tempdir", str(tmp_path))
        patch.setattr(runner, "plan_requests", fill_the_disk)
        with pytest.raises(Stopped, match="disk is full") as raised:
            run_plan(echo.plan(), tmp_path, verbose)
    assert 0 < len(echo.stored(tmp_path)) < 6
    rescued = Path(re.search(r"are in (.+\.jsonl)", str(raised.value))[1])
    assert import_answers(tmp_path, rescued, "", echo.lookup).added == 1
    assert run_plan(echo.plan(), tmp_path, verbose).finished
    assert sorted(bought) == [f"Say {number}" for number in range(6)]


def test_any_callable_is_a_model_even_inside_a_running_event_loop(tmp_path):
    async def chat(messages, temperature):
        return Reply(f"{messages[0]['role']} at {temperature}", "length")

    async def notebook_cell():
        return run_plan(echo.plan(1), tmp_path, [chat, str.lower, lambda _: "a", lambda _: "b"])

    assert asyncio.run(notebook_cell()).finished
    replies = [(answer.reply.text, answer.reply.status) for answer in echo.stored(tmp_path)]
    assert replies[:2] == [("user at 0.7", "truncated"), ("say 0", "completed")]
    assert [text for text, _ in replies[2:]] == ["a", "b"]


def test_a_function_that_raises_is_named_with_its_error(tmp_path):
    def broken(prompt):
        raise KeyError("weights")

    with pytest.raises(InputError, match="python/broken: it raised KeyError") as raised:
        run_plan(echo.plan(), tmp_path, broken)
    assert isinstance(raised.value.__cause__, KeyError)


def test_a_dry_run_counts_what_is_left_and_writes_nothing(tmp_path):
    def counts(*cast):
        return [(f.model, f.arm, f.requests) for f in preview(echo.plan(), tmp_path / "r", *cast)]

    assert counts("openai/m", "openai/j") == [("openai/m", "say", 6), ("openai/j", "review", 6)]
    assert not (tmp_path / "r").exists()
    run_plan(echo.plan(), tmp_path / "r", "baseline/parrot")
    assert counts(["baseline/parrot", "openai/m"]) == [("openai/m", "say", 6)]
    assert list(export_requests(tmp_path / "r")) == []


@pytest.mark.parametrize(
    ("text", "visible"),
    [
        ("draft</think>final", "final"),
        ("<think>never closed", ""),
        ("<THINKING>a</THINKING>one<think>b</think>two", "one\ntwo"),
        ("◁think▷a◁/think▷final", "final"),
        ("<seed:think>a</seed:think>final", "final"),
        ("<|begin_of_thought|>a<|end_of_thought|>final", "final"),
        ("<|channel|>analysis<|message|>a<|end|><|channel|>final<|message|>b", "b"),
        ("analysisWe need three.assistantfinalB = {p}", "B = {p}"),
        ("analysisWe need three", ""),
        ("analysis shows that", "analysis shows that"),
        ("[THINK]a[/THINK] final", "final"),
    ],
)
def test_thinking_is_not_part_of_an_answer(text, visible):
    assert Reply(text).visible == visible
