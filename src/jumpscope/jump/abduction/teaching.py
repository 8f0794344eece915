"""The exhaustive search for proposals that fit examples; examples that only one meaning fits."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import and_
from random import Random

from jumpscope.jump.abduction.space import Mask, members

RIVALS_PER_EXAMPLE = 40  # each new example is chosen to refute as many of these as it can
EXAMPLES_COMPARED = 6  # the search branches on the one that the fewest meanings exclude


def covers(
    meanings: Collection[Mask], accepted: Mask, rejected: Mask, length: int
) -> Iterator[tuple[Mask, ...]]:
    """Sets of at most `length` meanings that admit all of `accepted` and none of `rejected`.

    Every such set contains one that is yielded: some member of it must exclude any one example
    that is left, and each meaning that does is tried in turn.
    """

    def extend(
        chosen: tuple[Mask, ...], left: Mask, pool: Sequence[Mask]
    ) -> Iterator[tuple[Mask, ...]]:
        if not left:
            yield chosen
        elif len(chosen) == length - 1:
            yield from ((*chosen, mask) for mask in pool if not mask & left)
        elif len(chosen) < length:
            some = (1 << index for index in islice(members(left), EXAMPLES_COMPARED))
            example = max(some, key=lambda bit: len([mask for mask in pool if mask & bit]))
            branches = [mask for mask in pool if not mask & example]
            others = [mask for mask in pool if mask & example and mask & left != left]
            for place, mask in enumerate(branches, 1):
                yield from extend((*chosen, mask), left & mask, branches[place:] + others)

    return extend((), rejected, [mask for mask in meanings if mask & accepted == accepted])


def shortest(
    meanings: Collection[Mask], accepted: Mask, rejected: Mask, length: int
) -> tuple[Mask, ...]:
    """A shortest proposal that fits the examples. One of at most `length` must exist."""
    return next(c for n in range(length + 1) for c in covers(meanings, accepted, rejected, n))


def joined(masks: Sequence[Mask]) -> Mask:
    return reduce(and_, masks)


@dataclass(frozen=True)
class Lesson:
    """A target, to be told apart from all else that `length` of the `meanings` can say."""

    meanings: Collection[Mask]
    target: Mask
    length: int

    def rivals(self, shown: Mask) -> Iterator[Mask]:
        """Other meanings of allowed proposals that fit `shown`, which holds a rejected example.

        It yields nothing only if there is none.
        """
        accepted = shown & self.target
        for cover in covers(self.meanings, accepted, shown ^ accepted, self.length):
            if (meaning := joined(cover)) != self.target:
                yield meaning
            elif len(cover) < self.length:  # there is room to narrow it
                narrower = (meaning & mask for mask in self.meanings if mask & accepted == accepted)
                yield from (mask for mask in narrower if mask != self.target)

    def examples(self, required: Mask, most: int, random: Random) -> Mask | None:
        """`required` and further examples that leave no rival, or None if `most` did not do."""
        shown = required
        while rivals := list(islice(self.rivals(shown), RIVALS_PER_EXAMPLE)):
            if shown.bit_count() >= most:
                return None
            refuted = Counter(i for rival in rivals for i in members(rival ^ self.target))
            best = max(refuted.values())
            shown |= 1 << random.choice(sorted(i for i, n in refuted.items() if n == best))
        for index in members(shown ^ required):
            if next(self.rivals(shown ^ 1 << index), None) is None:
                shown ^= 1 << index
        return shown
