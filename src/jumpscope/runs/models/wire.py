"""OpenAI's and Anthropic's JSON, in both directions. Live calls and batch files share it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from jumpscope.runs.messages import Reply, Request
from jumpscope.runs.models.failures import CallFailed

Body = dict[str, Any]

# Finish reasons of generations that broke down (OpenRouter, vLLM, DeepSeek).
BROKEN = {"error", "abort", "insufficient_system_resource"}
_FILTER_CODES = {"content_filter", "content_policy_violation", "invalid_prompt"}
_TEXT_PARTS = ("text", "output_text")
_HOPELESS = re.compile(
    r"api.?key|insufficient_quota|credit balance|model_not_found"
    r"|(invalid|unknown|not a valid) model|model\b.{0,200}\b(not found|not exist)",
    re.IGNORECASE,
)


class Wire(NamedTuple):
    path: str
    headers: Callable[[str | None], dict[str, str]]  # from the key, if there is one
    reply: Callable[[Body], Reply]


def request_body(name: str, request: Request, token_field: str) -> Body:
    """Both formats take the same body, so long as there is no system prompt."""
    temperature, max_tokens = request.sampling
    body = {"model": name, "messages": request.messages, token_field: max_tokens}
    return body if temperature is None else body | {"temperature": temperature}


def read_response(wire: Wire, status: int, body: object) -> Reply:
    """The reply in a response. A provider's own refusal is a reply; any other error is raised."""
    if isinstance(body, list) and len(body) == 1:  # Gemini wraps its errors in a list
        body = body[0]
    if status != 200 or (isinstance(body, dict) and body.get("error")):
        return _refusal_or_failure(status, body)
    try:
        reply = wire.reply(body)  # type: ignore[arg-type]
    except (AttributeError, LookupError, TypeError):
        raise CallFailed("faulty", f"the response is no chat completion: {body}") from None
    if reply.finish_reason in BROKEN:
        raise CallFailed("faulty", f'the generation ended with "{reply.finish_reason}"')
    return reply


def _refusal_or_failure(status: int, body: object) -> Reply:
    error = body.get("error") or body if isinstance(body, dict) else body
    if not isinstance(error, dict):
        error = {"message": error}
    code, message = error.get("code"), str(error.get("message") or error)
    if str(code) in _FILTER_CODES or "flagged_input" in str(error.get("metadata")):
        return Reply("", "content_filter", details={"refusal": message})
    if status == 200:  # OpenRouter reports a late failure in the body alone
        status = code if isinstance(code, int) and code >= 400 else 500
    text = f"HTTP {status}: {message}"
    if status == 429 and "insufficient_quota" not in (code, error.get("type")):
        raise CallFailed("throttled", text)
    if status >= 500 or status in (408, 409):
        raise CallFailed("faulty", text)
    particular = status in (400, 413, 422) and not _HOPELESS.search(f"{code} {message}")
    raise CallFailed("rejected" if particular else "fatal", text)


def _openai_reply(body: Body) -> Reply:
    choice = body["choices"][0]
    message, usage = choice.get("message") or {}, body.get("usage")
    finish_reason = "error" if choice.get("error") else choice.get("finish_reason")
    if not message and not finish_reason:
        raise LookupError
    input_tokens = _count(usage, "prompt_tokens")
    output_tokens = _count(usage, "completion_tokens")
    if total := _count(usage, "total_tokens"):  # Gemini counts thinking only in the total
        output_tokens = max(output_tokens or 0, total - (input_tokens or 0))
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    return Reply(
        _text(message.get("content") or choice.get("text")),
        "refusal" if message.get("refusal") else _reason(finish_reason),
        input_tokens,
        output_tokens,
        _details(body, reasoning=reasoning, refusal=message.get("refusal")),
    )


def _anthropic_reply(body: Body) -> Reply:
    blocks, usage = body["content"] or [], body.get("usage")
    reasoning = "\n".join(block["thinking"] for block in blocks if block.get("thinking"))
    return Reply(
        _text(blocks),
        _reason(body.get("stop_reason")),
        _count(usage, "input_tokens"),
        _count(usage, "output_tokens"),
        _details(body, reasoning=reasoning),
    )


def _text(content: Any) -> str:
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, dict):
        return _text(content["text"]) if content.get("type") in _TEXT_PARTS else ""
    return "".join(map(_text, content))


def _reason(finish_reason: object) -> str | None:
    return None if finish_reason is None else str(finish_reason)


def _count(usage: object, field: str) -> int | None:
    tokens = usage.get(field) if isinstance(usage, dict) else None
    return int(tokens) if isinstance(tokens, int | float) and 0 <= tokens < 2**53 else None


def _details(body: Body, **more: object) -> Body:
    details = {"served_model": body.get("model"), "response_id": body.get("id"), **more}
    return {name: value for name, value in details.items() if value}


OPENAI = Wire(
    "/chat/completions",
    lambda key: {"Authorization": f"Bearer {key}"} if key else {},
    _openai_reply,
)
ANTHROPIC = Wire(
    "/messages",
    lambda key: {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {}),
    _anthropic_reply,
)
