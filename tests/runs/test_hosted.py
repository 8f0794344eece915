"""Calls to a real server on loopback: what is sent, and what becomes of each kind of response."""

import threading
import time
from email.utils import formatdate

import pytest
from support import echo
from support.server import HANG_UP, Response, anthropic_message, completion, error, serving

from jumpscope.errors import InputError
from jumpscope.runs import sending
from jumpscope.runs.models.endpoints import find_endpoints, parse_address
from jumpscope.runs.results import build_report
from jumpscope.runs.runner import Calling, run_plan

KEY = "sk-secret-0123456789abcdef"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(sending, "FIRST_WAIT", 0.001)


def run(folder, server, count=6, model="openai/m", **calling):
    return run_plan(echo.plan(count), folder, f"{model}@{server.url}", (), Calling(**calling))


def test_a_server_gets_the_sampling_and_no_provider_key(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with serving(lambda call: "hello") as server:
        outcome = run(tmp_path, server, count=1, model="openai/org/m")
    (call,) = server.calls
    assert call.path == "/v1/chat/completions"
    assert call.body == {
        "model": "org/m",
        "messages": [{"role": "user", "content": "Say 0"}],
        "temperature": 0.7,
        "max_tokens": 100,
    }
    assert KEY not in str(call.headers)
    assert outcome.usage["openai/org/m"] == (1, 0, 10, 5)


def test_anthropic_format_with_a_named_key(tmp_path, monkeypatch):
    monkeypatch.setenv("MINE", KEY)
    with serving(lambda call: anthropic_message("hello", "max_tokens")) as server:
        run(tmp_path, server, count=1, model="anthropic/m", api_key_env=["MINE"])
    assert server.calls[0].path == "/v1/messages"
    assert server.calls[0].headers["x-api-key"] == KEY
    (answer,) = echo.stored(tmp_path)
    assert (answer.reply.text, answer.reply.status) == ("hello", "truncated")
    assert answer.reply.details["reasoning"] == "hmm"


def test_each_key_goes_only_where_it_belongs(monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENROUTER_API_KEY", "MINE"):
        monkeypatch.setenv(variable, variable.lower())
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    names = ["openai/a", "openrouter/b", "openai/c@http://127.0.0.1:1", "openai/d@http://[::1]:2"]
    addresses = list(map(parse_address, names))
    found = find_endpoints(addresses, None, ["openai/c=MINE"])
    assert [e.key for e in found.values()] == ["openai_api_key", "openrouter_api_key", "mine", None]
    assert found["openai/a"].token_field == "max_completion_tokens"
    assert found["openai/c"].url == "http://127.0.0.1:1/v1/chat/completions"
    assert all(e.key is None for e in find_endpoints(addresses, "http://127.0.0.1:3", []).values())
    with pytest.raises(InputError, match="several servers"):
        find_endpoints(addresses, None, ["MINE"])
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:4/v1")
    assert find_endpoints(addresses[:1], None, [])["openai/a"].key is None


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        ("gpt-5", [], "PROVIDER/NAME"),
        ("openai/m@localhost:8000", [], "must start with http"),
        (f"openai/m@http://me:{KEY}@127.0.0.1:1", [], "credentials"),
        ("openai/m@http://127.0.0.1:port", [], "should look like"),
        ("openai/m@http://127.0.0.1:1", [KEY], "environment variable"),
        ("xai/m", [], "XAI_API_KEY"),
    ],
)
def test_bad_names_are_refused_without_repeating_a_key(name, options, complaint, monkeypatch):
    monkeypatch.delenv("XAI_API_KEY", raising=False)
    with pytest.raises(InputError, match=complaint) as raised:
        find_endpoints([parse_address(name)], None, options)
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    ("response", "status", "text"),
    [
        (completion(None), "empty", ""),
        (completion(None, reasoning_content="B = {p}"), "empty", ""),
        (completion("<think>B = {p}</think>"), "empty", "<think>B = {p}</think>"),
        (completion(None, "length", reasoning="so far"), "truncated", ""),
        (completion("hi", None), "completed", "hi"),
        (completion("hi", "eos"), "completed", "hi"),
        (completion("hi", "novel", tokens=(1, 100)), "truncated", "hi"),
        (completion(None, refusal="No."), "refused", ""),
        (completion("", "content_filter: SAFETY"), "refused", ""),
        (error(400, "filtered", code="content_filter"), "refused", ""),
        (error(403, "flagged", metadata={"flagged_input": "Say"}), "refused", ""),
        (completion([{"type": "text", "text": "hi"}]), "completed", "hi"),
        (completion("a\x00b\ud800"), "completed", "a\x00b?"),
    ],
)
def test_odd_replies_are_kept_as_their_own_kind(tmp_path, response, status, text):
    with serving(lambda call: response) as server:
        assert run(tmp_path, server, count=1).finished
    (answer,) = echo.stored(tmp_path)
    assert (answer.reply.status, answer.reply.text, len(server.calls)) == (status, text, 1)


@pytest.mark.parametrize(
    "fault",
    [
        error(429, "slow down"),
        error(500, "oops"),
        Response(b"<html>Bad gateway</html>", 502),
        Response(b'{"choices": [{"mess'),
        error(200, "upstream died", code=502),
        completion("half an ans", "error"),
        {"choices": []},
        HANG_UP,
    ],
)
def test_a_failed_call_is_tried_again_and_is_never_an_answer(tmp_path, fault):
    with serving(lambda call: fault if call.number < 3 else "fine") as server:
        outcome = run(tmp_path, server)
    assert outcome.usage["openai/m"] == (6, 0, 60, 30)
    assert {answer.reply.text for answer in echo.stored(tmp_path)} == {"fine"}
    assert len(server.calls) == 9


