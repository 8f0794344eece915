"""Whether a scope run's judges have passed: verdicts that are copied into its folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from jumpscope.errors import InputError
from jumpscope.report.document import Finding
from jumpscope.runs.experiment import GradedRun, Json, Setup
from jumpscope.runs.results import build_report
from jumpscope.runs.store import amending, reading
from jumpscope.scope.judging.codebook import codebook_digest

_ATTACHMENT = "validations"


def attach_validation(folder: Path | str, validation: Path | str) -> list[Json]:
    """Copy into a scope run the verdicts on its judges, passed or failed, and return them.

    A verdict counts only for the same judge under the same codebook. Earlier ones are kept, so a
    pass never hides a failure.
    """
    from jumpscope.scope.validation.experiment import EXPERIMENT

    with reading(Path(validation), EXPERIMENT.name):
        verdicts = build_report([Path(validation)], lambda _: EXPERIMENT).extra["verdicts"]
    with amending(Path(folder), "scope") as store:
        setup = store.setup()
        fitting = [verdict for verdict in verdicts if verdict["judge"] in setup.judges]
        if not fitting:
            judges = ", ".join(setup.judges) or "it has none"
            raise InputError(f"{validation} validates no judge of {folder} ({judges})")
        if fitting[0]["codebook_digest"] != codebook_digest(setup.materials["codebook"]):
            raise InputError(
                f"{validation} used another codebook than {folder}; validate with the same one"
            )
        if waiting := [verdict["judge"] for verdict in fitting if not verdict["finished"]]:
            raise InputError(f"{validation} has no verdict on {waiting[0]} yet; finish that run")
        kept = setup.attachments.get(_ATTACHMENT, [])
        store.attach(_ATTACHMENT, kept + [verdict for verdict in fitting if verdict not in kept])
    return fitting


def standings(runs: Sequence[GradedRun[Any]]) -> list[dict[str, Any]]:
    """For each judge of these scope runs, `passed`: true, false, or None if not validated."""
    return [
        {
            "run": run.label,
            "judge": judge,
            "passed": all(v["passed"] for v in verdicts) if verdicts else None,
            "verdicts": verdicts,
        }
        for run in runs
        for judge in run.setup.judges
        for verdicts in [_verdicts(run.setup, judge)]
    ]


def standing_findings(runs: Sequence[GradedRun[Any]]) -> Iterator[Finding]:
    for standing in standings(runs):
        who = f"The judge {standing['judge']}" + (f" of {standing['run']}" * (len(runs) > 1))
        if not standing["verdicts"]:
            yield Finding(
                f"{who} is not validated. Put it through `jumpscope run validate`, then "
                "`jumpscope attach DIR --validation DIR`.",
                "warning",
            )
        for verdict in standing["verdicts"]:
            yield verdict_finding(who, verdict)


def verdict_finding(who: str, verdict: Json) -> Finding:
    basis = f"{verdict['trials']} trials, corpus {verdict['corpus']}, seed {verdict['seed']}"
    if verdict["passed"]:
        return Finding(f"{who} passed validation under this codebook ({basis}).", "good")
    return Finding(f"{who} FAILED validation ({basis}). {' '.join(verdict['reasons'])}", "warning")


def _verdicts(setup: Setup, judge: str) -> list[Json]:
    return [v for v in setup.attachments.get(_ATTACHMENT, []) if v["judge"] == judge]
