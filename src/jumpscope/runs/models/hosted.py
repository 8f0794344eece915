"""One call to a model over HTTP. Retrying is the sender's job."""

import json
import logging
import re
import ssl
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from urllib.parse import parse_qsl, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import truststore

from jumpscope.report.plain import printable
from jumpscope.runs.messages import Reply, Request
from jumpscope.runs.models.endpoints import Endpoint
from jumpscope.runs.models.failures import CallFailed
from jumpscope.runs.models.wire import Body, read_response, request_body

log = logging.getLogger("jumpscope")

# Shorter keys are placeholders such as "EMPTY", and could be words of an answer.
_REAL_KEY_LENGTH = 12
_SURE_ENDINGS = ("stop", "end_turn", "stop_sequence")


class HostedModel:
    def __init__(self, model: str, endpoint: Endpoint, timeout: float) -> None:
        self.model = model
        self.endpoint = endpoint
        self.timeout = timeout
        self.token_field = endpoint.token_field
        self.takes_temperature = True
        self.session: aiohttp.ClientSession | None = None
        url = urlsplit(endpoint.url)
        self.host = url.netloc
        local = url.hostname in ("localhost", "127.0.0.1", "::1")
        self.proxy = None if local or proxy_bypass(url.netloc) else getproxies().get(url.scheme)
        self.secrets = [endpoint.key or "", *(value for _, value in parse_qsl(url.query))]

    async def ask(self, request: Request) -> Reply:
        body = request_body(self.model.partition("/")[2], request, self.token_field)
        if not self.takes_temperature:
            body.pop("temperature", None)
        while True:
            try:
                reply = await self._post(body)
                break
            except CallFailed as failure:
                if not (failure.cause == "rejected" and _give_way(body, str(failure))):
                    raise self._explained(failure) from None
        self._learn(request, body)
        limit = request.sampling.max_tokens
        details = {**reply.details, "sent": {"temperature": body.get("temperature")}}
        unsure = reply.status in ("completed", "empty") and reply.finish_reason not in _SURE_ENDINGS
        if unsure and (reply.output_tokens or 0) >= limit:
            details["reported_finish_reason"] = reply.finish_reason
            reply = replace(reply, finish_reason="length")
        return replace(reply, details=details)

    async def close(self) -> None:
        if self.session:
            await self.session.close()

    async def _post(self, body: Body) -> Reply:
        self.session = self.session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            ),
            headers=self.endpoint.wire.headers(self.endpoint.key),
            timeout=aiohttp.ClientTimeout(total=self.timeout, sock_connect=15),
        )
        try:
            # A redirect could carry the key to another host.
            async with self.session.post(
                self.endpoint.url, json=body, proxy=self.proxy, allow_redirects=False
            ) as response:
                text = await response.text(encoding="utf-8", errors="replace")
        except aiohttp.ClientError as error:
            raise CallFailed("unreachable", f"no reply from {self.host}: {error}") from None
        except TimeoutError:
            message = f"no reply in {self.timeout:g} s; raise --timeout if the model is that slow"
            raise CallFailed("silent", message) from None
        content: object = self._without_secrets(text, _REAL_KEY_LENGTH)
        with suppress(ValueError, RecursionError):  # a gateway's error page is not JSON
            content = json.loads(str(content))
        try:
            return read_response(self.endpoint.wire, response.status, content)
        except CallFailed as failure:
            failure.retry_after = _retry_after(response.headers)
            raise

    def _learn(self, request: Request, body: Body) -> None:
        """Keep a change only once it has worked: an error may merely quote the settings."""
        dropped = request.sampling.temperature is not None and "temperature" not in body
        if dropped and self.takes_temperature:
            log.warning("%s refuses a temperature, so it samples at its default", self.model)
            self.takes_temperature = False
        if "max_completion_tokens" in body:
            self.token_field = "max_completion_tokens"

    def _explained(self, failure: CallFailed) -> CallFailed:
        message = " ".join(self._without_secrets(str(failure), 4).split())[:400]
        if failure.cause == "fatal" and re.search(r"^HTTP 40[13]|api.?key", message, re.I):
            message += f" ({self.endpoint.key_advice})"
        elif failure.cause == "fatal" and message.startswith(("HTTP 3", "HTTP 404")):
            message += " (check the model's name and the server's address)"
        elif failure.cause == "rejected" and re.search(r"max_\w*tokens|context", message):
            message += " (a lower --max-tokens may do)"
        return CallFailed(failure.cause, printable(message), failure.retry_after)

    def _without_secrets(self, text: str, shortest: int) -> str:
        for secret in self.secrets:
            if len(secret) >= shortest:
                text = text.replace(secret, "[key]")
        return text


def _give_way(body: Body, complaint: str) -> bool:
    """Take out of `body`, or rename, a setting that the complaint names. True if it changed."""
    if "temperature" in body and "temperature" in complaint.lower():
        del body["temperature"]
        return True
    renamed = re.search(r"use .?max_completion_tokens|support\w*\W+max_tokens", complaint, re.I)
    if "max_tokens" in body and renamed:
        body["max_completion_tokens"] = body.pop("max_tokens")
        return True
    return False


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """The wait that a server asks for: in milliseconds, in seconds, or until a date."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, OverflowError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return None
