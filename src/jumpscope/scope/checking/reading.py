"""Reading one text for a pair's pin: find its mentions, and keep those that are hypotheses."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from jumpscope.errors import LimitError
from jumpscope.scope.checking import cues
from jumpscope.scope.checking.clauses import Clauses, Place
from jumpscope.scope.checking.lexicon import Phrase, lexicon_of
from jumpscope.scope.checking.model import accepts
from jumpscope.scope.checking.model.features import Tokens
from jumpscope.scope.checking.notation import plain
from jumpscope.scope.checking.roles import IsWider, Role, narrows, role_of, subject_of
from jumpscope.scope.framings import Pair

MAX_CHARACTERS = 2_000_000

Status = Literal["stated", "implied", "missing"]


@dataclass(frozen=True)
class Mention:
    span: str
    role: Role
    subject: str | None = None


class Candidate(NamedTuple):
    mention: Mention  # with the role that the rules give it
    exact: bool  # a phrase for the pin, and not only a clue
    features: set[str]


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
        for mention, exact, features in self.candidates():
            if mention.role != "other object" and accepts(features):
                return Reading("stated", mention.span)
            if exact and not set_aside:
                overturned = mention.role == "hypothesis"
                set_aside = replace(mention, role="in passing") if overturned else mention
        weaker = self.hypothesis("weaker")
        spoken_for = weaker or (set_aside and set_aside.role not in ("other object", "comparison"))
        letter = None if spoken_for else self.hypothesis("implied")
        if letter and not self._is_declared_general(letter.subject):
            return Reading("implied", letter.span)
        return Reading("missing", None, weaker.span if weaker else None, set_aside)

    def hypothesis(self, kind: str) -> Mention | None:
        return next((m for m in self.mentions(kind) if m.role == "hypothesis"), None)

    def mentions(self, kind: str) -> Iterator[Mention]:
        """The phrases under the key `kind`, each with the role that the rules give it."""
        for phrase in self._phrases(kind):
            yield self._mention(phrase, self._clauses.place(phrase.start, phrase.end), _never)

    def candidates(self) -> Iterator[Candidate]:
        """Everything that may be a mention of the pin, the exact phrases first."""
        taken = list(self._other_senses)
        for phrase in self._phrases("stated"):
            taken.append(phrase)
            if not self._has_other_sense(phrase):
                yield self._candidate(phrase, exact=True)
        covered = {at for phrase in taken for at in range(phrase.start, phrase.end)}
        for clue in self._lexicon.clues(self._plain.text):
            disowned = cues.DISOWNS.search(self._plain.text, clue.start, clue.end)
            if not disowned and covered.isdisjoint(range(clue.start, clue.end)):
                yield self._candidate(clue, exact=False)

    def _candidate(self, phrase: Phrase, *, exact: bool) -> Candidate:
        span = phrase.start, phrase.end
        place = self._clauses.place(*span)
        mention = self._mention(phrase, place, self._is_wider)
        if mention.role == "hypothesis" and self._is_overruled(phrase, place):
            mention = replace(mention, role="remark")
        position = self._clauses.position(place)
        features = {
            "bias",
            f"rules {mention.role}",
            f"rules {mention.role} {position}",
            *self._tokens.around(span, position),
            *(() if exact else ("clue", f"clue {position}", *self._tokens.within(span))),
        }
        return Candidate(mention, exact, features)

    def _mention(self, phrase: Phrase, place: Place, is_wider: IsWider) -> Mention:
        subject = phrase.subject or subject_of(place)
        role = role_of(place, self._clauses, is_wider)
        if role == "hypothesis" and not self._is_about_the_structure(subject, phrase.whole):
            role = "other object"
        return Mention(self._quote(phrase), role, subject)

    def _is_overruled(self, phrase: Phrase, place: Place) -> bool:
        index = bisect_right(self._wider_settings, phrase.start)
        return index > 0 and not narrows(place, phrase.start - self._wider_settings[index - 1])

    @cached_property
    def _wider(self) -> list[Phrase]:
        return [*self._phrases("weaker"), *self._phrases("general")]

    @cached_property
    def _tokens(self) -> Tokens:
        return Tokens(self._plain.text, ((phrase.start, phrase.end) for phrase in self._wider))

    @cached_property
    def _wider_settings(self) -> list[int]:
        """Where each hypothesis that is wider than the pin ends."""
        return sorted(
            phrase.end
            for phrase in self._wider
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
        """Does the phrase end inside another sense? "K is its field of fractions" outreaches it."""
        index = bisect_right(self._other_senses, phrase.end - 1, key=lambda sense: sense.start)
        sense = self._other_senses[index - 1] if index else None
        if not sense or (phrase.subject and phrase.start < sense.start):
            return False
        return phrase.end <= sense.end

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
    def _other_senses(self) -> list[Phrase]:
        return list(self._lexicon.phrases("other_senses", self._plain.text))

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
