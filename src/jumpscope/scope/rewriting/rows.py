"""A scope run as a flat table, for analysis elsewhere."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from jumpscope.errors import InputError
from jumpscope.files import Row
from jumpscope.report.spreadsheet import write_csv
from jumpscope.runs.store import reading
from jumpscope.scope.rewriting.experiment import EXPERIMENT


def rewrite_rows(folder: Path | str) -> Iterator[Row]:
    """One row for each rewrite and judge: the item, the texts, the pin and every code."""
    with reading(Path(folder), EXPERIMENT.name) as store:
        for case in store.cases(store.setup()):
            yield from EXPERIMENT.grade(case).rows()


def write_rewrites(folder: Path | str, path: Path | str) -> None:
    """Write `rewrite_rows` as CSV. A missing code is an empty cell."""
    if Path(path).suffix.lower() != ".csv":
        raise InputError(f"{path}: name a .csv file; for JSON Lines, use --json")
    rows = rewrite_rows(folder)
    if (first := next(rows, None)) is None:
        raise InputError(f"{folder} has no rewrites yet; finish the run, or import its answers")
    write_csv(Path(path), list(first), ([*map(_cell, r.values())] for r in chain([first], rows)))


def _cell(value: object) -> object:
    return " ".join(value) or "none" if isinstance(value, tuple) else value
