"""A report as plain data. Experiments build one; the renderers know no experiment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from jumpscope.stats.estimate import Estimate

Cell = str | int | float | bool | Estimate | None


@dataclass(frozen=True)
class Metric:
    """A headline figure."""

    model: str
    name: str
    estimate: Estimate
    label: str = ""  # what a reader sees, where the name alone says too little


@dataclass(frozen=True)
class Table:
    key: str  # names it in JSON and in exported files
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    headline: bool = False  # the terminal shows only headline tables unless asked for all


@dataclass(frozen=True)
class Plot:
    """Estimates with their intervals: for each series, a value at each labelled position.

    `x_label` names the positions and `y_label` the values. A stacked plot has one bar for each
    position, and the series are its parts.
    """

    key: str
    title: str
    x_label: str
    y_label: str
    series: Mapping[str, Mapping[str, Estimate]]
    kind: Literal["bars", "stacked", "lines"] = "bars"


@dataclass(frozen=True)
class Picture:
    key: str
    title: str
    svg: str  # trusted markup: whoever draws it escapes the text inside


@dataclass(frozen=True)
class Finding:
    """A sentence that the reader must not miss. Every renderer shows it."""

    text: str
    tone: Literal["good", "warning", "plain"] = "plain"


Block = Table | Plot | Picture | Finding


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Passage:
    """Untrusted text, such as a prompt or an answer."""

    label: str
    text: str
    math: bool = False  # render the LaTeX between its delimiters
    highlight: str = ""  # a span of the text


@dataclass(frozen=True)
class Entry:
    """One browsable record."""

    title: str
    facets: Mapping[str, str]  # what a reader filters by: model, arm, grade
    passages: Sequence[Passage]


@dataclass(frozen=True)
class Report:
    title: str
    metrics: Sequence[Metric]
    sections: Sequence[Section]
    methods: str = ""  # a paragraph for a paper, from the run's own settings
    extra: Mapping[str, Any] = field(default_factory=dict)  # further top-level keys of the JSON

    @property
    def blocks(self) -> list[Block]:
        return [block for section in self.sections for block in section.blocks]
