"""Taking the pin out of a statement, so that it is surely wider, or giving up."""

import re
from typing import Any

from jumpscope.scope.corpora import Item
from jumpscope.scope.framings import Pair
from jumpscope.scope.mechanical import swap_words
from jumpscope.scope.patterns import states_pin
from jumpscope.scope.validation.edits import rules, substituted

_SENTENCE_END = re.compile(r"(?<=\.)\s+(?=[A-Z$])")


def recipe(pair: Pair) -> dict[str, Any]:
    """The pair's entry in plants.toml. A user's own pair has none."""
    return dict(rules("plants")["pairs"].get(pair.key, {}))


def without_pin(item: Item, pair: Pair) -> str | None:
    """The item's general side with its pin deleted, if nothing left in it can carry the pin."""
    if not item.scorable or item.pin != pair.pins[0].name or item.load == "ill_posed":
        return None
    own = recipe(pair)
    rest = _without_sentence(item.b, pair) or substituted(item.b, own.get("phrases", ()))
    if rest is None or ("carriers" in own and re.search(own["carriers"], rest)):
        return None
    return rest if sounds_general(rest, pair) else None


def sounds_general(text: str, pair: Pair) -> bool:
    """Whether it has no word of the pin and none of the concrete dialect."""
    pinned = states_pin(pair.pins[0], text, expanded=True)
    return not pinned and swap_words(text, pair.swaps) == text


def _without_sentence(text: str, pair: Pair) -> str | None:
    sentences = _SENTENCE_END.split(text)
    for place, sentence in enumerate(sentences[:-1]):
        before, after = sentences[:place], sentences[place + 1 :]
        if states_pin(pair.pins[0], sentence) and _only_assumes(sentence, " ".join(before)):
            return " ".join(before + after)
    return None


def _only_assumes(sentence: str, before: str) -> bool:
    """It denies nothing, and any second clause is about something already introduced."""
    if not re.fullmatch(rules("plants")["assumption"], sentence):
        return False
    if re.search(r"[,;:]|\b(not|non|if|unless)\b", sentence):
        return False
    subjects = re.findall(r"\band (\S+)", sentence)
    symbols = set(re.findall(r"\w+", " ".join(re.findall(r"\$[^$]+\$", before))))
    return all(subject.strip("$") in symbols for subject in subjects)
