"""Mistakes and odd servers that must not cost an answer or bend a figure."""

import json
from dataclasses import replace

import pytest
from support import echo
from support.server import HANG_UP, completion, error, serving

from jumpscope.errors import InputError
from jumpscope.runs import planning, progress, sending, store
from jumpscope.runs.exchange import export_requests, import_answers
from jumpscope.runs.messages import Reply
from jumpscope.runs.models.endpoints import find_endpoints, parse_address
from jumpscope.runs.results import answer_rows, build_report
from jumpscope.runs.runner import Calling, run_plan


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(sending, "FIRST_WAIT", 0.001)


def run(folder, server, count=6, models="openai/m", judges=(), **calling):
    return run_plan(echo.plan(count), folder, models, judges, Calling(server.url, **calling))


def rows(folder):
    return json.loads(json.dumps(list(answer_rows(folder, echo.lookup)), allow_nan=False))


def setup_of(folder):
    with store.reading(folder) as kept:
        return kept.setup()


def test_an_error_that_only_quotes_the_temperature_does_not_drop_it(tmp_path):
    def script(call):
        return error(400, f"too long: {call.body}") if call.prompt == "Say 1" else "fine"

    with serving(script) as server:
        run(tmp_path, server, concurrency=1)
    assert [row["temperature"] for row in rows(tmp_path)] == [0.7] * 5


@pytest.mark.parametrize(
    "body",
    [
        completion("hi") | {"usage": "n/a"},
        completion("hi") | {"usage": [1], "model": float("nan"), "id": {"a": float("inf")}},
        completion("hi", "st\ud800op"),
        completion(["h", {"type": "text", "text": None}, {"type": "output_text", "text": "i"}]),
        completion({"type": "text", "text": "hi"}),
        {"choices": [{"text": "hi", "finish_reason": "stop"}]},
    ],
)
def test_a_reply_in_an_odd_envelope_is_bought_once_and_kept(tmp_path, body):
    with serving(lambda call: body) as server:
        assert run(tmp_path, server, count=1).finished
    assert ([row["text"] for row in rows(tmp_path)], len(server.calls)) == (["hi"], 1)


@pytest.mark.parametrize("wait", ["nan", "-5", "soon", "1 Jan 99999999999999999999 0:00 GMT"])
def test_a_senseless_retry_after_is_ignored(tmp_path, wait):
    def script(call):
        return "fine" if call.number else error(429, "wait", {"Retry-After": wait})

    with serving(script) as server:
        assert run(tmp_path, server, count=1).finished


