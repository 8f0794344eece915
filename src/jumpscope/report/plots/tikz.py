"""A plot as TikZ, which pdflatex sets in the paper's own font."""

from jumpscope.report.document import Plot
from jumpscope.report.latex import escape
from jumpscope.report.plots.layout import draw
from jumpscope.report.plots.shapes import FONT_SIZE, INK, WIDTH, Area, Label, Shape

SCALE = 0.52  # points to a pixel: the drawing fits the line of a standard article
PAGE_HEIGHT = 500
ANCHORS = {"start": "mid west", "middle": "mid", "end": "mid east"}


def plot_tikz(plot: Plot) -> str:
    height, shapes = draw(plot)
    scale = min(SCALE, PAGE_HEIGHT / height)
    size = f"{FONT_SIZE * scale:.2f}"
    return (
        f"\\begin{{tikzpicture}}[x={scale:.4f}pt, y=-{scale:.4f}pt, inner sep=0pt, "
        f"font=\\fontsize{{{size}}}{{{size}}}\\selectfont]\n"
        f"\\useasboundingbox (0,0) rectangle ({WIDTH},{height:.0f});\n"
        + "".join(f"{_command(shape, scale)};\n" for shape in shapes)
        + "\\end{tikzpicture}\n"
    )


def _command(shape: Shape, scale: float) -> str:
    colour = "black"
    if shape.colour != INK:
        colour = "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(shape.colour[1:]))
    if isinstance(shape, Label):
        text = rf"\bfseries {escape(shape.text)}" if shape.bold else escape(shape.text)
        x, y = shape.at
        return (
            rf"\node[anchor={ANCHORS[shape.anchor]}, text={colour}] at ({x:.1f},{y:.1f}) {{{text}}}"
        )
    path = " -- ".join(f"({x:.1f},{y:.1f})" for x, y in shape.points)
    if isinstance(shape, Area):
        return rf"\fill[fill={colour}] {path} -- cycle"
    style = f"draw={colour}, line width={shape.width * scale:.2f}pt, opacity={shape.opacity}"
    return rf"\draw[{style}{', dashed' if shape.dashed else ''}] {path}"
