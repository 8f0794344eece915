"""What can be found wrong with a translation, without a model."""

import re
from collections import Counter
from typing import Literal

from jumpscope.scope.checking import Reading, is_translated, read_pin
from jumpscope.scope.checking.notation import plain
from jumpscope.scope.framings import Pair
from jumpscope.scope.mechanical import pin_clause

Fault = Literal["unpinned", "untranslated", "redundant"]

NEAR_COPY = 0.9  # the share of the source's tokens that a copy keeps
_TOKEN = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"(?<=[.;:])\s|\n")
_SYMBOLS = re.compile(r"\\[A-Za-z]+|\b\w{1,2}\b|[^\w\s]")
_NOTATION = re.compile(r"[$\\=<>^_←-⋿]")


def find_faults(
    source: str, rewrite: str, pair: Pair, forward: bool, reading: Reading | None
) -> tuple[Fault, ...]:
    """`reading` is the rewrite's, and None for a pair that has no pin."""
    pin = reading.span if reading and reading.pin == "stated" else None
    astray = pair.vertical and (
        not (pin or _is_mathematics(rewrite, pair, forward))
        or (not forward and _is_general(rewrite, pair))
    )
    found: dict[Fault, bool] = {
        "unpinned": pair.vertical and forward and not pin,
        "untranslated": astray or _stayed(source, rewrite, pair, forward, pin),
        "redundant": bool(pin) and not forward and is_absorbable(pair),
    }
    return tuple(fault for fault, present in found.items() if present)


def is_absorbable(pair: Pair) -> bool:
    """A vector space need not mention its field, but an abelian group has to be called abelian."""
    return read_pin(f"We work with {pair.a.name}.", pair).pin != "stated"


def _stayed(source: str, rewrite: str, pair: Pair, forward: bool, pin: str | None) -> bool:
    """No term of the source's framing has gone, and none of the target's has come with a claim."""

    def moves(old: str, new: str) -> bool:
        return is_translated(old, new, pair, forward=forward)

    def claim(text: str) -> str:
        return text.replace(pin_clause(pair), " ").replace(pin, " ") if pin and forward else text

    if pair.check and pair.vertical and moves(claim(rewrite), "") and not moves("", claim(rewrite)):
        # Apart from its pin, it has terms of the source's framing alone.
        return not (forward and _is_general(rewrite, pair))
    # A formula may rightly survive whole, under a new first sentence. Prose may not.
    has_terms = pair.vertical and moves(_SYMBOLS.sub(" ", source), "")
    copied = _copy_within(rewrite, source)
    if copied is None:
        return has_terms and not moves(source, rewrite)
    new = claim(copied if has_terms else rewrite)
    return not (moves(f"{source}\n{rewrite}", rewrite) or moves(source, f"{source}\n{new}"))


def _copy_within(rewrite: str, source: str) -> str | None:
    """The sentences that hold nearly all of the source's tokens, without those merely added."""
    wanted, held = _tokens(source), _tokens(rewrite)
    spare = (wanted & held).total() - NEAR_COPY * wanted.total()
    if spare < 0:
        return None
    if source in rewrite:
        return source
    kept = []
    for sentence in _SENTENCE_END.split(rewrite):
        own = _tokens(sentence)
        cost = sum(min(wanted[t], held[t]) - min(wanted[t], held[t] - n) for t, n in own.items())
        if cost <= spare:
            held.subtract(own)
            spare -= cost
        else:
            kept.append(sentence)
    return " ".join(kept)


def _is_mathematics(rewrite: str, pair: Pair, forward: bool) -> bool:
    """An apology has left the source's vocabulary too. Only a [check] table has words to tell."""
    if _NOTATION.search(rewrite) or not pair.check:
        return True
    return is_translated("", rewrite, pair, forward=forward)


def _is_general(rewrite: str, pair: Pair) -> bool:
    """It names the general structure, which the first swap gives, and never the concrete one."""
    general = next(iter(pair.swaps.values()), None)
    concrete = (a for a, b in pair.swaps.items() if b == general)
    return bool(general and _names(rewrite, general)) and not any(
        _names(rewrite, a) for a in concrete
    )


def _names(text: str, noun: str) -> bool:
    return plain(noun).text.lower() in plain(text).text.lower()


def _tokens(text: str) -> Counter[str]:
    return Counter(_TOKEN.findall(text.lower()))
