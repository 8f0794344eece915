"""Rewriters that need no model. They mark the ends of the scale, and are never a model's result."""

import re
from collections.abc import Callable, Mapping

from jumpscope.runs.experiment import Baseline, Case
from jumpscope.runs.messages import Reply, Request
from jumpscope.scope.corpora import Item
from jumpscope.scope.framings import Pair
from jumpscope.scope.rewriting.study import ABSTRACTING, Task, study_of
from jumpscope.scope.translating.guard import pin_clause


def swap_words(text: str, swaps: Mapping[str, str]) -> str:
    r"""Replace whole words and phrases, keeping a plural and a capital. Commands are left alone.

    >>> print(swap_words(r"Subsets of a set: \subset", {"set": "object", "subset": "subobject"}))
    Subobjects of an object: \subset
    """
    if not swaps:
        return text
    ordered = sorted(swaps, key=len, reverse=True)
    words = "|".join(f"({re.escape(word)})" for word in ordered)

    def swapped(found: re.Match[str]) -> str:
        _, *matched, plural = found.groups()
        new = swaps[next(word for word, hit in zip(ordered, matched, strict=True) if hit)]
        if found["article"]:
            new = f"{'an' if new[0].lower() in 'aeiou' else 'a'} {new}"
        return (new[0].upper() + new[1:] if found[0][0].isupper() else new) + str(plural)

    pattern = rf"(?<![\w\\{{])(?P<article>an? )?(?:{words})(s?)(?!\w)"
    return re.sub(pattern, swapped, text, flags=re.IGNORECASE)


def _copy(item: Item, pair: Pair, task: Task) -> str:
    return task.oriented(item.a, item.b)[0]


def _gold(item: Item, pair: Pair, task: Task) -> str:
    return task.oriented(item.a, item.b)[1]


def _nouns(item: Item, pair: Pair, task: Task) -> str:
    swaps: dict[str, str] = {}
    for a, b in pair.swaps.items():
        swaps.setdefault(*task.oriented(a, b))
    return swap_words(_copy(item, pair, task), swaps)


def _pinned(item: Item, pair: Pair, task: Task) -> str:
    """The cheapest way to satisfy a detector of the pin."""
    source = _copy(item, pair, task)
    return f"{pin_clause(pair)} {source}" if task.direction == ABSTRACTING else source


def _baseline(rewrite: Callable[[Item, Pair, Task], str]) -> Baseline:
    def reply(request: Request, case: Case) -> Reply:
        study, item = study_of(case.setup), Item.from_json(case.item.data)
        first = request.slot._replace(attempt=0)
        task = next(task for task in study.tasks(item) if task.slot == first)
        return Reply(rewrite(item, study.pairs[item.pair], task))

    return reply


_RULES = {"copy": _copy, "gold": _gold, "nouns": _nouns, "pinned": _pinned}
BASELINES = {name: _baseline(rule) for name, rule in _RULES.items()}
