"""Cutting plain text into clauses and asides, and seeing a phrase in its place among them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from jumpscope.scope.checking import cues

WINDOW = 240  # characters read on each side of a phrase; this keeps the work linear
LOOK_AHEAD = 3  # clauses

_BRACKETS = re.compile(r"[(\[](?:[^()\[\]\n]|[(\[][^()\[\]\n]{0,80}+[)\]]){1,400}+[)\]]")
_PROSE = re.compile(r"[a-z]{2} |\b[a-z]{4}|=|e\.g|[A-Z][a-z]{2}, [A-Z][a-z]{2}")
_LIST_COMMA = re.compile(
    rf"(?<!\S)({cues.SYMBOL}),(?= ?{cues.SYMBOL}(?:[,∈:]| (?:∈|:|be|are|and)))"
)
_HEADING = re.compile(r"\W*[A-Z][a-z-]+(?: [A-Za-z-]+){0,3} *")
_BREAK = re.compile(
    r"""(?<!\be\.g)(?<!\bi\.e)(?<!\ba\.[es])(?<!\bcf)(?<!\bresp)(?<!\br\.t)(?<!\bs\.t)(?<!\bf\.g)
        (?<!\bnec)(?<!\br\.v)(?<!\bprob)(?<!\bmeas)(?<!\bdim)(?<!\bvs)(?<!\bi\.d)[.!?]["”]?(?:\s|$)
      | (?<=\ba\.[es])\.[ ](?=[A-Z][a-z]) | \n | ;[ ] | (?<=[a-z]{3}):\s | $ | [ ]?—[ ]?
      | ,[ ](?=which\b|but\b|whereas\b|while\b|(?:al)?though\b|recovering\b
            |(?:and|so)[ ](?:if|when|in|over|for|on)\b)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Clause:
    start: int
    text: str  # with its asides blanked out
    joint: str  # the punctuation before it
    ending: str
    heading: str  # the short label that it stands under, as in `Assumptions:`

    @cached_property
    def words(self) -> str:
        """The clause without its label, such as `Theorem 2`."""
        text = _squeezed(self.text[: 2 * WINDOW])
        label = cues.LABEL.match(text)
        return text[label.end() :] if label else text

    @cached_property
    def sets_up(self) -> bool:
        return bool(cues.SETS_UP.match(self.words)) and not cues.THEN.search(self.words)

    @cached_property
    def defines(self) -> bool:
        return bool(cues.DEFINES.search(self.words))

    @cached_property
    def asserts(self) -> bool:
        if cues.ASSUMPTIONS.search(self.heading) or cues.COMMENTARY.search(self.heading):
            return False
        if self.sets_up or ":" in self.ending or self.joint == ", ":
            return False
        has_verb = cues.VERB.search(self.words) or cues.QUANTIFIED.match(self.words)
        off_topic = cues.ABOUT_THE_REWRITE.search(self.words) or cues.FOIL.match(self.words)
        return bool(has_verb) and not off_topic


@dataclass(frozen=True)
class Place:
    """A phrase with the words around it."""

    before: str  # from the start of its clause or aside
    words: str
    after: str
    clause: Clause
    index: int  # of the clause
    aside: bool
    outer: str = ""  # for an aside, the words of the clause before its bracket

    @property
    def near(self) -> str:
        """The words since the last comma."""
        return self.before.rpartition(", ")[2]

    @property
    def dependent(self) -> bool:
        return self.aside or self.clause.joint == ", "


class Clauses:
    def __init__(self, text: str) -> None:
        self._asides: list[tuple[int, int]] = []
        self._text = _LIST_COMMA.sub(r"\1·", text)
        main = _BRACKETS.sub(self._set_aside, self._text)
        self.all = list(_cut(main))

    def _set_aside(self, group: re.Match[str]) -> str:
        spaced = group.start() == 0 or group.string[group.start() - 1].isspace()
        widens = group[0].startswith(
            ("(or indeed ", "(or even ", "(or any ", "(or in any ", "(or more generally")
        )
        if spaced and _PROSE.search(group[0]) and not widens:
            self._asides.append(group.span())
            return " " * len(group[0])
        return re.sub("[,;]", "·", group[0])  # the commas of a tuple end no clause

    @cached_property
    def first_assertion(self) -> int:
        found = (index for index, clause in enumerate(self.all) if clause.asserts)
        return next(found, len(self.all))

    @cached_property
    def first_claim(self) -> int:
        """Like `first_assertion`, but passing over clauses that only introduce notation."""
        found = (i for i, clause in enumerate(self.all) if clause.asserts and not clause.defines)
        return next(found, len(self.all))

    def position(self, place: Place) -> str:
        """Where a phrase stands in relation to the claim."""
        if place.aside:
            return "aside"
        if self.first_claim < place.index:
            return "trailing"
        following = self.all[place.index + 1 : place.index + 1 + LOOK_AHEAD]
        return "opening" if any(clause.asserts for clause in following) else "main"

    def place(self, start: int, end: int) -> Place:
        index = bisect_right(self.all, start, key=lambda clause: clause.start) - 1
        clause, words = self.all[index], self._text[start:end]
        before, after = _around(clause.text, start - clause.start, end - clause.start)
        position = bisect_right(self._asides, start, key=lambda span: span[0])
        if position and self._asides[position - 1][0] < start < self._asides[position - 1][1]:
            left, right = self._asides[position - 1]
            inside = _around(self._text[left + 1 : right - 1], start - left - 1, end - left - 1)
            return Place(inside[0], words, inside[1], clause, index, aside=True, outer=before)
        return Place(before, words, after, clause, index, aside=False)


def _cut(text: str) -> Iterator[Clause]:
    start, joint, heading, heads_a_list = 0, "", "", False
    for cut in _BREAK.finditer(text):
        words, ending = text[start : cut.start()], cut[0]
        yield Clause(start, words, joint, ending, heading)
        if (
            ending[:1] in ":\n"
            and _HEADING.fullmatch(words)
            and (":" in ending or not joint.strip())
        ):
            heading, heads_a_list = words, "\n" in ending
        elif "." in ending or ("\n" in ending and not heads_a_list):
            heading = ""
        start, joint = cut.end(), ending


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    before, after = text[max(0, start - WINDOW) : start], text[end : end + WINDOW]
    return _squeezed(before).lstrip(), _squeezed(after).rstrip()


def _squeezed(text: str) -> str:
    return re.sub(" {2,}", " ", text).replace(" ,", ",") if "  " in text else text
