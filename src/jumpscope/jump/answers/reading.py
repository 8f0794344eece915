"""From the text of a reply to the functor that it gives as its final answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from jumpscope.category import Functor, Table
from jumpscope.certify.instance import Instance
from jumpscope.certify.notation.syntax import shortened
from jumpscope.jump.answers.attempts import Attempt, Layout, final_attempt
from jumpscope.jump.answers.cues import Cue
from jumpscope.jump.answers.grids import without_grids
from jumpscope.jump.answers.lexicon import Lexicon, Positions
from jumpscope.jump.answers.markup import plain
from jumpscope.jump.answers.scanning import WORD, Scanner
from jumpscope.jump.answers.shorthand import with_exceptions_joined
from jumpscope.jump.answers.statements import Event, Pair, Prose, Statement, Weight
from jumpscope.jump.naming import Naming, own_naming

Sets = Mapping[str, Positions]

_NUMBERED_NOUN = re.compile(r"\{([A-Za-z]++) [0-9A-Z][,}]")  # B = {slot 1, slot 2}
_UNCHANGED = re.compile(
    r"\b(?:unchanged|same|keep|kept|before|above|earlier|previous\w*|no change)\b", re.I
)
_HEADING = re.compile(r"[#* ]*+final answer[:* ]*+\r?\n", re.IGNORECASE)
_BARE_LINE = re.compile(r"\w++(?: = \{[\w, ]*+\}|: \w++ (?:->|→) [-\w>→, ]++)|```\w*+|")
_NOTATION = re.compile(r"[=>→↦{|\\]")
_AS_BEFORE = "(as in the earlier answer)"


class Malformed(Exception):
    """The text holds no complete answer. The message says what is missing, or on which line."""


class Reading(NamedTuple):
    functor: Functor  # complete and well typed; it may break equations or the bound
    altered_data: str  # the line that restates an observation wrongly, if any does
    elements: Mapping[str, Sequence[str]]  # of each set, as the answer spells them


class AnswerReader:
    """Reads answers to one instance. Making one takes longer than using it, so keep it."""

    def __init__(self, instance: Instance, naming: Naming | None = None) -> None:
        self._instance = instance
        self._naming = naming = naming or own_naming(instance)
        arrows = instance.category.arrows
        elements = [element for names in naming.elements.values() for element in names]
        names = [*naming.objects.values(), *naming.arrows.values(), *elements]
        self._aliases = _Aliases(names)
        spelt = self._aliases.spelling
        set_names = {spelt(shown): x for x, shown in naming.objects.items()}
        arrow_names = {spelt(shown): arrow for arrow, shown in naming.arrows.items()}
        self._sets = Lexicon(set_names, rivals=arrow_names)
        self._arrows = Lexicon(arrow_names, rivals=set_names)
        self._signatures: dict[str, Pair] = dict(arrows)
        observed = {x: list(map(spelt, names)) for x, names in naming.elements.items()}
        self._observed = {x: Positions.of(names) for x, names in observed.items()}
        sources = {name: a.source for name, a in arrows.items() if name not in instance.data}
        touching: dict[str, list[str]] = {x: [] for x in instance.hidden}
        for name in sources:
            for x in {*arrows[name]} & touching.keys():
                touching[x].append(name)
        self._layout = Layout(touching, observed, sources, self._signatures, self._sets)
        self._names_functor = "F" not in names

    def read(self, text: str, earlier: Reading | None = None) -> Reading:
        """The final answer in `text`, which holds no thinking blocks. Raises `Malformed`.

        `earlier` is an answer to a part of the instance. Its lines stand unless they are rewritten.
        """
        heading = _last_heading(text)
        if heading is None and not earlier and (reading := self._closing_answer(text)):
            return reading
        layout = self._layout
        if earlier:
            layout = layout._replace(known={**earlier.elements, **layout.known})
        is_boxed = "\\boxed" in text and "\\boxed" in text.lower().rpartition("answer")[2]
        # Sets displayed under the last heading supersede the working, which is then never read.
        for start in dict.fromkeys([heading or 0, 0]):
            events = self._events(text[start:])
            attempt = final_attempt(events, layout, is_boxed)
            if attempt is None or (is_boxed and not attempt.tables):
                continue
            if any(each.weight is Weight.DISPLAYED for each in attempt.sets.values()):
                break
        if attempt is None:
            raise Malformed("the final answer gives no sets or tables")
        if earlier and any(each.weight >= Weight.MENTIONED for each in attempt.statements()):
            self._inherit(attempt, earlier, [e for e in events if isinstance(e, Statement)])
        return self._reading(attempt)

    def _closing_answer(self, text: str) -> Reading | None:
        """A whole answer that ends the reply supersedes the working, unless it is an aside."""
        lead_in, closing = _closing_lines(text)
        if not closing.strip("`\n"):
            return None
        # A sentence that has ended introduces no aside, and need not be read.
        has_ended = lead_in.endswith(".")
        events = self._events(closing if has_ended else lead_in + closing)
        if not (has_ended or isinstance(events[0], Prose)):
            return None
        attempt = final_attempt(events, self._layout, is_boxed=False)
        if attempt and attempt.mood not in (Cue.ASIDE, Cue.FOIL):
            with suppress(Malformed):
                return self._reading(attempt)
        return None

    def _reading(self, attempt: Attempt) -> Reading:
        sets = self._observed | {x: self._set(x, attempt) for x in self._instance.hidden}
        tables = dict(self._instance.data)
        for arrow in self._layout.sources:
            tables[arrow] = self._table(arrow, attempt.tables.get(arrow, ()), sets)
        functor = Functor({x: len(elements) for x, elements in sets.items()}, tables)
        altered = (_quoted(each) for each in attempt.restated if self._alters_data(each))
        return Reading(functor, next(altered, ""), {x: list(names) for x, names in sets.items()})

    def _events(self, text: str) -> list[Event]:
        text = plain(self._aliases.applied(text))
        if self._names_functor and "F(" in text:
            text = re.sub(rf"\bF\(({WORD})\)", r"\1", text)
        if noun := _NUMBERED_NOUN.search(text):
            text = re.sub(rf"\b({noun[1]}) (?=[0-9A-Z]{{1,2}}\b)", r"\1_", text)
        lines = with_exceptions_joined(text).split("\n")
        if "|" in text:
            lines = list(without_grids(lines, self._arrows.get, self._sets.get))
        # All at once, because a table goes on growing over the lines after its heading.
        return list(Scanner(self._sets, self._arrows, self._signatures).scan(lines))

    def _inherit(self, attempt: Attempt, earlier: Reading, said: Sequence[Statement]) -> None:
        """A table that is displayed must be whole. One changed within a sentence need not be."""
        for x in earlier.elements.keys() & self._layout.hidden.keys():
            own = attempt.sets.get(x)
            is_listed = own and own.weight >= Weight.MENTIONED and not _only_refers_back(own)
            if not is_listed:
                attempt.sets[x] = Statement(x, _AS_BEFORE, True, earlier.elements[x])
        # "t: a swap" cannot be read, but it must not pass for the earlier table.
        unread = {
            each.name
            for each in said
            if not (each.is_set or each.pairs or each.hinted or _only_refers_back(each))
        }
        for arrow in (earlier.functor.tables.keys() & self._layout.sources.keys()) - unread:
            given = [each for each in attempt.tables.get(arrow, ()) if each.pairs]
            if not any(each.weight is Weight.DISPLAYED for each in given):
                keys, values = (earlier.elements[x] for x in self._signatures[arrow])
                table = earlier.functor.tables[arrow]
                pairs = [(key, values[value]) for key, value in zip(keys, table, strict=True)]
                attempt.tables[arrow] = [
                    *(each for each in given if each.weight is Weight.MENTIONED),
                    Statement(arrow, _AS_BEFORE, pairs=pairs, weight=Weight.SUPPOSED),
                ]

    def _set(self, x: str, attempt: Attempt) -> Positions:
        name, statement = self._naming.objects[x], attempt.sets.get(x)
        if statement is None:
            raise Malformed(f"the final answer has no line for the set {name}")
        if attempt.clash and attempt.clash.name == x:
            raise _fault(attempt.clash, f"{name} was just given other elements")
        if statement.elements is None:
            raise _fault(statement, f"the elements of {name} are not all listed")
        positions = Positions.of(statement.elements)
        if len(positions) < len(statement.elements):
            raise _fault(statement, f"an element of {name} is listed twice")
        return positions

    def _table(self, arrow: str, statements: Sequence[Statement], sets: Sets) -> Table:
        source, target = self._signatures[arrow]
        keys, values = sets[source], sets[target]
        if len(statements) == 1 and not (statements[0].hinted or statements[0].rivals):
            pairs = statements[0].pairs
            rows = {keys[key]: values[value] for key, value in pairs}
            if len(pairs) == len(rows) == len(keys) and -1 not in rows and -1 not in rows.values():
                return tuple([rows[index] for index in range(len(keys))])
        return self._merged_table(arrow, statements, sets)

    def _merged_table(self, arrow: str, statements: Sequence[Statement], sets: Sets) -> Table:
        """Each element's value, from the plainest statements that give it one."""
        source, target = self._signatures[arrow]
        keys, values = sets[source], sets[target]
        name, objects = self._naming.arrows[arrow], self._naming.objects
        rows: dict[int, tuple[Weight, int]] = {}
        binding = Weight.MENTIONED if len(statements) == 1 else Weight.DISPLAYED
        entries = sorted(_entries(statements, keys, values), key=lambda entry: -entry[0])
        for weight, key, value, statement in entries:
            row, column = keys[key], values[value]
            if row in rows and rows[row][0] > weight:
                continue
            if row < 0 or column < 0:
                is_general = row < 0 and key == "x" and len(statement.pairs) == 1  # g(x) = s1
                if weight < binding or is_general:
                    continue
                stranger, x = (key, source) if row < 0 else (value, target)
                raise _fault(statement, f"{shortened(stranger)} is not in {objects[x]}")
            if rows.setdefault(row, (weight, column))[1] != column:
                raise _fault(statement, f"{name} sends {shortened(key)} to two different places")
        for element, row in keys.items():
            if row not in rows:
                if not statements:
                    raise Malformed(f"the final answer has no line for {name}")
                raise _fault(statements[0], f"{name} has no value for {shortened(element)}")
        return tuple(rows[row][1] for row in range(len(keys)))

    def _alters_data(self, statement: Statement) -> bool:
        if statement.is_set:
            known = self._observed[statement.name]
            listed = statement.elements
            return listed is not None and {known[e] for e in listed} != set(known.values())
        keys, values = (self._observed[x] for x in self._signatures[statement.name])
        table = self._instance.data[statement.name]
        return any(keys[k] >= 0 and table[keys[k]] != values[v] for k, v in statement.pairs)


