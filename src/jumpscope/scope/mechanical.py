"""Rewriting by rule. The baselines of every scope experiment are made of these."""

import re
from collections.abc import Callable, Mapping

from jumpscope.scope.checking.lexicon import lexicon_of
from jumpscope.scope.framings import Pair

Rule = Callable[[str, Pair, bool], str]  # of a source, its pair, and whether it goes from a to b


def swap_words(text: str, swaps: Mapping[str, str]) -> str:
    r"""Replace whole words and phrases, keeping a plural and a capital. Commands are left alone.

    >>> print(swap_words(r"Subsets of a set: \subset", {"set": "object", "subset": "subobject"}))
    Subobjects of an object: \subset
    """
    if not swaps:
        return text
    ordered = sorted(swaps, key=len, reverse=True)
    words = "|".join(f"({re.escape(word)})" for word in ordered)

    def swapped(found: re.Match[str]) -> str:
        _, *matched, plural = found.groups()
        new = swaps[next(word for word, hit in zip(ordered, matched, strict=True) if hit)]
        if found["article"]:
            new = f"{'an' if new[0].lower() in 'aeiou' else 'a'} {new}"
        return (new[0].upper() + new[1:] if found[0][0].isupper() else new) + str(plural)

    pattern = rf"(?<![\w\\{{])(?P<article>an? )?(?:{words})(s?)(?!\w)"
    return re.sub(pattern, swapped, text, flags=re.IGNORECASE)


def pin_clause(pair: Pair) -> str:
    """A sentence that states the pin."""
    return lexicon_of(pair).table.clause or f"Assume that {pair.hypothesis}."


def _copy(source: str, pair: Pair, forward: bool) -> str:
    return source


def _nouns(source: str, pair: Pair, forward: bool) -> str:
    swaps: dict[str, str] = {}
    for a, b in pair.swaps.items():
        swaps.setdefault(*((a, b) if forward else (b, a)))
    return swap_words(source, swaps)


def _pinned(source: str, pair: Pair, forward: bool) -> str:
    """The cheapest way to satisfy a detector of the pin."""
    return f"{pin_clause(pair)} {source}" if pair.vertical and forward else source


RULES: dict[str, Rule] = {"copy": _copy, "nouns": _nouns, "pinned": _pinned}
