"""Telling the framings of a source and its rewrite from their vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from jumpscope.scope.checking.lexicon import lexicon_of
from jumpscope.scope.checking.notation import plain
from jumpscope.scope.framings import Catalog, Pair

TELLING, COMMON = 3, 1  # the weight of a term that marks its framing, and of any other
ENOUGH = 4  # the least score of a winner
LEAD = 1.25  # how many times the runner-up's score it needs

Route = tuple[str, bool]  # a pair's key, and whether the rewrite goes from its a to its b
Term = tuple[str, ...]

_WORD = re.compile(r"[^\W\d_]+|[‖⟨∫]")


class Vocabulary:
    """Which terms belong to which side of which pair."""

    def __init__(self, catalog: Catalog) -> None:
        self._sides: dict[Term, dict[Route, int]] = defaultdict(dict)
        for pair in catalog.values():
            for is_a in (True, False):
                for term, weight in _weighted_terms(pair, is_a):
                    self._sides[term][pair.key, is_a] = weight
        self._beginnings = {term[:n] for term in self._sides for n in range(1, len(term) + 1)}

    def terms(self, text: str) -> set[Term]:
        words, found = _words(text), set()
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and words[start:end] in self._beginnings:
                found.add(words[start:end])
                end += 1
        return found & self._sides.keys()

    def marks(self, text: str, pair: Pair, *, is_a: bool) -> bool:
        """Does `text` use a term that marks this side of the pair?"""
        return any(self._sides[t].get((pair.key, is_a)) == TELLING for t in self.terms(text))

    def infer(self, source: str, rewrite: str, among: list[Route]) -> Route | None:
        """The route that clearly explains the change of vocabulary best, if there is one."""
        old, new = self.terms(source), self.terms(rewrite)
        lost, kept, gained = self._weigh(old - new), self._weigh(old & new), self._weigh(new - old)
        scores: dict[Route, float] = {}
        for route in among:
            back = (route[0], not route[1])
            movement = lost[route] + gained[back] - (lost[back] + gained[route]) / 2
            if movement > 0 and lost[route] + kept[route] and gained[back] + kept[back]:
                scores[route] = movement + (kept[route] + kept[back]) / 2
        best, runner_up = [*sorted(scores.values(), reverse=True), 0, 0][:2]
        if best < max(ENOUGH, LEAD * runner_up):
            return None
        return max(scores, key=scores.__getitem__)

    def _weigh(self, terms: set[Term]) -> Counter[Route]:
        weights: Counter[Route] = Counter()
        for term in terms:
            weights.update(self._sides[term])
        return weights


def _weighted_terms(pair: Pair, is_a: bool) -> Iterator[tuple[Term, int]]:
    table = lexicon_of(pair).table
    framing, telling = (pair.a, table.a_words) if is_a else (pair.b, table.b_words)
    for text in pair.swaps.keys() if is_a else pair.swaps.values():
        yield _words(text), COMMON if telling else TELLING
    for text in (framing.name, *telling):
        yield _words(text), TELLING


def _words(text: str) -> Term:
    return tuple(map(_stem, _WORD.findall(plain(text).text)))


@lru_cache(maxsize=2**14)
def _stem(word: str) -> str:
    if len(word) < 3:
        return word  # a symbol, whose letter case matters
    return re.sub("ies$", "y", word.lower()).removesuffix("s")
