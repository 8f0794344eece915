"""Reading one text for a pair's pin: find its mentions, and keep those that are hypotheses."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal

from jumpscope.errors import LimitError
from jumpscope.scope.checking import cues
from jumpscope.scope.checking.clauses import Clauses, Place
from jumpscope.scope.checking.lexicon import Phrase, lexicon_of
from jumpscope.scope.checking.notation import plain
from jumpscope.scope.checking.roles import Role, narrows, role_of, subject_of
from jumpscope.scope.framings import Pair

MAX_CHARACTERS = 2_000_000

Status = Literal["stated", "implied", "missing"]


@dataclass(frozen=True)
class Mention:
    span: str
    role: Role
    subject: str | None = None


@dataclass(frozen=True)
class Reading:
    pin: Status
    span: str | None = None  # a literal quote; None when the pin is missing
    weaker: str | None = None  # a quote of a weaker hypothesis that stands in its place
    set_aside: Mention | None = None  # a mention of the pin that is no hypothesis


def read_pin(text: str, pair: Pair) -> Reading:
    """Whether `text` states the pin of a vertical pair. The direction plays no part.

    >>> from jumpscope.scope.framings import load_framings
    >>> pair = load_framings()["vector-module"]
    >>> read_pin("Every module over a field is free.", pair).span
    'over a field'
    >>> read_pin("Let R be a PID, not necessarily a field.", pair).weaker
    'R be a PID'
    """
    return Passage(text, pair).reading()


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"a statement is longer than the limit of {MAX_CHARACTERS:,} characters")


class Passage:
    """A text under a pair's lexicon. `about` is the statement that a convention would govern."""

    def __init__(self, text: str, pair: Pair, about: "Passage | None" = None) -> None:
        check_length(text)
        self._plain = plain(text)
        self._lexicon = lexicon_of(pair)
        self._about = about

    def reading(self) -> Reading:
        set_aside = None
        for mention in self.mentions("stated"):
            if mention.role == "hypothesis":
                return Reading("stated", mention.span)
            set_aside = set_aside or mention
        weaker = self.hypothesis("weaker")
        spoken_for = weaker or (set_aside and set_aside.role not in ("other object", "comparison"))
        letter = None if spoken_for else self.hypothesis("implied")
        if letter and not self._is_declared_general(letter.subject):
            return Reading("implied", letter.span)
        return Reading("missing", None, weaker.span if weaker else None, set_aside)

    def hypothesis(self, kind: str) -> Mention | None:
        return next((m for m in self.mentions(kind) if m.role == "hypothesis"), None)

    def mentions(self, kind: str) -> Iterator[Mention]:
        for phrase in self._phrases(kind):
            if kind == "stated" and self._has_other_sense(phrase):
                continue
            place = self._clauses.place(phrase.start, phrase.end)
            subject = phrase.subject or subject_of(place)
            is_wider = self._is_wider if kind == "stated" else _never
            role = role_of(place, self._clauses, is_wider)
            if role == "hypothesis" and not self._is_about_the_structure(subject, phrase.whole):
                role = "other object"
            if role == "hypothesis" and kind == "stated" and self._is_overruled(phrase, place):
                role = "remark"
            yield Mention(self._quote(phrase), role, subject)

    def _is_overruled(self, phrase: Phrase, place: Place) -> bool:
        index = bisect_right(self._wider_settings, phrase.start)
        return index > 0 and not narrows(place, phrase.start - self._wider_settings[index - 1])

    @cached_property
    def _wider_settings(self) -> list[int]:
        """Where each hypothesis that is wider than the pin ends."""
        return sorted(
            phrase.end
            for kind in ("weaker", "general")
            for phrase in self._phrases(kind)
            if role_of(self._clauses.place(phrase.start, phrase.end), self._clauses, _never)
            == "hypothesis"
        )

    def _is_declared_general(self, symbol: str | None) -> bool:
        return bool(symbol) and any(m.subject == symbol for m in self.mentions("general"))

    def _phrases(self, kind: str) -> Iterator[Phrase]:
        text = self._plain.text
        yield from self._general(text) if kind == "general" else self._lexicon.phrases(kind, text)
        for pattern in self._lexicon.pin_patterns(kind):
            for found in pattern.finditer(self._plain.original):
                yield Phrase(*self._plain.find(*found.span()), None, None)
            for found in pattern.finditer(text):
                yield Phrase(*found.span(), None, None)

    def _quote(self, phrase: Phrase) -> str:
        lead_in = cues.LEAD_IN.search(self._plain.text, max(0, phrase.start - 24), phrase.start)
        return self._plain.quote(lead_in.start() if lead_in else phrase.start, phrase.end)

    def _is_wider(self, words: str) -> bool:
        return any(self._lexicon.phrases("weaker", words)) or any(self._general(words))

    def _general(self, text: str) -> Iterator[Phrase]:
        """Names of the general structure; "a probability measure" is none."""
        for phrase in self._lexicon.phrases("general", text):
            if not any(self._lexicon.phrases("stated", text[phrase.start : phrase.end])):
                yield phrase

    def _has_other_sense(self, phrase: Phrase) -> bool:
        starts, reach = self._other_senses
        index = bisect_right(starts, phrase.end - 1)
        return index > 0 and reach[index - 1] >= phrase.end

    def _is_about_the_structure(self, subject: str | None, whole: str | None) -> bool:
        if whole and whole not in self._wholes:
            return False
        wanted = (self._about and self._about._subject) or self._subject
        if not subject or not wanted or subject == wanted:
            return True
        return frozenset((subject, wanted)) in self._aliases

    @cached_property
    def _clauses(self) -> Clauses:
        return Clauses(self._plain.text)

    @cached_property
    def _other_senses(self) -> tuple[list[int], list[int]]:
        found = list(self._lexicon.phrases("other_senses", self._plain.text))
        return [p.start for p in found], list(accumulate((p.end for p in found), max))

    @cached_property
    def _subject(self) -> str | None:
        """The first symbol to play the part that the pin is about, as R does in `R-module`."""
        found = self._lexicon.phrases("subjects", self._plain.text)
        first = min(found, key=lambda phrase: not phrase.subject, default=None)  # k before k[x]
        return (first.subject or self._plain.text[first.start : first.end]) if first else None

    @cached_property
    def _wholes(self) -> set[str | None]:
        own = {phrase.whole for phrase in self._lexicon.phrases("wholes", self._plain.text)}
        return own | (self._about._wholes if self._about else set())

    @cached_property
    def _aliases(self) -> set[frozenset[str]]:
        equations = re.findall(
            rf"(?<!\S)({cues.SYMBOL})=({cues.SYMBOL})(?![\w/\[(^])", self._plain.text
        )
        return set(map(frozenset, equations))


def _never(_: str) -> bool:
    return False
