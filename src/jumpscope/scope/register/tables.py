"""The register analyses as tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from jumpscope.report.document import Cell, Table
from jumpscope.scope.framings import Pair
from jumpscope.scope.register import scoring
from jumpscope.scope.register.scoring import REPRESENTATIONS, Analysis, Score
from jumpscope.stats import intervals
from jumpscope.stats.estimate import Estimate

_SURFACE = {"Divergence": "divergence", "Characters": "length", "Markers": "markers"}
_SAMPLING = (
    f"A pair needs {scoring.MIN_ITEMS} items. At most {scoring.MAX_ITEMS} items of a pair, "
    f"{scoring.MAX_SAMPLES} samples and about {scoring.MAX_REWRITES:,} rewrites of a run are used."
)


class Subject(NamedTuple):
    """One run or corpus."""

    corpus: str
    pairs: Mapping[str, Pair]
    analysis: Analysis


def tables(subjects: Sequence[Subject], *, headline: bool = False) -> Iterator[Table]:
    for table in (_separation, _conformity, _twins):
        yield replace(table(subjects), headline=headline)
    yield _by_pair(subjects)


def conformity(scores: Iterable[Score], representation: str = "words") -> Estimate:
    """Mean C_auto."""
    mean = intervals.mean(_by_item(scores, _placed(representation, "conformity")))
    if mean.low is None or mean.high is None:
        return mean
    return replace(mean, low=max(0.0, mean.low), high=min(1.0, mean.high))


def _separation(subjects: Sequence[Subject]) -> Table:
    rows: list[list[Cell]] = []
    for corpus, pairs, analysis in subjects:
        for key, size in analysis.sizes.items():
            aucs = (analysis.aucs.get((key, name)) for name in REPRESENTATIONS)
            rows.append([corpus, pairs[key].title, size, *(a and round(a, 3) for a in aucs)])
    return Table(
        "separation",
        "How well a pair's framings can be told apart",
        ("Corpus", "Pair", "Items", *_titles("AUC")),
        _distinct(rows),
        "Leave-one-out AUC of the margin between a statement's cosines to the two framings' "
        f"centroids; 0.5 is chance, and makes C_auto meaningless. {_SAMPLING}",
    )


def _conformity(subjects: Sequence[Subject]) -> Table:
    rows: Iterator[list[Cell]] = (
        [
            *names,
            *(conformity(scores, name) for name in REPRESENTATIONS),
            *(intervals.mean(_by_item(scores, attrgetter(f))) for f in _SURFACE.values()),
        ]
        for names, _, scores in _lines(subjects)
    )
    return Table(
        "conformity",
        "Does a text sound like its target framing?",
        ("Corpus", "Text", "Condition", *_titles("C_auto"), *_SURFACE),
        _distinct(rows),
        "C_auto is the mean probability that a text is of the target framing, with its item held "
        "out. Unrelated prose scores well, so it says nothing of content. Divergence from the "
        "source runs from 0, for a copy, to 1.",
    )


def _twins(subjects: Sequence[Subject]) -> Table:
    rows: list[list[Cell]] = []
    for names, _, scores in _lines(subjects):
        if tuple(names[1:]) != scoring.GOLD:
            firsts = (_by_item(scores, _placed(name, "twin_first")) for name in REPRESENTATIONS)
            cosines = (_by_item(scores, _placed(name, "twin_cosine")) for name in REPRESENTATIONS)
            rates = (intervals.rate((round(hits), n) for hits, n in own) for own in firsts)
            rows.append([*names, *rates, *map(intervals.mean, cosines)])
    return Table(
        "twins",
        "Does a text find its twin?",
        ("Corpus", "Text", "Condition", *_titles("Rank 1"), *_titles("Cosine")),
        _distinct(rows),
        "The twin is the corpus's own version, sought among the pair's statements in the target "
        "framing; a tie is a miss. The copied source gives the figures before rewriting.",
    )


def _by_pair(subjects: Sequence[Subject]) -> Table:
    rows: list[list[Cell]] = []
    for names, pairs, scores in _lines(subjects):
        for key, pair in pairs.items():
            if own := [score for score in scores if score.pair == key]:
                rows.append([*names, pair.title, *(conformity(own, r) for r in REPRESENTATIONS)])
    columns = ("Corpus", "Text", "Condition", "Pair", *_titles("C_auto"))
    return Table("conformity_by_pair", "C_auto by pair", columns, _distinct(rows))


def _lines(
    subjects: Sequence[Subject],
) -> Iterator[tuple[list[str], Mapping[str, Pair], list[Score]]]:
    for corpus, pairs, analysis in subjects:
        for line, scores in analysis.scores.items():
            if scores:
                yield [corpus, *line], pairs, scores


def _placed(representation: str, name: str) -> Callable[[Score], float | None]:
    return lambda score: getattr(score.placements.get(representation), name, None)


def _by_item(
    scores: Iterable[Score], measure: Callable[[Score], float | None]
) -> list[intervals.Total]:
    values = defaultdict(list)
    for score in scores:
        if (value := measure(score)) is not None:
            values[score.item].append(value)
    return [(sum(own), len(own)) for own in values.values()]


def _titles(measure: str) -> list[str]:
    return [f"{measure}, {name}" for name in REPRESENTATIONS]


def _distinct(rows: Iterable[Sequence[Cell]]) -> list[Sequence[Cell]]:
    """Runs on the same items have the same reference lines."""
    return list(dict.fromkeys(map(tuple, rows)))
