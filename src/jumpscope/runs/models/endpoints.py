"""From a model's name to where its requests go, and with which key."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from jumpscope.errors import InputError
from jumpscope.runs.models.wire import ANTHROPIC, OPENAI, Wire


class Provider(NamedTuple):
    url: str
    key_variables: tuple[str, ...]
    wire: Wire = OPENAI
    token_field: str = "max_tokens"


PROVIDERS = {
    "openai": Provider(
        "https://api.openai.com/v1", ("OPENAI_API_KEY",), token_field="max_completion_tokens"
    ),
    "anthropic": Provider("https://api.anthropic.com/v1", ("ANTHROPIC_API_KEY",), ANTHROPIC),
    "gemini": Provider(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    ),
    "openrouter": Provider("https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",)),
    "deepseek": Provider("https://api.deepseek.com/v1", ("DEEPSEEK_API_KEY",)),
    "groq": Provider("https://api.groq.com/openai/v1", ("GROQ_API_KEY",)),
    "mistral": Provider("https://api.mistral.ai/v1", ("MISTRAL_API_KEY",)),
    "xai": Provider("https://api.x.ai/v1", ("XAI_API_KEY",)),
}


class Address(NamedTuple):
    """`PROVIDER/NAME@URL` taken apart. The URL is no part of a model's identity."""

    provider: str
    name: str
    url: str | None

    @property
    def model(self) -> str:
        return f"{self.provider}/{self.name}"


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    key: str | None = field(repr=False)
    wire: Wire
    token_field: str
    key_advice: str


def parse_address(text: str) -> Address:
    """
    >>> parse_address("openai/Qwen/Qwen3-8B@http://localhost:8000/v1")
    Address(provider='openai', name='Qwen/Qwen3-8B', url='http://localhost:8000/v1')
    """
    model, *url = re.split(r"@(?=https?://)", text.strip(), maxsplit=1, flags=re.IGNORECASE)
    provider, _, name = model.partition("/")
    provider = provider.lower()
    known = [*PROVIDERS, "baseline", "manual"]
    shown = model.partition("@")[0]
    if provider not in known or not name:
        raise InputError(
            f'model "{shown}": write PROVIDER/NAME, where PROVIDER is one of {", ".join(known)};'
            " for any other OpenAI-compatible server, openai/NAME@URL"
        )
    if provider in PROVIDERS and "@" in name and not url:
        raise InputError(
            f'model "{shown}": the address after @ must start with http:// or https://'
        )
    return Address(provider, name, url[0] if url else None)


def find_endpoints(
    addresses: Sequence[Address], base_url: str | None, key_options: Sequence[str]
) -> dict[str, Endpoint]:
    """Where each hosted model is. `key_options` are `VARIABLE` or `MODEL=VARIABLE`."""
    urls = {address.model: _url(address, base_url) for address in addresses}
    elsewhere = [a.model for a in addresses if not _at_home(a.provider, urls[a.model])]
    keys: dict[str, str] = {}
    for option in key_options:
        model, _, variable = option.rpartition("=")
        # It is not repeated, in case it is the key itself.
        if not (variable.isidentifier() and (key := _environment(variable))):
            raise InputError("--api-key-env takes the name of an environment variable that is set")
        models = [parse_address(model).model] if model else elsewhere or list(urls)
        if not set(models) <= set(urls):
            raise InputError("--api-key-env names a model that is not a hosted model of this run")
        if len({urlsplit(urls[name]).netloc for name in models}) > 1:
            raise InputError("--api-key-env could mean several servers; write MODEL=VARIABLE")
        keys |= dict.fromkeys(models, key)
    return {a.model: _endpoint(a, urls[a.model], keys.get(a.model)) for a in addresses}


def _endpoint(address: Address, url: str, key: str | None) -> Endpoint:
    provider = PROVIDERS[address.provider]
    if not _at_home(address.provider, url):
        advice = "name this server's key with --api-key-env VARIABLE"
        return Endpoint(url, key, provider.wire, "max_tokens", advice)
    variable = provider.key_variables[0]
    key = key or next(filter(None, map(_environment, provider.key_variables)), None)
    if not key:
        raise InputError(f"{address.model}: no key; set {variable}, or name a server with @URL")
    return Endpoint(url, key, provider.wire, provider.token_field, f"check {variable}")


def _url(address: Address, base_url: str | None) -> str:
    provider = PROVIDERS[address.provider]
    # Whoever sets OPENAI_BASE_URL does not want requests, or that key, to reach OpenAI.
    redirected = os.environ.get(f"{address.provider.upper()}_BASE_URL")
    try:
        parts = urlsplit((address.url or base_url or redirected or provider.url).strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError
    except ValueError:
        raise InputError(
            f"{address.model}: the server's address should look like http://localhost:8000/v1"
        ) from None
    if "@" in parts.netloc:
        raise InputError(f"{address.model}: keep credentials out of the URL; use --api-key-env")
    path = parts.path.rstrip("/").removesuffix(provider.wire.path) or "/v1"
    if provider.wire is ANTHROPIC:  # its SDKs take a base URL without the version
        path = path.removesuffix("/v1") + "/v1"
    return parts._replace(path=path + provider.wire.path).geturl()


def _at_home(provider: str, url: str) -> bool:
    return urlsplit(url)[:2] == urlsplit(PROVIDERS[provider].url)[:2]


def _environment(variable: str) -> str | None:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that cannot be part of a key")
    return key or None
