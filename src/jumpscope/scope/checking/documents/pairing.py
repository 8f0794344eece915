"""Which statement of the rewritten document goes with which of the original."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from jumpscope.scope.checking.documents.parts import Statement

PairedBy = Literal["label", "title", "number", "order"]
Pairs = dict[int, tuple[int, PairedBy]]  # from a position in `after` to one in `before`

_NAMES: tuple[PairedBy, ...] = ("label", "title", "number")


def pair_up(before: Sequence[Statement], after: Sequence[Statement]) -> Pairs:
    """Pair by each kind of name in turn, then pair what is left in order."""
    pairs: Pairs = {}
    for name in _NAMES:
        old, new = _unpaired(before, after, pairs)
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for index in old:
            waiting[getattr(before[index], name)].append(index)
        for index in new:
            if (key := getattr(after[index], name)) and waiting[key]:
                pairs[index] = waiting[key].popleft(), name
    if len(before) != len(after):
        pairs |= {new: (old, "order") for old, new in _aligned(before, after, pairs)}
    old, new = _unpaired(before, after, pairs)
    pairs |= {second: (first, "order") for first, second in zip(old, new, strict=False)}
    return pairs


def _unpaired(
    before: Sequence[Statement], after: Sequence[Statement], pairs: Pairs
) -> tuple[list[int], list[int]]:
    taken = {old for old, _ in pairs.values()}
    old = [index for index in range(len(before)) if index not in taken]
    return old, [index for index in range(len(after)) if index not in pairs]


def _aligned(
    before: Sequence[Statement], after: Sequence[Statement], pairs: Pairs
) -> Iterator[tuple[int, int]]:
    """Line up kinds and named pairs, so that one added lemma does not shift all that follow."""
    taken = {old for old, _ in pairs.values()}
    old_keys = [i if i in taken else s.label or s.kind for i, s in enumerate(before)]
    new_keys = [pairs[i][0] if i in pairs else s.label or s.kind for i, s in enumerate(after)]
    for _, *bounds in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        old = (index for index in range(*bounds[:2]) if index not in taken)
        new = (index for index in range(*bounds[2:]) if index not in pairs)
        yield from zip(old, new, strict=False)
