"""A picture of an instance: its category, Lan, Ran and what is admissible, side by side."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import cycle
from math import pi
from textwrap import wrap
from typing import NamedTuple

from jumpscope.category import Functor
from jumpscope.certify.clock import after
from jumpscope.certify.decision import Decision, decide, kan_breaks
from jumpscope.certify.display import drawing
from jumpscope.certify.display.drawing import CHARACTER_WIDTH, FAINT, Position
from jumpscope.certify.figures import number_text
from jumpscope.certify.instance import SIDES, Instance, Side
from jumpscope.certify.notation.syntax import shortened

MAX_OBJECTS = 14
MAX_DOTS = 13
MAX_ARROWS = 60
TOP, ROW, SPACING, MARGIN = 140, 112, 40, 26
COLOURS = ("#0072b2", "#d55e00", "#00866b", "#b0488b", "#8a6d00", "#5b4bc4", "#2b8fb3", "#a32626")


class _Panel(NamedTuple):
    title: str
    note: str
    sizes: Mapping[str, int | None]
    functor: Functor | None


def picture(instance: Instance, decision: Decision | None = None, *, timeout: float = 10) -> str:
    """An SVG document. Without a `decision`, the instance is decided first, within `timeout`."""
    decision = decision or decide(instance, deadline=after(timeout))
    layout = _Layout(instance)
    bottom = TOP + ROW * (len(layout.rows) - 0.5)
    shapes, left = layout.category_panel()
    for panel in [*(_kan_panel(instance, side) for side in SIDES), *_class_panels(decision)]:
        drawn, right = layout.functor_panel(panel, left)
        shapes += [drawing.rule(left, 12, bottom), *drawn]
        left = right
    for line in _footer(instance, decision, len(layout.shown), int(left / CHARACTER_WIDTH) - 6):
        bottom += 18
        shapes.append(drawing.text(complex(16, bottom), line, anchor="start"))
    return drawing.document(left, bottom + 20, f"{decision.verdict}: {decision.reason}", shapes)


def _kan_panel(instance: Instance, side: Side) -> _Panel:
    kan, broken = instance.kan(side), ", ".join(map(str, kan_breaks(instance, side)))
    unbroken = "breaks no constraint" if kan.functor else "too large to draw"
    return _Panel(side.title(), f"breaks {broken}" if broken else unbroken, kan.sizes, kan.functor)


def _class_panels(decision: Decision) -> Iterator[_Panel]:
    certified = decision.verdict in ("jump", "control")
    titles = ["Certified answer"] if certified else ["An admissible class", "Another"]
    for title, (functor, size) in zip(titles, decision.found, strict=False):
        note = f"{number_text(size)} labelling{'s' * (size != 1)}"
        yield _Panel(title, note, functor.sizes, functor)


def _footer(instance: Instance, decision: Decision, shown: int, width: int) -> Iterator[str]:
    def listed(items: tuple[object, ...]) -> str:
        # No-break spaces keep each item on one line.
        return ",  ".join(str(item).replace(" ", "\xa0") for item in items[:100]) or "none"

    paragraphs = [
        f"Verdict: {decision.verdict} ({decision.reason}). Bound: {instance.bound}.",
        f"Equations: {listed(instance.category.equations)}",
        f"Constraints: {listed(instance.constraints)}",
        "Hidden sets are dashed. Arrows with data are grey, and drawn only in the category.",
    ]
    if shown < len(instance.category.objects):
        paragraphs.append(
            f"Only {shown} of the {len(instance.category.objects):,} objects are shown."
        )
    for paragraph in paragraphs:
        yield from wrap(paragraph, width, max_lines=5, placeholder=" …", break_on_hyphens=False)


class _Layout:
    """Objects stand in rows, so that arrows point down, and in the same rows in every panel."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        category = instance.category
        self.shown = [x for component in category.components for x in component][:MAX_OBJECTS]
        among = [(a, ends) for a, ends in category.arrows.items() if set(ends) <= set(self.shown)]
        self.arrows = dict(among[:MAX_ARROWS])
        self.row: dict[str, int] = {}
        for x in self.shown:
            above = [self.row[s] for s, t in self.arrows.values() if t == x and s in self.row]
            self.row[x] = max(above, default=-1) + 1
        depth = max(self.row.values(), default=0) + 1
        self.rows = [[x for x in self.shown if self.row[x] == row] for row in range(depth)]
        free = [arrow for arrow in self.arrows if arrow not in instance.data]
        self.colour = dict(zip(free, cycle(COLOURS)))
        # Arrows between the same two objects are numbered, so that they can be drawn apart.
        self.rivals = Counter(frozenset(ends) for ends in self.arrows.values())
        seen: Counter[frozenset[str]] = Counter()
        self.number = {}
        for arrow, ends in self.arrows.items():
            self.number[arrow] = seen[frozenset(ends)]
            seen[frozenset(ends)] += 1

    def category_panel(self) -> tuple[list[str], float]:
        swing = max((abs(self._bend(arrow)) for arrow in self.arrows), default=0)
        centres, width = self._placed(dict.fromkeys(self.shown, 110), 0, 160 + 2 * swing)
        shapes = [drawing.text(complex(width / 2, 24), "Category", bold=True)]
        labels = []
        for arrow, (source, target) in self.arrows.items():
            colour, start, end = self.colour.get(arrow, FAINT), centres[source], centres[target]
            name = shortened(arrow, 12)
            if source == target:
                angle, reach = pi * (1 + self.number[arrow]), 34 + 26 * (self.number[arrow] // 2)
                shapes.append(drawing.loop(start, angle, reach, colour, 22))
                side = 1 if self.number[arrow] % 2 else -1
                label = start + side * (12 + reach * 0.8) - 24j
            else:
                shapes.append(drawing.arrow(start, end, self._bend(arrow), colour, 19))
                beside = 4 + len(name) * CHARACTER_WIDTH / 2
                label = drawing.apex(start, end, self._bend(arrow)) + beside
            labels.append(drawing.text(label, name, colour, bold=True))
        for x, centre in centres.items():
            name = shortened(x, 12)
            across = max(36, len(name) * CHARACTER_WIDTH + 12)
            shapes.append(drawing.box(centre, across, 28, dashed=x in self.instance.hidden))
            labels.append(drawing.text(centre, name, bold=True))
        return shapes + labels, width

    def functor_panel(self, panel: _Panel, left: float) -> tuple[list[str], float]:
        captions = {x: _caption(panel.sizes[x], panel.functor is not None) for x in self.shown}
        widths = {
            x: len(caption) * CHARACTER_WIDTH + 20
            if caption
            else SPACING * (panel.sizes[x] or 0) + 16
            for x, caption in captions.items()
        }
        centres, width = self._placed({x: w + MARGIN for x, w in widths.items()}, left, 200)
        middle = left + width / 2
        shapes = [drawing.text(complex(middle, 24), panel.title, bold=True)]
        note = wrap(panel.note, int(width / CHARACTER_WIDTH) - 3, max_lines=3, placeholder=" …")
        shapes += [drawing.text(complex(middle, 44 + 15 * i), n, FAINT) for i, n in enumerate(note)]
        dots: dict[str, list[Position]] = {}
        labels = []
        for x, centre in centres.items():
            shapes.append(drawing.box(centre, widths[x], 52, dashed=x in self.instance.hidden))
            corner = centre - widths[x] / 2 + 4 - 35j
            labels.append(drawing.text(corner, shortened(x, 12), anchor="start", bold=True))
            if captions[x]:
                labels.append(drawing.text(centre, captions[x], FAINT))
                continue
            size = panel.sizes[x] or 0
            dots[x] = [centre + SPACING * (i - (size - 1) / 2) for i in range(size)]
            labels += map(drawing.dot, dots[x])
            for at, name in zip(dots[x], self.instance.observed.get(x, ()), strict=False):
                offset = 15j if self.row[x] else -15j
                labels.append(drawing.text(at + offset, shortened(name, 5)))
        if panel.functor:
            shapes += self._entries(panel.functor, dots)
        return shapes + labels, left + width

    def _entries(self, functor: Functor, dots: Mapping[str, list[Position]]) -> Iterator[str]:
        for arrow, colour in self.colour.items():
            (source, target), number = self.arrows[arrow], self.number[arrow]
            if source not in dots or target not in dots:
                continue
            for start, value in zip(dots[source], functor.tables[arrow], strict=True):
                end = dots[target][value]
                if start == end:
                    yield drawing.loop(start, pi * (number + 1 - number // 2 / 2), 17, colour, 6)
                elif source == target:
                    bend = min(7 + abs(end - start) / 12, 19) + 5 * number
                    yield drawing.arrow(start, end, bend, colour, 6)
                else:
                    yield drawing.arrow(start, end, self._bend(arrow) / 2, colour, 6)

    def _bend(self, arrow: str) -> float:
        """Arrows that pass a row swing round it; rivals fan out."""
        source, target = ends = self.arrows[arrow]
        rows = self.row[target] - self.row[source]
        number, rivals = self.number[arrow], self.rivals[frozenset(ends)]
        if abs(rows) > 1:
            top, bottom = sorted(self.row[x] for x in ends)
            widest = max(map(len, self.rows[top + 1 : bottom]))
            bend = min(12 * abs(rows), 60) + 45 * widest + 26 * min(number, 8)
        else:
            bend = (2 * number - rivals + 1) * min(16, 60 // rivals) * abs(rows)
        return bend if rows > 0 else -bend

    def _placed(
        self, widths: Mapping[str, float], left: float, least: float
    ) -> tuple[dict[str, Position], float]:
        """The centre of each object, and the width of the panel."""
        spans = [sum(widths[x] for x in row) for row in self.rows]
        width = max(least, max(spans) + 2 * MARGIN)
        centres = {}
        for depth, (row, span) in enumerate(zip(self.rows, spans, strict=True)):
            edge = left + (width - span) / 2
            for x in row:
                centres[x] = complex(edge + widths[x] / 2, TOP + ROW * depth)
                edge += widths[x]
        return centres, width


def _caption(size: int | None, has_tables: bool) -> str:
    """What stands in a set's box in place of its elements, if they are not drawn."""
    if size is None:
        return "too many"
    if size == 0:
        return "empty"
    if size <= MAX_DOTS and has_tables:
        return ""
    return f"{number_text(size)} element{'s' * (size != 1)}"
