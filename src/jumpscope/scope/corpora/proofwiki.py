"""ProofWiki, from a NaturalProofs file: pages paired by title, and how often people state pins."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from jumpscope.errors import InputError
from jumpscope.files import parse_json, parse_toml, read_text, validated
from jumpscope.scope.corpora.rows import Rows
from jumpscope.scope.corpora.wikitext import clean
from jumpscope.scope.framings import Catalog, Pair, load_framings, spelling
from jumpscope.scope.patterns import states_pin

CREDIT = "ProofWiki (CC BY-SA), as distributed with NaturalProofs (Welleck et al., 2021)"
RULES = Path(__file__).with_suffix(".toml")
LENGTHS = range(50, 501)  # of each side, in characters, after cleaning
NO_PAIRS = "no base title has a concrete and a general page of 50 to 500 characters each"


class _Page(BaseModel):
    title: str
    categories: list[str]
    contents: list[str]


class _Dataset(BaseModel):
    theorems: list[_Page]
    definitions: list[_Page] = []


class _File(BaseModel):
    dataset: _Dataset


@dataclass(frozen=True)
class BaseRate:
    """How many of a framing's statements match the pattern of the pair's own hypothesis."""

    pair: str
    framing: str
    category: str | None  # None for all the framing's categories together
    stated: int
    statements: int


def rows(document: Mapping[str, Any], path: Path, catalog: Catalog) -> Rows:
    """One row for each base title that has a concrete and a general page of the right length."""
    by_base: dict[str, dict[str, _Page]] = defaultdict(dict)
    for page in _pages(document, path):
        for base, qualifier in _readings(page.title):
            by_base[base][spelling(qualifier)] = page
    for key, qualifiers in _rules("qualifiers").items():
        for base, pages in sorted(by_base.items()):
            a, b = (_statement(pages, qualifiers[side]) for side in "ab")
            if a and b:
                yield f'{path}, "{base}"', _row(catalog[key], base, a, b)


def base_rates(path: Path | str, catalog: Catalog | None = None) -> list[BaseRate]:
    """For each vertical pair and side: the rate over all its categories, then in each of them."""
    document = parse_json(read_text(Path(path)), str(path))
    if not isinstance(document, dict) or "dataset" not in document:
        raise InputError(f'{path}: base rates need a NaturalProofs file, with a "dataset" key')
    pages = _pages(document, Path(path))
    categories = _rules("categories")
    return [
        rate
        for pair in (catalog or load_framings()).values()
        if pair.vertical
        for rate in _pair_rates(pair, pages, categories.get(pair.key, {}))
    ]


def _rules(table: str) -> dict[str, dict[str, list[str]]]:
    return dict(parse_toml(read_text(RULES), RULES.name)[table])


def _pages(document: Mapping[str, Any], path: Path) -> list[_Page]:
    dataset = validated(_File, document, str(path)).dataset
    return dataset.theorems + dataset.definitions


def _readings(title: str) -> Iterator[tuple[str, str]]:
    """Each way to split a title into a base and a qualifier.

    >>> list(_readings("Squeeze Theorem/Real/Corollary"))
    [('Squeeze Theorem/Corollary', 'Real'), ('Squeeze Theorem/Real', 'Corollary')]
    >>> list(_readings("Definition:Basis (Module)"))
    [('Definition:Basis', 'Module')]
    """
    parts = re.sub(r" \(([^()]+)\)(?=/|$)", r"/\1", title).split("/")
    for at in range(1, len(parts)):
        yield "/".join(parts[:at] + parts[at + 1 :]), parts[at]


def _statement(pages: Mapping[str, _Page], qualifiers: Sequence[str]) -> tuple[str, str] | None:
    """The title and text of the first page that has one of the qualifiers and a fit length."""
    for qualifier in qualifiers:
        page = pages.get(spelling(qualifier))
        if page and len(text := clean(page.contents)) in LENGTHS:
            return page.title, text
    return None


def _row(pair: Pair, base: str, a: tuple[str, str], b: tuple[str, str]) -> dict[str, str]:
    return {
        "id": f"{pair.key}/{base}",
        "framing_a": pair.a.name,
        "statement_a": a[1],
        "framing_b": pair.b.name,
        "statement_b": b[1],
        # The general page is the wider theorem, so the pin cannot be read off it.
        "pin": pair.pins[0].name if pair.pins else "",
        "topic": base,
        "origin": f'ProofWiki: "{a[0]}" and "{b[0]}"',
    }


def _pair_rates(
    pair: Pair, pages: Sequence[_Page], listed: Mapping[str, Sequence[str]]
) -> Iterator[BaseRate]:
    a = pair.a.spellings | set(map(spelling, listed.get("a", ())))
    b = pair.b.spellings | set(map(spelling, listed.get("b", ())))
    for framing, own, other in ((pair.a, a, b), (pair.b, b, a)):
        found: dict[str | None, list[bool]] = {None: []}
        for page in pages:
            names = {name.removeprefix("Definitions/") for name in page.categories}
            mine = [name for name in names if spelling(name) in own]
            # A page filed under both framings speaks for neither.
            if mine and other.isdisjoint(map(spelling, names)) and (text := clean(page.contents)):
                for category in (None, *mine):
                    found.setdefault(category, []).append(states_pin(pair.pins[0], text))
        for category in sorted(found, key=lambda name: name or ""):
            hits = found[category]
            yield BaseRate(pair.key, framing.name, category, sum(hits), len(hits))
