"""What goes to a model and what comes back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypedDict

from jumpscope.files import column_name

Status = Literal["completed", "truncated", "empty", "refused"]

# Finish reasons, as OpenAI, Anthropic, Gemini, Mistral, Inspect and our own grades spell them.
_TRUNCATED = {
    *("length", "max_tokens", "max_output_tokens", "truncated"),
    *("model_length", "model_context_window_exceeded"),
}
_REFUSED = {
    *("content_filter", "refusal", "refused"),
    *("safety", "recitation", "blocklist", "prohibited_content", "spii"),
}
# A group takes part only in a tag that closes.
_THINKING_TAG = re.compile(
    r"""(?i: <(/)?(?:(?:seed:)?think|thinking|thought|reasoning|scratchpad)> | \[(/)?THINK\] )
    | ◁(/)?think▷
    | <\|(?:begin|(end))_of_thought\|>
    # gpt-oss, with its special tokens or with them stripped
    | <\|channel\|>(?:analysis|(final))<\|message\|> | \Aanalysis(?=[A-Z]) | assistant(final)""",
    re.VERBOSE,
)
_SIGNS_OF_A_TAG = ("<", "[", "◁", "analysis", "assistantfinal")


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class Slot(NamedTuple):
    """A request's place within its item. Each slot is bought once."""

    model: str
    arm: str  # an arm, a condition or a judge's queue
    sample: int = 0
    attempt: int = 0  # a re-ask, a repair, a stage or a hop
    about: str = ""  # which earlier answer a judge or a branch is looking at


class Sampling(NamedTuple):
    temperature: float | None
    max_tokens: int


@dataclass(frozen=True, slots=True)
class Request:
    slot: Slot
    messages: tuple[Message, ...]
    sampling: Sampling

    @property
    def prompt(self) -> str:
        return self.messages[-1]["content"]

    @property
    def estimated_tokens(self) -> int:
        return sum(estimated_tokens(message["content"]) for message in self.messages)


@dataclass(frozen=True, slots=True)
class Reply:
    """What a model said, untouched. A failed call is not a reply."""

    text: str
    finish_reason: str | None = "stop"
    input_tokens: int | None = None
    output_tokens: int | None = None
    # Provenance: the served model, the sampling really sent, a solver's effort, an import's note.
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def visible(self) -> str:
        """The text outside thinking blocks.

        >>> Reply("<think>B = {p}</think> B = {p, q}").visible
        'B = {p, q}'
        """
        if not any(sign in self.text for sign in _SIGNS_OF_A_TAG):
            return self.text.strip()
        kept: list[str] = []
        thinking, position = False, 0
        for tag in _THINKING_TAG.finditer(self.text):
            closes = any(tag.groups())
            if closes and not thinking:
                kept.clear()  # some chat templates put the opening tag in the prompt
            elif not thinking:
                kept.append(self.text[position : tag.start()])
            thinking, position = not closes, tag.end()
        if not thinking:
            kept.append(self.text[position:])
        return "\n".join(kept).strip()

    @property
    def status(self) -> Status:
        reason = _plain_reason(self.finish_reason)
        if reason in _TRUNCATED:
            return "truncated"
        if reason in _REFUSED:
            return "refused"
        return "completed" if self.visible else "empty"


@dataclass(frozen=True, slots=True)
class Answer:
    """A stored request with its reply."""

    id: str
    request: Request
    reply: Reply


@lru_cache(maxsize=64)
def _plain_reason(finish_reason: str | None) -> str:
    """Without a gateway's remark after a colon, or the class name of a library's constant."""
    return column_name((finish_reason or "").partition(":")[0].rpartition(".")[2])


def estimated_tokens(text: str) -> int:
    """A rough count, for planning: mathematics runs to about 3.5 characters a token."""
    return round(len(text) / 3.5)


def uncounted_tokens(request: Request, reply: Reply) -> int:
    """An estimate for whichever side of a call the server gave no count of."""
    asked = 0 if reply.input_tokens else request.estimated_tokens
    return asked + (0 if reply.output_tokens else estimated_tokens(reply.text))


def user(text: str) -> Message:
    return {"role": "user", "content": text}


def assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}
