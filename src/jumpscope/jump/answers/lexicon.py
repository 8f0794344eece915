"""Finding which name a model means, when it writes `B_1` for `b1`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence


def loose(name: str) -> str:
    return name.replace("_", "").replace(" ", "").casefold()


class Lexicon:
    """Names by their spelling: the exact one, or else a loose one that fits only one name.

    >>> sets = Lexicon({"b1": "first", "x": "second", "X": "third"})
    >>> sets.get("B_1"), sets.get("X"), sets.get("x_")
    ('first', 'third', None)
    """

    def __init__(self, meanings: Mapping[str, str], rivals: Iterable[str] = ()) -> None:
        """`rivals` are names of another kind, which are never taken for loose spellings."""
        fits = Counter(map(loose, meanings))
        self._exact: dict[str, str | None] = dict.fromkeys(rivals) | dict(meanings)
        self._loose = {loose(k): name for k, name in meanings.items() if fits[loose(k)] == 1}

    def get(self, spelling: str) -> str | None:
        if spelling in self._exact:
            return self._exact[spelling]
        return self._loose.get(loose(spelling))


class Positions(dict[str, int]):
    """The elements of a set by their spelling. One that is not there is at -1."""

    _loose: dict[str, int] | None = None

    @classmethod
    def of(cls, elements: Sequence[str]) -> "Positions":
        return cls(zip(elements, range(len(elements)), strict=True))

    def __missing__(self, spelling: str) -> int:
        if self._loose is None:
            self._loose = {}
            for element, position in self.items():
                self._loose[loose(element)] = -1 if loose(element) in self._loose else position
        position = self._loose.get(loose(spelling), -1)
        if position < 0 and spelling.endswith(")"):  # "p(fixed)"
            return self.get(spelling.partition("(")[0], -1)
        return position
