"""A report as plain data. Experiments build one; the renderers know no experiment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

from jumpscope.errors import InputError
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

    def metric(self, name: str, model: str | None = None) -> Estimate:
        """A headline figure. `model` may be left out if the report has only one."""
        named = {each.model: each.estimate for each in self.metrics if each.name == name}
        if not named:
            names = ", ".join(dict.fromkeys(each.name for each in self.metrics))
            raise InputError(f'there is no metric "{name}"; this report has {names or "none"}')
        if model is None and len(named) == 1:
            [model] = named
        if model not in named:
            raise InputError(f"name one of this report's models: {', '.join(named)}")
        return named[model]

    def __repr__(self) -> str:
        from jumpscope.report.cells import word
        from jumpscope.report.plain import printable

        lines = [f"{each.model}  {each.name}: {word(each.estimate)}" for each in self.metrics]
        return printable("\n  ".join([f"Report: {self.title}", *lines, *self._warnings]))

    def _repr_html_(self) -> str:
        """The headline figures and the warnings, as a notebook shows them."""
        from jumpscope.report.cells import metrics_table, word

        table = metrics_table(self.metrics)
        rows = ["".join(f"<th>{escape(column)}</th>" for column in table.columns)]
        rows += ["".join(f"<td>{escape(str(word(c)))}</td>" for c in row) for row in table.rows]
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        notes = "".join(f"<p>{escape(text)}</p>" for text in self._warnings)
        return f"<table><caption>{escape(self.title)}</caption>{body}</table>{notes}"

    @property
    def _warnings(self) -> list[str]:
        findings = (block for block in self.blocks if isinstance(block, Finding))
        return [f"Warning: {each.text}" for each in findings if each.tone == "warning"]
