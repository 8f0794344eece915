"""Export and import, plain and in the providers' batch formats."""

import json

import pytest
from support import echo
from support.server import anthropic_message, completion

from jumpscope.errors import InputError
from jumpscope.runs.exchange import export_requests, import_answers
from jumpscope.runs.runner import Calling, run_plan


@pytest.fixture
def folder(tmp_path):
    run_plan(echo.plan(), tmp_path / "run", "openai/m", "manual/j", Calling(defer=True))
    return tmp_path / "run"


def bring(folder, rows):
    file = folder.parent / "answers.jsonl"
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return import_answers(folder, file, "by post", echo.lookup)


def ids(folder):
    return [row["id"] for row in export_requests(folder, model="openai/m")]


def test_importing_plans_the_next_round_and_shows_a_judge_no_provenance(folder):
    rows = [{"id": row["id"], "text": row["prompt"]} for row in export_requests(folder)]
    assert (bring(folder, rows).added, bring(folder, rows).repeated) == (6, 6)
    reviews = list(export_requests(folder))
    assert sorted(row["prompt"] for row in reviews) == [f"Review Say {n}" for n in range(6)]
    assert "openai" not in json.dumps(reviews)
    assert echo.stored(folder)[0].reply.details == {"imported": "by post"}


def test_a_conflicting_answer_never_replaces_a_stored_one(folder):
    id = ids(folder)[0]
    result = bring(folder, [{"id": id, "text": "first"}, {"id": id, "text": "second"}])
    assert (result.added, len(result.conflicts)) == (1, 1)
    assert bring(folder, [{"id": id, "text": "first", "finish_reason": "length"}]).conflicts
    assert [(a.reply.text, a.reply.status) for a in echo.stored(folder)] == [("first", "completed")]


@pytest.mark.parametrize(
    "bad", [{"id": "r0"}, {"text": None}, {"text": 3}, {"id": None}, {"finish_reason": 1}]
)
def test_one_bad_row_imports_nothing(folder, bad):
    first, second, *_ = ids(folder)
    with pytest.raises(InputError, match="line 2"):
        bring(folder, [{"id": first, "text": "ok"}, {"id": second, "text": "ok", **bad}])
    assert echo.stored(folder) == []


def test_a_reply_under_another_name_is_not_stored_as_empty(folder):
    with pytest.raises(InputError, match='"text" must hold'):
        bring(folder, [{"id": ids(folder)[0], "response": "ok", "finish_reason": "stop"}])
    sheet = folder.parent / "answers.csv"
    sheet.write_text(f"id,text,finish_reason\n{ids(folder)[0]},,stop\n")
    assert import_answers(folder, sheet, "", echo.lookup).added == 0


def test_a_json_array_is_refused_for_what_it_is(folder):
    (file := folder.parent / "answers.json").write_text(json.dumps([{"id": "r0"}], indent=1))
    with pytest.raises(InputError, match="line 1: expected one JSON object on each line"):
        import_answers(folder, file, "", echo.lookup)


def test_answers_to_other_prompts_are_not_accepted(folder, tmp_path):
    run_plan(echo.plan(ask="Utter"), tmp_path / "other", "openai/m", (), Calling(defer=True))
    with pytest.raises(InputError, match="has no request"):
        bring(folder, [{"id": ids(tmp_path / "other")[0], "text": "ok"}])


def test_a_spreadsheet_of_answers_leaves_blank_rows_open(folder):
    first, second, *_ = ids(folder)
    sheet = folder.parent / "answers.csv"
    sheet.write_bytes(f'\ufeffMy answers\r\nID;Text\r\n{first};"a;\r\nb"\r\n{second};\r\n'.encode())
    assert import_answers(folder, sheet, "", echo.lookup).added == 1
    assert [answer.reply.text for answer in echo.stored(folder)] == ["a;\nb"]


def test_openai_batch(folder):
    batch = list(export_requests(folder, format="openai"))
    assert (batch[0]["method"], batch[0]["url"]) == ("POST", "/v1/chat/completions")
    assert set(batch[0]["body"]) == {"model", "messages", "temperature", "max_completion_tokens"}
    outcomes = [
        {"response": {"status_code": 200, "body": completion("done")}, "error": None},
        {"response": {"status_code": 200, "body": completion("cu", "length")}, "error": None},
        {"response": {"status_code": 500, "body": {"error": {"message": "oops"}}}, "error": None},
        {"response": None, "error": {"code": "batch_expired", "message": "too late"}},
    ]
    rows = [
        {"id": "batch_req_1", "custom_id": request["custom_id"], **outcome}
        for request, outcome in zip(batch, outcomes, strict=False)
    ]
    result = bring(folder, [*reversed(rows), rows[0]])
    assert (result.added, result.repeated, len(result.failed)) == (2, 1, 2)
    statuses = {answer.id: answer.reply.status for answer in echo.stored(folder)}
    assert statuses == {batch[0]["custom_id"]: "completed", batch[1]["custom_id"]: "truncated"}
    with pytest.raises(InputError, match="one model"):
        next(export_requests(folder, format="openai"))
    with pytest.raises(InputError, match="not its input"):
        bring(folder, batch)


def test_anthropic_batch(folder):
    batch = list(export_requests(folder, format="anthropic", omit_temperature=True))
    assert set(batch[0]["params"]) == {"model", "messages", "max_tokens"}
    assert batch[0]["custom_id"].isalnum()
    assert len(batch[0]["custom_id"]) <= 64
    outcomes = [
        {"type": "succeeded", "message": anthropic_message("", "refusal")},
        {"type": "errored", "error": {"type": "error", "error": {"type": "overloaded_error"}}},
        {"type": "expired"},
        {"type": "canceled"},
    ]
    rows = [
        {"custom_id": request["custom_id"], "result": outcome}
        for request, outcome in zip(batch, outcomes, strict=False)
    ]
    assert len(bring(folder, rows).failed) == 3
    (answer,) = echo.stored(folder)
    assert (answer.reply.status, answer.reply.input_tokens) == ("refused", 10)
    assert len(ids(folder)) == 5
