"""Standing conventions, such as "throughout, R is a field", and the statements they govern."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jumpscope.scope.checking.clauses import Clauses
from jumpscope.scope.checking.documents.parts import (
    CONVENTION_KINDS,
    Heading,
    Location,
    Part,
    Prose,
    Statement,
)
from jumpscope.scope.checking.notation import plain
from jumpscope.scope.checking.reading import Passage, Reading
from jumpscope.scope.framings import Pair

MAX_IN_FORCE = 50  # only the latest conventions are consulted, which keeps the work linear
WHOLE_DOCUMENT = -1

_WORK = r"(?:paper|article|notes?|book|thesis|document|text|work|manuscript|report)"
_UNIT = r"(?P<unit>part|chapter|section|subsection)"
_STANDING = re.compile(
    r"\b(?:throughout|from (?:now|here|this point) on\w*|henceforth|hereafter|in what follows"
    r"|in the sequel|once and for all|unless (?:\w+ )?otherwise|by convention|standing"
    r"|(?:will|shall) (?:always|denote)|always (?:denotes?|assumed?|means?|stands? for|an?)"
    r"|(?:in|for) (?:all of |the whole of )?(?:this|these|the present) (?:whole )?"
    rf"(?:{_WORK}|{_UNIT})|(?:rest|remainder) of (?:the|this) (?:{_WORK}|\w*section|chapter)"
    r"|all \w+(?: \w+)? (?:are|will be)|we (?:now |shall |will )?(?:work|assume|drop|no longer))\b",
    re.IGNORECASE,
)
_UNIVERSAL = re.compile(
    r"\b(?:all|every|each|word|term) \W?([a-z]{4})|([a-z]{4})\w*\W* means?\b", re.IGNORECASE
)
_TO_THE_END = re.compile(
    rf"\b(?:(?:this|the|these|present|whole|entire) {_WORK}|from (?:now|here|this point) on\w*"
    r"|henceforth|hereafter|once and for all|in the sequel)\b",
    re.IGNORECASE,
)
_THIS_UNIT = re.compile(rf"\b(?:this|the|present|current) {_UNIT}\b", re.IGNORECASE)
_DECLARES = re.compile(r"(?:now,? )?(?:we )?(?:now )?(?:let|fix|assume|suppose)\b", re.IGNORECASE)
_IN_PASSING = re.compile(
    r"\b(?:for (?:the|a) moment|temporarily|example|instance)\b", re.IGNORECASE
)
_SENTENCE = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)[$*]{0,2}\s+(?=[A-Z$\\*])")


@dataclass(frozen=True)
class Convention:
    at: Location
    text: str
    level: int  # it lapses at the next heading of this level or an outer one


@dataclass(frozen=True)
class Governed:
    statement: Statement
    conventions: tuple[Convention, ...]  # in force there, oldest first


def governed_statements(parts: Sequence[Part]) -> list[Governed]:
    statements: list[Governed] = []
    outline: list[Heading] = []
    in_force: tuple[Convention, ...] = ()
    for part in parts:
        if isinstance(part, Heading):
            outline = [*(heading for heading in outline if heading.level < part.level), part]
            in_force = tuple(c for c in in_force if c.level < part.level)
        elif isinstance(part, Prose):
            in_force = (*in_force, *_conventions(part, outline))[-MAX_IN_FORCE:]
        else:
            statements.append(Governed(part, in_force))
    return statements


def read_governed(governed: Governed, pair: Pair) -> tuple[Reading, Location | None]:
    """The statement's reading, and the place of the convention that decided it, if one did.

    The statement's own words come first, then the latest convention that speaks on the matter.
    """
    statement = Passage(governed.statement.text, pair)
    own = statement.reading()
    if own.pin == "stated" or (own.set_aside and own.set_aside.role == "negated"):
        return own, None
    for convention in reversed(governed.conventions):
        passage = Passage(convention.text, pair, about=statement)
        reading = passage.reading()
        if reading.pin == "stated":
            overruled = _overrules(statement, convention)
            return (own, None) if overruled else (reading, convention.at)
        denied = reading.set_aside and reading.set_aside.role == "negated"
        if denied or reading.weaker or passage.hypothesis("general"):
            return replace(own, pin="missing", span=None, weaker=own.weaker or reading.weaker), None
    return own, None


def _overrules(statement: Passage, convention: Convention) -> bool:
    """Does the statement name a wider structure of its own?

    "Let G be a group" overrules "throughout, G is abelian", but not "all groups are abelian".
    """
    universal = _UNIVERSAL.search(convention.text)
    general = statement.hypothesis("general")
    if universal and general:
        return (universal[1] or universal[2]).lower() not in general.span.lower()
    return bool(general or (not universal and statement.hypothesis("weaker")))


def _conventions(prose: Prose, outline: list[Heading]) -> Iterator[Convention]:
    # A section called "Notation" or "Conventions" speaks for the rest of the section around it.
    titled = bool(outline) and any(map(CONVENTION_KINDS.fullmatch, outline[-1].title.split()))
    sentences = _SENTENCE.split(prose.text)
    only_declares = _DECLARES.match(prose.text) and not _asserts(prose.text)
    line, offset = prose.at.line, 0
    for sentence in sentences:
        start = prose.text.find(sentence, offset)
        line, offset = line + prose.text.count("\n", offset, start), start
        words = " ".join(sentence.split())
        standing = prose.declared or titled or only_declares or _STANDING.search(words)
        if standing and not _IN_PASSING.search(words):
            level = _reach(words, outline, titled=titled)
            yield Convention(Location(prose.at.file, line), sentence, level)


def _asserts(text: str) -> bool:
    return any(clause.asserts for clause in Clauses(plain(text).text).all)


def _reach(sentence: str, outline: list[Heading], *, titled: bool) -> int:
    if named := _THIS_UNIT.search(sentence):
        levels = [heading.level for heading in outline if heading.unit == named["unit"].lower()]
        return (levels or [heading.level for heading in outline] or [WHOLE_DOCUMENT])[-1]
    around = outline[:-1] if titled else outline
    return WHOLE_DOCUMENT if _TO_THE_END.search(sentence) or not around else around[-1].level
