"""Telling the framings of a source and its rewrite from their vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from jumpscope.scope.checking.lexicon import Lexicon, lexicon_of
from jumpscope.scope.checking.notation import plain
from jumpscope.scope.framings import Pair

TELLING, COMMON = 3, 1  # the weight of a term that marks its framing, and of any other
ENOUGH = 4  # the least score of a winner
LEAD = 1.25  # how many times the runner-up's score it needs

Route = tuple[str, bool]  # a pair's key, and whether the rewrite goes from its a to its b
Term = tuple[str, ...]

_WORD = re.compile(r"[^\W\d_]+|[‖⟨∫{⊆∈]")


class Vocabulary:
    """Which terms belong to which side of which pair."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._sides: dict[Term, dict[Route, int]] = defaultdict(dict)
        for pair in pairs:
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

    def touches(self, text: str, pair: Pair) -> bool:
        """Does `text` use a term of either side of the pair?"""
        return any(key == pair.key for term in self.terms(text) for key, _ in self._sides[term])

    def marks(self, text: str, side: Route) -> bool:
        return any(self._sides[term].get(side) == TELLING for term in self.terms(text))

    def weights(self, text: str) -> Counter[Route]:
        return self._weigh(self.terms(text))

    def moves(self, source: str, rewrite: str, route: Route) -> bool:
        """Has the rewrite lost a term of the source's framing, or gained one of the target's?"""
        old, new = self.terms(source), self.terms(rewrite)
        return bool(self._weigh(old - new)[route] or self._weigh(new - old)[route[0], not route[1]])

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


def is_translated(source: str, rewrite: str, pair: Pair, *, forward: bool = True) -> bool:
    """Has the rewrite moved at all towards the target's vocabulary? A copy has not.

    A copy of "Let H be a Hilbert space..." states the pin without being a translation, so a
    measure of translators needs this beside `read_pin`.
    """
    return _own_vocabulary(lexicon_of(pair)).moves(source, rewrite, (pair.key, forward))


def stays_general(text: str, pair: Pair) -> bool:
    """Is `text` in the vocabulary of a pair's general side, with none of the concrete side's?"""
    vocabulary = _own_vocabulary(lexicon_of(pair))
    return vocabulary.marks(text, (pair.key, False)) and not vocabulary.marks(
        text, (pair.key, True)
    )


def vocabulary_weights(text: str, pair: Pair) -> tuple[int, int]:
    """How much of the vocabulary of a pair's side a, and of its side b, `text` uses."""
    weights = _own_vocabulary(lexicon_of(pair)).weights(text)
    return weights[pair.key, True], weights[pair.key, False]


@lru_cache(maxsize=64)
def _own_vocabulary(lexicon: Lexicon) -> Vocabulary:
    return Vocabulary([lexicon.pair])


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
    if len(word) < 3 or word == "Set":
        return word  # a symbol, whose letter case matters
    return re.sub("ies$", "y", word.lower()).removesuffix("s")
