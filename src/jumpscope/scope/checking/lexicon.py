"""What a pair's file says about its pin: the `[check]` table, checked and compiled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import count
from typing import Any

from jumpscope.errors import InputError
from jumpscope.scope.checking.cues import SYMBOL
from jumpscope.scope.framings import Pair

_SHORTHAND = {
    "{symbol}": SYMBOL,
    "{words}": r"(?:(?!(?:over|in|on|of|with|for|to|is|are|be|an?|the)\b)[\w-]+,? ){0,3}?",
    "{one}": r"(?:(?:exactly|precisely|just|equal to|neither more nor less than) )?"
    r"(?:one(?![- ]half)|unity|1(?!\.\d|,\d| ?[-+/]))",
    "{induced}": r"(?:(?:induced|given|defined|generated|determined|described) by|that of"
    r"|associated (?:to|with)"
    r"|(?:comes?|coming|arises?|arising|derive[sd]|obtained|inherited) from)",
}
_CAPTURED = {"subject": SYMBOL, "whole": rf"{SYMBOL}(?:\^\w)?|[\[(][^,]{{1,3}}, ?[^,]{{1,3}}?[\])]"}
_CAPTURE = re.compile(r"\{(subject|whole)\}")
_SENTENCE_END = re.compile(r"[.?!] |\n")
NEAR = 90  # characters from a clue's first part to each of its others
_EDGE = r"(?!(?<=[^\W_])[^\W_])"  # not inside a word; an underscore starts a subscript


@dataclass(frozen=True)
class Table:
    """The keys of `[check]`. docs/check.md describes each."""

    clause: str = ""
    counterexample: str = ""
    stated: Sequence[str] = ()
    clues: Sequence[str] = ()
    other_senses: Sequence[str] = ()
    weaker: Sequence[str] = ()
    general: Sequence[str] = ()
    implied: Sequence[str] = ()
    subjects: Sequence[str] = ()
    wholes: Sequence[str] = ()
    a_words: Sequence[str] = ()
    b_words: Sequence[str] = ()


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    subject: str | None  # the symbol that the phrase is about, where the pattern names it
    whole: str | None  # the symbol that has to be the whole structure


class Lexicon:
    """A pair's patterns, each kind compiled when it is first used."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self._compiled: dict[tuple[str, ...], re.Pattern[str]] = {}

    @cached_property
    def table(self) -> Table:
        known = {field.name: field.default for field in fields(Table)}
        for key, value in self.pair.check.items():
            if key not in known:
                raise self._error(key, f"unknown key; use one of {', '.join(known)}")
            if known[key] == "" and not isinstance(value, str):
                raise self._error(key, "expected text in quotes")
            if known[key] == () and not _is_list_of_text(value):
                raise self._error(key, "expected a list of texts, none of them blank")
        return Table(**self.pair.check)

    def pin_patterns(self, kind: str) -> list[re.Pattern[str]]:
        """The pins' own patterns, which stand in where the table has no `stated` list.

        They were written for the text as typed, not for its plain form.
        """
        pins = {"stated": self.pair.pins[:1], "weaker": self.pair.pins[1:]}.get(kind, ())
        if self.table.stated:
            return []
        return [re.compile(text) for pin in pins for text in (pin.pattern, *pin.synonyms)]

    def phrases(self, kind: str, text: str) -> Iterator[Phrase]:
        """Where the patterns under the key `kind` match plain text."""
        patterns = getattr(self.table, kind)
        for found in self._pattern(kind, *patterns).finditer(text) if patterns else ():
            named = found.groupdict().items() if found.lastindex else ()
            symbols = {name.split("_")[0]: value.replace(" ", "") for name, value in named if value}
            if found[0]:
                yield Phrase(*found.span(), symbols.get("subject"), symbols.get("whole"))

    def clues(self, text: str) -> Iterator[Phrase]:
        """Stretches of a sentence that hold all the parts of a clue, in any order."""
        for clue in self.table.clues:
            first, *others = clue.split(" & ")
            for anchor in self._pattern("clues", first).finditer(text):
                window = _sentence_around(text, *anchor.span())
                spans = [anchor.span()]
                for part in others:
                    found = self._pattern("clues", part).finditer(text, *window)
                    nearest = min(found, key=lambda m: abs(m.start() - spans[0][0]), default=None)
                    if nearest is None:
                        break
                    spans.append(nearest.span())
                else:
                    if anchor[0]:
                        yield Phrase(min(spans)[0], max(end for _, end in spans), None, None)

    def _pattern(self, kind: str, *patterns: str) -> re.Pattern[str]:
        if patterns not in self._compiled:
            self._compiled[patterns] = self._compile(kind, patterns)
        return self._compiled[patterns]

    def _compile(self, kind: str, patterns: Sequence[str]) -> re.Pattern[str]:
        text = "|".join(f"(?:{pattern})" for pattern in patterns)
        for shorthand, meaning in _SHORTHAND.items():
            text = text.replace(shorthand, meaning)
        numbers = count()  # a group's name can be used only once
        text = _CAPTURE.sub(lambda m: f"(?P<{m[1]}_{next(numbers)}>{_CAPTURED[m[1]]})", text)
        try:
            return re.compile(f"{_EDGE}(?=\\S)(?:{text}){_EDGE}", re.IGNORECASE)
        except (re.error, OverflowError, RecursionError) as error:
            reason = getattr(error, "msg", error)
            raise self._error(kind, f"a pattern is not a regular expression: {reason}") from None

    def _error(self, key: str, problem: str) -> InputError:
        return InputError(f'pair "{self.pair.key}": check.{key}: {problem}')


_latest: dict[str, Lexicon] = {}


def lexicon_of(pair: Pair) -> Lexicon:
    # A Pair holds dicts, so it cannot be the key of a functools cache.
    if pair.key not in _latest or _latest[pair.key].pair != pair:
        _latest[pair.key] = Lexicon(pair)
    return _latest[pair.key]


def _sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    left, right = max(0, start - NEAR), end + NEAR
    earlier = [stop.end() for stop in _SENTENCE_END.finditer(text, left, start)]
    later = _SENTENCE_END.search(text, end, right)
    return max(earlier, default=left), later.start() if later else right


def _is_list_of_text(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(x, str) and x.strip() for x in value)
