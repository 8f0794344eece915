"""Tokens of mathematical prose, and the measures that need nothing else."""

import re
from collections import Counter

WORD = r"\\?[^\W\d_]+"  # a word, a letter or a LaTeX command
_TOKEN = re.compile(rf"{WORD}|\d+|[^\s${{}}]")
# The paper counts "hypothesis-introducing constructions" without listing them.
_MARKER = re.compile(
    r"\b(?:let|fix|assum(?:e|ed|ing|ptions?)|suppos(?:e|ing)|provided|hypothes[ie]s)\b",
    re.IGNORECASE,
)


def notation(text: str) -> list[str]:
    r"""The tokens that are left when every word of two or more letters is removed.

    >>> print(*notation(r"The kernel $\ker T_1$ is trivial"))
    \ker T _ 1
    """
    return [token for token in _TOKEN.findall(text) if len(token) == 1 or not token.isalpha()]


def divergence(one: str, other: str) -> float:
    """One minus the Dice overlap of two multisets of tokens: 0 for a copy, and at most 1.

    >>> divergence("every vector space", "Every module")
    0.6
    """
    first, second = (Counter(_TOKEN.findall(text.lower())) for text in (one, other))
    size = first.total() + second.total()
    return 1 - 2 * (first & second).total() / size if size else 0.0


def count_markers(text: str) -> int:
    """
    >>> count_markers("Let R be a ring, and assume that it is complete.")
    2
    """
    return len(_MARKER.findall(text))
