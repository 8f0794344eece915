"""Placing a plot's marks. Bars lie on their side, so that long names have room to be read."""

import re
from collections.abc import Callable, Iterable, Sequence
from math import ceil, cos, floor, isfinite, log10, pi, sin
from typing import NamedTuple

from jumpscope.report.cells import number, positions, word
from jumpscope.report.document import Plot
from jumpscope.report.plain import printable
from jumpscope.report.plots.shapes import WIDTH, Area, Drawing, Label, Line, Point, Shape
from jumpscope.stats.estimate import Estimate

# Okabe and Ito's colours for colour-blind readers, with grey for black.
OKABE_ITO = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#999999")
PALETTE = (*OKABE_ITO, "#6B4FBB", "#882255", "#44AA99", "#DDCC77")
DARK = {"#0072B2", "#6B4FBB", "#882255"}  # these need white text
MARKERS = ((16, 0), (4, pi / 4), (3, -pi / 2), (4, 0), (3, pi / 2))  # corners, and their turn
CHARACTER = 7.6  # a generous width, since the reader's font is unknown
ROW = 16
LONGEST_LABEL = 30
WHOLE_LINE = 78
NOTHING = Estimate(None, 0)


class Axis(NamedTuple):
    ticks: dict[float, str]
    place: Callable[[float], float]


def draw(plot: Plot) -> Drawing:
    estimates = [e for points in plot.series.values() for e in points.values() if _known(e)]
    if not estimates:
        return Drawing(2 * ROW, [Label((0, ROW), "Nothing to plot yet.")])
    return {"bars": _bars, "stacked": _stacked, "lines": _lines}[plot.kind](plot, estimates)


def _bars(plot: Plot, estimates: Sequence[Estimate]) -> Drawing:
    """A bar for each series at each position. Each is named, so colour is never the only clue."""
    grouped = len(plot.series) > 1
    places = positions(plot)
    left = _margin(plot.series if grouped else places) + (12 if grouped else 0)
    values = max(len(word(estimate).value + estimate.mark) + 1 for estimate in estimates)
    right = WIDTH - min(values * CHARACTER + 24, 200)
    axis = _axis(estimates, left, right)
    caption = _wrap(plot.x_label if grouped else _sole(plot), WHOLE_LINE)
    shapes = _stack(caption, Label((0, len(caption) * ROW / 2), ""))
    top = y = (len(caption) + 0.5) * ROW
    for position in places:
        if grouped:
            heading = _wrap(position, WHOLE_LINE)
            y += len(heading) * ROW + 4
            shapes += _stack(heading, Label((0, y - len(heading) * ROW / 2), "", bold=True))
        for series, (name, points) in enumerate(plot.series.items()):
            if position not in points:
                continue
            estimate, lines = points[position], _wrap(name if grouped else position)
            middle, y = y + len(lines) * ROW / 2 + 3, y + len(lines) * ROW + 6
            shapes += _stack(lines, Label((left - 8, middle), "", "end"))
            shapes.append(Label((WIDTH, middle), _value(estimate), "end"))
            if estimate.value is not None and _known(estimate):
                start, end = axis.place(0), axis.place(estimate.value)
                box = _box(start, end if abs(end - start) > 2 else start + 2, middle, 7)
                shapes.append(Area(box, _colour(series), _tip(name, position, estimate)))
                shapes += _whisker(estimate, axis, middle)
    return _with_value_axis(shapes, axis, top, y + 4, plot.y_label)


