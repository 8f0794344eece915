"""Showing a category infinite, by Knuth-Bendix completion. A path is a string of arrows here."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from jumpscope.category.presentation import Category, Path

MAX_WORK = 3_000_000  # letters compared

_Rules = dict[str, str]
_State = tuple[str, str]  # an object, and the longest end of the path that could begin a rule


def endless_loop(category: Category) -> Path | None:
    """A loop whose powers all differ. None if there is none, or if completion takes too long."""
    arrows = list(category.arrows)
    letter = {arrow: chr(index) for index, arrow in enumerate(arrows)}
    equations = [
        (
            "".join(map(letter.__getitem__, left.arrows)),
            "".join(map(letter.__getitem__, right.arrows)),
        )
        for left, right in category.equations
    ]
    if (rules := _completed(equations)) is None:
        return None
    # With complete rules, different paths that no rule touches are different morphisms.
    beginnings = {left[:n] for left in rules for n in range(len(left))} | {""}

    def following(state: _State) -> Iterator[tuple[str, _State]]:
        for arrow in category.outgoing[state[0]]:
            word = state[1] + letter[arrow]
            if not word.endswith(tuple(rules)):
                end = next(word[n:] for n in range(len(word) + 1) if word[n:] in beginnings)
                yield arrow, (category.arrows[arrow].target, end)

    dead_ends: set[_State] = set()
    for x in category.objects:
        trail, taken = {(x, ""): following((x, ""))}, [""]
        while trail:
            step = next(trail[next(reversed(trail))], None)
            if step is None:
                dead_ends.add(trail.popitem()[0])
                taken.pop()
            elif step[1] in trail:
                return category.path(*taken[list(trail).index(step[1]) + 1 :], step[0])
            elif step[1] not in dead_ends:
                trail[step[1]] = following(step[1])
                taken.append(step[0])
    return None


def _completed(equations: list[tuple[str, str]]) -> _Rules | None:
    rules: _Rules = {}
    queue = [(len(one + other), one, other) for one, other in equations]
    heapify(queue)
    work = 0
    while queue:
        length, one, other = heappop(queue)
        work += (10 + length) * (1 + len(rules)) + length * length // 20
        if work > MAX_WORK:
            return None
        right, left = sorted(
            [_reduced(one, rules), _reduced(other, rules)], key=lambda w: (len(w), w)
        )
        if left == right:
            continue
        pairs = [(old, rules.pop(old)) for old in list(rules) if left in old]
        rules[left] = right
        for rule in rules.items():
            pairs += [*_overlaps((left, right), rule), *_overlaps(rule, (left, right))]
        for one, other in pairs:
            heappush(queue, (len(one + other), one, other))
    return rules


def _reduced(word: str, rules: _Rules) -> str:
    previous = None
    while word != previous:
        previous = word
        for left, right in rules.items():
            word = word.replace(left, right)
    return word


def _overlaps(first: tuple[str, str], second: tuple[str, str]) -> Iterator[tuple[str, str]]:
    """The two ways to rewrite each word in which the first rule's end is the second's start."""
    for n in range(1, min(len(first[0]), len(second[0]))):
        if first[0].endswith(second[0][:n]):
            yield first[1] + second[0][n:], first[0][:-n] + second[1]
