"""The prose of one pair's two framings, as TF-IDF vectors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from jumpscope.scope.register.surface import WORD, notation

MAX_CHARACTERS = 2000  # of one text; register shows long before that
_TIE = 1e-9
_OPTIONS: dict[str, dict[str, Any]] = {
    "words": {"token_pattern": WORD},
    "notation": {"analyzer": notation},
    "characters": {"analyzer": "char_wb", "ngram_range": (3, 5)},
}

Array = NDArray[Any]


class Placement(NamedTuple):
    conformity: float  # C_auto: the probability that the text is of the target framing
    twin_first: bool  # no other statement of the target framing is as near as the twin
    twin_cosine: float


class Space:
    """Statement i of `a` and statement i of `b` are twins. Raises ValueError without any token."""

    def __init__(self, a: Sequence[str], b: Sequence[str], representation: str) -> None:
        self._size = len(a)
        self._vectorizer = TfidfVectorizer(sublinear_tf=True, **_OPTIONS[representation])
        self._native = self._vectorizer.fit_transform(t[:MAX_CHARACTERS] for t in (*a, *b))
        cosines = (self._native @ self._native.T).toarray()
        # The length of each side's centroid without item i, by expanding |sum - row i|².
        own = np.stack([cosines[: len(a), : len(a)], cosines[len(a) :, len(a) :]])
        squares = own.sum((1, 2))[:, None] - 2 * own.sum(2) + own.diagonal(axis1=1, axis2=2)
        self._lengths = np.sqrt(np.maximum(squares, _TIE)).T
        margins = self._margins(cosines, np.tile(np.arange(len(a)), 2))
        is_b = np.repeat([False, True], len(a))
        self.auc = float(roc_auc_score(is_b, margins.round(9)))
        # Raw margins are small, and the penalty would pull every probability towards one half.
        self._scale = max(float(margins.std()), _TIE)
        self._model = LogisticRegression(solver="liblinear", random_state=0)  # starts no threads
        self._model.fit(margins[:, None] / self._scale, is_b)

    def place(
        self,
        texts: Sequence[str],
        to_b: Sequence[bool],
        twins: Sequence[int],
        held_out: Sequence[int],
    ) -> list[Placement]:
        """Each text with its target side, its twin's item, and the item to leave out."""
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        vectors = self._vectorizer.transform(text[:MAX_CHARACTERS] for text in distinct)
        cosines = (vectors @ self._native.T).toarray()[[distinct[text] for text in texts]]
        rows, side = np.arange(len(texts)), np.array(to_b, dtype=int)
        margins = self._margins(cosines, np.array(held_out))
        conformity = self._model.predict_proba(margins[:, None] / self._scale)[rows, side]
        targets = cosines.reshape(-1, 2, self._size)[rows, side]
        twin = targets[rows, twins]
        first = (targets >= twin[:, None] - _TIE).sum(1) == 1
        return list(map(Placement, conformity.tolist(), first.tolist(), twin.tolist()))

    def _margins(self, cosines: Array, held_out: Array) -> Array:
        """The cosine to b's centroid minus that to a's, with one item left out of both."""
        sides = cosines.reshape(-1, 2, self._size)
        products = sides.sum(2) - sides[np.arange(len(sides)), :, held_out]
        to_centroids: Array = products / self._lengths[held_out]
        return to_centroids[:, 1] - to_centroids[:, 0]
