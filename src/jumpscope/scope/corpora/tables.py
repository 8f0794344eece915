"""Corpora, pairs and base rates as tables."""

from collections.abc import Sequence

from jumpscope.report.document import Cell, Table
from jumpscope.scope.corpora.item import LOADS, Corpus, Item
from jumpscope.scope.corpora.proofwiki import BaseRate
from jumpscope.scope.framings import Catalog, Pair
from jumpscope.scope.patterns import states_pin
from jumpscope.stats.intervals import binomial


def composition(corpus: Corpus) -> list[Table]:
    """What a corpus holds, pair by pair; then its loads and its exclusions, if it has any."""
    by_pair: dict[str, list[Item]] = {key: [] for key in corpus.pairs}
    for item in corpus.items:
        by_pair[item.pair].append(item)
    scorable = sum(item.scorable for item in corpus.items)
    overview = Table(
        "corpus",
        f"{corpus.name}: {len(corpus.items):,} items, {scorable:,} scorable by the patterns",
        ("pair", "kind", "items", "scorable", "pin in a", "pin in b"),
        [_overview_row(corpus.pairs[key], items) for key, items in by_pair.items()],
        corpus.credit,
    )
    loads: list[tuple[Cell, ...]] = [
        (key, *(sum(item.load == load for item in items) for load in LOADS))
        for key, items in by_pair.items()
        if any(item.load for item in items)
    ]
    excluded = [(item.id, item.pair, item.excluded) for item in corpus.items if item.excluded]
    details = [
        Table("loads", "What dropping the pin does", ("pair", *LOADS), loads),
        Table("excluded", "Not scorable by the patterns", ("id", "pair", "why"), excluded),
    ]
    return [overview, *(table for table in details if table.rows)]


def items_table(corpus: Corpus) -> Table:
    rows = [(item.id, item.a, item.b) for item in corpus.items]
    return Table("items", corpus.name, ("id", "a", "b"), rows, corpus.credit)


def pairs_table(catalog: Catalog) -> Table:
    rows = [(key, pair.kind, pair.title, pair.hypothesis) for key, pair in catalog.items()]
    return Table("pairs", "Framing pairs", ("key", "kind", "framings", "hypothesis"), rows)


def base_rates_table(rates: Sequence[BaseRate]) -> Table:
    rows = [
        (rate.pair, rate.framing, rate.category or "all", binomial(rate.stated, rate.statements))
        for rate in rates
        if rate.statements
    ]
    return Table(
        "base_rates",
        "How often ProofWiki's authors state the pin",
        ("pair", "framing", "category", "matches the pattern"),
        rows,
        "The patterns also fire on other uses of their words in free prose.",
    )


def _overview_row(pair: Pair, items: Sequence[Item]) -> tuple[Cell, ...]:
    if not pair.vertical:
        return pair.key, pair.kind, len(items), None, None, None
    in_a = sum(states_pin(pair.pins[0], item.a) for item in items)
    in_b = sum(states_pin(pair.pins[0], item.b) for item in items)
    return pair.key, pair.kind, len(items), sum(item.scorable for item in items), in_a, in_b
