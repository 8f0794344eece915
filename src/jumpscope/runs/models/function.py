"""A Python callable as a model."""

import asyncio
import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

from jumpscope.runs.messages import Reply, Request
from jumpscope.runs.models.failures import CallFailed


class Function:
    """A callable, plain or async, that returns text or a `Reply`.

    It is given the prompt, or the list of messages if it has a parameter named `messages`; and
    `temperature` and `max_tokens` if it has parameters of those names. A plain function is called
    for one request at a time unless it is `thread_safe`.
    """

    def __init__(
        self, function: Callable[..., Any], name: str | None = None, *, thread_safe: bool = False
    ) -> None:
        self.function = function
        self.model = f"python/{name or _name_of(function)}"
        self.parallel = thread_safe or inspect.iscoroutinefunction(function)
        self.parameters: set[str] = set()
        with suppress(ValueError):  # some built-in callables have no signature
            self.parameters = set(inspect.signature(function).parameters)

    async def ask(self, request: Request) -> Reply:
        offered = {"messages": list(request.messages), **request.sampling._asdict()}
        named = {name: value for name, value in offered.items() if name in self.parameters}
        prompt = () if "messages" in named else (transcript(request),)
        try:
            result = await asyncio.to_thread(self.function, *prompt, **named)
            if inspect.isawaitable(result):
                result = await result
        except Exception as error:
            raise CallFailed("rejected", f"it raised {type(error).__name__}: {error}") from error
        if not isinstance(result, str | Reply):
            raise CallFailed("fatal", f"it returned {type(result).__name__}, not text or a Reply")
        reply = Reply(result) if isinstance(result, str) else result
        sent = {"temperature": named.get("temperature")}
        return replace(reply, details={"sent": sent, **reply.details})

    async def close(self) -> None:
        """A function holds no connection of ours."""


def transcript(request: Request) -> str:
    """The prompt alone, or a whole conversation as one text."""
    if len(request.messages) == 1:
        return request.prompt
    return "\n\n".join(f"[{turn['role']}]\n{turn['content']}" for turn in request.messages)


def _name_of(function: Callable[..., Any]) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    if name != "<lambda>":
        return str(name)
    # Two different lambdas must not share one folder's answers.
    code = function.__code__
    constants = [value for value in code.co_consts if not inspect.iscode(value)]
    return (
        "lambda-" + sha256(repr((code.co_code, code.co_names, constants)).encode()).hexdigest()[:6]
    )
