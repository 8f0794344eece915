"""Filling the page's template."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jumpscope.report import cells
from jumpscope.report.document import Finding, Report
from jumpscope.report.page.entries import Entries
from jumpscope.report.plain import printable
from jumpscope.report.plots.svg import plot_svg
from jumpscope.report.saving import replacing
from jumpscope.stats.estimate import Estimate


def write_page(report: Report, entries: Entries, path: Path) -> None:
    """Write the page. An earlier one stays in place until the new one is complete."""
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Markup has been made safe already, and must keep its type.
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.tests["estimate"] = lambda cell: isinstance(cell, Estimate)
    script = _asset("browse.js")
    pieces = environment.from_string(_asset("page.html")).generate(
        report=report,
        entries=entries,
        warnings=[b for b in report.blocks if isinstance(b, Finding) and b.tone == "warning"],
        cells=cells,
        plot_svg=plot_svg,
        style=_asset("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    with replacing(path) as file:
        for piece in pieces:
            file.write(piece)


def _asset(name: str) -> str:
    return files("jumpscope.report.page").joinpath(name).read_text(encoding="utf-8")
