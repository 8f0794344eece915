"""A plot as SVG, fit to stand in a page or alone."""

from html import escape

from jumpscope.report.document import Plot
from jumpscope.report.plain import printable
from jumpscope.report.plots.layout import draw
from jumpscope.report.plots.shapes import FONT_SIZE, WIDTH, Area, Label, Shape


def plot_svg(plot: Plot) -> str:
    height, shapes = draw(plot)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height:.0f}" '
        f'viewBox="0 0 {WIDTH} {height:.0f}" font-size="{FONT_SIZE}" '
        'font-family="system-ui, Helvetica, Arial, sans-serif" '
        f'role="img" aria-label="{escape(printable(plot.title))}">\n'
        + "\n".join(map(_element, shapes))
        + "\n</svg>\n"
    )


def _element(shape: Shape) -> str:
    if isinstance(shape, Label):
        x, y = shape.at
        weight = ' font-weight="600"' if shape.bold else ""
        return (
            f'<text x="{x:.1f}" y="{y + 0.35 * FONT_SIZE:.1f}" text-anchor="{shape.anchor}" '
            f'fill="{shape.colour}"{weight}>{escape(shape.text)}</text>'
        )
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
    if isinstance(shape, Area):
        tip = f"<title>{escape(shape.tip)}</title>" if shape.tip else ""
        return f'<polygon points="{points}" fill="{shape.colour}">{tip}</polygon>'
    dashes = ' stroke-dasharray="6 4"' if shape.dashed else ""
    return (
        f'<polyline points="{points}" fill="none" stroke="{shape.colour}" '
        f'stroke-width="{shape.width}" opacity="{shape.opacity}"{dashes}/>'
    )
