"""Tables of rows and columns, written again as lines of pairs."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

Row = Sequence[str]
Lookup = Callable[[str], str | None]

_RULE = re.compile(r"[-:=+| ]*+")
_INPUT = re.compile(r"\b(?:from|input|source|element|domain|mapping)\b", re.IGNORECASE)
_BLANK_CELLS = {"", "-", "–", "—", "n/a", "N/A"}
# "t", "t(x)", "t: B → B", "under t"
_HEADING = re.compile(r"(?:[A-Za-z]++ (?![(:]))?([^\s(:]++) ?(?:\([^()]*+\)|:.*+)?")


def without_grids(lines: Sequence[str], arrow_named: Lookup, set_named: Lookup) -> Iterator[str]:
    """The lines, with each table read by what its headings name."""
    for is_grid, group in groupby(filter(str.strip, lines), _is_row):
        if not is_grid:
            yield from group
            continue
        grid = list(group)
        has_heading = any(map(_RULE.fullmatch, grid)) or bool(_INPUT.search(grid[0]))
        for rows in _tables(grid):
            yield from _lines(rows, has_heading, arrow_named, set_named)


def _is_row(line: str) -> bool:
    line = line.strip()
    return "|" in line and (line[0] == line[-1] == "|" or not re.search(r"[=→]|\|\w+\|", line))


def _tables(lines: Sequence[str]) -> Iterator[list[Row]]:
    """The row above a rule is a heading, and so starts a table."""
    rows: list[Row] = []
    for line in lines:
        if not _RULE.fullmatch(line):
            cells = line.strip().removeprefix("|").removesuffix("|").split("|")
            rows.append([cell.strip() for cell in cells if cell.strip() != "→"] or [""])
        elif len(rows) > 1:
            yield rows[:-1]
            rows = rows[-1:]
    if rows:
        yield rows


def _lines(
    rows: Sequence[Row], has_heading: bool, arrow_named: Lookup, set_named: Lookup
) -> Iterator[str]:
    def arrow_in(cell: str) -> str | None:
        heading = _HEADING.fullmatch(cell)
        return heading[1] if heading and arrow_named(heading[1]) else None

    head, body = rows[0], rows[1:]
    labelled = any(arrow_in(row[0]) or set_named(row[0]) for row in body)
    cells = "".join(cell for row in body or rows for cell in row[1:])
    if "→" in cells or "{" in cells or (labelled and "," in cells and len(head) == 2):
        yield from (": ".join(filter(None, row)) for row in rows)  # | t | p → p, q → r |
    elif any(map(arrow_in, head[1:])) and not _all_applied(body):
        yield from _columns(rows, arrow_in)  # | x | t(x) | g(x) |
    elif _all_applied(body) or (labelled and _is_transposed(rows, arrow_in)):
        yield from _columns(list(zip(*rows, strict=False)), arrow_in)
    elif labelled and len(head) == 3:
        yield from (f"{row[0]}: " * bool(row[0]) + " → ".join(row[1:]) for row in body)
    else:  # | from | to |, which means something only under a line that names an arrow
        yield f"{head[0]}:" if arrow_in(head[0]) and not any(head[1:]) else "as follows:"
        yield from (" → ".join(row) for row in (body if has_heading else rows))


def _all_applied(body: Sequence[Row]) -> bool:
    return bool(body) and all(row[0].endswith("(x)") for row in body)


def _is_transposed(rows: Sequence[Row], arrow_in: Lookup) -> bool:
    """One row for each arrow, under the elements; not one row for each pair."""
    arrows = [arrow_in(row[0]) for row in rows[1:]]
    has_input_column = _INPUT.search("".join(rows[0][1:2]))
    return all(arrows) and len(set(arrows)) == len(arrows) and not has_input_column


def _columns(rows: Sequence[Row], arrow_in: Lookup) -> Iterator[str]:
    for column, heading in enumerate(rows[0]):
        if column and (arrow := arrow_in(heading)):
            pairs = [(row[0], row[column]) for row in rows[1:] if column < len(row)]
            listed = (f"{key} → {value}" for key, value in pairs if value not in _BLANK_CELLS)
            yield f"{arrow}: {', '.join(listed)}"
