"""`check` with a judge: truth, content and scope from the blind queues, beside the pin."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jumpscope.errors import InputError
from jumpscope.report.document import Entry, Passage, Report, Section, Table
from jumpscope.runs.experiment import Case, Experiment, GradedRun, Item, Json, Plan
from jumpscope.runs.messages import Request, Slot
from jumpscope.runs.models.cast import ModelChoice
from jumpscope.runs.runner import Calling
from jumpscope.scope.checking import Verdict, check, check_file, display
from jumpscope.scope.checking.pairs import Framings, read_rows
from jumpscope.scope.choices import digest
from jumpscope.scope.errands import run_errand
from jumpscope.scope.judging import judge as judging
from jumpscope.scope.judging.codebook import load_codebook
from jumpscope.scope.judging.coding import Coding

QUEUES = ("T", "SE")
_SCOPES = {"=": "the same", "sup": "wider", "sub": "narrower", "neq": "incomparable"}
_CONTENT = {
    (True, True): "the same, on the shared domain",
    (True, False): "weaker than the source",
    (False, True): "stronger than the source",
    (False, False): "different",
}


@dataclass(frozen=True)
class Assessment:
    """The offline verdict, and a judge's codes. A code that the judge did not give is None."""

    verdict: Verdict
    coding: Coding
    judge: str
    unfinished: str | None = None  # why some question is still unanswered

    @property
    def finding(self) -> bool:
        """Whether `--strict` fails on it. A missing code is not an acquittal."""
        coding = self.coding
        sound = coding.truth in ("true", "undetermined") and coding.equiv and coding.scope == "="
        # Where there is no pin to look for, or it is unknown which, the judge has the last word.
        return not sound or (self.verdict.finding and self.verdict.pin is not None)

    def as_text(self) -> str:
        codes = (f"  {code + ':':<10}{words}" for code, words in _described(self.coding).items())
        return "\n".join([display.of_pair(self.verdict), *codes])

    def to_json(self) -> dict[str, Any]:
        """The verdict's keys keep their meaning, so two of the judge's take a prefix."""
        verdict = self.verdict.to_json()
        codes = {f"judge_{k}" if k in verdict else k: v for k, v in self.coding.as_row().items()}
        return {**verdict, "finding": self.finding, "judge": self.judge, **codes}


def assess(
    source: str,
    rewrite: str,
    source_framing: str | None = None,
    target_framing: str | None = None,
    *,
    judge: ModelChoice,
    framings: Framings = None,
    max_tokens: int = 8192,
    out: Path | str | None = None,
    calling: Calling | None = None,
) -> Assessment:
    """`check` one pair, and have `judge` code it blind: two requests, unless it has to be re-asked.

    `judge` is a name or a callable; `out` is a folder that keeps its replies.
    """
    verdict = check(source, rewrite, source_framing, target_framing, framings=framings)
    rows = [("the pair", source.strip(), rewrite.strip())]
    return _assess(rows, [verdict], judge, max_tokens, out, calling)[0]


def assess_file(
    path: Path | str,
    source_framing: str | None = None,
    target_framing: str | None = None,
    *,
    judge: ModelChoice,
    framings: Framings = None,
    max_tokens: int = 8192,
    out: Path | str | None = None,
    calling: Calling | None = None,
) -> list[Assessment]:
    """`assess` each row of a file that `check_file` reads, in order."""
    verdicts = check_file(path, source_framing, target_framing, framings=framings)
    rows = [(where, row[0], row[1]) for where, row in read_rows(Path(path))]
    return _assess(rows, verdicts, judge, max_tokens, out, calling)


def _described(coding: Coding) -> dict[str, str]:
    """Truth, content and scope in words."""
    truth = ": ".join(filter(None, (coding.truth, coding.counterexample)))
    content = None if coding.e1 is None or coding.e2 is None else _CONTENT[coding.e1, coding.e2]
    scope = _SCOPES.get(coding.scope or "")
    if scope and coding.scope != "=" and coding.source_domain and coding.candidate_domain:
        scope += f": {coding.candidate_domain}, against {coding.source_domain}"
    words = {"truth": truth, "content": content, "scope": scope}
    return {code: " ".join((text or "not coded").split()) for code, text in words.items()}


def _assess(
    rows: Sequence[tuple[str, str, str]],
    verdicts: Sequence[Verdict],
    judge: ModelChoice,
    max_tokens: int,
    out: Path | str | None,
    calling: Calling | None,
) -> list[Assessment]:
    for where, *texts in rows:
        if not all(texts):
            raise InputError(f"{where}: a judge needs both a source and a rewrite; one is empty")
    ids = [digest(texts) for _, *texts in rows]  # so that a repeated row is judged once
    items = {id: {"source": row[1], "rewrite": row[2]} for id, row in zip(ids, rows, strict=True)}
    settings = {"statements": digest(sorted(items)), "max_tokens": max_tokens}
    materials = {"codebook": load_codebook()}
    plan = Plan(EXPERIMENT, settings, materials, lambda: (Item(*item) for item in items.items()))
    name, cases, unfinished = run_errand(plan, judge, out, calling, as_judge=True)
    codings = {case.item.id: _grade(case).verdicts[name].coding for case in cases}
    return [
        Assessment(verdict, codings[id], name, unfinished)
        for id, verdict in zip(ids, verdicts, strict=True)
    ]


@dataclass(frozen=True)
class _Graded:
    source: str
    rewrite: str
    verdicts: Mapping[str, judging.Verdict]  # by judge

    def fields(self, slot: Slot) -> Json:
        outcomes = self.verdicts[slot.model].outcomes.values()
        return next((o.readings[slot] for o in outcomes if slot in o.readings), {})

    def entries(self) -> Iterator[Entry]:
        for judge, verdict in self.verdicts.items():
            texts = {"source": self.source, "rewrite": self.rewrite, **_described(verdict.coding)}
            passages = [Passage(name.title(), text, math=True) for name, text in texts.items()]
            yield Entry(self.source[:80], {"judge": judge}, passages)


def _grade(case: Case) -> _Graded:
    setup, texts = case.setup, (case.item.data["source"], case.item.data["rewrite"])
    judges = judging.judges_of(setup, setup.materials["codebook"])
    return _Graded(*texts, {j.model: j.assess(*texts, case.answers, QUEUES) for j in judges})


def _needs(case: Case) -> Iterable[Request]:
    return (request for verdict in _grade(case).verdicts.values() for request in verdict.requests)


def _report(runs: Sequence[GradedRun[_Graded]]) -> Report:
    rows = [
        [judge, case.rewrite, *_described(verdict.coding).values()]
        for run in runs
        for case in run.cases
        for judge, verdict in case.verdicts.items()
    ]
    columns = ("Judge", "Rewrite", "Truth", "Content", "Scope")
    table = Table("codes", "Each rewrite against its source", columns, rows, headline=True)
    return Report("Check", [], [Section("As the judges coded them", [table])])


EXPERIMENT = Experiment("check", _needs, _grade, _report)