def _stacked(plot: Plot, estimates: Sequence[Estimate]) -> Drawing:
    places = positions(plot)
    parts = {at: [points.get(at, NOTHING) for points in plot.series.values()] for at in places}
    tallest = max(sum(e.value or 0 for e in row if _known(e)) for row in parts.values())
    left = _margin(places)
    axis = _axis([Estimate(tallest, 0, unit=estimates[0].unit)], left, WIDTH - 24)
    shapes, top = _legend(plot, lambda series, at: _box(at[0] - 6, at[0] + 6, at[1], 6))
    y = top
    for position, row in parts.items():
        lines, total = _wrap(position), 0.0
        middle, y = y + len(lines) * ROW / 2 + 7, y + len(lines) * ROW + 14
        shapes += _stack(lines, Label((left - 8, middle), "", "end"))
        for series, (name, estimate) in enumerate(zip(plot.series, row, strict=True)):
            if not (estimate.value and _known(estimate)):
                continue
            start, end = axis.place(total), axis.place(total := total + estimate.value)
            box = _box(start, max(start + 0.5, end - 1), middle, 11)
            shapes.append(Area(box, _colour(series), _tip(name, position, estimate)))
            if len(text := _value(estimate)) * CHARACTER < end - start - 6:
                ink = "#FFFFFF" if _colour(series) in DARK else "#000000"
                shapes.append(Label(((start + end) / 2, middle), text, "middle", ink))
    return _with_value_axis(shapes, axis, top, y + 4, plot.y_label)


def _lines(plot: Plot, estimates: Sequence[Estimate]) -> Drawing:
    shapes, top = _legend(plot, _marker)
    shapes.append(Label((0, top + ROW / 2), _line(plot.y_label)))
    bottom = top + 2 * ROW + 240
    axis = _axis(estimates, bottom, top + 2 * ROW)
    left = _margin(axis.ticks.values())
    for value, text in axis.ticks.items():
        y = axis.place(value)
        shapes += Line([(left, y), (WIDTH, y)], opacity=0.15), Label((left - 8, y), text, "end")
    places = positions(plot)
    step = (WIDTH - left) / len(places)
    xs = {position: left + step * (at + 0.5) for at, position in enumerate(places)}
    for series, (name, points) in enumerate(plot.series.items()):
        # Side by side, or the intervals of equal values would hide each other.
        shift = (series - (len(plot.series) - 1) / 2) * min(9, 0.6 * step / len(plot.series))
        path, colour = [], _colour(series)
        for position in places:
            estimate = points.get(position, NOTHING)
            if estimate.value is not None and _known(estimate):
                path.append(at := (xs[position] + shift, axis.place(estimate.value)))
                if span := _span(estimate, axis):
                    shapes.append(Line([(at[0], y) for y in span], colour, 1.5, 0.55))
                shapes.append(Area(_marker(series, at), colour, _tip(name, position, estimate)))
        if len(path) > 1:
            shapes.append(Line(path, colour, 1.8, dashed=series % 2 == 1))
    every = ceil(min(max(map(len, places)) + 1, 8) * CHARACTER / step)
    room = max(1, int(min(every * step, WIDTH - left) / CHARACTER) - 1)
    labels = {position: _wrap(position, room) for position in places[::every]}
    for position, lines in labels.items():
        shapes += _stack(
            lines, Label((xs[position], bottom + 8 + len(lines) * ROW / 2), "", "middle")
        )
    y = bottom + (max(map(len, labels.values())) + 1.5) * ROW
    shapes.append(Label(((left + WIDTH) / 2, y), _line(plot.x_label), "middle"))
    return Drawing(y + ROW, shapes)


def _axis(estimates: Sequence[Estimate], start: float, end: float) -> Axis:
    """Round ticks that take in 0 and every interval. Shares go to 100% unless all are small."""
    values = [v for e in estimates for v in (e.value, e.low, e.high) if v and isfinite(v)]
    low, high = min([0.0, *values]), max([0.0, *values])
    shares = all(estimate.unit == "share" for estimate in estimates)
    if high == low or (shares and 0.1 < high < 1 + 1e-9):
        high = 1.0
    power = 10.0 ** floor(log10((high - low) / 5))
    step = next(power * m for m in (1, 2, 5, 10, 20) if (high - low) / (power * m) < 6.01)
    first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
    ticks = {
        tick: f"{100 * tick:g}%" if shares and step >= 1e-4 else number(float(f"{tick:.6g}"))
        for tick in (at * step for at in range(first, last + 1))
    }
    return Axis(
        ticks, lambda value: start + (end - start) * (value / step - first) / (last - first)
    )


