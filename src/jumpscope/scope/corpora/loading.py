"""Finding a corpus by name or path, and choosing a subset of it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jumpscope.errors import InputError
from jumpscope.files import parse_json, parse_toml, read_text
from jumpscope.scope.corpora import meld, proofwiki, sheets
from jumpscope.scope.corpora.item import Corpus, Item
from jumpscope.scope.corpora.rows import Rows, items_from_rows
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
    if_empty: str = "no items in this corpus"


def load_corpus(
    source: str | Path = "starter",
    *,
    subset: str | None = None,
    framings: Catalog | PairSource | Iterable[PairSource] | None = None,
    screen: Path | str | None = None,
) -> Corpus:
    """The corpus `starter`, `meld`, or the one in a file, with every item checked.

    `subset` is one or more names, joined by commas: `all`, `vertical`, `control` or a pair's key,
    and for MELD `registered` (its default) or `held-out`. `framings` adds pairs, as in
    `load_framings`. `screen` is a screening list, as `write_screen` begins one.

    >>> corpus = load_corpus("starter", subset="vector-module")
    >>> corpus.items[0].pin
    'R is a field'
    """
    catalog = framings if isinstance(framings, Catalog) else load_framings(framings)
    found = _open(source, catalog)
    items = items_from_rows(found.rows, catalog)
    if not items:
        raise InputError(f"{source}: {found.if_empty}")
    subsets = _subsets(items, found, catalog)
    names = _subset_names(subset or found.default, subsets, found.name)
    chosen = [item for item in items if any(item.id in subsets[name] for name in names)]
    if screen:
        chosen = sheets.screened(chosen, Path(screen), subsets["all"])
        names.append("screened")
    notes = ", ".join(name for name in names if name != "all")
    title = f"{found.name} ({notes})" if notes else found.name
    pairs = {item.pair: catalog[item.pair] for item in chosen}
    return Corpus(title, tuple(chosen), pairs, found.credit)


def _open(source: str | Path, catalog: Catalog) -> _Source:
    name = source.lower() if isinstance(source, str) else None
    if name == "starter":
        return _Source("starter", _starter_rows(catalog), STARTER_CREDIT)
    path = meld.fetch() if name == "meld" else Path(source)
    if not path.is_file():
        raise InputError(f"{path}: no such file; a corpus is starter, meld, or a file's path")
    text = read_text(path)
    lines = [line.strip() for line in text.strip().split("\n", 1)]
    if path.suffix.lower() not in sheets.JSON_SUFFIXES and not lines[0].startswith("{"):
        return _Source(path.name, sheets.csv_rows(path))
    # In JSON Lines the first line is a whole object, and more follows.
    if not lines[0] or (len(lines) > 1 and lines[0].endswith("}")):
        return _Source(path.name, sheets.json_rows(path))
    match document := parse_json(text, str(path)):
        case {"pairs": list()}:
            return _meld(document, path)
        case {"dataset": dict()}:
            rows = proofwiki.rows(document, path, catalog)
            return _Source("proofwiki", rows, proofwiki.CREDIT, if_empty=proofwiki.NO_PAIRS)
        case dict() if len(lines) == 1:
            return _Source(path.name, sheets.json_rows(path))
    raise InputError(f"{path}: neither MELD nor NaturalProofs; put one JSON object on each line")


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


def _subsets(items: list[Item], source: _Source, catalog: Catalog) -> dict[str, set[str]]:
    subsets: dict[str, set[str]] = {}
    for item in items:
        for name in {"all", "vertical" if catalog[item.pair].vertical else "control", item.pair}:
            subsets.setdefault(name, set()).add(item.id)
    return subsets | {name: set(map(str, ids)) for name, ids in source.subsets.items()}


def _subset_names(wanted: str, known: Collection[str], corpus: str) -> list[str]:
    """The names in one spelling and order, so that a run resumes however they were typed."""
    spelled = {spelling(name): name for name in known}
    names = set()
    for name in wanted.split(","):
        if spelling(name) not in spelled:
            choices = ", ".join(sorted(known))
            raise InputError(f'{corpus} has no subset "{name.strip()}"; it has {choices}')
        names.add(spelled[spelling(name)])
    return ["all"] if "all" in names else sorted(names)
