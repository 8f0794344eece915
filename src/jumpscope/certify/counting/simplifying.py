"""After a choice, restating the open conditions so that they need less of the past."""

from collections.abc import Iterable
from itertools import permutations
from math import prod

from jumpscope.certify.counting import operations
from jumpscope.certify.counting.symbols import Draft, Symbol
from jumpscope.certify.counting.words import Condition, Unknown, Word


def simplify(conditions: Iterable[Condition], draft: Draft) -> None:
    pending = dict.fromkeys(conditions)
    changed: dict[Condition, None] = {}
    while pending:
        condition = next(iter(pending))
        del pending[condition]
        changed[condition] = None
        if not condition.words:
            continue
        _cancel(condition.words[: condition.columns])
        if not any(word.unknowns for word in condition.words):
            draft.apply(condition.test, [word.first.known for word in condition.words])
            condition.retire()
        elif (arrow := _solve(condition, draft)) is not None:
            pending.update(dict.fromkeys(link.word.condition for link in arrow.links))
    _drop_repeated_rows([c for c in changed if _may_repeat_rows(c, draft)], draft)
    for condition in changed:
        _reject_early(condition, draft)


def _reject_early(condition: Condition, draft: Draft) -> None:
    """Drop the states in which no choice of U could make A;U = K true."""
    if condition.is_equation:
        for open_side, known_side in permutations(condition.words, 2):
            first, whole = open_side.first.known, known_side.first.known
            decidable = not known_side.unknowns and draft.has(first) and draft.has(whole)
            if decidable and not (first.is_set or first.injective) and first.source.largest > 1:
                draft.apply(operations.factors_through, (first, whole))


def _cancel(columns: list[Word]) -> None:
    """A common surjection in front, or a common injection behind, changes nothing."""
    if not columns:
        return
    first = columns[0].first.known
    if first.onto and all(word.first.known is first for word in columns):
        for word in columns:
            word.first.set(first.target)
    last = columns[0].last.known
    if last.injective and all(word.last.known is last for word in columns):
        for word in columns:
            word.last.set(last.source)


def _solve(condition: Condition, draft: Draft) -> Unknown | None:
    """Make f;B = f;D or A;f = C;f true by construction, and return f if that was done."""
    if not condition.is_equation:
        return None
    left, right = condition.words
    arrow = left.first.arrow
    if arrow is None or not right.unknowns or not condition.is_decided_by(arrow):
        return None
    a, b, c, d = left.first.known, left.last.known, right.first.known, right.last.known
    if a is c and b is d:
        condition.retire()
        return None
    if a.is_set and c.is_set:
        condition.retire()
        _into_equalizer(arrow, b, d, draft)
    elif b.is_set and d.is_set:
        condition.retire()
        _out_of_coequalizer(arrow, a, c, draft)
    else:
        return None
    return arrow


def _into_equalizer(arrow: Unknown, left: Symbol, right: Symbol, draft: Draft) -> None:
    target = arrow.table.target
    subset = Symbol(largest=target.largest)
    results = [subset, Symbol((subset, target), injective=True)]
    subset, inclusion = draft.apply(operations.equalizer, _ordered(left, right), results)
    arrow.move(arrow.table.source, subset)
    arrow.factors.insert(arrow.factors.index(arrow.table) + 1, inclusion)
    draft.note_equal([(inclusion, left), (inclusion, right)])
    for link in arrow.links:
        link.following.set(draft.compose(inclusion, link.following.known))


def _out_of_coequalizer(arrow: Unknown, left: Symbol, right: Symbol, draft: Draft) -> None:
    source = arrow.table.source
    classes = Symbol(largest=source.largest)
    results = [classes, Symbol((source, classes), onto=True)]
    arguments = (source, *_ordered(left, right))
    classes, quotient = draft.apply(operations.coequalizer, arguments, results)
    arrow.move(classes, arrow.table.target)
    arrow.factors.insert(arrow.factors.index(arrow.table), quotient)
    draft.note_equal([(left, quotient), (right, quotient)])
    for link in arrow.links:
        link.set(draft.compose(link.known, quotient))


def _ordered(left: Symbol, right: Symbol) -> tuple[Symbol, Symbol]:
    return (right, left) if left.is_set else (left, right)


def _may_repeat_rows(condition: Condition, draft: Draft) -> bool:
    firsts = [word.first.known for word in condition.words[: condition.columns]]
    return (
        bool(firsts)
        and firsts != condition.distinct
        and all(draft.has(first) and not first.is_set for first in firsts)
    )


def _drop_repeated_rows(conditions: list[Condition], draft: Draft) -> None:
    """A;U = C;V needs only the set of rows (A z, C z); equations with one U and V share it."""
    groups: dict[object, list[list[Condition]]] = {}
    for condition in conditions:
        if condition.is_equation:
            condition.words.sort(key=lambda word: -word.unknowns)
        key = tuple((word.first.arrow, word.first.known.target) for word in condition.words)
        for group in groups.setdefault(key, []):
            if _differ_only_in_rows(group[0], condition):
                group.append(condition)
                break
        else:
            groups[key].append([condition])
    for similar in groups.values():
        for group in similar:
            _share_rows(group, draft)


def _differ_only_in_rows(first: Condition, second: Condition) -> bool:
    return (
        first.is_equation
        and second.is_equation
        and all(map(Word.ends_like, first.words, second.words))
    )


def _share_rows(group: list[Condition], draft: Draft) -> None:
    condition, *others = group
    width = condition.columns
    tables = [word.first.known for member in group for word in member.words[:width]]
    most = sum(table.source.largest for table in tables[::width])
    if most <= 1:
        return
    targets = [table.target for table in tables[:width]]
    rows = Symbol(largest=min(most, prod(x.largest for x in targets)), free=True)
    columns = [Symbol((rows, x), injective=width == 1, free=True) for x in targets]
    _, *condition.distinct = draft.apply(operations.Rows(width), tables, [rows, *columns])
    for word, column in zip(condition.words, condition.distinct, strict=False):
        word.first.set(column)
    for other in others:
        other.retire()
