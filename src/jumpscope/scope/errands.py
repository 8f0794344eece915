"""Small runs that a user waits for, such as one translation. They need no folder."""

import logging
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from jumpscope.errors import InputError, JumpscopeError, Stopped
from jumpscope.runs.experiment import Case, Plan
from jumpscope.runs.models.cast import ModelChoice, assemble
from jumpscope.runs.runner import Calling, run_plan
from jumpscope.runs.store import reading

log = logging.getLogger("jumpscope")


class Errand(NamedTuple):
    name: str  # the model's or the judge's, as slots spell it
    cases: list[Case]
    unfinished: str | None  # why requests remain, and how to go on


def run_errand(
    plan: Plan,
    callee: ModelChoice,
    out: Path | str | None,
    calling: Calling | None,
    *,
    as_judge: bool = False,
) -> Errand:
    """Without `out`, run in a temporary folder, which is kept if it holds half-finished work."""
    roles = ([], [callee]) if as_judge else ([callee], [])
    [name] = assemble(*roles, plan.experiment).members
    if out is None and (name.startswith("manual/") or (calling and calling.defer)):
        raise InputError(f"{name}: its requests wait in a folder; add --out DIR")
    folder = Path(tempfile.mkdtemp(prefix="jumpscope-") if out is None else out)
    finished = False
    try:
        outcome = run_plan(plan, folder, *roles, calling)
        with reading(folder) as store:
            cases = list(store.cases(store.setup()))
        finished = outcome.finished
    finally:
        if out is None and (finished or not _holds_replies(folder)):
            shutil.rmtree(folder, ignore_errors=True)
        elif out is None:
            log.warning("the replies so far are kept: add --out %s to go on from them", folder)
    if finished:
        return Errand(name, cases, None)
    usage = outcome.usage[name]
    reason = f"{name}: requests are unanswered: {outcome.reasons[name]}"
    if not usage.answered:
        raise Stopped(reason)
    return Errand(name, cases, reason)


def _holds_replies(folder: Path) -> bool:
    try:
        with reading(folder) as store:
            return any(usage.answered for usage in store.usage().values())
    except JumpscopeError:  # the run was never started
        return False
