"""From a reply to the texts of the constraints that it finally proposes.

Lines of constraints form lists, and the prose before a list says how likely it is to be the answer.
An item that is outside the language stays in its list, so that it is graded and not passed over.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from jumpscope.errors import LimitError
from jumpscope.jump.abduction.notation import is_attempt, leading, plain_lines, within
from jumpscope.jump.answers.cues import Cue, cue_in, only_supposes

# Of the part that has to be read: what follows the last FINAL ANSWER line, or else everything.
MAX_CHARACTERS = 500_000
MAX_LINES = 10_000


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_MARKER = _pattern(r"(?m)^[\W_]{0,9}final answer[\W_]{0,9}$")
_FENCE = _pattern(r" *+(?:```++|~~~++)[\w ]{0,20}$")
_NUMBER = _pattern(r"\W{0,9}(?:constraint |c)?(\d{1,3})[*_]{0,2}[.):]")
_BULLET = _pattern(r"\s*+[-*+•]\s")
_COUNTER = _pattern(r"(?:\(?(?:constraint ?|c)?\d{1,3}[.):]|\(?[a-h]\)|\|(?: ?\d++ \|)?) ?")
_LABEL = _pattern(r"[^:=<>]{1,200}+: ?|final answer(?: is)? (?=.*[=<>(])|constraints ?= ?")
_ANSWER_LABEL = _pattern(r"\b(?:constraints?|list|proposal)(?: is| are)?\W*+$")
_NOTHING = _pattern(r"\W*+(?:none|no constraints?|(?:the )?empty list)\W*+$|\[\]$")
_LEADS_IN = _pattern(r"(?::|\banswer(?: is)?\W{0,9})$")
_NO_FAULT = _pattern(r"\b(?:no|none|not|never)\b[^.]{0,40}\b(?:wrong|mistake|incorrect)")
_FIRST_WORD = _pattern(r"(?:,? ?and )?(\w++)")


class _Rank(IntEnum):
    IN_PASSING = auto()
    UNTIDY = auto()
    TRIED = auto()
    LISTED = auto()
    FENCED = auto()
    ANNOUNCED_IN_PASSING = auto()
    ANNOUNCED = auto()


class _Kind(Enum):
    CLEAN = auto()  # constraints and at most a marked comment
    WORDY = auto()  # constraints with a title before them, or words after them
    ATTEMPT = auto()  # meant as a constraint, but outside the language


class _Line(NamedTuple):
    text: str
    number: int | None  # in a numbered list
    bulleted: bool  # or numbered
    indent: int
    fenced: bool


@dataclass
class _List:
    rank: _Rank
    last: _Line
    texts: list[str]
    wordy: bool = False
    gap: list[_Line] = field(default_factory=list)  # the blank lines and prose since `last`

    def hangs_under(self, line: _Line) -> bool:
        """Whether `line` is indented under the last item, with nothing else between."""
        lines = (line, *self.gap[-2:])
        return self.last.bulleted and all(x.indent > self.last.indent for x in lines if x.text)

    def explained_by(self, line: _Line, kind: _Kind) -> bool:
        """Whether `line` remarks on the last item, though it starts like a constraint."""
        sentence = kind is _Kind.WORDY and line.text.endswith(".") and not line.bulleted
        return self.hangs_under(line) or (sentence and not self.wordy)

    def takes(self, line: _Line, kind: _Kind) -> bool:
        """Whether `line` goes on with this list. Explanations may stand between the items."""
        if not self.gap or (self.last.number and line.number == self.last.number + 1):
            return True
        if (self.last.number and line.number) or not (kind is _Kind.CLEAN or self.wordy):
            return False
        return all(not each.text or each.indent > self.last.indent for each in self.gap)


def proposed(reply: str, names: Container[str] = ()) -> list[str] | None:
    r"""The constraints of the final proposal, in the parser's spelling, or None if there is none.

    `names` are those of the task in small letters. They tell a constraint in words from prose.

    >>> proposed("Perhaps\nt = id\nNo. Final answer:\n1. `t ≠ id`\n2. size(B) ≤ 3 (small)")
    ['t != id', 'size(B) <= 3']
    """
    markers = [found.start() for found in _MARKER.finditer(reply)]
    for start in dict.fromkeys([*markers[-1:], 0]):
        scanner = _Scanner(names)
        for line in _lines(reply[start:]):
            scanner.read(line)
        if scanner.lists:
            return max(reversed(scanner.lists), key=lambda each: each.rank).texts
        if scanner.surrendered:
            break
    return None


@dataclass
class _Scanner:
    names: Container[str]
    lists: list[_List] = field(default_factory=list)
    open: _List | None = None
    cue: Cue = Cue.PROSE  # what has been said of the next list
    revised: bool = False
    surrendered: bool = False

    def read(self, line: _Line) -> None:
        item = self._item(line) if line.text else None
        if not item or (self.open and self.open.explained_by(line, item[0])):
            self._prose(line)
            return
        kind, texts = item
        if self.open and self.open.takes(line, kind):
            self.open.texts += texts
            self.open.last, self.open.gap = line, []
            self.cue, self.revised = Cue.PROSE, self.revised and self.open.rank < _Rank.LISTED
            if self.open.rank is _Rank.UNTIDY:
                self.open.rank = self._rank(line, kind)
        else:
            self.open = _List(self._rank(line, kind), line, texts, kind is _Kind.WORDY)
            self._keep(self.open)

    def _item(self, line: _Line) -> tuple[_Kind, list[str]] | None:
        text, titled = self._unlabelled(line)
        if _NOTHING.match(text) and (self.cue is Cue.FINAL or not self.lists):
            return _Kind.WORDY, []
        texts, rest = leading(text)
        if texts and not rest:
            return _Kind.WORDY if titled else _Kind.CLEAN, texts
        if is_attempt(text) or self._in_words(rest, continues=bool(texts)):
            return _Kind.ATTEMPT, [text]
        return (_Kind.WORDY, texts) if texts else None

    def _in_words(self, text: str, *, continues: bool) -> bool:
        """Whether it says something like "t is constant", where only a constraint should stand."""
        word = _FIRST_WORD.match(text)
        if not word or word[1].lower() not in self.names or text.endswith((".", ":")):
            return False
        in_answer = self.open and not self.open.gap and self.open.rank >= _Rank.FENCED
        return continues or bool(in_answer) or self.cue is Cue.FINAL

    def _unlabelled(self, line: _Line) -> tuple[str, bool]:
        """The line without its counter, label and brackets, and whether it had a title."""
        counter = _COUNTER.match(line.text)
        text, titled = _unwrapped(line.text[counter.end() if counter else 0 :]), False
        if label := _LABEL.match(text):
            rest, cue = _unwrapped(text[label.end() :]), _cue(label[0])
            if cue in (Cue.FINAL, Cue.REVISION, Cue.DRAFT) or _ANSWER_LABEL.search(label[0]):
                self._note(cue)
                self.open = self.open if cue is Cue.PROSE else None
                return rest, False
            if line.bulleted and not leading(text)[0]:
                text, titled = rest, True
        return text, titled

    def _rank(self, line: _Line, kind: _Kind) -> _Rank:
        if self.cue is Cue.FINAL:
            return _Rank.ANNOUNCED
        if kind is not _Kind.CLEAN:
            return _Rank.UNTIDY
        if self.cue in (Cue.CHECK, Cue.ASIDE, Cue.DRAFT):
            return _Rank.TRIED
        return _Rank.FENCED if line.fenced else _Rank.LISTED

    def _prose(self, line: _Line) -> None:
        if self.open:
            self.open.gap.append(line)
        if not line.text or (self.open and self.open.hangs_under(line)):
            return
        cue = _cue(line.text)
        announced = Cue.FINAL in (cue, self.cue)
        self._note(Cue.PROSE if cue is Cue.FINAL and not _LEADS_IN.search(line.text) else cue)
        if (texts := list(within(line.text))) and not only_supposes(line.text):
            if re.search(r"\b(?:or|unless)\b", line.text):
                texts = [line.text]
            rank = _Rank.ANNOUNCED_IN_PASSING if announced else _Rank.IN_PASSING
            self.lists.append(_List(rank, line, texts))

    def _note(self, cue: Cue) -> None:
        if cue in (Cue.FINAL, Cue.SURRENDER):
            self.open = None
        if cue is Cue.SURRENDER:
            self.lists.clear()
            self.surrendered = True
        self.revised |= cue is Cue.REVISION
        if cue is not Cue.PROSE or self.cue is not Cue.FINAL:
            self.cue = cue

    def _keep(self, found: _List) -> None:
        if self.revised and found.rank >= _Rank.LISTED:
            self.lists.clear()
            self.revised = False
        self.lists.append(found)
        self.cue = Cue.PROSE


def _cue(prose: str) -> Cue:
    return cue_in(_NO_FAULT.sub("", prose).strip())


def _unwrapped(text: str) -> str:
    return text[1:-1].strip() if len(text) > 2 and text[0] + text[-1] in ("[]", "{}") else text


def _lines(reply: str) -> Iterator[_Line]:
    if len(reply) > MAX_CHARACTERS:
        raise LimitError(f"the answer has more than {MAX_CHARACTERS:,} characters")
    fenced, count = False, 0
    for raw in reply.splitlines():
        if _FENCE.match(raw):
            fenced, raw = not fenced, ""
        number = int(found[1]) if (found := _NUMBER.match(raw)) else None
        bulleted, indent = bool(found or _BULLET.match(raw)), len(raw) - len(raw.lstrip())
        texts = [text for text in plain_lines(raw) if any(map(str.isalnum, text)) or text == "[]"]
        if (count := count + (len(texts) or 1)) > MAX_LINES:
            raise LimitError(f"the answer has more than {MAX_LINES:,} lines")
        for text in texts or [""]:
            yield _Line(text, number, bulleted, indent, fenced)
