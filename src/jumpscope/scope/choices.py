"""Checks and digests of a user's choices, which the scope experiments' plans share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from jumpscope import files
from jumpscope.errors import InputError, LimitError
from jumpscope.scope.corpora import Corpus, Item

MAX_SAMPLES = 100


def check_numbers(temperature: float, samples: int, **counts: int | None) -> None:
    for name, value in {"samples": samples, **counts}.items():
        if value is not None and value < 1:
            raise InputError(f"{name}: {value} is too small; give at least 1")
    if samples > MAX_SAMPLES:
        raise LimitError(f"samples: {samples} is past the limit of {MAX_SAMPLES}")
    if not (math.isfinite(temperature) and temperature >= 0):
        raise InputError(f"temperature: {temperature} is not a number from 0 up")


def spread(items: Sequence[Item], limit: int | None) -> list[Item]:
    """At most `limit` items of each pair, evenly spaced, since a corpus may be sorted by load."""
    places = defaultdict(list)
    for place, item in enumerate(items):
        places[item.pair].append(place)
    kept = []
    for own in places.values():
        count = min(limit or len(own), len(own))
        kept += [own[step * len(own) // count] for step in range(count)]
    return [items[place] for place in sorted(kept)]


def corpus_settings(whole: Corpus, part: Corpus) -> dict[str, str]:
    """A user's own corpus is known by its content, wherever its file is kept."""
    return {
        "corpus": whole.name if whole.name in ("starter", "meld") else _items_digest(whole.items),
        "subset": part.name.removeprefix(whole.name).strip(" ()") or "all",
    }


def digest(value: object) -> str:
    return "sha256:" + files.digest(value)[:16]


def _items_digest(items: Iterable[Item]) -> str:
    return digest([[i.id, i.pair, i.a, i.b, i.pin, i.excluded, i.load] for i in items])
