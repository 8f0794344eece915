"""What a task promises, checked by means that share nothing with the search that made it."""

import json
import operator
from collections import Counter
from functools import reduce
from itertools import combinations, count, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import brute
from support.abduction_tasks import generated, pointed

from jumpscope.certify.counting import count as count_extensions
from jumpscope.jump.abduction.generation import generate, generate_one
from jumpscope.jump.abduction.prompts import prompt
from jumpscope.jump.abduction.tasks import Task
from jumpscope.jump.abduction.teaching import Lesson, shortest
from jumpscope.jump.abduction.vocabulary import form_of, meanings
from jumpscope.jump.answers import AnswerReader
from jumpscope.jump.naming import own_naming

TASKS = [(1, 0, 0), (1, 0, 1), (2, 0, 0), (2, 0, 1), (3, 0, 0), (4, 0, 0)]
COMPARISONS = (operator.le, operator.ge, operator.eq, operator.ne, operator.lt, operator.gt)


def every_path(task):
    """(source, target, its table in each class), lengthened until nothing new appears."""
    category, functors = task.instance.category, task.space.functors
    queue = [(x, x, tuple(tuple(range(f.sizes[x])) for f in functors)) for x in category.objects]
    for source, middle, tables in queue:
        for arrow, (start, target) in category.arrows.items():
            if start == middle:
                pairs = zip(functors, tables, strict=True)
                longer = tuple(tuple(f.tables[arrow][v] for v in table) for f, table in pairs)
                if (source, target, longer) not in queue:
                    queue.append((source, target, longer))
    return queue


def stated_values(task):
    """For each form with each of its arguments, its number or truth value in each class."""
    functors, known, paths = task.space.functors, task.instance.observed, every_path(task)
    for x in task.instance.category.objects:
        yield "size(X)", [f.sizes[x] for f in functors]
    for x, y, tables in paths:
        images = [len(set(table)) for table in tables]
        yield "image(P)", images
        yield "constant(P)", [n <= 1 for n in images]
        yield "injective(P)", [n == f.sizes[x] for n, f in zip(images, functors, strict=True)]
        yield "surjective(P)", [n == f.sizes[y] for n, f in zip(images, functors, strict=True)]
        if x == y:
            yield "fixed(P)", [sum(i == v for i, v in enumerate(table)) for table in tables]
        for element in range(len(known.get(y, ()))):
            yield "fiber(P, y)", [table.count(element) for table in tables]
    for (x, y, first), (u, v, second) in product(paths, repeat=2):
        both = list(zip(first, second, strict=True))
        if (x, y) == (u, v):
            yield "P = Q", [p == q for p, q in both]
            yield "agree(P, Q)", [sum(map(operator.eq, p, q)) for p, q in both]
        if y == v and x in known and u in known:
            for i, j in product(range(len(known[x])), range(len(known[u]))):
                yield "at(P, x)", [p[i] == q[j] for p, q in both]


def allowed_by_the_prompt(task):
    text, found = prompt(task), set()
    stated = {(type(v[0]), tuple(v)) for form, v in stated_values(task) if f"\n- {form}" in text}
    for kind, values in stated:
        tests = [(operator.eq, True)] if kind is bool else product(COMPARISONS, range(7))
        for test, n in tests:
            admitted = sum(1 << i for i, value in enumerate(values) if test(value, n))
            found |= {admitted, task.space.everything ^ admitted}
    return found


def fitting(constraints, accepted, rejected, length):
    """The meanings of all lists of one to `length` constraints that fit the examples."""
    usable = {mask for mask in constraints if mask & accepted == accepted}
    lists = usable
    for _ in range(length - 1):
        lists = {first & second for first in lists for second in usable}
    return {mask for mask in lists if not mask & rejected}


@pytest.mark.parametrize("which", TASKS)
def test_every_allowed_proposal_that_fits_the_examples_is_right(which):
    task = generated(*which)
    allowed = allowed_by_the_prompt(task)
    assert allowed == set(meanings(task.space, task.forms))
    assert fitting(allowed, task.accepted, task.rejected, task.length) == {task.target}
    if task.length > 1:
        assert not fitting(allowed, task.accepted, task.rejected, task.length - 1)
    # The check can fail: Kan alone leaves other answers open.
    assert len(fitting(allowed, task.accepted, 1 << task.kans[0], 2)) > 1


@given(
    st.lists(st.integers(0, 255), min_size=3, max_size=9), st.integers(0, 255), st.integers(1, 3)
)
def test_the_search_agrees_with_listing_every_proposal(masks, shown, length):
    masks = [*(mask | 256 for mask in masks), masks[0] & 255]  # class 8 is the rejected example
    target, shown = reduce(operator.and_, masks[-length:]), shown | 256
    lists = [c for n in range(1, length + 1) for c in combinations(masks, n)]
    fits = [c for c in lists if reduce(operator.and_, c) & shown == target & shown]
    rivals = {reduce(operator.and_, c) for c in fits} - {target}
    found = set(Lesson(masks, target, length).rivals(shown))
    assert found <= rivals
    assert bool(found) == bool(rivals)
    assert len(shortest(masks, shown & target, shown & ~target, length)) == min(map(len, fits))


def test_the_classes_are_those_of_plain_enumeration():
    tasks = (generated(1, 0, number) for number in count())
    task = next(t for t in tasks if t.space.count(t.space.everything) < 5000)
    form = task.instance.canonical_form
    expected = Counter(map(form, brute.extensions(task.instance)))
    assert dict(zip(map(form, task.space.functors), task.space.weights, strict=True)) == expected


@pytest.mark.parametrize("which", TASKS)
def test_many_classes_are_admitted_few_are_shown_and_kan_is_rejected(which):
    task = generated(*which)
    instance = task.instance
    assert task.space.count(task.target) == count_extensions(instance, instance.constraints)
    assert task.target.bit_count() >= max(12, 3 * task.accepted.bit_count())
    assert len(instance.constraints) == task.length == which[0]
    assert set(map(form_of, instance.constraints)) <= set(task.forms)

    reader, shown = AnswerReader(instance, own_naming(instance)), {"Accepted": [], "Rejected": []}
    for block in prompt(task).split("\n\n"):
        if block.startswith(("Accepted example", "Rejected example")):
            shown[block.split()[0]].append(reader.read(block.partition("\n")[2]).functor)
    assert len(shown["Accepted"]) + len(shown["Rejected"]) == len(task.examples)
    assert not any(map(instance.broken_constraints, shown["Accepted"]))
    assert all(map(instance.broken_constraints, shown["Rejected"]))
    assert any(map(instance.is_lan, shown["Rejected"]))
    assert "Kan" not in prompt(task)


@pytest.mark.parametrize("task", [pointed, lambda: generated(3, 0, 0)])
def test_each_meaning_has_a_spelling_that_parses_back_to_it(task):
    task = task()
    for mask, constraint in meanings(task.space, task.forms).items():
        assert task.space.admitted([task.instance.parse_constraint(str(constraint))]) == mask


def test_a_seed_fixes_the_tasks_and_storing_loses_nothing():
    first, second = islice(generate([1, 2], seed=0), 2)
    assert first.to_json() == generated(1, 0, 0).to_json()
    assert second.to_json() == generated(2, 0, 0).to_json()
    assert prompt(generate_one(1, seed=1)) != prompt(first)
    stored = Task.from_json(json.loads(json.dumps(second.to_json())))
    assert (prompt(stored), stored.target) == (prompt(second), second.target)
