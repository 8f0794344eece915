"""What the model sees of a mention: the English around it, with the mathematics masked."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

REACH = 30  # tokens read on each side of a mention; this keeps the work linear
WIDER = "WIDER"  # stands for the name of a structure that is wider than the pin

Span = tuple[int, int]

_TOKEN = re.compile(
    r"""\b[ei]\.[ge]\. | \((?:an?|the)(?=[ ])
      | (?<![A-Za-z])(?!(?:[Aa]n|[Tt]he)\b)[A-Za-z]{2,}+(?:'t)?
      | [.?!:;,](?=[\s)"]|$) | [\n—⇒⇔=] | (?<!\S)\((?=[^()]{0,40}[a-z]{2}) | (?<=[a-z.]{2})\)""",
    re.VERBOSE,
)
_GLOSS = "(a"  # a bracket that opens with an article, as in "a pushout (a union, in Set)"
_STOPS = frozenset({*".?!:;\n—()", _GLOSS})
_GLUE = frozenset({"copula", "preposition", "="})  # too common to show a sentence's shape


@lru_cache(maxsize=2**14)
def stem(word: str) -> str:
    """
    >>> [stem(word) for word in ("Assumes", "assuming", "needn't", "e.g.")]
    ['assum', 'assum', 'not', 'eg']
    """
    if word.endswith("n't"):
        return "not"
    if word[0] == "(" and word[1:]:
        return _GLOSS
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$|(?<=\w)\.", "", word.lower())


@cache
def kinds() -> dict[str, str]:
    """The kind of each stem that has one."""
    table = tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))
    listed = {stem(word): kind for kind, words in table["kinds"].items() for word in words.split()}
    return listed | {mark: mark for mark in (*_STOPS, ",", "=", WIDER)}


class Tokens:
    """The words and punctuation of a plain text, less its articles."""

    def __init__(self, text: str, wider: Iterable[Span]) -> None:
        found = list(_TOKEN.finditer(text))
        self._starts = [token.start() for token in found]
        self._stems = [stem(token[0]) for token in found]
        self._masked = self._stems.copy()
        for span in wider:
            first, last = self._between(span)
            self._masked[first:last] = [WIDER] * (last - first)

    def around(self, span: Span, position: str) -> Iterator[str]:
        """Features of the words on each side of a mention whose clause is in `position`."""
        first, last = self._between(span)
        yield from _side("before", self._masked[max(0, first - REACH) : first][::-1], position)
        yield from _side("after", self._masked[last : last + REACH], position)

    def within(self, span: Span) -> Iterator[str]:
        first, last = self._between(span)
        return (f"within {kind}" for kind in map(kinds().get, self._stems[first:last]) if kind)

    def _between(self, span: Span) -> Span:
        return bisect_left(self._starts, span[0]), bisect_left(self._starts, span[1])


def _side(side: str, stems: list[str], position: str) -> list[str]:
    """Features of the stems on one side of a mention, which come nearest first."""
    kind_of = kinds()
    stems = [*stems, "."]
    stop = next(index for index, word in enumerate(stems) if word in _STOPS)
    own = [kind_of[word] for word in stems[:stop] if word in kind_of]
    phrase = own[: own.index(",")] if "," in own else own
    shape = ["PIN", *(kind for kind in own if kind not in _GLUE), stems[stop]]
    return [
        f"{side} adjacent: {stems[0]}",
        *(f"{side} word: {word}" for word in stems[:stop]),
        *(f"{side} phrase {kind}" for kind in phrase),
        *(f"{side} {position} {kind}" for kind in own),
        *(f"clause {kind}" for kind in own),
        *(f"{side} shape {near} {far}" for near, far in pairwise(shape)),
        f"{side} shape {' '.join(shape[:3])}",
        f"{side} stop {stems[stop]} {position} {',' in own}",
        f"{side} edge {position} {' '.join(shape[-2:])}",
        f"{side} beyond {position} {WIDER in stems[stop:]}",
    ]