def _last_heading(text: str) -> int | None:
    """Where the last line that says only "final answer" starts."""
    found = max(map(text.rfind, ("FINAL ANSWER", "Final Answer", "Final answer")))
    start = text.rfind("\n", 0, max(found, 0)) + 1
    return start if _HEADING.match(text, start) else None


def _closing_lines(text: str) -> tuple[str, str]:
    """The last line of prose, and what follows if that is only sets and tables."""
    if _BARE_LINE.fullmatch(text.partition("\n")[0]):
        return "", ""  # the usual reply, with no working to skip
    end = len(text)
    while (start := text.rfind("\n", 0, end) + 1) and _BARE_LINE.fullmatch(text, start, end):
        end = start - 1
    lead_in = text[start:end]
    return ("", "") if _NOTATION.search(lead_in) else (lead_in, text[end:])


def _entries(
    statements: Sequence[Statement], keys: Positions, values: Positions
) -> Iterator[tuple[Weight, str, str, Statement]]:
    for statement in statements:
        for key, value in statement.pairs:
            is_group = key[0] == "{" and keys[key] < 0  # "{p, q} → s1"
            for each in re.findall(WORD, key) if is_group else [key]:
                yield statement.weight, each, value, statement
        for key, value in statement.hinted:
            yield Weight.HINTED, key, value, statement
        for key, value in statement.rivals:
            if keys[key] >= 0 and values[value] >= 0:
                yield statement.weight, key, value, statement


