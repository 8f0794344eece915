"""Trajectories as bands that run from left to right, and part where the conversations differ."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jumpscope.certify.display.drawing import CHARACTER_WIDTH, FAINT, document, text


class Look(NamedTuple):
    label: str
    colour: str


LOOKS = {
    "committed": Look("committed", "#c9d3de"),
    "continued": Look("continued", "#8fcbee"),
    "revised_when_forced": Look("revised when forced", "#5cc6a5"),
    "revised_needlessly": Look("revised needlessly", "#f0e442"),
    "diagnosed": Look("diagnosed only", "#b9a6e6"),
    "entrenched": Look("entrenched", "#f0803c"),
    "failed": Look("failed otherwise", "#dc9fc1"),
    "no_commitment": Look("no commitment", "#b98aa4"),
    "truncated": Look("truncated", "#a6a6a6"),
    "empty": Look("empty", "#bfb8a8"),
    "refused": Look("refused", "#8f9a8f"),
    "unfinished": Look("unfinished", "#efefef"),
}
MARGIN, TOP, COLUMN, HEIGHT, LINE = 12, 32, 184, 480, 16
TALLEST_BAND = 28

Path = tuple[str, ...]


def trajectories(title: str, paths: Sequence[Path]) -> str:
    """Each path is one band, of the same height. A block's number counts the bands in it."""
    order = list(LOOKS)
    paths = sorted(paths, key=lambda path: [order.index(move) for move in path])
    stages, band = max(map(len, paths)), min(TALLEST_BAND, HEIGHT / len(paths))
    shapes = [
        text(complex(MARGIN + (stage + 0.5) * COLUMN, TOP / 2), f"stage {stage + 1}", FAINT)
        for stage in range(stages)
    ]
    shapes += [shape for stage in range(stages) for shape in _column(paths, stage, band)]
    seen = {move for path in paths for move in path}
    top = TOP + band * len(paths) + MARGIN
    for place, move in enumerate(move for move in LOOKS if move in seen):
        row, column = divmod(place, stages)
        corner = complex(MARGIN + column * COLUMN, top + row * (LINE + 4))
        shapes.append(_block(corner, LINE, LINE, move))
        shapes.append(
            text(
                corner + complex(LINE + CHARACTER_WIDTH, LINE / 2),
                LOOKS[move].label,
                anchor="start",
            )
        )
    return document(2 * MARGIN + stages * COLUMN, corner.imag + LINE + MARGIN, title, shapes)


def _column(paths: Sequence[Path], stage: int, band: float) -> Iterator[str]:
    above = 0
    for start, group in groupby(paths, key=lambda path: path[: stage + 1]):
        count = len(list(group))
        if len(start) > stage:
            corner, height = complex(MARGIN + stage * COLUMN, TOP + above * band), count * band
            yield _block(corner, COLUMN, height, start[stage])
            if height >= LINE - 2:
                yield text(
                    corner + complex(COLUMN, height) / 2, f"{LOOKS[start[stage]].label} {count}"
                )
        above += count


def _block(corner: complex, width: float, height: float, move: str) -> str:
    return (
        f'<rect x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{width}" height="{height:.1f}" '
        f'fill="{LOOKS[move].colour}" stroke="#fff" stroke-width="{min(1.5, height / 4):.2f}"/>'
    )
