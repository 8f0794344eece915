"""One translation as a run of one item, so that it resumes, exports and imports like any other."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jumpscope.errors import InputError
from jumpscope.report.document import Entry, Passage, Report, Section, Table
from jumpscope.runs.experiment import Baseline, Case, Experiment, GradedRun, Item, Json, Plan
from jumpscope.runs.messages import Reply, Request, Sampling, Slot
from jumpscope.runs.models.cast import ModelChoice
from jumpscope.runs.runner import Calling
from jumpscope.scope.checking.reading import check_length
from jumpscope.scope.choices import digest
from jumpscope.scope.errands import run_errand
from jumpscope.scope.framings import Pair, load_framings, registered_keys
from jumpscope.scope.framings.catalog import PairSource
from jumpscope.scope.mechanical import RULES, Rule
from jumpscope.scope.translating.guard import Guard, Progress, shipped_prompts
from jumpscope.scope.translating.result import Translation, conclude, headline


def translate(
    statement: str,
    source_framing: str,
    target_framing: str,
    model: ModelChoice,
    *,
    framings: PairSource | Sequence[PairSource] | None = None,
    max_tokens: int = 8192,
    out: Path | str | None = None,
    calling: Calling | None = None,
) -> Translation:
    """Have `model` rewrite a statement, check its pin, and ask for at most two repairs.

    Look at `passed` before you use `rewrite`. `model` is a name or a callable; `out` is a folder
    that keeps the replies; `calling` names a server and its key.

    >>> translate("Every vector space has a basis.", "vector spaces", "modules", "baseline/nouns")
    ... # doctest: +ELLIPSIS
    Translation(rewrite='Every module has a basis.', pin='missing', span=None, checked=True, pas...
    """
    pair, forward = load_framings(framings).find(source_framing, target_framing)
    statement = statement.strip()
    check_length(statement)
    if not statement:
        raise InputError("the statement is empty")
    if max_tokens < 1:
        raise InputError(f"max_tokens: {max_tokens} is too small; give at least 1")
    settings = {
        "statement": digest(statement),
        "from": (pair.a if forward else pair.b).name,
        "to": (pair.b if forward else pair.a).name,
        "framings": digest(pair.to_json()) if framings or pair.key in registered_keys() else None,
        "max_tokens": max_tokens,
    }
    item = Item("statement", {"source": statement, "pair": pair.to_json(), "forward": forward})
    plan = Plan(EXPERIMENT, settings, {"prompts": shipped_prompts()}, lambda: [item])
    name, [case], unfinished = run_errand(plan, model, out, calling)
    return replace(_grade(case).translations()[name], unfinished=unfinished)


@dataclass(frozen=True)
class _Graded:
    guard: Guard
    progress: Mapping[str, Progress]  # by model

    def translations(self) -> dict[str, Translation]:
        return {m: conclude(self.guard, p, m) for m, p in self.progress.items() if p.attempts}

    def fields(self, slot: Slot) -> Json:
        attempt = self.progress[slot.model].attempts[slot.attempt]
        return {"passed": attempt.passed, "faults": attempt.faults}

    def entries(self) -> Iterator[Entry]:
        for model, translation in self.translations().items():
            passages = [
                Passage("Source", self.guard.source, math=True),
                Passage("Rewrite", translation.rewrite or "", True, translation.span or ""),
            ]
            yield Entry(headline(translation), {"model": model}, passages)


def _guard(case: Case) -> Guard:
    data = case.item.data
    pair = Pair.from_json(data["pair"])
    return Guard(case.setup.materials["prompts"], pair, data["forward"], data["source"])


def _grade(case: Case) -> _Graded:
    guard, sampling = _guard(case), Sampling(None, case.setup.settings["max_tokens"])
    slots = (Slot(model, "translate") for model in case.setup.models)
    return _Graded(guard, {s.model: guard.progress(s, sampling, case.answers) for s in slots})


def _needs(case: Case) -> Iterator[Request]:
    return (progress.request for progress in _grade(case).progress.values() if progress.request)


def _report(runs: Sequence[GradedRun[_Graded]]) -> Report:
    rows = [
        [model, case.guard.source, translation.rewrite, headline(translation)]
        for run in runs
        for case in run.cases
        for model, translation in case.translations().items()
    ]
    columns = ("Model", "Source", "Rewrite", "Check")
    table = Table("translations", "Translations", columns, rows, headline=True)
    return Report("Translation", [], [Section("Translations", [table])])


def _baseline(rule: Rule) -> Baseline:
    def reply(request: Request, case: Case) -> Reply:
        guard = _guard(case)
        return Reply(rule(guard.source, guard.pair, guard.forward))

    return reply


EXPERIMENT = Experiment(
    "translate", _needs, _grade, _report, {name: _baseline(rule) for name, rule in RULES.items()}
)
