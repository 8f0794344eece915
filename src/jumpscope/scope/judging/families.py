"""Whether a judge is of the rewriter's family, as far as the two names tell."""

import re

# By the model's name, not its provider's: one provider may serve many makers' models.
_MAKERS = {
    "OpenAI": r"(?:chat)?gpt|o\d|codex",
    "Anthropic": r"claude|opus|sonnet|haiku",
    "Google": r"gemini|gemma",
    "DeepSeek": r"deepseek",
    "Alibaba": r"qwen|qwq",
    "Meta": r"llama",
    "Mistral": r"m[ia]\w{0,3}[sx]tral|codestral|devstral",
    "xAI": r"grok",
    "Zhipu": r"(?:chat)?glm",
    "Moonshot": r"kimi",
    "Microsoft": r"phi",
}


def same_family(one: str, other: str) -> bool:
    """
    >>> same_family("openai/gpt-5", "openrouter/openai/o3")
    True
    >>> same_family("openai/gpt-5", "openai/qwen3@http://localhost:8000/v1")
    False
    """
    return _family(one) == _family(other)


def _family(model: str) -> str:
    """The maker if the name shows one, and otherwise the name's first word."""
    name = model.partition("@")[0].rpartition("/")[2].lower()
    for maker, pattern in _MAKERS.items():
        if re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", name):
            return maker
    return re.split(r"[^a-z]", name)[0] or name