def test_a_storm_of_rate_limits_loses_nothing(tmp_path):
    with serving(lambda call: error(429, "no") if call.number % 4 else call.prompt) as server:
        assert run(tmp_path, server, count=30).finished
    assert [answer.reply.text for answer in echo.stored(tmp_path)] == [
        f"Say {number}" for number in range(30)
    ]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(tmp_path, as_date):
    def script(call):
        wait = formatdate(time.time() + 1.4, usegmt=True) if as_date else "0.4"
        return "fine" if call.number else error(429, "wait", {"Retry-After": wait})

    with serving(script) as server:
        assert run(tmp_path, server, count=1).finished
    assert server.calls[1].time - server.calls[0].time >= 0.39


def test_a_hung_call_times_out_and_is_tried_again(tmp_path):
    released = threading.Event()
    with serving(lambda call: "fine" if call.number or released.wait() else "") as server:
        outcome = run(tmp_path, server, count=1, timeout=0.5)
        released.set()
    assert outcome.finished
    assert len(server.calls) == 2


def test_a_dead_server_keeps_what_was_answered_and_another_port_finishes(tmp_path):
    with serving(lambda call: "fine" if call.number < 5 else HANG_UP) as dying:
        outcome = run(tmp_path, dying, count=200)
    assert outcome.usage["openai/m"][:2] == (5, 195)
    assert len(dying.calls) < 100
    with serving(lambda call: "fine") as server:
        assert run(tmp_path, server, count=200).finished
    assert len(server.calls) == 195


def test_requests_that_are_always_rejected_do_not_hold_up_the_rest(tmp_path):
    def script(call):
        return error(400, "too long") if 0 < int(call.prompt[4:]) < 9 else "fine"

    with serving(script) as server:
        outcome = run(tmp_path, server, count=12, concurrency=1)
    assert outcome.usage["openai/m"][:2] == (4, 8)
    assert "too long" in outcome.reasons["openai/m"]
    assert len(server.calls) == 12


@pytest.mark.parametrize(
    "refusal",
    [
        error(401, f"Incorrect API key provided: {KEY}"),
        error(404, "The model `m` does not exist"),
        error(400, "m is not a valid model ID"),
        error(429, "You exceeded your quota", code="insufficient_quota"),
        Response([{"error": {"code": 400, "message": "Please pass a valid API key"}}], 400),
        Response(b"", 307, {"Location": "/elsewhere"}),
    ],
)
def test_a_hopeless_model_stops_the_run_at_once(tmp_path, monkeypatch, caplog, refusal):
    monkeypatch.setenv("MINE", KEY)
    with serving(lambda call: refusal) as server, pytest.raises(InputError) as raised:
        run(tmp_path, server, count=50, concurrency=2, api_key_env=["MINE"])
    assert len(server.calls) <= 2
    assert str(raised.value).startswith(f"openai/m: HTTP {refusal.status}")
    assert KEY not in str(raised.value) + caplog.text
    # The mistake leaves no trace, so the folder takes the corrected command.
    assert run_plan(echo.plan(3), tmp_path, "baseline/parrot").finished
    assert {answer.request.slot.model for answer in echo.stored(tmp_path)} == {"baseline/parrot"}


def test_a_key_that_a_server_echoes_reaches_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("MINE", KEY)
    with serving(lambda call: call.headers["authorization"]) as server:
        run(tmp_path, server, api_key_env=["MINE"])
    assert echo.stored(tmp_path)[0].reply.text == "Bearer [key]"
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.iterdir())


def test_refused_sampling_settings_are_dropped_said_and_recorded(tmp_path, caplog):
    def script(call):
        if "max_tokens" in call.body:
            return error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        if "temperature" in call.body:
            return error(400, "Unsupported value: 'temperature' does not support 0.7")
        return str(call.body["max_completion_tokens"])

    with serving(script) as server:
        assert run(tmp_path, server).finished
    for answer in echo.stored(tmp_path):
        assert (answer.reply.text, answer.reply.details["sent"]) == ("100", {"temperature": None})
    assert caplog.text.count("refuses a temperature") == 1
    (warning, _) = build_report([tmp_path], echo.lookup).sections[-1].blocks
    assert "took no temperature for 6 answers" in warning.text


def test_concurrency_counts_calls_over_all_models(tmp_path):
    inside, peaks = set(), []

    def script(call):
        inside.add(call.number)
        peaks.append(len(inside))
        time.sleep(0.05)
        inside.remove(call.number)
        return "fine"

    with serving(script) as server:
        calling = Calling(base_url=server.url, concurrency=3)
        run_plan(echo.plan(), tmp_path, ["openai/a", "openai/b"], (), calling)
    assert max(peaks) == 3


def test_the_token_cap_is_passed_by_one_call_at_most_and_survives_a_resume(tmp_path):
    with serving(lambda call: "fine") as server:
        first = run(tmp_path, server, count=20, token_cap=50)
        again = run(tmp_path, server, count=20, token_cap=50)
        assert first.usage == again.usage == {"openai/m": (4, 16, 40, 20)}
        assert "token cap" in again.reasons["openai/m"]
        assert run(tmp_path, server, count=20).usage["openai/m"] == (20, 0, 200, 100)
    assert len(server.calls) == 20
