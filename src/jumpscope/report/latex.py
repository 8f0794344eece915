"""Text and tables as LaTeX that pdflatex compiles."""

import re
import unicodedata
from functools import cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from jumpscope.report.cells import figure_columns, word
from jumpscope.report.document import Cell, Table
from jumpscope.report.plain import printable

PREAMBLE = r"""\usepackage[T1]{fontenc}
\usepackage{amsmath,amssymb,array,booktabs,graphicx,tikz}
"""
PAGE_LINES = 42
LONGEST_UNWRAPPED = 28

# The encoder's commands for these need packages or font encodings beyond the preamble's.
_UNAVAILABLE = re.compile(
    "[\u0149\u0195-\u019e\u0259-\u029e\u0390\u03d2\u0400-\u04ff\u212f\u2153-\u215e\u219c\u219d"
    "\u21c5\u21f5\u221f\u222f-\u2231\u223b\u223e\u2246\u224b\u224c\u2259-\u225b\u2278\u2279\u22a7"
    "\u22a8\u22ab\u22b6\u22b7\u22b9\u22be\u22d8\u22d9\u22e8\u22f0\u2306\u2315\u2669\u266d-\u266f"
    "\u2a0f-\u2a16\U0001d4b6-\U0001d4cf]"
)
_OWN = {'"': r"\textquotedbl{}", "`": r"\textasciigrave{}", "✓": r"\checkmark{}"}
_LIGATURE = re.compile(r"(?<=([-,']))(?=\1)")


def escape(text: str) -> str:
    r"""`text` on one line, with nothing that LaTeX would obey.

    >>> print(escape("κ ≥ 5% of 中"))
    \ensuremath{\kappa} \ensuremath{\geq} 5\% of [U+4E2D]
    """
    line = " ".join(unicodedata.normalize("NFC", printable(text)).split())
    return "{}".join("".join(map(_character, piece)) for piece in _LIGATURE.split(line)[::2])


@cache
def _character(character: str) -> str:
    known = _OWN.get(character) or get_builtin_uni2latex_dict().get(ord(character))
    if known and not _UNAVAILABLE.match(character):
        command = str(known).replace("mathscr", "mathcal")
        return f"{command}{{}}" if re.search(r"\\[A-Za-z]+$", command) else command
    return character if character.isascii() else f"[U+{ord(character):04X}]"


def table_latex(table: Table, label: str) -> str:
    """A booktabs table that shrinks to the line if it must. A long one goes on over pages."""
    figures = figure_columns(table)
    columns = "".join(_column(table, at, figure) for at, figure in enumerate(figures))
    head = _row([_breakable(column) for column in table.columns])
    pages, height = [""], 0
    for row in table.rows:
        cells = [_lines(cell) for cell in row]
        wrapped = (len(cell) // LONGEST_UNWRAPPED + 1 for cell in row if isinstance(cell, str))
        own = max([*map(len, cells), *wrapped])
        if height and height + own > PAGE_LINES:
            pages, height = [*pages, ""], 0
        pages[-1] += _row([_stacked(cell) for cell in cells])
        height += own
    title = ". ".join(filter(None, (table.title.rstrip("."), table.note)))
    first = rf"\caption{{{escape(title)}}}\label{{tab:{label}}}"
    later = rf"\tablename~\ref{{tab:{label}}}, continued\par"
    return "\\clearpage\n".join(
        f"\\begin{{table}}[htbp]\n\\centering\\small\n{later if number else first}\n\\smallskip\n"
        "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n"
        f"\\begin{{tabular}}{{{columns}}}\n\\toprule\n{head}\\midrule\n{body}\\bottomrule\n"
        "\\end{tabular}}\n\\end{table}\n"
        for number, body in enumerate(pages)
    )


def _column(table: Table, at: int, figure: bool) -> str:
    texts = [table.columns[at], *(row[at] for row in table.rows)]
    if any(isinstance(text, str) and len(text) > LONGEST_UNWRAPPED for text in texts):
        side = "left" if figure else "right"
        return rf">{{\ragged{side}\arraybackslash}}p{{{10 if figure else 16}em}}"
    return "r" if figure else "l"


def _breakable(text: str) -> str:
    """Model names and paths have no spaces to break at."""
    return re.sub("([/@])(?=[A-Za-z])", r"\1\\allowbreak{}", escape(text))


def _lines(cell: Cell) -> list[str]:
    if isinstance(cell, str):
        return [_breakable(cell)]
    value, interval, basis, notes = word(cell)
    lines = filter(None, (value, interval, basis, *notes))
    return [escape(re.sub(r"-(?=\d)", "−", line)) for line in lines]


def _stacked(lines: list[str]) -> str:
    if len(lines) == 1:
        return lines[0]
    below = "".join(rf"\\\scriptsize {line}" for line in lines[1:])
    return rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{lines[0]}{below}\end{{tabular}}"


def _row(cells: list[str]) -> str:
    # Or the line break or rule before it would take "[" or "*" as its own argument.
    guard = "{}" if cells[0].startswith(("[", "*", "(")) else ""
    return guard + " & ".join(cells) + " \\\\\n"
