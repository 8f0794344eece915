"""Writing CSV that a spreadsheet opens rightly."""

import csv
import re
from collections.abc import Iterable, Sequence
from math import isfinite
from pathlib import Path

from jumpscope.report.saving import replacing

# A sign alone, such as the scope code "=", is no formula.
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠].", re.DOTALL)


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write UTF-8 with the byte-order mark that Excel needs. None is an empty cell.

    Text that a spreadsheet would run as a formula gets an apostrophe in front; numbers do not.
    """
    with replacing(path, "utf-8-sig") as file:
        # All text is quoted, or a spreadsheet that splits at ";" would find a formula in "a;=b".
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(_inert, columns))
        writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    if isinstance(cell, float) and not isfinite(cell):
        return None
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
