"""How a figure is worded, the same in the terminal, the page and LaTeX."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil, isfinite, log10
from typing import NamedTuple

from jumpscope.report.document import Cell, Metric, Plot, Table
from jumpscope.stats.estimate import Estimate, Unit

NOTHING = "–"


class Wording(NamedTuple):
    value: str
    interval: str = ""
    basis: str = ""  # the denominator
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        rest = ", ".join(filter(None, (self.basis, *self.notes)))
        return " ".join(filter(None, (self.value, self.interval, rest and f"({rest})")))


def word(cell: Cell) -> Wording:
    """
    >>> print(word(Estimate(0.25, 8, 0.032, 0.651, hits=2, lost=(("truncated", 3),))))
    25.0% [3.2%, 65.1%] (2/8, 3 truncated)
    """
    if isinstance(cell, Estimate):
        return _word_estimate(cell)
    if isinstance(cell, str):
        return Wording(cell)
    if isinstance(cell, bool):
        return Wording("yes" if cell else "no")
    return Wording(number(cell))


def number(value: float | None, unit: Unit = "number") -> str:
    """A value that is not 0 or 100% is never rounded to look like it.

    >>> [number(share, "share") for share in (0, 8e-7, 0.00042, 0.5, 0.99996, 1)]
    ['0.0%', '8.0e-7', '0.042%', '50.0%', '99.996%', '100.0%']
    """
    if value is None or not (isinstance(value, int) or isfinite(value)):
        return NOTHING
    size = abs(value)
    if size >= 10**18:
        return f"{Decimal(value):.2e}".replace("+", "")
    if unit == "points":
        return f"{value:+.1f}" if value else "0.0"
    if 0 < size < 1e-4:
        return f"{Decimal(float(value)):.1e}"
    if unit == "share":
        if 0 < size < 1e-3:
            return f"{100 * value:.3f}%"
        places = max(1, ceil(-log10(100 * (1 - size)))) if 0.9995 <= size < 1 - 1e-12 else 1
        return f"{100 * value + 0.0:.{places}f}%"
    if unit == "p":
        return "<1e-300" if value == 0 else f"{value:.3f}" if size >= 0.01 else f"{value:.2g}"
    if value == int(value):
        return f"{int(value):,}" if size >= 10_000 else str(int(value))
    return f"{value:,.2f}" if size >= 1 else f"{value:#.3g}"


def is_figure(cell: Cell) -> bool:
    return cell is not None and not isinstance(cell, str | bool)


def figure_columns(table: Table) -> list[bool]:
    return [any(is_figure(row[at]) for row in table.rows) for at in range(len(table.columns))]


def metrics_table(metrics: Sequence[Metric]) -> Table:
    """The headline figures, with whichever are fewer, models or figures, across the top."""
    cells = {(metric.model, metric.name): metric.estimate for metric in metrics}
    models = list(dict.fromkeys(metric.model for metric in metrics))
    labels = {metric.name: metric.label or metric.name for metric in metrics}
    rows: list[list[Cell]]
    if len(models) <= len(labels):
        columns = ["figure", *models]
        rows = [[labels[name], *(cells.get((m, name)) for m in models)] for name in labels]
    else:
        columns = ["model", *labels.values()]
        rows = [[m, *(cells.get((m, name)) for name in labels)] for m in models]
    return Table("metrics", "Headline figures", columns, rows)


def positions(plot: Plot) -> list[str]:
    """Every position of any series, keeping each series' own order where they differ."""
    merged: list[str] = []
    for points in plot.series.values():
        following = len(merged)
        for position in reversed(list(points)):
            if position in merged:
                following = merged.index(position)
            else:
                merged.insert(following, position)
    return merged


def plot_table(plot: Plot) -> Table:
    """The figures behind a plot."""
    rows: list[list[Cell]] = [
        [at, *(points.get(at) for points in plot.series.values())] for at in positions(plot)
    ]
    return Table(plot.key, plot.title, [plot.x_label, *plot.series], rows)


def _word_estimate(estimate: Estimate) -> Wording:
    value, low, high, unit = estimate.value, estimate.low, estimate.high, estimate.unit
    interval = ""
    if value is not None and low is not None and high is not None and low < high:
        if unit in ("share", "number") and abs(value) >= 1e-3:
            # Beside an ordinary value, a bound of 3e-11 is noise.
            low, high = (0.0 if abs(bound) < 1e-4 else bound for bound in (low, high))
            high = 1.0 if value < 0.999 and 0.9995 <= high < 1 else high
        interval = f"[{number(low, unit)}, {number(high, unit)}]"
    n = number(estimate.n)
    basis = f"n={n}" if estimate.hits is None else f"{number(estimate.hits)}/{n}"
    lost = (f"{number(count)} {kind}" for kind, count in estimate.lost if count)
    shown = number(value, unit) + (" pts" if unit == "points" and value is not None else "")
    return Wording(shown, interval, basis, (*filter(None, [estimate.mark]), *lost))
