"""The register analyses that need no rewrites."""

from collections.abc import Sequence
from pathlib import Path

from jumpscope.errors import InputError
from jumpscope.report.document import Block, Report, Section
from jumpscope.scope.corpora import load_corpus
from jumpscope.scope.framings import load_framings
from jumpscope.scope.framings.catalog import PairSource
from jumpscope.scope.paper import beside_the_paper
from jumpscope.scope.register.scoring import MIN_ITEMS, Sample
from jumpscope.scope.register.tables import Subject, tables


def corpus_register(
    corpus: str | Path = "starter",
    *,
    subset: str | None = None,
    framings: PairSource | Sequence[PairSource] | None = None,
    screen: Path | None = None,
) -> Report:
    """How far apart a corpus's framings are, and how near its twins.

    The statements of `subset` (by default all) are scored against their pairs' whole prose.
    """
    catalog = load_framings(framings)
    whole = load_corpus(corpus, subset="all", framings=catalog, screen=screen)
    part = load_corpus(corpus, subset=subset, framings=catalog, screen=screen) if subset else whole
    sample, asked = Sample(), {item.id for item in part.items}
    for item in whole.items:
        sample.add(item, [] if item.id in asked else None)
    analysis = sample.analyse()
    if not analysis.sizes:
        raise InputError(f"{corpus}: no pair has {MIN_ITEMS} items; add more statements")
    blocks: list[Block] = [*tables([Subject(part.name, part.pairs, analysis)], headline=True)]
    return Report("Register", [], [Section("Register", list(beside_the_paper(blocks)))])
