"""A report as JSON."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from math import isfinite
from typing import Any

from jumpscope.report.document import Finding, Plot, Report, Table
from jumpscope.report.plain import distinct
from jumpscope.stats.estimate import Estimate

FORMAT = 1


def as_json(report: Report) -> dict[str, Any]:
    """Plain lists and dictionaries. Nothing is rounded, and what is not a number is None."""
    tables = [block for block in report.blocks if isinstance(block, Table)]
    plots = [block for block in report.blocks if isinstance(block, Plot)]
    own = {
        "format": FORMAT,
        "title": report.title,
        "metrics": [
            {"model": metric.model, "name": metric.name, **_plain(metric.estimate)}
            for metric in report.metrics
        ],
        "findings": [block for block in report.blocks if isinstance(block, Finding)],
        "tables": dict(zip(distinct(t.key for t in tables), map(_table, tables), strict=True)),
        "plots": dict(zip(distinct(plot.key for plot in plots), plots, strict=True)),
        "methods": report.methods,
    }
    if clash := own.keys() & report.extra.keys():
        raise ValueError(f"extra keys would hide the report's own: {sorted(clash)}")
    return {key: _plain(value) for key, value in {**own, **report.extra}.items()}


def _table(table: Table) -> dict[str, Any]:
    columns = distinct(table.columns)
    rows = [dict(zip(columns, row, strict=True)) for row in table.rows]
    return {"title": table.title, "note": table.note, "columns": columns, "rows": rows}


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if isfinite(value) else None
    if is_dataclass(value):
        record = {field.name: getattr(value, field.name) for field in fields(value)}
        return _plain(
            record | {"lost": dict(value.lost)} if isinstance(value, Estimate) else record
        )
    if isinstance(value, Mapping):
        return {str(key): _plain(inner) for key, inner in value.items()}
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return _plain(value.tolist())
    return [_plain(inner) for inner in value]
