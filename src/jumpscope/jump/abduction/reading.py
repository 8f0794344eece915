"""From a reply to the texts of the constraints that it finally proposes.

Lines of constraints form lists, and the prose before a list says how likely it is to be the answer.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from jumpscope.jump.abduction.notation import is_attempt, leading, plain_lines, within
from jumpscope.jump.answers.cues import Cue, cue_in, only_supposes

_MARKER = re.compile(r"^[\W_]{0,9}final answer[\W_]{0,9}$", re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r" *+(?:```++|~~~++)[\w ]{0,20}$")
_NUMBER = re.compile(r"\W{0,9}(?:constraint |c)?(\d{1,3})[*_]{0,2}[.):]", re.IGNORECASE)
_ITEM_LABEL = re.compile(
    r"(?:\(?(?:constraint ?|c)?\d{1,3}[.):]|\(?[a-h]\)|\[[ x]\]|\|(?: ?\d+ \|)?) ?", re.I
)
_LABEL = re.compile(r"[^:=<>]{1,200}+: ?")
_ANSWER_LABEL = re.compile(r"\b(?:constraints?|list|proposal)(?: is| are)?\W*+$", re.IGNORECASE)
_NOTHING = re.compile(
    r"\W*+(?:none|no constraints?|(?:the )?empty list)\W*+$|\[ ?\]$", re.IGNORECASE
)


class _Rank(IntEnum):
    IN_PASSING = 0
    TRIED = 1
    LISTED = 2
    FENCED = 3
    ANNOUNCED_IN_PASSING = 4
    ANNOUNCED = 5


class _Line(NamedTuple):
    text: str
    number: int | None  # in a numbered list
    indent: int
    fenced: bool


@dataclass
class _List:
    rank: _Rank
    last: _Line
    texts: list[str] = field(default_factory=list)
    gap: list[_Line] = field(default_factory=list)  # the blank lines and prose since `last`

    def takes(self, line: _Line, *, clean: bool) -> bool:
        """Whether `line` goes on with this list. Explanations may stand between the items."""
        if not self.gap or (self.last.number and line.number == self.last.number + 1):
            return True
        if not clean or (self.last.number and line.number):
            return False
        return all(not each.text or each.indent > self.last.indent for each in self.gap)


def proposed(reply: str) -> list[str] | None:
    """The constraints of the final proposal, in the parser's spelling, or None if there is none.

    >>> proposed("Perhaps\\nt = id\\nNo. Final answer:\\n1. `t ≠ id`\\n2. size(B) ≤ 3 (small)")
    ['t != id', 'size(B) <= 3']
    """
    markers = [found.start() for found in _MARKER.finditer(reply)]
    for start in dict.fromkeys([*markers[-1:], 0]):  # most replies need no look at their working
        if lists := _Scanner().lists(reply[start:]):
            return max(reversed(lists), key=lambda each: each.rank).texts
    return None


class _Scanner:
    def __init__(self) -> None:
        self.found: list[_List] = []
        self.open: _List | None = None
        self.cue = Cue.PROSE
        self.revised = False

    def lists(self, reply: str) -> list[_List]:
        for line in _lines(reply):
            if not self._item(line):
                self._prose(line)
        return self.found

    def _item(self, line: _Line) -> bool:
        """Take the line as an item of a list, if it is one."""
        text = self._unlabelled(line.text)
        announced = self.cue is Cue.FINAL
        texts, rest = leading(text)
        clean = (not rest and bool(texts)) or (
            bool(_NOTHING.match(text)) and (announced or not self.found)
        )
        if not clean and is_attempt(text):
            texts = [text]
        if not (clean or texts):
            return False
        if self.open and self.open.takes(line, clean=clean):
            self.open.texts += texts
            self.open.last, self.open.gap = line, []
            if clean and self.open.rank is _Rank.IN_PASSING:
                self.open.rank = _Rank.LISTED
        else:
            self.open = _List(self._rank(line, clean), line, texts)
            self._keep(self.open, replaces=clean)
        return True

    def _unlabelled(self, text: str) -> str:
        if label := _ITEM_LABEL.match(text):
            text = text[label.end() :]
        if (label := _LABEL.match(text)) and not leading(text)[0]:
            cue = cue_in(label[0].strip())
            if cue in (Cue.FINAL, Cue.REVISION, Cue.DRAFT) or _ANSWER_LABEL.search(label[0]):
                self._note(cue)
                text = text[label.end() :]
        return text[1:-1].strip() if len(text) > 2 and text[0] + text[-1] in ("[]", "{}") else text

    def _rank(self, line: _Line, clean: bool) -> _Rank:
        if self.cue is Cue.FINAL:
            return _Rank.ANNOUNCED
        if not clean:
            return _Rank.IN_PASSING
        if self.cue in (Cue.CHECK, Cue.ASIDE, Cue.DRAFT):
            return _Rank.TRIED
        return _Rank.FENCED if line.fenced else _Rank.LISTED

    def _prose(self, line: _Line) -> None:
        if self.open:
            self.open.gap.append(line)
        if not line.text:
            return
        announced = self.cue is Cue.FINAL
        self._note(cue_in(line.text))
        if (texts := list(within(line.text))) and not only_supposes(line.text):
            announced |= self.cue is Cue.FINAL
            if re.search(r"\b(?:or|unless)\b", line.text):
                texts = [line.text]
            rank = _Rank.ANNOUNCED_IN_PASSING if announced else _Rank.IN_PASSING
            self._keep(_List(rank, line, texts), replaces=False)

    def _note(self, cue: Cue) -> None:
        if cue in (Cue.FINAL, Cue.REVISION, Cue.SURRENDER):
            self.open = None
        if cue is Cue.SURRENDER:
            self.found.clear()
        self.revised |= cue is Cue.REVISION
        if cue is not Cue.PROSE or self.cue is not Cue.FINAL:
            self.cue = cue

    def _keep(self, found: _List, *, replaces: bool) -> None:
        if replaces and self.revised and found.rank is not _Rank.TRIED:
            self.found.clear()
            self.revised = False
        self.found.append(found)
        self.cue = Cue.PROSE


def _lines(reply: str) -> Iterator[_Line]:
    fenced = False
    for raw in reply.splitlines():
        if _FENCE.match(raw):
            fenced, raw = not fenced, ""
        number = _NUMBER.match(raw)
        indent = len(raw) - len(raw.lstrip())
        texts = [text for text in plain_lines(raw) if any(map(str.isalnum, text)) or text == "[]"]
        for text in texts or [""]:
            yield _Line(text, int(number[1]) if number else None, indent, fenced)
