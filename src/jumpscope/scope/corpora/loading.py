"""Finding a corpus by name or path, and choosing a subset of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jumpscope.errors import InputError
from jumpscope.files import parse_json, parse_toml, read_csv, read_json_lines, read_text
from jumpscope.scope.corpora import meld
from jumpscope.scope.corpora.item import Corpus, Item
from jumpscope.scope.corpora.rows import REQUIRED, Rows, items_from_rows
from jumpscope.scope.framings import Catalog, load_framings, spelling
from jumpscope.scope.framings.catalog import PairSource

STARTER = Path(__file__).with_name("starter")
STARTER_CREDIT = "The starter corpus of jumpscope: model-written and model-labelled"


@dataclass(frozen=True)
class _Source:
    name: str
    rows: Rows
    credit: str = ""
    subsets: Mapping[str, Iterable[int]] = field(default_factory=dict)  # its own, as ids
    default: str = "all"


def load_corpus(
    source: str | Path = "starter",
    *,
    subset: str | None = None,
    framings: Catalog | PairSource | Iterable[PairSource] | None = None,
    screen: Path | None = None,
) -> Corpus:
    """The corpus `starter`, `meld`, or the one in a file, with every item checked.

    `subset` is one or more names, joined by commas: `all`, `vertical`, `control` or a pair's key,
    and for MELD `registered` (its default) or `held-out`. `framings` adds pairs, as in
    `load_framings`. `screen` is the screening list of a NaturalProofs file.

    >>> corpus = load_corpus("starter", subset="vector-module")
    >>> corpus.items[0].pin
    'R is a field'
    """
    catalog = framings if isinstance(framings, Catalog) else load_framings(framings)
    found = _open(source, catalog, screen)
    items = items_from_rows(found.rows, catalog)
    if not items:
        raise InputError(f"{source}: no items in this corpus")
    subset = subset or found.default
    chosen = _choose(items, subset, found, catalog)
    name = found.name if spelling(subset) == "all" else f"{found.name} ({subset})"
    return Corpus(name, chosen, {item.pair: catalog[item.pair] for item in chosen}, found.credit)


def _open(source: str | Path, catalog: Catalog, screen: Path | None) -> _Source:
    name = source.lower() if isinstance(source, str) else None
    if name == "starter":
        return _Source("starter", _starter_rows(catalog), STARTER_CREDIT)
    path = meld.fetch() if name == "meld" else Path(source)
    if not path.is_file():
        raise InputError(f"{path}: no such file; a corpus is starter, meld, or a file's path")
    text = read_text(path).lstrip()
    if not text.startswith(("{", "[")) or path.suffix.lower() in (".csv", ".tsv"):
        return _Source(path.name, read_csv(path, REQUIRED))
    document = _whole_document(text, path)
    if isinstance(document, dict) and isinstance(document.get("pairs"), list):
        return _meld(document, path)
    return _Source(path.name, read_json_lines(path, REQUIRED))


def _whole_document(text: str, path: Path) -> Any:
    """The file as one JSON value, or None if it is JSON Lines."""
    first, _, rest = text.partition("\n")
    if rest.lstrip().startswith("{") and first.startswith("{"):
        return None
    return parse_json(text, str(path))


def _meld(document: Mapping[str, Any], path: Path) -> _Source:
    if meld.is_published(document):
        rows = meld.rows(document, path, "MELD")
        return _Source("meld", rows, meld.CREDIT, meld.SUBSETS, "registered")
    credit = "In MELD's layout, but not the published pairs"
    return _Source(path.name, meld.rows(document, path, path.name), credit)


def _starter_rows(catalog: Catalog) -> Rows:
    for path in sorted(STARTER.glob("*.toml")):
        pair = catalog[path.stem]
        shared = {"framing_a": pair.a.name, "framing_b": pair.b.name, "origin": "starter"}
        for name, item in parse_toml(read_text(path), path.name).items():
            sides = {"statement_a": item["a"], "statement_b": item["b"]}
            yield f"{path.name}, [{name}]", {"id": f"{pair.key}/{name}", **shared, **sides, **item}


def _choose(items: list[Item], subset: str, source: _Source, catalog: Catalog) -> tuple[Item, ...]:
    subsets: dict[str, set[str]] = {"all": set(), "vertical": set(), "control": set()}
    for item in items:
        for name in ("all", "vertical" if catalog[item.pair].vertical else "control", item.pair):
            subsets.setdefault(name, set()).add(item.id)
    subsets |= {name: set(map(str, ids)) for name, ids in source.subsets.items()}
    spelled = {spelling(name): ids for name, ids in subsets.items()}
    wanted: set[str] = set()
    for name in subset.split(","):
        if not (ids := spelled.get(spelling(name))):
            names = ", ".join(name for name, ids in subsets.items() if ids)
            raise InputError(f'{source.name} has no subset "{name.strip()}"; it has {names}')
        wanted |= ids
    return tuple(item for item in items if item.id in wanted)
