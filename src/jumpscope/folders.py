"""Run folders, whatever experiment they hold: run one, report on it, read or import answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, cast

from jumpscope.errors import InputError
from jumpscope.files import Row
from jumpscope.report.document import Report
from jumpscope.report.plain import printable
from jumpscope.runs import exchange, results
from jumpscope.runs.caching import cached_report
from jumpscope.runs.experiment import Experiment, Plan
from jumpscope.runs.models.cast import ModelChoice
from jumpscope.runs.runner import Calling, Outcome, run_plan
from jumpscope.stats.estimate import Estimate

PAGE_NAME = "report.html"

# Imported on demand: reading a jump run should not load scikit-learn.
_HOMES = {
    "jump": "jumpscope.jump.override.experiment",
    "chain": "jumpscope.jump.chains.experiment",
    "abduce": "jumpscope.jump.abduction.experiment",
    "scope": "jumpscope.scope.rewriting.experiment",
    "validate": "jumpscope.scope.validation.experiment",
    "roundtrip": "jumpscope.scope.roundtrip.experiment",
    "translate": "jumpscope.scope.translating.experiment",
    "check": "jumpscope.scope.assessing",
}


@dataclass(frozen=True)
class RunResult:
    report: Report
    outcome: Outcome
    page: Path

    def metric(self, name: str, model: str | None = None) -> Estimate:
        """A headline figure, as in `Report.metric`."""
        return self.report.metric(name, model)

    def __repr__(self) -> str:
        return "\n".join([repr(self.report), *map(printable, self._notes)])

    def _repr_html_(self) -> str:
        return self.report._repr_html_() + "".join(f"<p>{escape(n)}</p>" for n in self._notes)

    @property
    def _notes(self) -> list[str]:
        left = (f"{model} has requests left: {why}" for model, why in self.outcome.reasons.items())
        return [*left, f"The whole report is {self.page}"]


def run(
    plan: Plan,
    out: Path | str,
    models: ModelChoice | Sequence[ModelChoice] = (),
    judges: ModelChoice | Sequence[ModelChoice] = (),
    calling: Calling | None = None,
    *,
    registration: Path | str | None = None,
) -> RunResult:
    """Start or resume `plan` in the folder `out`, and write its `report.html`.

    A model or judge is a name such as "openai/gpt-5", or any callable from a prompt to a reply.
    The folder keeps a `registration` file, and its reports list every departure from that.
    """
    registered = None if registration is None else Path(registration)
    outcome = run_plan(plan, Path(out), models, judges, calling, registered)
    page = Path(out) / PAGE_NAME
    return RunResult(read_report(out, page=page), outcome, page)


def read_report(*folders: Path | str, page: Path | str | None = None) -> Report:
    """The report on one run, or on several side by side; also written to `page` as HTML."""
    paths, target = [Path(folder) for folder in folders], None if page is None else Path(page)
    if len(paths) == 1 and target in (None, paths[0] / PAGE_NAME):
        return cached_report(paths[0], target, lambda: _report(paths, target))
    return _report(paths, target)


def _report(paths: Sequence[Path], page: Path | None) -> Report:
    if page is None:
        return results.build_report(paths, experiment_named)
    from jumpscope.report.page import Entries, write_page

    entries = Entries()
    report = results.build_report(paths, experiment_named, entries.add)
    write_page(report, entries, page)
    return report


def read_answers(folder: Path | str) -> Iterator[Row]:
    """One row for each stored answer, with its prompt and its grade or codes."""
    return results.answer_rows(Path(folder), experiment_named)


def import_answers(
    folder: Path | str, file: Path | str, note: str = "", *, omit_temperature: bool = False
) -> exchange.Imported:
    """Store the answers in a file. `note` says how they were obtained, and shows in the report.

    `omit_temperature` records that they were sampled at the model's own temperature.
    """
    return exchange.import_answers(
        Path(folder), Path(file), note, experiment_named, omit_temperature=omit_temperature
    )


def experiment_named(name: str) -> Experiment[Any]:
    if name not in _HOMES:
        raise InputError(f'this version of jumpscope has no experiment "{name}"; upgrade it')
    return cast("Experiment[Any]", resolve_name(f"{_HOMES[name]}:EXPERIMENT"))
