"""Grouping statements into attempts at an answer, and choosing the one that is final.

An answer is read whole. It borrows from an attempt that was complete before it only where the
reply says that it is correcting some lines of that attempt.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from jumpscope.jump.answers.cues import (
    Cue,
    Remark,
    choice_in,
    cue_in,
    label_in,
    remark_in,
    restates,
)
from jumpscope.jump.answers.lexicon import Lexicon, loose
from jumpscope.jump.answers.shorthand import is_short, spelt_out
from jumpscope.jump.answers.statements import Event, Pair, Prose, Statement, Weight

_MAX_LEAD_IN = 200
_MAX_RULES = 8  # for one table, since each costs as much as the table written out


class Layout(NamedTuple):
    """What an answer must supply."""

    hidden: Mapping[str, Sequence[str]]  # each hidden set, with the arrows that touch it
    known: Mapping[str, Sequence[str]]  # the elements of the sets that it need not list
    sources: Mapping[str, str]  # of the arrows that have no data
    signatures: Mapping[str, Pair]
    set_names: Lexicon


@dataclass
class Attempt:
    mood: Cue = Cue.PROSE  # the cue that introduced it
    sets: dict[str, Statement] = field(default_factory=dict)
    tables: dict[str, list[Statement]] = field(default_factory=dict)
    restated: list[Statement] = field(default_factory=list)  # observed sets and data
    clash: Statement | None = None  # a second, different list of a set's elements
    judged: Remark | None = None  # in the sentence after it
    predecessor: "Attempt | None" = None  # which it replaced, though that was never withdrawn

    def statements(self) -> Iterator[Statement]:
        yield from self.sets.values()
        for statements in self.tables.values():
            yield from (each for each in statements if each.pairs)

    def weight(self) -> Weight:
        return max((each.weight for each in self.statements()), default=Weight.HINTED)

    def size(self, sets: Collection[str]) -> int:
        return sum(len(each.elements or ()) for x, each in self.sets.items() if x in sets)


def final_attempt(events: Sequence[Event], layout: Layout, is_boxed: bool) -> Attempt | None:
    """The attempt that the reply stands by, complete or not. None if it withdraws them all.

    A reply that `is_boxed` may end by summing up its answer with the sets alone.
    """
    drafts = _Drafts(layout, is_boxed)
    for event in events:
        if isinstance(event, Statement):
            drafts.add(event)
        else:
            drafts.pause(event)
    return drafts.finish()


class _Drafts:
    def __init__(self, layout: Layout, is_boxed: bool) -> None:
        self._layout, self._is_boxed = layout, is_boxed
        self._label: str | None = None  # of the last heading such as "Option A"
        self._options: dict[str, Attempt] = {}
        self._best: Attempt | None = None
        self._best_pairs: dict[str, dict[str, str]] | None = None
        self._mood = Cue.PROSE
        self._revised = False  # since the best attempt
        self._amended = False  # since the last complete attempt
        self._is_next = False  # no prose has followed the best attempt yet
        self._begin()

    def _begin(self) -> None:
        self._open = Attempt()
        self._just_closed: Attempt | None = None  # with only blank lines since
        self._loose_sets: dict[str, set[str]] = {}
        self._keys: dict[str, set[str]] = {}
        self._rules: dict[str, int] = {}  # how many, since a set was last listed
        self._unindexed: list[Statement] = []
        self._passage: set[int] = set()  # the statements since the last prose, by identity
        self._doubted: set[str] = set()  # tables that give way if they are written again

    def add(self, statement: Statement) -> None:
        if not is_short(statement):
            self._add(statement)
            return
        source, target = signature = self._layout.signatures[statement.name]
        elements = self._listed(source), self._listed(target)
        rules = self._rules.get(statement.name, 0)
        if rules == _MAX_RULES:
            elements = (), ()
        for each in spelt_out(statement, signature, elements, self._layout.set_names):
            self._rules[statement.name] = rules + bool(each.is_rule and each.pairs)
            # A correction is meant, even as a rule.
            self._add(replace(each, weight=statement.weight) if self._amended else each)

    def _listed(self, x: str) -> Sequence[str]:
        corrected = self._best.sets if self._best and self._amended else {}
        statement = self._open.sets.get(x) or corrected.get(x)
        return statement.elements or () if statement else self._layout.known.get(x, ())

    def _add(self, statement: Statement) -> None:
        layout, name = self._layout, statement.name
        if not (statement.is_set or statement.pairs or statement.hinted):
            return
        if name not in (layout.hidden if statement.is_set else layout.sources):
            if statement.weight is Weight.DISPLAYED:
                (self._just_closed or self._open).restated.append(statement)
            return
        if statement.is_set and name in self._open.sets and self._is_complete():
            self._close(complete=True)
        if not (self._open.sets or self._open.tables):
            self._open.mood, self._just_closed = self._mood, None
        if statement.is_set:
            self._declare(statement)
        else:
            if name in self._doubted and statement.weight is Weight.DISPLAYED:
                self._doubted.discard(name)
                self._keep(name, [])
            self._open.tables.setdefault(name, []).append(statement)
            self._unindexed.append(statement)
        self._passage.add(id(statement))

    def pause(self, prose: Prose | None) -> None:
        attempt = self._open
        if self._is_complete():
            self._close(complete=True)
            self._just_closed = attempt
        if prose is None:
            return
        cue = self._heed(prose, self._best) if self._best else prose.cue
        self._label = label_in(prose.sentence) or self._label
        self._is_next = False
        self._just_closed = None
        if not (self._open.sets or self._open.tables):
            self._open.restated.clear()
        self._passage.clear()
        if cue is Cue.PROSE:
            self._mood = Cue.PROSE if self._mood in (Cue.ASIDE, Cue.FOIL) else self._mood
            return
        self._mood = cue
        if cue is Cue.REVISION:
            self._revised = True
            self._doubted = set(self._open.tables)
        is_afterword = self._best and (self._open.mood is Cue.CHECK or not self._open.sets)
        if cue in (Cue.FINAL, Cue.SURRENDER) or (is_afterword and cue is not Cue.CHECK):
            self._close(complete=False)
        if cue is Cue.SURRENDER:
            self._best = None

    def _heed(self, prose: Prose, best: Attempt) -> Cue:
        """Act on any remark about the best attempt, and return the cue that is left."""
        remark, earlier, is_next = remark_in(prose.sentence), best.predecessor, self._is_next
        self._amended |= remark is Remark.AMENDS
        best.judged = remark if is_next else best.judged
        if remark is Remark.DESPAIRS and best.judged is Remark.REJECTS and not self._open.sets:
            return Cue.SURRENDER
        said = f"answer: {prose.sentence}" if self._mood is Cue.FINAL else ""
        may_choose = self._options and best.mood is not Cue.FINAL
        label = choice_in(prose.sentence) or choice_in(said) if may_choose else None
        if label in self._options:
            self._choose(self._options[label])
            self._label = label
            self._begin()
            return Cue.PROSE
        if earlier and (
            remark is Remark.RECALLS
            or (is_next and remark is Remark.DISMISSES)
            or (is_next and remark is Remark.REJECTS and earlier.judged is Remark.APPROVES)
        ):
            self._choose(earlier)
            return Cue.PROSE
        return prose.cue

    def _choose(self, attempt: Attempt) -> None:
        self._best, self._best_pairs, self._revised = attempt, None, False

    def finish(self) -> Attempt | None:
        if self._best is None:
            is_withdrawn = self._mood is Cue.SURRENDER and not self._open.sets
            return None if is_withdrawn else self._open
        self._close(complete=self._is_complete())
        return self._best

    def _declare(self, statement: Statement) -> None:
        """A set starts its part of the answer afresh, unless it is only mentioned again."""
        attempt, x = self._open, statement.name
        earlier = attempt.sets.get(x)
        if earlier and statement.weight < Weight.DISPLAYED:
            is_weaker = statement.weight < min(earlier.weight, Weight.MENTIONED)
            if is_weaker or _same_elements(earlier, statement):
                return
        arrows = self._layout.hidden[x]
        is_adjacent = earlier is not None and id(earlier) in self._passage
        if (
            earlier
            and is_adjacent
            and earlier.weight is statement.weight is Weight.DISPLAYED
            and not attempt.tables
            and not _same_elements(earlier, statement)
        ):
            attempt.clash = statement
        elif earlier:
            attempt.clash = None
            attempt.mood = attempt.mood if attempt.mood is Cue.FINAL else self._mood
        for arrow in arrows:
            if arrow in attempt.tables:
                kept = [
                    each
                    for each in attempt.tables[arrow]
                    if (id(each) in self._passage and not is_adjacent)
                    or (earlier is None and each.weight >= statement.weight)
                ]
                self._keep(arrow, kept)
                if kept and id(kept[-1]) not in self._passage:
                    self._doubted.add(arrow)
        attempt.sets[x] = statement
        self._loose_sets.pop(x, None)
        self._rules.clear()

    def _keep(self, arrow: str, statements: list[Statement]) -> None:
        self._index()
        self._open.tables[arrow] = statements
        self._keys[arrow] = set()
        self._unindexed += statements

    def _index(self) -> None:
        for statement in self._unindexed:
            keys = self._keys.setdefault(statement.name, set())
            for key, _ in statement.pairs + statement.hinted:
                keys.update(map(loose, key.strip("{}").split(",") if key[0] == "{" else [key]))
        self._unindexed.clear()

    def _is_complete(self) -> bool:
        sets, layout = self._open.sets, self._layout
        if len(sets) < len(layout.hidden) or not (sets or self._open.tables):
            return False
        self._index()
        return all(each.elements is not None for each in sets.values()) and all(
            self._elements(source) <= self._keys.get(arrow, set())
            for arrow, source in layout.sources.items()
        )

    def _elements(self, x: str) -> set[str]:
        if x not in self._loose_sets:
            self._loose_sets[x] = set(map(loose, self._listed(x)))
        return self._loose_sets[x]

    def _close(self, complete: bool) -> None:
        attempt, best = self._open, self._best
        if best and attempt.mood is Cue.FOIL:
            is_simpler = attempt.size(attempt.sets) < best.size(attempt.sets)
            attempt.mood = Cue.ASIDE if is_simpler else Cue.REVISION
        follows_on = best and attempt.mood is not Cue.FINAL
        if complete and self._replaces_best(attempt):
            attempt.predecessor = best if follows_on and not self._revised else None
            self._choose(attempt)
            self._is_next = True
        elif not complete and self._abandons_best(attempt):
            if best and follows_on and (self._amended or _replaces_rules(best, attempt)):
                attempt = _patched(best, attempt, self._layout)
            self._choose(attempt)
        if self._label and self._best and self._best is not best:
            self._options[self._label] = self._best
        if complete:
            self._amended = False
            self._mood = Cue.CHECK if self._mood is Cue.CHECK else Cue.PROSE
        self._begin()

    def _replaces_best(self, attempt: Attempt) -> bool:
        """The last complete attempt stands, unless it is shown for some other purpose."""
        best = self._best
        if best is None or attempt.mood is Cue.FINAL:
            return True
        weight = attempt.weight()
        if attempt.mood is Cue.ASIDE or weight < min(best.weight(), Weight.MENTIONED):
            return False
        is_displayed = all(each.weight is Weight.DISPLAYED for each in attempt.sets.values())
        is_settled = attempt.mood is Cue.CHECK or (best.mood is Cue.FINAL and not self._revised)
        return is_displayed or not is_settled

    def _abandons_best(self, attempt: Attempt) -> bool:
        """Whether a part of an answer is a new start, and not the best attempt said again."""
        if not (attempt.sets or attempt.tables):
            return False
        if self._best is None:
            return True
        if self._sums_up(self._best, attempt):
            return False
        if attempt.mood is Cue.FINAL:
            return any(
                each.weight is Weight.DISPLAYED or (each.is_set and each.elements is None)
                for each in attempt.statements()
            )
        best, meant = self._best, [each for each in attempt.statements() if _is_meant(each)]
        sets = [each for each in meant if each.is_set]
        if attempt.mood is Cue.ASIDE:
            return False
        if attempt.mood is Cue.CHECK:
            is_new_start = len(sets) < len(meant) and any(self._contradicts(best, s) for s in sets)
            return is_new_start and best.mood is not Cue.FINAL
        is_expected = attempt.mood is Cue.REVISION or best.mood is Cue.DRAFT
        if is_expected and any(each.weight is Weight.DISPLAYED for each in sets):
            return True
        return any(self._contradicts(best, each) for each in meant)

    def _sums_up(self, best: Attempt, attempt: Attempt) -> bool:
        is_standing = not self._revised and best.judged is not Remark.REJECTS
        is_same = not any(self._contradicts(best, each) for each in attempt.sets.values())
        return self._is_boxed and is_standing and is_same and not attempt.tables

    def _contradicts(self, best: Attempt, statement: Statement) -> bool:
        if statement.is_set:
            earlier = best.sets.get(statement.name)
            return earlier is None or not _same_elements(earlier, statement)
        if self._best_pairs is None:
            self._best_pairs = {
                arrow: {
                    loose(key): loose(value)
                    for each in sorted(statements, key=lambda each: each.weight)
                    for key, value in each.hinted + each.pairs
                }
                for arrow, statements in best.tables.items()
            }
        table = self._best_pairs.get(statement.name, {})
        pairs = [(loose(key), loose(value)) for key, value in statement.pairs]
        if len(pairs) == 1 and pairs[0][0] not in table:
            return False  # a general remark, such as g(x) = s1
        return any(table.get(key) != value for key, value in pairs)


def _patched(whole: Attempt, lines: Attempt, layout: Layout) -> Attempt:
    """`whole` with `lines` in place of its own. A set that is listed again needs new tables."""
    stale = {arrow for x in lines.sets for arrow in layout.hidden[x]}
    tables = {arrow: table for arrow, table in whole.tables.items() if arrow not in stale}
    for arrow, statements in lines.tables.items():
        meant = [each for each in statements if _is_meant(each)]
        keys = [loose(key) for each in meant for key, _ in each.pairs]
        if len(keys) == 1:  # one entry is corrected, and the others stand
            meant += [_without(each, keys[0]) for each in tables.get(arrow, ())]
        if keys:
            tables[arrow] = [each for each in meant if each.pairs]
    restated = whole.restated + lines.restated
    return Attempt(whole.mood, whole.sets | lines.sets, tables, restated, lines.clash)


def _replaces_rules(whole: Attempt, lines: Attempt) -> bool:
    """As when a reply muses on "t = id", and then writes out its table for t."""
    replaced = (each for arrow in lines.tables for each in whole.tables.get(arrow, ()))
    return not lines.sets and all(each.is_rule for each in replaced if each.pairs)


def _without(statement: Statement, key: str) -> Statement:
    return replace(statement, pairs=[pair for pair in statement.pairs if loose(pair[0]) != key])


def _is_meant(statement: Statement) -> bool:
    """Displayed, or in a sentence such as "Actually we need B = {p, q}"."""
    if statement.weight is Weight.MENTIONED:
        lead_in = statement.line[:_MAX_LEAD_IN]
        return cue_in(lead_in) is Cue.REVISION if statement.is_set else restates(lead_in)
    return statement.weight is Weight.DISPLAYED


def _same_elements(first: Statement, second: Statement) -> bool:
    one, other = first.elements or (), second.elements or ()
    return len(one) == len(other) and set(map(loose, one)) == set(map(loose, other))