def test_a_long_wait_is_announced_once(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(sending, "QUIET_WAIT", 0.1)

    def script(call):
        return "fine" if call.number > 2 else error(429, "slow down", {"Retry-After": "0.2"})

    with serving(script) as server:
        run(tmp_path, server, count=3)
    assert caplog.text.count("slow down; waiting") == 1


def test_a_servers_error_cannot_drive_the_terminal(tmp_path, caplog):
    with serving(lambda call: error(400, "\x1b[2Jno") if call.number else "fine") as server:
        run(tmp_path, server, count=2, concurrency=1)
    assert r"\x1b[2Jno" in caplog.text


def test_on_resuming_rejected_requests_do_not_hold_up_the_rest(tmp_path):
    def script(call):
        return error(400, "too long") if 0 < int(call.prompt[4:]) < 9 else "fine"

    with serving(script) as server:
        run(tmp_path, server, count=12, concurrency=1, token_cap=1)
        assert run(tmp_path, server, count=12, concurrency=1).usage["openai/m"][:2] == (4, 8)


def test_a_stretch_that_crashes_the_server_does_not_block_a_resumed_run(tmp_path):
    def script(call):
        return error(500, "crashed") if int(call.prompt[4:]) < 4 else "fine"

    with serving(script) as server:
        answered = [run(tmp_path, server, 30, concurrency=1).usage["openai/m"][0] for _ in "12"]
    assert answered == [0, 26]


def test_the_cap_survives_a_resume_when_the_server_counts_no_tokens(tmp_path):
    with serving(lambda call: completion("x" * 70) | {"usage": None}) as server:
        answered = [run(tmp_path, server, 20, token_cap=50).usage["openai/m"][0] for _ in "12"]
    assert answered == [3, 3]


def test_every_mistyped_model_is_taken_out_again(tmp_path):
    with serving(lambda call: error(404, "no such model")) as server, pytest.raises(InputError):
        run(tmp_path, server, models=["baseline/parrot", "openai/a", "openai/b"], concurrency=2)
    assert setup_of(tmp_path).models == ("baseline/parrot",)


def test_a_judge_that_never_answered_gives_up_the_first_place(tmp_path):
    with serving(lambda call: HANG_UP if call.body["model"] == "typo" else "fine") as server:
        assert not run(tmp_path, server, judges="openai/typo").finished
        assert run(tmp_path, server, judges="openai/j").finished
        assert run(tmp_path, server, judges="openai/second").finished
    assert setup_of(tmp_path).judges == ("openai/j", "openai/second", "openai/typo")


def test_one_model_can_be_its_own_judge_beside_others_on_one_server(tmp_path):
    both = ["openai/a", "openai/b"]
    with serving(lambda call: f"{call.body['model']}({call.prompt})") as server:
        assert run(tmp_path, server, 1, both, both).finished
    reviews = {f"{judge}(Review {model}(Say 0))" for judge in "ab" for model in "ab"}
    assert {row["text"] for row in rows(tmp_path)} == {"a(Say 0)", "b(Say 0)", *reviews}


def test_a_model_that_joins_while_a_report_is_read_stays_out_of_it(tmp_path):
    run_plan(echo.plan(1), tmp_path, "baseline/parrot")
    with store.reading(tmp_path) as kept:
        setup = kept.setup()
        run_plan(echo.plan(1), tmp_path, str.lower)
        [case] = kept.cases(setup)
    assert [slot.model for slot in case.answers] == ["baseline/parrot"]


def test_another_version_asks_for_what_it_finds_lacking(tmp_path, monkeypatch):
    def needs_more(case):
        return [replace(r, slot=r.slot._replace(attempt=1)) for r in echo.needs(case)]

    run_plan(echo.plan(2), tmp_path, "baseline/parrot")
    monkeypatch.setattr(planning, "folder_digest", lambda _: "other code")
    upgraded = replace(echo.plan(2), experiment=replace(echo.EXPERIMENT, needs=needs_more))
    assert run_plan(upgraded, tmp_path, "baseline/parrot").usage["baseline/parrot"].answered == 4


def test_a_functions_reply_records_what_it_was_given_and_any_details(tmp_path):
    def model(prompt):
        return Reply("hi", details={"folder": tmp_path, "score": float("nan")})

    run_plan(echo.plan(1), tmp_path, model)
    [row] = rows(tmp_path)
    assert (row["temperature"], row["details"]["folder"]) == (None, str(tmp_path))


def test_a_batch_without_temperatures_is_recorded_so(tmp_path):
    run_plan(echo.plan(1), tmp_path, "manual/m")
    [request] = export_requests(tmp_path, omit_temperature=True)
    (file := tmp_path / "a.jsonl").write_text(json.dumps({"id": request["id"], "text": "hi"}))
    import_answers(tmp_path, file, "", echo.lookup, omit_temperature=True)
    assert rows(tmp_path)[0]["temperature"] is None
    assert "took no temperature" in repr(build_report([tmp_path], echo.lookup))


def test_a_long_reply_can_be_imported_from_a_spreadsheet(tmp_path):
    run_plan(echo.plan(1), tmp_path, "manual/m")
    [request] = export_requests(tmp_path)
    (file := tmp_path / "a.csv").write_text(f"id,text\n{request['id']},{'x' * 200_000}\n")
    assert import_answers(tmp_path, file, "", echo.lookup).added == 1


@pytest.mark.parametrize(
    ("reason", "status"),
    [
        ("Truncated", "truncated"),
        ("max tokens", "truncated"),
        ("FinishReason.MAX_TOKENS", "truncated"),
        ("refused", "refused"),
        ("content-filter", "refused"),
    ],
)
def test_finish_reasons_as_people_and_libraries_write_them(reason, status):
    assert Reply("B = {p}", reason).status == status


def test_a_key_given_in_place_of_its_variable_is_not_repeated():
    address = parse_address("openai/m@http://127.0.0.1:1")
    with pytest.raises(InputError) as raised:
        find_endpoints([address], None, ["c2VjcmV0c2VjcmV0=="])
    assert "c2Vj" not in str(raised.value)


def test_a_log_shows_progress_now_and_then(tmp_path, monkeypatch, capsys):
    run_plan(echo.plan(2), tmp_path / "quick", "baseline/parrot")
    assert not capsys.readouterr().err
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    run_plan(echo.plan(2), tmp_path / "slow", "baseline/parrot")
    assert capsys.readouterr().err.endswith("2/2 answers, 0 tokens\n")
