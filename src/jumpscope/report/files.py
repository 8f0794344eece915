"""A report as files for a paper: tables, vector figures and the methods paragraph."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from jumpscope.report.cells import metrics_table, plot_table
from jumpscope.report.document import Cell, Finding, Picture, Plot, Report, Table
from jumpscope.report.latex import PREAMBLE, escape, table_latex
from jumpscope.report.plain import distinct
from jumpscope.report.plots.svg import plot_svg
from jumpscope.report.plots.tikz import plot_tikz
from jumpscope.report.saving import replacing
from jumpscope.report.spreadsheet import write_csv
from jumpscope.stats.estimate import Estimate

_ESTIMATE_PARTS = ("low", "high", "hits", "n", "lost", "mark")


def write_for_paper(report: Report, folder: Path | str) -> list[Path]:
    """Write `tables/`, `figures/`, the methods, and `all.tex`, a document that shows them all.

    Returns the files written. Any others in the folder are left alone.
    """
    folder = Path(folder)
    texts: dict[str, str] = {}
    sheets: dict[str, Table] = {}
    body = [f"\\section*{{{escape(report.title)}}}"]
    if report.methods:
        texts["methods.txt"] = report.methods + "\n"
        texts["methods.tex"] = escape(report.methods) + "\n"
        body.append(r"\input{methods.tex}")
    body += (escape(block.text) for block in report.blocks if isinstance(block, Finding))

    tables = [block for block in report.blocks if isinstance(block, Table)]
    if report.metrics:
        tables.insert(0, metrics_table(report.metrics))
    for name, table in zip(_file_names(tables), tables, strict=True):
        sheets[f"tables/{name}.csv"] = table
        texts[f"tables/{name}.tex"] = table_latex(table, name)
        body.append(f"\\input{{tables/{name}.tex}}\\clearpage")
    if report.metrics:  # as in the JSON: a row for each model and name
        rows = [(metric.model, metric.name, metric.estimate) for metric in report.metrics]
        sheets["tables/metrics.csv"] = Table("metrics", "", ("model", "name", "value"), rows)

    figures = [block for block in report.blocks if isinstance(block, Plot | Picture)]
    for name, figure in zip(_file_names(figures), figures, strict=True):
        if isinstance(figure, Picture):
            texts[f"figures/{name}.svg"] = _standalone(figure.svg)
            continue
        texts[f"figures/{name}.svg"] = plot_svg(figure)
        texts[f"figures/{name}.tex"] = plot_tikz(figure)
        sheets[f"figures/{name}.csv"] = plot_table(figure)
        body.append(
            f"\\begin{{figure}}[htbp]\\centering\\input{{figures/{name}.tex}}"
            f"\\caption{{{escape(figure.title)}}}\\end{{figure}}\\clearpage"
        )

    opening = f"\\documentclass{{article}}\n{PREAMBLE}\\begin{{document}}"
    texts["all.tex"] = "\n\n".join([opening, *body, "\\end{document}\n"])
    for name, text in texts.items():
        with replacing(folder / name) as file:
            file.write(text)
    for name, table in sheets.items():
        _write_sheet(table, folder / name)
    return sorted(folder / name for name in (*texts, *sheets))


def _file_names(blocks: Sequence[Table | Plot | Picture]) -> list[str]:
    """A key may hold a model's name, with its slashes and colons."""
    names = (re.sub(r"[^A-Za-z0-9_]+", "-", block.key)[:80].strip("-") for block in blocks)
    return distinct(name or "unnamed" for name in names)


def _standalone(svg: str) -> str:
    """Inside a page, SVG may leave out its namespace. In a file it may not."""
    if "xmlns=" in svg:
        return svg
    return svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)


def _write_sheet(table: Table, path: Path) -> None:
    """Nothing is rounded, and a column of estimates becomes a column for each of their parts."""
    split = [
        any(isinstance(row[at], Estimate) for row in table.rows) for at in range(len(table.columns))
    ]
    columns = []
    for column, estimates in zip(table.columns, split, strict=True):
        prefix = "" if column == "value" else f"{column} "
        columns += [column, *(prefix + part for part in _ESTIMATE_PARTS if estimates)]
    write_csv(path, distinct(columns), (list(_flat(row, split)) for row in table.rows))


def _flat(row: Sequence[Cell], split: Sequence[bool]) -> Iterator[object]:
    for cell, estimates in zip(row, split, strict=True):
        if isinstance(cell, Estimate):
            lost = ", ".join(f"{count} {kind}" for kind, count in cell.lost if count)
            yield from (cell.value, cell.low, cell.high, cell.hits, cell.n, lost, cell.mark)
        else:
            yield from (cell, *(None for _ in _ESTIMATE_PARTS if estimates))
