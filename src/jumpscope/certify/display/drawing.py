"""A few SVG shapes. They use no ids or styles, so any number of pictures can share a page."""

from cmath import rect
from html import escape
from math import pi

INK, FAINT = "#1f2933", "#5f6b78"
CHARACTER_WIDTH = 7.2  # of the monospace font at size 12

# A position is a complex number, x + iy, with y growing downwards.
Position = complex


def document(width: float, height: float, title: str, shapes: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" font-size="12" '
        'font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace">'
        f'<title>{_plain(title)}</title><rect width="100%" height="100%" fill="#fff"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def text(
    at: Position, words: str, colour: str = INK, anchor: str = "middle", *, bold: bool = False
) -> str:
    """Centred vertically on `at`, with a halo that keeps it legible over lines."""
    return (
        f'<text x="{at.real:.1f}" y="{at.imag + 4:.1f}" fill="{colour}" text-anchor="{anchor}" '
        f'font-weight="{700 if bold else 400}" stroke="#fff" stroke-width="3" stroke-opacity=".8" '
        f'stroke-linejoin="round" paint-order="stroke">{_plain(words)}</text>'
    )


def box(centre: Position, width: float, height: float, *, dashed: bool) -> str:
    look = 'fill="none" stroke-dasharray="4 3"' if dashed else 'fill="#eef1f5"'
    return (
        f'<rect x="{centre.real - width / 2:.1f}" y="{centre.imag - height / 2:.1f}" '
        f'width="{width:.1f}" height="{height:.1f}" rx="12" stroke="#9aa5b1" {look}/>'
    )


def dot(at: Position) -> str:
    return f'<circle cx="{at.real:.1f}" cy="{at.imag:.1f}" r="4" fill="{INK}"/>'


def rule(x: float, top: float, bottom: float) -> str:
    return f'<path d="M{x:.1f} {top:.1f}V{bottom:.1f}" stroke="#d9dee4"/>'


def apex(start: Position, end: Position, bend: float) -> Position:
    """The middle of a curve that swings `bend` to the left of someone walking along it."""
    return (start + end) / 2 + _unit(end - start) * -1j * bend


def arrow(start: Position, end: Position, bend: float, colour: str, gap: float) -> str:
    """A curve through `apex`, which stops `gap` short of each end."""
    control = apex(start, end, 2 * bend)
    start, end = start + gap * _unit(control - start), end + gap * _unit(control - end)
    return _headed(f"M{_xy(start)}Q{_xy(control)} {_xy(end)}", end, end - control, colour)


def loop(at: Position, angle: float, reach: float, colour: str, gap: float) -> str:
    """A petal that leaves `at` in the direction `angle` and comes back."""
    out, back = rect(1, angle - pi / 6), rect(1, angle + pi / 6)
    start, end = at + gap * out, at + gap * back
    curve = f"M{_xy(start)}C{_xy(start + reach * out)} {_xy(end + reach * back)} {_xy(end)}"
    return _headed(curve, end, -back, colour)


def _headed(curve: str, tip: Position, direction: complex, colour: str) -> str:
    back = -_unit(direction) * 6
    head = f"M{_xy(tip)}L{_xy(tip + back * (1 + 0.45j))} {_xy(tip + back * (1 - 0.45j))}Z"
    return (
        f'<path d="{curve}" fill="none" stroke="{colour}" stroke-width="1.3"/>'
        f'<path d="{head}" fill="{colour}"/>'
    )


def _unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)


def _xy(at: Position) -> str:
    return f"{at.real:.1f} {at.imag:.1f}"


def _plain(words: str) -> str:
    return escape("".join(c if c.isprintable() or c == "\xa0" else "\ufffd" for c in words))
