"""What a prompt and its answers call the objects, arrows and observed elements."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, cycle, product
from operator import add
from random import Random
from typing import NamedTuple

from jumpscope.certify.instance import Instance

_SYLLABLES = ["".join(pair) for pair in product("bdfgkmprtvz", "aeiou")]
# An arrow called "take" would be read as prose, and "zero" or "pair" would suggest an answer.
_ENDINGS = [consonant + vowel for consonant, vowel in product("bdgjkvz", "iu")]


class Naming(NamedTuple):
    """From the instance's names to those shown. Plain data: `Naming(**naming._asdict())`."""

    objects: Mapping[str, str]
    arrows: Mapping[str, str]
    elements: Mapping[str, Sequence[str]]  # of each observed object, in order


def own_naming(instance: Instance) -> Naming:
    """The names in the instance's file."""
    category = instance.category
    return Naming(
        {x: x for x in category.objects}, {a: a for a in category.arrows}, instance.observed
    )


def nonce_naming(instance: Instance, seed: int) -> Naming:
    """Meaningless names, fresh for each seed and instance. Constraints play no part in them."""
    shape = instance.with_constraints(()).to_document()
    words = _nonce_words(Random(f"{seed} {json.dumps(shape, sort_keys=True)}"))
    objects = {x: next(words).upper() for x in instance.category.objects}
    arrows = {arrow: next(words) for arrow in instance.category.arrows}
    elements = {
        x: [f"{objects[x].lower()}{number}" for number in range(1, len(names) + 1)]
        for x, names in instance.observed.items()
    }
    return Naming(objects, arrows, elements)


def _nonce_words(random: Random) -> Iterator[str]:
    """Words that differ before their last syllable, so that a slip of one letter is no other."""
    for length in count(1):
        stems = ["".join(syllables) for syllables in product(_SYLLABLES, repeat=length)]
        yield from map(add, _shuffled(stems, random), cycle(_shuffled(_ENDINGS, random)))


def _shuffled(words: Sequence[str], random: Random) -> list[str]:
    # Only random() is promised to give the same numbers in every version of Python.
    return sorted(words, key=lambda _: random.random())