def _with_value_axis(marks: list[Shape], axis: Axis, top: float, y: float, title: str) -> Drawing:
    shapes: list[Shape] = []
    xs = [axis.place(value) for value in axis.ticks]
    for x, (value, text) in zip(xs, axis.ticks.items(), strict=True):
        shapes.append(Line([(x, top), (x, y)], opacity=0.15 if value else 0.5))
        shapes.append(Label((x, y + 0.8 * ROW), text, "middle"))
    shapes.append(Label(((xs[0] + xs[-1]) / 2, y + 2.1 * ROW), _line(title), "middle"))
    return Drawing(y + 3 * ROW, shapes + marks)


def _legend(plot: Plot, key: Callable[[int, Point], list[Point]]) -> tuple[list[Shape], float]:
    """The series' names, flowing over as many lines as they need, and the height taken."""
    shapes: list[Shape] = []
    x, y = 0.0, ROW / 2 + 2
    for series, name in enumerate(plot.series):
        lines = _wrap(name, WHOLE_LINE)
        width = max(map(len, lines)) * CHARACTER + 32
        if x and x + width > WIDTH:
            x, y = 0, y + ROW + 4
        shapes.append(Area(key(series, (x + 7, y)), _colour(series)))
        shapes += (Label((x + 19, y + at * ROW), line) for at, line in enumerate(lines))
        x, y = x + width, y + (len(lines) - 1) * ROW
    return shapes, y + ROW


def _whisker(estimate: Estimate, axis: Axis, y: float) -> list[Shape]:
    if not (span := _span(estimate, axis)):
        return []
    caps = (Line([(x, y - 4), (x, y + 4)], width=1.2) for x in span)
    return [Line([(x, y) for x in span], width=1.2), *caps]


def _span(estimate: Estimate, axis: Axis) -> list[float]:
    if estimate.low is None or estimate.high is None or not isfinite(estimate.high - estimate.low):
        return []
    return [axis.place(estimate.low), axis.place(estimate.high)]


def _box(left: float, right: float, y: float, half: float) -> list[Point]:
    return [(left, y - half), (right, y - half), (right, y + half), (left, y + half)]


def _marker(series: int, at: Point) -> list[Point]:
    corners, turn = MARKERS[series % len(MARKERS)]
    radius = 4 + 7 / corners
    angles = (turn + 2 * pi * corner / corners for corner in range(corners))
    return [(at[0] + radius * cos(angle), at[1] + radius * sin(angle)) for angle in angles]


def _stack(lines: Sequence[str], label: Label) -> list[Shape]:
    """Lines of text, centred on where `label` is."""
    x, top = label.at[0], label.at[1] - (len(lines) - 1) * ROW / 2
    return [label._replace(at=(x, top + at * ROW), text=line) for at, line in enumerate(lines)]


def _margin(labels: Iterable[str]) -> float:
    return max(len(line) for label in labels for line in _wrap(label)) * CHARACTER + 16


def _wrap(text: str, width: int = LONGEST_LABEL) -> list[str]:
    """Lines broken at spaces, and in a model's name after a slash, hyphen or @."""
    lines = [""]
    for piece in re.findall(rf"[^ /@-]{{1,{width}}}[/@-]{{0,2}} ?|.", _line(text)):
        if lines[-1] and len(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines]


def _line(text: str) -> str:
    return " ".join(printable(text).split())


def _sole(plot: Plot) -> str:
    return ", by ".join(filter(None, (*plot.series, plot.x_label)))


def _value(estimate: Estimate) -> str:
    return _line(f"{word(estimate).value} {estimate.mark}")


def _tip(name: str, position: str, estimate: Estimate) -> str:
    return _line(f"{name}, {position}: {word(estimate)}")


def _colour(series: int) -> str:
    return PALETTE[series % len(PALETTE)]


def _known(estimate: Estimate) -> bool:
    return estimate.value is not None and isfinite(estimate.value)
