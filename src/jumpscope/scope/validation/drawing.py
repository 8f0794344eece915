"""Choosing a validation's trials from those that a corpus gives."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, islice, zip_longest
from operator import attrgetter
from random import Random
from typing import TypeVar

from jumpscope.scope.corpora import Corpus, Item
from jumpscope.scope.judging.reading import ERROR_TYPES
from jumpscope.scope.validation.trials import (
    ANNOUNCED,
    SILENT,
    SOURCE_DIALECT,
    TARGET_DIALECT,
    Kind,
    Trial,
    trials_of,
)
from jumpscope.scope.validation.truths import computed_truths

T = TypeVar("T")


def draw(corpus: Corpus, reserve: Corpus, size: int, seed: int) -> list[Trial]:
    """The trials, shuffled. Even seeds draw on one half of a corpus and odd seeds on the other.

    Where `corpus` gives too few of a kind that the verdict rests on, `reserve` makes them up.
    """
    random = Random(seed)
    own = _offered(corpus, seed % 2, random)
    spare = [] if reserve.items == corpus.items else _offered(reserve, seed % 2, random)
    computed = [
        Trial("truth", f"computed, {str(true).lower()}", "", text, true=true)
        for text, true in computed_truths(seed % 2)
    ]
    random.shuffle(computed)

    def take(count: int, kind: Kind, variant: str | None, *pools: list[Trial]) -> Iterator[Trial]:
        fitting = (
            [t for t in pool if t.kind == kind and variant in (None, t.variant)] for pool in pools
        )
        spread = (in_turn(in_turn(ts, attrgetter("pair")), attrgetter("variant")) for ts in fitting)
        return islice(chain.from_iterable(spread), count)

    chosen = [
        *take(size // 2, "planted", SOURCE_DIALECT, own, spare),
        *take(size - size // 2, "planted", TARGET_DIALECT, own, spare),
        *take(size, "unmodified", None, own, spare),
        *take(size, "neutral", None, own, spare),
        *take(size // 4, "anchor", SILENT, own, spare),
        *take(size // 8, "anchor", ANNOUNCED, own, spare),
        *take(size // 2, "truth", None, own + computed),
        *(trial for name in ERROR_TYPES for trial in take(size // 5, "perturbation", name, own)),
    ]
    random.shuffle(chosen)
    return chosen


def in_turn(things: Iterable[T], group: Callable[[T], Hashable]) -> list[T]:
    """One from each group in turn, so that any first few are spread over the groups.

    >>> in_turn(["a1", "a2", "a3", "b1"], lambda name: name[0])
    ['a1', 'b1', 'a2', 'a3']
    """
    groups: defaultdict[Hashable, list[T]] = defaultdict(list)
    for thing in things:
        groups[group(thing)].append(thing)
    return [thing for turn in zip_longest(*groups.values()) for thing in turn if thing is not None]


def _offered(corpus: Corpus, half: int, random: Random) -> list[Trial]:
    items: list[Item] = sorted(corpus.items, key=attrgetter("pair"))[half::2]
    trials = [t for item in items for t in trials_of(item, corpus.pairs[item.pair], corpus.name)]
    random.shuffle(trials)
    return trials
