"""What a drawing is made of. Lengths are pixels, and y runs downward."""

from typing import Literal, NamedTuple

Point = tuple[float, float]

WIDTH = 660
FONT_SIZE = 13
INK = "currentColor"  # the colour of the text around the drawing


class Line(NamedTuple):
    points: list[Point]
    colour: str = INK
    width: float = 1
    opacity: float = 1
    dashed: bool = False


class Area(NamedTuple):
    points: list[Point]
    colour: str
    tip: str = ""  # shown under the pointer


class Label(NamedTuple):
    at: Point  # y is the middle of the line
    text: str
    anchor: Literal["start", "middle", "end"] = "start"
    colour: str = INK
    bold: bool = False


Shape = Line | Area | Label


class Drawing(NamedTuple):
    height: float
    shapes: list[Shape]