def _only_refers_back(statement: Statement) -> bool:
    """As in "B = (unchanged)" or "t: as before"."""
    listed = statement.elements
    if listed is None:
        return bool(_UNCHANGED.search(statement.line))
    return len(listed) == 1 and bool(_UNCHANGED.search(listed[0]))


def _fault(statement: Statement, problem: str) -> Malformed:
    return Malformed(f'line "{_quoted(statement)}": {problem}')


def _quoted(statement: Statement) -> str:
    return shortened(" ".join(statement.line.replace("→", " -> ").split()))


class _Aliases:
    """Stand-ins for names that would not be read as one word, such as "New York"."""

    def __init__(self, names: Sequence[str]) -> None:
        odd = [name for name in dict.fromkeys(names) if not re.fullmatch(WORD, plain(name))]
        self._alias = {
            name: re.sub(r"[\W_]+", "", name) + f"@{number}" for number, name in enumerate(odd)
        }
        choices = "|".join(map(re.escape, sorted(odd, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<!\w)(?:{choices})(?![\w>])") if odd else None

    def spelling(self, name: str) -> str:
        return self._alias.get(name) or plain(name)

    def applied(self, text: str) -> str:
        if self._pattern is None:
            return text
        return self._pattern.sub(lambda name: self._alias[name[0]], text)
