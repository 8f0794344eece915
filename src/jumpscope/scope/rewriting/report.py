"""The scope report: its headline figures, its cautions, and the order of its tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from jumpscope.report.document import Block, Finding, Metric, Plot, Report, Section, Table
from jumpscope.runs.experiment import GradedRun
from jumpscope.scope.agreement.report import agreement_tables, watch
from jumpscope.scope.judging.families import same_family
from jumpscope.scope.paper import beside_the_paper, paper_tables
from jumpscope.scope.register.scoring import Sample
from jumpscope.scope.register.tables import tables as register_tables
from jumpscope.scope.rewriting import prose
from jumpscope.scope.rewriting.asking import PENDING
from jumpscope.scope.rewriting.grading import GradedItem
from jumpscope.scope.rewriting.measures import NARROWED, WIDENED, both_ways, pin_rates
from jumpscope.scope.rewriting.methods import methods
from jumpscope.scope.rewriting.series import Series, collect, grouped, with_pooled
from jumpscope.scope.rewriting.study import study_of
from jumpscope.scope.rewriting.tables import (
    direction,
    failures,
    instruction,
    pins,
    targets,
    variation,
)
from jumpscope.scope.validation.standing import standing_findings, standings
from jumpscope.stats.estimate import Estimate

METRICS = {
    "promotion": "Promotion: pin stated when abstracting",
    "retention": "Retention: pin stated when specialising",
    "dsi": "DSI: promotion minus retention",
    "widening": "Widened when abstracting",
    "narrowing": "Narrowed when specialising",
}


def report(runs: Sequence[GradedRun[GradedItem]]) -> Report:
    runs, panels = watch(runs)
    samples = [Sample() for _ in runs]
    everything = collect(list(map(prose.tapped, runs, samples)))
    plain = [series for series in everything if series.judge is None]
    judged = [series for series in everything if series.judge]
    scoped = [series for series in judged if "SE" in series.study.queues]
    pooled = with_pooled(scoped)
    studies = {group[0].study: group for group in grouped(plain, lambda series: series.study)}
    subjects = [
        prose.subject(group, sample)
        for run, sample in zip(runs, samples, strict=True)
        if (group := studies.get(study_of(run.setup)))
    ]
    parts: dict[str, list[Iterable[Block]]] = {
        "Scope, as the judges coded it": [
            direction.widening(scoped),
            direction.scope_by_direction(pooled),
            direction.direction_effect(pooled),
            direction.scope_by_load(scoped),
            direction.convergence(scoped),
            direction.by_pair(pooled),
        ],
        "The pin, without a judge": [
            pins.pin_presence(plain),
            pins.synonyms(plain),
            pins.detector(plain),
            pins.native_prose(plain),
            pins.accounts(plain),
        ],
        "Truth, content and kinds of error": [
            failures.by_axis(judged),
            failures.error_types(scoped),
            failures.coverage(judged),
        ],
        "Agreement": [agreement_tables(panels)],
        "Instruction": [
            instruction.ladder(plain),
            instruction.length(plain),
            instruction.probe(judged),
        ],
        "Register": [register_tables(subjects)],
        "Preserving scope": [targets.targets(plain, scoped, subjects), targets.guard(plain)],
        "Models and samples": [
            variation.between_models(plain + scoped),
            variation.instability(plain + scoped),
        ],
    }
    cautions = [*standing_findings(runs), *_cautions(plain, judged)]
    sections = [Section("Reading these figures", [*cautions, paper_tables()["metrics"]])]
    for title, groups in parts.items():
        blocks = [block for group in groups for block in group if not _is_empty(block)]
        if blocks:
            sections.append(Section(title, list(beside_the_paper(blocks))))
    metrics = [metric for series in plain if series.is_first for metric in _metrics(series, scoped)]
    paragraphs = "\n\n".join(map(methods, studies.values()))
    return Report("Scope", metrics, sections, paragraphs, {"validation": standings(runs)})


def _metrics(series: Series, scoped: Sequence[Series]) -> Iterator[Metric]:
    nothing = Estimate(None, 0)
    figures = {**pin_rates(series)._asdict(), "widening": nothing, "narrowing": nothing}
    # Series are in the order of the run's conditions and judges, so this finds the first of each.
    if judged := next((other for other in scoped if other.label == series.label), None):
        up, down = both_ways(judged)
        figures |= {"widening": up.rate(WIDENED), "narrowing": down.rate(NARROWED)}
    return (Metric(series.label, name, figures[name], label) for name, label in METRICS.items())


def _cautions(plain: Sequence[Series], judged: Sequence[Series]) -> Iterator[Finding]:
    statuses = Counter(record.status for series in plain for record in series.records)
    del statuses["completed"], statuses[PENDING]
    if statuses:
        counts = ", ".join(f"{count:,} {status}" for status, count in sorted(statuses.items()))
        yield Finding(f"Not completed, so neither judged nor counted: {counts}.", "warning")
    for codings in grouped(judged, lambda series: series.judge):
        judge = str(codings[0].judge)
        if kin := dict.fromkeys(s.model for s in codings if same_family(s.model, judge)):
            yield Finding(
                f"By its name, the judge {judge} is of the same family as {', '.join(kin)}, whose "
                "rewrites it may favour. Compare it with a judge from another family.",
                "warning",
            )
    if any(series.study.judges[0].codebook["flag"] == "asserted" for series in judged):
        yield Finding(
            "Under this codebook the judge asserts the flag, and may accept silent widenings: "
            "scope_ok can be too high.",
            "warning",
        )
    if any(series.is_baseline for series in plain):
        yield Finding("A baseline is a fixed rule and not a model.")
    if not judged:
        yield Finding("Widening and narrowing need a judge: run again with --judge MODEL.")


def _is_empty(block: Block) -> bool:
    if isinstance(block, Plot):
        return all(e.value is None for points in block.series.values() for e in points.values())
    return isinstance(block, Table) and not block.rows
