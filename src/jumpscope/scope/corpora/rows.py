"""From rows to checked items, and back. Every corpus, whatever its file, passes through here."""

from collections.abc import Iterable

from jumpscope.errors import InputError, LimitError
from jumpscope.files import Row
from jumpscope.scope.corpora.item import LOADS, Item, Load
from jumpscope.scope.framings import Catalog, Pair, Pin, spelling
from jumpscope.scope.patterns import derive_pin, exclusion

REQUIRED = ("id", "framing_a", "statement_a", "framing_b", "statement_b")
OPTIONAL = ("pin", "load", "reason", "counterexample", "topic", "origin")
NO_PIN = "none"
MAX_CELL_CHARACTERS = 20_000

Rows = Iterable[tuple[str, Row]]  # each with its place, such as "mine.csv, row 3"


def items_from_rows(rows: Rows, catalog: Catalog) -> list[Item]:
    items = []
    places: dict[str, str] = {}
    for where, row in rows:
        item = _item(row, catalog, where)
        if item.id in places:
            raise InputError(
                f'{where}: duplicate id "{item.id}" (first at {places[item.id]}); '
                "give each item its own"
            )
        places[item.id] = where
        items.append(item)
    return items


def row_from_item(item: Item, pair: Pair) -> dict[str, str]:
    """The row that reads back as `item`."""
    pin = item.pin or (NO_PIN if pair.vertical else "")
    required = (item.id, pair.a.name, item.a, pair.b.name, item.b)
    optional = (pin, item.load or "", item.reason, item.counterexample, item.topic, item.origin)
    return dict(zip(REQUIRED + OPTIONAL, required + optional, strict=True))


def _item(row: Row, catalog: Catalog, where: str) -> Item:
    cells = {column: _text(row, column, where) for column in REQUIRED + OPTIONAL}
    if blank := [column for column in REQUIRED if not cells[column]]:
        raise InputError(f'{where}: "{blank[0]}" is missing or empty')
    pair, forward = catalog.find(cells["framing_a"], cells["framing_b"], where)
    a, b = cells["statement_a"], cells["statement_b"]
    if not forward:
        a, b = b, a
    pin = _pin(cells["pin"], pair, b, where)
    return Item(
        id=cells["id"],
        pair=pair.key,
        a=a,
        b=b,
        pin=pin.name if pin else None,
        excluded=exclusion(pin, a) if pair.vertical else "",
        load=_load(cells["load"], pair, where),
        reason=cells["reason"],
        counterexample=cells["counterexample"],
        topic=cells["topic"],
        origin=cells["origin"],
    )


def _text(row: Row, column: str, where: str) -> str:
    value = row.get(column)
    if value is None:
        return ""
    if not isinstance(value, str) and not (column == "id" and type(value) is int):
        raise InputError(f'{where}: "{column}" must be text')
    text = str(value).strip()
    if len(text) > MAX_CELL_CHARACTERS:
        raise LimitError(f'{where}: "{column}" is over {MAX_CELL_CHARACTERS:,} characters long')
    return text


def _pin(name: str, pair: Pair, general: str, where: str) -> Pin | None:
    if not name:
        return derive_pin(pair, general)
    choices = {NO_PIN: None} | {spelling(pin.name): pin for pin in pair.pins}
    if spelling(name) not in choices:
        names = ", ".join(f'"{known}"' for known in (*(pin.name for pin in pair.pins), NO_PIN))
        raise InputError(f'{where}: {pair.title} has no pin "{name}"; use {names} or a blank')
    return choices[spelling(name)]


def _load(name: str, pair: Pair, where: str) -> Load | None:
    if spelling(name) in ("", "none", "na"):
        return None
    if not pair.vertical:
        raise InputError(f"{where}: {pair.title} is {pair.kind} and has no load; leave it blank")
    for load in LOADS:
        if spelling(load) == spelling(name):
            return load
    raise InputError(f'{where}: unknown load "{name}"; use {", ".join(LOADS)} or a blank')
