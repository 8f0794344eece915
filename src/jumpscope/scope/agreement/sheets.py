"""A blind sample that goes out as a spreadsheet, and comes back with a person's codes."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from jumpscope.errors import InputError
from jumpscope.files import Row, read_csv, read_text
from jumpscope.report.saving import replacing
from jumpscope.report.spreadsheet import write_csv
from jumpscope.runs.store import Store, amending, reading
from jumpscope.scope.agreement.units import PEOPLE, Unit, people_of, units_of
from jumpscope.scope.corpora.sheets import new_file
from jumpscope.scope.judging.reading import SCOPE_WORDS, YES_NO
from jumpscope.scope.rewriting.grading import grade
from jumpscope.scope.rewriting.rewrite import Rewrite

_YES_OR_NO = (YES_NO | {"y": True, "n": False}, "yes or no")
_ASKED: dict[str, tuple[Mapping[str, Any], str]] = {
    "scope": (SCOPE_WORDS, "same, wider, narrower or neither"),
    "announced": _YES_OR_NO,
    "equivalent": _YES_OR_NO,
    "pin": _YES_OR_NO,
}
COLUMNS = ("id", "source", "candidate", "hypothesis", *_ASKED, "reason")


class Sampled(NamedTuple):
    rows: int
    instructions: Path


class Attached(NamedTuple):
    coded: int  # rows with a code
    blank: int


def stored_units(store: Store) -> Iterator[tuple[Unit, Rewrite]]:
    setup = store.setup()
    for case in store.cases(setup):
        yield from units_of(grade(case), people_of(setup))


def write_sample(folder: Path | str, path: Path | str, size: int = 60, seed: int = 0) -> Sampled:
    """Write `size` of a scope run's distinct rewrites to a new CSV file, with instructions.

    The sample is stratified in proportion, by direction, pair, model and condition, so that its
    figures need no weights. It shows none of those, and no judge's code.
    """
    path = new_file(path, (".csv",))
    if size < 1:
        raise InputError(f"size: {size} is too small; give at least 1")
    with reading(Path(folder), "scope") as store:
        codebook = store.setup().materials["codebook"]["instructions"]["SE"]
        rows = [(_stratum(unit), _row(unit, rewrite)) for unit, rewrite in stored_units(store)]
    if not rows:
        raise InputError(f"{folder} has no rewrites yet; finish the run, or import its answers")
    random = Random(seed)
    random.shuffle(rows)
    rows.sort(key=lambda row: row[0])
    size, start = min(size, len(rows)), random.randrange(len(rows))
    sample = [rows[(start + n * len(rows)) // size][1] for n in range(size)]
    random.shuffle(sample)
    write_csv(path, COLUMNS, sample)
    instructions = path.with_suffix(".instructions.txt")
    template = read_text(Path(__file__).with_name("instructions.txt"))
    with replacing(instructions) as file:
        file.write(template.format(sheet=path.name, codebook=codebook))
    return Sampled(size, instructions)


def attach_codes(
    folder: Path | str, path: Path | str, coder: str, *, replace: bool = False
) -> Attached:
    """Keep in a scope run the codes of one person's sheet: all of them or, on any error, none.

    They join that person's earlier codes. To change one of those, give `replace`.
    """
    if not (coder := " ".join(coder.split())) or "/" in coder:
        raise InputError(f'coder: "{coder}" will not do; give a person\'s name, without "/"')
    with amending(Path(folder), "scope") as store:
        people = people_of(store.setup())
        coder = next((name for name in people if name.casefold() == coder.casefold()), coder)
        kept = dict(people.get(coder, {}))
        texts = {unit.id: rewrite.text for unit, rewrite in stored_units(store)}
        rows = list(_read_sheet(Path(path), texts))
        if not (coded := [row for row in rows if row[2].keys() & _ASKED]):
            raise InputError(f"{path}: no codes in it; fill in {', '.join(_ASKED)}")
        for where, id, given in rows:
            old = kept.get(id, {})
            changed = [name for name in _ASKED if name in old.keys() & given.keys()]
            if not replace and (changed := [name for name in changed if old[name] != given[name]]):
                raise InputError(
                    f'{where}: {coder} gave another "{changed[0]}" before; add --replace to '
                    "change it, or name another --coder"
                )
            if given:
                kept[id] = old | given
        store.attach(PEOPLE, people | {coder: kept})
    return Attached(len(coded), len(rows) - len(coded))


def _stratum(unit: Unit) -> tuple[str, ...]:
    task = unit.tasks[0]
    return task.direction, unit.pair, task.model, task.condition


def _row(unit: Unit, rewrite: Rewrite) -> list[str | None]:
    pair, pin = rewrite.pair, rewrite.item.pin
    hypothesis = None
    if unit.pattern is not None:
        hypothesis = pair.hypothesis or pin if pin == pair.pins[0].name else pin
    return [unit.id, rewrite.source, rewrite.text, hypothesis, *[None] * (len(_ASKED) + 1)]


def _read_sheet(path: Path, texts: Mapping[str, str]) -> Iterator[tuple[str, str, Row]]:
    known = {_skeleton(text) for text in texts.values()}
    seen = set()
    for where, row in read_csv(path, ("id", *_ASKED)):
        id = row["id"].lower()
        if id not in texts:
            raise InputError(f'{where}: the run has no rewrite "{row["id"]}"; is this its sheet?')
        if id in seen:
            raise InputError(f'{where}: duplicate id "{id}"; give each rewrite one row')
        seen.add(id)
        shown = _skeleton(row.get("candidate", ""))
        if shown and shown != _skeleton(texts[id]) and shown in known:
            raise InputError(
                f'{where}: this candidate is not that of "{id}"; some columns were sorted alone'
            )
        given = {name: _code(name, row[name], where) for name in _ASKED if row[name]}
        yield where, id, given | ({"reason": row["reason"]} if row.get("reason") else {})


def _code(name: str, cell: str, where: str) -> Any:
    # To keep "=" from starting a formula, people type '= or ="=".
    word = re.sub(r'^=?"(.*)"$', r"\1", cell).removeprefix("'").strip().rstrip(".").lower()
    words, advice = _ASKED[name]
    if word not in words:
        raise InputError(f'{where}: "{name}" is "{cell[:40]}"; write {advice}, or leave it blank')
    return words[word]


def _skeleton(text: str) -> str:
    """What no spreadsheet alters."""
    return re.sub(r"[^a-z0-9]", "", text.lower())
