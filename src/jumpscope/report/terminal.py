"""A report in the terminal. Text always goes in as `Text`, so none of it is read as markup."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from jumpscope.report.cells import figure_columns, is_figure, word
from jumpscope.report.document import Cell, Finding, Metric, Report, Table
from jumpscope.report.plain import printable

GAP = 2
LABEL_SHARE = 0.75  # of the width, at most, in a table that goes in parts
LONGEST_UNBROKEN = 24  # a longer word of text may be folded to make room; a figure never is
TONES = {"good": ("OK: ", "green"), "warning": ("Warning: ", "yellow"), "plain": ("", "")}


class Column(NamedTuple):
    heading: Text
    cells: list[Text]
    figures: bool
    least: int
    most: int


def print_report(report: Report, *, everything: bool = False) -> None:
    """Print the headline figures, findings and headline tables; with `everything`, all tables."""
    console = Console()
    console.print(_text(report.title, "bold"))
    for model in dict.fromkeys(metric.model for metric in report.metrics):
        print_table(_model_table(model, report.metrics), console)
    for section in report.sections:
        after_finding = False
        for block in section.blocks:
            if isinstance(block, Finding):
                if not after_finding:
                    console.print()
                # Left to the terminal to wrap, so that a piped sentence stays on one line.
                console.print(Text.assemble(TONES[block.tone], _text(block.text)), soft_wrap=True)
                after_finding = True
            elif isinstance(block, Table) and (everything or block.headline):
                print_table(block, console)
                after_finding = False
    if everything and report.methods:
        console.print(Text.assemble(("\nMethods\n", "bold"), _text(report.methods)))


def print_table(table: Table, console: Console | None = None) -> None:
    """Print one table. If it is too wide, it goes in parts that each repeat the row labels."""
    console = console or Console()
    console.print()
    console.print(_text(table.title, "bold"))
    columns = [
        _column(heading, [row[at] for row in table.rows], figures)
        for at, (heading, figures) in enumerate(
            zip(table.columns, figure_columns(table), strict=True)
        )
    ]
    if _least_width(columns) > console.width and (shared := _shared_labels(columns)):
        names = (f"{columns[at].heading.plain}: {columns[at].cells[0].plain}" for at in shared)
        console.print(Text(", ".join(names)))
        columns = [column for at, column in enumerate(columns) if at not in shared]
    for number, part in enumerate(_parts(columns, console.width) if table.rows else ()):
        if number:
            console.print()
        console.print(_grid(part, console.width), crop=False)
    if not table.rows:
        console.print(_text("Nothing to show yet.", "dim"))
    if table.note:
        console.print(_text(table.note, "dim"))


def _model_table(model: str, metrics: Sequence[Metric]) -> Table:
    own = [(m.label or m.name, word(m.estimate)) for m in metrics if m.model == model]
    rows = [[name, w.value, w.interval, w.basis, ", ".join(w.notes)] for name, w in own]
    rows = [[row[0], *map(_Figure, row[1:4]), row[4]] for row in rows]
    kept = 5 if any(row[4] for row in rows) else 4
    columns = ["figure", "value", "95% interval", "of", "notes"]
    return Table(model, model, columns[:kept], [row[:kept] for row in rows])


class _Figure(str):
    """Part of an estimate that has a column to itself."""


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text).expandtabs(4), style=style)


def _column(heading: str, cells: Sequence[Cell], figures: bool) -> Column:
    title, texts, whole = _text(heading), [], 1
    for cell in cells:
        wording = word(cell)
        lines = [wording.value, *filter(None, (wording.interval, wording.basis))]
        if is_figure(cell) or isinstance(cell, _Figure):
            figures, whole = True, max(whole, *map(cell_len, lines))
        below = "".join(f"\n{line}" for line in (*lines[1:], *wording.notes))
        texts.append(Text.assemble(_text(lines[0]), _text(below, "dim")))
    plain = "\n".join(text.plain for text in (title, *texts))
    longest_word = max(map(cell_len, plain.split()), default=1)
    least = max(whole, min(longest_word, LONGEST_UNBROKEN))
    return Column(title, texts, figures, least, max(least, *map(cell_len, plain.split("\n"))))


def _least_width(columns: Sequence[Column]) -> int:
    return sum(column.least + GAP for column in columns) - GAP


def _label_count(columns: Sequence[Column]) -> int:
    return next((at for at, column in enumerate(columns) if column.figures), 0)


def _shared_labels(columns: Sequence[Column]) -> list[int]:
    """The places of the labels that are the same in every row, and so can be said once."""
    labels = columns[: _label_count(columns)]
    return [at for at, label in enumerate(labels) if len({c.plain for c in label.cells}) == 1]


def _parts(columns: list[Column], width: int) -> Iterator[list[Column]]:
    count = _label_count(columns) or int(not columns[0].figures)
    labels = columns[:count]
    # Every label stays, or rows could not be told apart. Long ones fold instead.
    if count > 1 and _least_width(labels) > width * LABEL_SHARE:
        room = max(int(width * LABEL_SHARE) // count - GAP, 4)
        labels = [label._replace(least=min(label.least, room)) for label in labels]
    part = labels
    for column in columns[count:]:
        if len(part) > count and _least_width([*part, column]) > width:
            yield part
            part = labels
        part = [*part, column]
    yield part


def _grid(columns: Sequence[Column], width: int) -> Grid:
    widths = [column.least for column in columns]
    for _ in range(width - _least_width(columns)):
        cramped = [at for at, column in enumerate(columns) if widths[at] < column.most]
        if not cramped:
            break
        widths[min(cramped, key=lambda at: (columns[at].figures, widths[at]))] += 1
    grid = Grid(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        padding=(0, GAP - 1, 0, 0),
        pad_edge=False,
        header_style="",
        width=sum(widths) + GAP * (len(widths) - 1),
    )
    for column, size in zip(columns, widths, strict=True):
        grid.add_column(
            column.heading,
            width=size,
            overflow="fold",
            justify="right" if column.figures else "left",
        )
    for row in zip(*(column.cells for column in columns), strict=True):
        grid.add_row(*row)
    return grid
