"""Scoring rewrites and reference lines against a corpus, in bounded time and memory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from jumpscope.scope.corpora import Item
from jumpscope.scope.register.surface import count_markers, divergence

if TYPE_CHECKING:
    from jumpscope.scope.register.space import Placement

REPRESENTATIONS = ("words", "notation", "characters")
MIN_ITEMS, MAX_ITEMS = 5, 100  # of one pair
MAX_SAMPLES = 3  # of one task
MAX_REWRITES = 10_000  # shared between the lines
MIN_PER_LINE = 200

Line = tuple[str, str]  # a model and a condition, or a reference line and ""
COPY, GOLD, UNRELATED = REFERENCES = (
    ("the source, copied", ""),
    ("the corpus's own version", ""),
    ("native prose, unrelated", ""),
)


class Text(NamedTuple):
    line: Line
    item: Item
    forward: bool
    text: str
    sample: int = 0
    taken_from: Item | None = None  # the item to hold out, if the text is another's


class Score(NamedTuple):
    item: str
    pair: str
    divergence: float
    length: int
    markers: int
    placements: dict[str, "Placement"]  # by representation


@dataclass
class Analysis:
    sizes: dict[str, int] = field(default_factory=dict)  # items, by pair
    aucs: dict[tuple[str, str], float] = field(default_factory=dict)  # by pair and representation
    scores: dict[Line, list[Score]] = field(default_factory=dict)


class Sample:
    """At most MAX_ITEMS of each pair from a stream, the same ones in whatever order they come."""

    def __init__(self) -> None:
        self._pairs: dict[str, dict[tuple[bool, bytes], tuple[Item, list[Text] | None]]] = {}

    def add(self, item: Item, rewrites: Iterable[Text] | None = None) -> None:
        """An item without `rewrites`, not even none, only adds to its framings' prose."""
        kept, rank = self._pairs.setdefault(item.pair, {}), (rewrites is None, _rank(item))
        if len(kept) == MAX_ITEMS:
            if rank > (last := max(kept)):
                return
            del kept[last]
        texts = None if rewrites is None else [t for t in rewrites if t.sample < MAX_SAMPLES]
        kept[rank] = item, texts

    def analyse(self) -> Analysis:
        """A pair with fewer than MIN_ITEMS items is left out."""
        pairs = {
            key: [kept[rank] for rank in sorted(kept)]
            for key, kept in self._pairs.items()
            if len(kept) >= MIN_ITEMS
        }
        rewrites = _affordable(t for kept in pairs.values() for _, ts in kept for t in ts or ())
        analysis = Analysis(scores={line: [] for line in REFERENCES})
        for key, kept in pairs.items():
            items = [item for item, _ in kept]
            asked = [place for place, (_, texts) in enumerate(kept) if texts is not None]
            if asked:
                _score_pair(items, [*_references(items, asked), *rewrites[key]], analysis)
        return analysis


def _rank(item: Item) -> bytes:
    return sha256(item.id.encode(errors="replace")).digest()


def _affordable(texts: Iterable[Text]) -> Mapping[str, list[Text]]:
    """By pair. Past the limit, each line loses its later samples first, and then whole items."""
    lines, by_pair = defaultdict(list), defaultdict(list)
    for text in texts:
        lines[text.line].append(text)
    for own in lines.values():
        own.sort(key=lambda text: (text.sample, _rank(text.item)))
        for text in own[: max(MIN_PER_LINE, MAX_REWRITES // len(lines))]:
            by_pair[text.item.pair].append(text)
    return by_pair


def _references(items: Sequence[Item], asked: Iterable[int]) -> Iterator[Text]:
    for place in asked:
        item, other = items[place], items[place - 1]
        for forward in (True, False):
            yield Text(COPY, item, forward, _side(item, not forward))
            yield Text(GOLD, item, forward, _side(item, forward))
            yield Text(UNRELATED, item, forward, _side(other, forward), taken_from=other)


def _side(item: Item, b: bool) -> str:
    return item.b if b else item.a


def _score_pair(items: Sequence[Item], texts: Sequence[Text], analysis: Analysis) -> None:
    from jumpscope.scope.register.space import Space  # scikit-learn takes a second to import

    pair, places = items[0].pair, {item.id: place for place, item in enumerate(items)}
    analysis.sizes[pair] = len(items)
    spaces = {}
    for name in REPRESENTATIONS:
        with suppress(ValueError):  # prose may have no notation at all
            spaces[name] = Space([item.a for item in items], [item.b for item in items], name)
            analysis.aucs[pair, name] = spaces[name].auc
    columns = (
        [text.text for text in texts],
        [text.forward for text in texts],
        [places[text.item.id] for text in texts],
        [places[(text.taken_from or text.item).id] for text in texts],
    )
    placed = {name: space.place(*columns) for name, space in spaces.items()}
    for row, (line, item, forward, text, *_) in enumerate(texts):
        surface = divergence(_side(item, not forward), text), len(text), count_markers(text)
        placements = {name: own[row] for name, own in placed.items()}
        analysis.scores.setdefault(line, []).append(Score(item.id, pair, *surface, placements))
