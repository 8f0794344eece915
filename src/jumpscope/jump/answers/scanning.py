"""From plain lines to statements and cues."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from jumpscope.jump.answers.cues import (
    Cue,
    Remark,
    cue_in,
    label_in,
    only_supposes,
    remark_in,
    surrenders,
)
from jumpscope.jump.answers.lexicon import Lexicon
from jumpscope.jump.answers.shorthand import with_wildcards
from jumpscope.jump.answers.statements import Event, Pair, Prose, Statement, Weight

_LETTER = r"[^\s,;:=(){}\[\]<>|→↔.!?≠∘–—✓✔←-]"
WORD = rf"{_LETTER}++(?:[.-]{_LETTER}++)*+"
_START = rf"(?<!{_LETTER})(?<!{_LETTER}[.-])"
_BRACKETED = r"\([^()→]{1,80}+\)|\[[^][→]{1,80}+\]"
# Elements get named after what they are: (n1, s1), [n1], f(n1).
_ELEMENT = rf"(?:{WORD}(?:{_BRACKETED})?+|{_BRACKETED}|\{{[^{{}}→]{{0,400}}+\}})"
_LINK = rf"{_ELEMENT}(?: *+[→↔] *+{_ELEMENT})++"
_ARGUMENT = r"\([^()→]{1,80}+\) *+"
_CALL = rf"({WORD}) ?[(\[] *+({WORD}|{_BRACKETED}) *+[)\]] *+(?::?=|→) *+"
_ITEM = re.compile(
    rf"{_START}(?:(?P<calls>(?!(?<=: ){WORD}{_ARGUMENT}→)(?:{_CALL}){{1,200}}+)"
    rf"(?P<value>{WORD}(?!\()|{_BRACKETED})"
    rf"|(?P<links>{_LINK}(?:[,;]? *+{_LINK})*+)"
    rf"|(?P<name>{WORD})(?: \([^()]{{0,80}}+\)| [a-z]{{2,9}}s)? *+(?::?=|:| is) *+"
    r"(?:\{(?P<braced>[^{}→]*+)\}|\[(?P<listed>[^][→]*+)\])(?! *+[→∪×]))"
)
_AS_ASKED = re.compile(r"(\w++)(?: = \{(\w++(?:, \w++)*+)\}|: (\w++ → \w++(?:, \w++ → \w++)*+))")
_CALLS = re.compile(_CALL)
_LINKS = re.compile(_LINK)
_ELEMENTS = re.compile(_ELEMENT)
_WORDS = re.compile(WORD)
_ELEMENT_LIST = re.compile(rf" *+{_ELEMENT}(?: *+[,;] *+{_ELEMENT})*+[ ,.]*+")
_BARE_LIST = re.compile(rf"({WORD})(?: [A-Za-z]{{2,9}}s)? *+(?::?=|:) *+(.++)")
_KEYED = re.compile(rf"{_START}({WORD}) *+[:=] *+({WORD}) *+(?:,|$)")
_SENTENCE_END = re.compile(r"(?<=[^.][.!?])(?<!\be\.g\.)(?<!\bi\.e\.) ++")
_COMMENT = re.compile(r" *+(?:\((?:[^()]++|\([^()]*+\))*+\)(?! *+[→↔])|(?:#|//|←|<-|✓|✔).*+)")
_ASIDE = re.compile(r" \([^()]*+\)")
_OTHER_VALUE = re.compile(rf" *+(?:\(?or |, *+(?={WORD}$))({WORD})")
_HEADER = re.compile(
    rf"{_START}(?P<name>{WORD})(?: *+(?::?=|[-–—:(\[{{]|maps|sends|is|as|by|given|defined))*+"
    rf"(?P<keys>(?: *+{WORD},)*+) *+$"
)
_ALSO_NAMED = re.compile(rf"{_START}(?:{WORD} *+= *+)++$")
_COMPOSED = re.compile(r"[∘^]|\b(?:then|after|twice|followed|composed|times)\b")
_FILLER = re.compile(
    r"(?:[\s,;:.=(){}\[\]|/]|\b(?:and|let|define[sd]?|given|by|with|where|as|is|the|set|hidden"
    r"|function|map(?:s|ping)?|sends|arrow|table|for|of|final|answer|actually)\b)*+",
    re.IGNORECASE,
)
_SILENT = re.compile(r"\W*+(?:text|plaintext|json|yaml|markdown|latex|none|empty)?\W*+")
_MAX_HEADER = 200


class Scanner:
    """Reads the lines of one reply. A bare pair belongs to the arrow last introduced."""

    def __init__(self, sets: Lexicon, arrows: Lexicon, signatures: dict[str, Pair]) -> None:
        self._sets, self._arrows, self._signatures = sets, arrows, signatures
        self._table: Statement | None = None
        self._after_gap = False

    def scan(self, lines: Iterable[str]) -> Iterator[Event]:
        announced = False
        for line in lines:
            if statement := self._as_asked(line):
                announced = self._after_gap = False
                yield statement
                continue
            line = with_wildcards(line, self._arrows, self._sets, self._signatures)
            for sentence in _SENTENCE_END.split(line) if _may_split(line) else (line,):
                sentence = sentence.strip()
                if _SILENT.fullmatch(sentence) and "→" not in sentence:
                    self._after_gap = True
                    yield None
                    continue
                statements, is_bare = self._statements(sentence)
                self._after_gap = False
                cue = Cue.PROSE
                if not is_bare:
                    cue = Cue.SURRENDER if announced and surrenders(sentence) else cue_in(sentence)
                    if cue is not Cue.PROSE or not statements or _is_lead_in(sentence):
                        yield Prose(sentence, cue)
                announced = cue is Cue.FINAL and not statements
                yield from statements

    def _as_asked(self, line: str) -> Statement | None:
        """A short cut for the usual line, in just the format that prompts ask for."""
        if not (parts := _AS_ASKED.fullmatch(line)):
            return None
        name, elements, links = parts.groups()
        if elements and (x := self._sets.get(name)):
            self._table = None
            return Statement(x, line, is_set=True, elements=elements.split(", "))
        if links and (arrow := self._arrows.get(name)):
            words = links.replace(",", "").split()
            pairs = list(zip(words[::3], words[2::3], strict=True))
            if not self._is_signature(arrow, pairs[0]):
                self._table = Statement(arrow, line, pairs=pairs)
                return self._table
        return None

    def _statements(self, line: str) -> tuple[list[Statement], bool]:
        """The statements that start on this line, and whether it is free of prose."""
        found: list[Statement] = []
        prose: list[str] = []
        position = 0
        may_have_items = "→" in line or "=" in line or "{" in line or "[" in line or "↔" in line
        while may_have_items and (item := _ITEM.search(line, position)):
            gap, position = line[position : item.start()], item.end()
            if item["links"]:
                prose.append(self._links(gap, item, found))
                if not (self._table and self._table.pairs):
                    continue  # after a signature, brackets hold the pairs
            elif item["calls"]:
                prose.append(self._calls(gap, item, found))
            else:
                prose.append(self._braces(gap, item, found))
            if position == len(line):
                break
            if comment := _COMMENT.match(line, position):
                position = comment.end()
        if not position:
            return self._without_items(line)
        tail = line[position:]
        if not (tail or any(prose)):
            return found, True
        has_prose = not _FILLER.fullmatch(tail)
        label, _, prose[0] = prose[0].rpartition(":")
        if has_prose or not all(map(_FILLER.fullmatch, prose)):
            for statement in found:
                statement.weight = min(statement.weight, Weight.MENTIONED)
        if (label or has_prose or any(prose)) and only_supposes(" ".join([*prose, tail])):
            for statement in found:
                statement.weight = min(statement.weight, Weight.SUPPOSED)
        if has_prose and tail.endswith(":"):
            found += self._without_items(tail)[0]
        return found, False

    def _links(self, gap: str, item: re.Match[str], found: list[Statement]) -> str:
        """Take in a run of `x → y`. Like its siblings, it returns the prose before the item."""
        line = item.string
        prose, keys, is_new = self._introduce(gap, line, found)
        table = self._table
        if table is None:
            return prose or item[0]
        pairs, hinted = _pairs(item["links"])
        if is_new:
            table.rivals += hinted
        if not table.pairs and self._is_signature(table.name, pairs[0]):
            signature = pairs.pop(0)
            if not line.startswith(":", item.end()) or pairs:
                hinted.append(signature)
        if pairs and pairs[0][0].endswith(")"):
            pairs = [(self._argument(key, table.name), value) for key, value in pairs]
        if pairs and keys:
            hinted += [(key, pairs[0][1]) for key in keys]
        if pairs and item.end() < len(line) and (other := _OTHER_VALUE.match(line, item.end())):
            table.rivals.append((pairs[-1][0], other[1]))
        # A trace such as "n1 → p → s1" under the last table does not belong to it.
        if not is_new and not item.start() and table.pairs and (hinted or self._after_gap):
            table.rivals += [] if hinted else pairs
            pairs, hinted = [], pairs + hinted
        table.pairs += pairs
        table.hinted += hinted
        return prose

    def _introduce(
        self, gap: str, line: str, found: list[Statement]
    ) -> tuple[str, list[str], bool]:
        """Read what precedes some pairs: its prose, further keys, and whether a table starts."""
        gap = _ASIDE.sub("", gap)
        header = _HEADER.search(gap, max(0, len(gap) - _MAX_HEADER))
        arrow = header and self._arrows.get(header["name"])
        if header and arrow and not self._is_composite(before := gap[: header.start()]):
            self._start(arrow, line, found)
            return before, _WORDS.findall(header["keys"]), True
        if _FILLER.fullmatch(gap):
            return "", [], False
        if gap.rstrip().endswith(",") and _ELEMENT_LIST.fullmatch(gap.lstrip(",; ")):
            return "", _WORDS.findall(gap), False
        self._table = None
        if not arrow and gap.rstrip().endswith(":") and (arrow := self._only_arrow(gap)):
            self._start(arrow, line, found)
        return gap.replace(":", "."), [], True

    def _calls(self, gap: str, item: re.Match[str], found: list[Statement]) -> str:
        """Take in `f(x) = y`, or `f(x) = f(z) = y`."""
        self._table = None
        if self._is_composite(gap) or gap.endswith("("):
            return gap + item[0]
        for name, key in _CALLS.findall(item["calls"]):
            if arrow := self._arrows.get(name):
                found.append(Statement(arrow, item.string, pairs=[(key, item["value"])]))
            else:
                gap += item[0]
        label = gap.strip(" ,;").removesuffix(":")
        return "" if self._arrows.get(label) else gap

    def _braces(self, gap: str, item: re.Match[str], found: list[Statement]) -> str:
        """Take in `B = {p, q}`, `t = {p: q}` or `t = {(p, q)}`."""
        self._table = None
        inside = item["braced"] if item["braced"] is not None else item["listed"]
        statement = self._listing(item["name"], inside, item.string)
        if statement is None or self._is_composite(gap):
            return gap + item[0]
        if statement.is_set and statement.elements is None:
            statement.weight = Weight.HINTED
        found.append(statement)
        if statement.is_set and (alike := _ALSO_NAMED.search(gap[-_MAX_HEADER:])):
            others = [self._sets.get(name) for name in _WORDS.findall(alike[0])]
            if all(others):  # B = C = {p, q}
                found += [replace(statement, name=x) for x in others if x]
                return gap.removesuffix(alike[0])
        return gap

    def _listing(self, name: str, inside: str, line: str) -> Statement | None:
        is_list = not inside.strip() or _ELEMENT_LIST.fullmatch(inside)
        elements = _ELEMENTS.findall(inside) if is_list else None
        if x := self._sets.get(name):
            return Statement(x, line, is_set=True, elements=elements)
        if arrow := self._arrows.get(name):
            tuples = [_WORDS.findall(element) for element in elements or () if "," in element]
            pairs = [(words[0], words[1]) for words in tuples if len(words) == 2]
            if pairs := pairs or _KEYED.findall(inside):
                return Statement(arrow, line, pairs=pairs)
        return None

    def _without_items(self, line: str) -> tuple[list[Statement], bool]:
        """A heading that introduces an arrow, a list without braces, or prose."""
        if self._table and (keyed := _KEYED.fullmatch(line)) and not self._table.pairs:
            name = keyed[1]
            if not (self._sets.get(name) and keyed[2] in ("empty", "none")):
                self._table.hinted.append((name, keyed[2]))
                return [], True
        if not (self._table and not self._table.pairs and line.endswith(":")):
            self._table = None  # but "t: b → b" may be followed by "It is this:"
        if bare := _BARE_LIST.fullmatch(line):
            is_empty = bare[2].strip("(.) ").lower() in ("empty", "none", "empty set")
            statement = self._listing(bare[1], "" if is_empty else bare[2], line)
            if statement and statement.is_set and statement.elements is None:
                statement.weight = Weight.HINTED
                return [statement] if bare[2].startswith("{") else [], False
            if statement:
                statement.weight = Weight.MENTIONED
                return [statement], True
        found: list[Statement] = []
        is_heading = line.endswith((":", "=", "{", "[")) or line.count(" ") < 4
        if is_heading and (arrow := self._only_arrow(line)):
            self._start(arrow, line, found)
        return found, False

    def _start(self, arrow: str, line: str, found: list[Statement]) -> None:
        self._table = Statement(arrow, line)
        found.append(self._table)

    def _only_arrow(self, heading: str) -> str | None:
        heading = _ASIDE.sub("", heading[-_MAX_HEADER:])
        arrows = [arrow for word in _WORDS.findall(heading) if (arrow := self._arrows.get(word))]
        return arrows[0] if len(arrows) == 1 and not _COMPOSED.search(heading) else None

    def _is_composite(self, before: str) -> bool:
        """Whether the name after this text ends a path or an equation, as in f;t or t;g = g."""
        before = before[-_MAX_HEADER:].rstrip()
        if not before:
            return False
        if before.endswith(("∘", " then", " after", " followed by")):
            return before.endswith("∘") or bool(self._only_arrow(before.rpartition(" ")[0][-20:]))
        last = _WORDS.findall(before.rstrip("; =")[-40:])[-1:]
        return bool(last and before.rstrip("; =").endswith(last[0]) and self._arrows.get(last[0]))

    def _argument(self, key: str, arrow: str) -> str:
        """The p of "t: t(p) → q"."""
        name, _, argument = key.partition("(")
        return argument[:-1] if self._arrows.get(name) == arrow else key

    def _is_signature(self, arrow: str, pair: Pair) -> bool:
        source, target = self._signatures[arrow]
        return (pair[0][0] == "{" or self._sets.get(pair[0]) == source) and (
            pair[1][0] == "{" or self._sets.get(pair[1]) == target
        )


def _is_lead_in(sentence: str) -> bool:
    announces_change = sentence.endswith(":") and remark_in(sentence) is Remark.AMENDS
    return announces_change or bool(label_in(sentence))


def _may_split(line: str) -> bool:
    return ". " in line or "? " in line or "! " in line


def _pairs(run: str) -> tuple[list[Pair], list[Pair]]:
    """The pairs of a run, and the later links of its chains: `q → r → q`."""
    pairs: list[Pair] = []
    hinted: list[Pair] = []
    for link in _LINKS.findall(run):
        first, *later = pairwise(_ELEMENTS.findall(link))
        pairs.append(first)
        hinted += later
        if "↔" in link:
            pairs.append((first[1], first[0]))
    return pairs, hinted
