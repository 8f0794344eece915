"""The validation report: a verdict for each judge, then the evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from jumpscope.report.document import Finding, Metric, Report, Section
from jumpscope.runs.comparing import labelled
from jumpscope.runs.experiment import GradedRun, Setup
from jumpscope.scope.judging.codebook import codebook_digest
from jumpscope.scope.validation import tables
from jumpscope.scope.validation.criteria import TOLERANCE, Examination
from jumpscope.scope.validation.grading import GradedTrial


def report(runs: Sequence[GradedRun[GradedTrial]]) -> Report:
    """`passed` is true only if every judge has finished and passed."""
    examined = [
        (run.setup, examination)
        for run, labels in labelled(runs, "judges")
        for examination in _examinations(run, labels)
    ]
    everyone = [examination for _, examination in examined]
    metrics = [Metric(e.label, c.name, c.estimate, c.label) for e in everyone for c in e.criteria()]
    findings = [finding for examination in everyone for finding in _verdict(examination)]
    findings += dict.fromkeys(f for setup, e in examined for f in _cautions(setup, e))
    scope = (tables.planted, tables.kappa, tables.neutral, tables.anchors)
    sections = [
        Section("Verdict", [*findings, tables.criteria(everyone)]),
        Section("Scope", [table(everyone) for table in scope]),
        Section("Content and truth", [tables.perturbations(everyone), tables.truth(everyone)]),
    ]
    extra = {
        "passed": bool(everyone) and all(examination.passed for examination in everyone),
        "verdicts": [_record(setup, examination) for setup, examination in examined],
    }
    methods = "\n\n".join(_methods(setup, examination) for setup, examination in examined)
    return Report("Judge validation", metrics, sections, methods, extra)


def chance_of_passing(accuracy: float, plants: int) -> float:
    """That a judge who finds each plant with this probability finds enough of them.

    >>> round(chance_of_passing(0.9, 40), 3)
    0.223
    """
    from scipy.special import bdtr

    return float(bdtr(plants * TOLERANCE // 100, plants, 1 - accuracy))


def _roughly(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _examinations(run: GradedRun[GradedTrial], labels: dict[str, str]) -> Iterator[Examination]:
    results = [result for graded in run.cases for result in graded.results]
    book = run.setup.materials["codebooks"][0]["name"]
    for judge, label in labels.items():
        yield Examination(label, judge, book, [r for r in results if r.judge == judge])


def _verdict(examination: Examination) -> Iterator[Finding]:
    who = f"{examination.label}, under the {examination.codebook} codebook"
    if not examination.finished:
        yield Finding(f"No verdict yet on {who}: it has questions still to answer.", "warning")
    elif examination.passed:
        yield Finding(f"PASSED: {who}.", "good")
        plants = len(examination.of("planted"))
        chances = [_roughly(chance_of_passing(accuracy, plants)) for accuracy in (0.8, 0.9, 0.99)]
        yield Finding(
            f"How sure that is: with {plants} plants, a judge that finds 80%, 90% or 99% of "
            f"widenings meets that criterion in {', '.join(chances[:2])} or {chances[2]} of runs. "
            "To be surer, raise --size, or confirm on other items with the next --seed."
        )
    else:
        yield Finding(f"FAILED: {who}. {' '.join(examination.reasons)}", "warning")


def _cautions(setup: Setup, examination: Examination) -> Iterator[Finding]:
    corpus = setup.materials["corpus"]
    if borrowed := sum(result.trial.corpus not in ("", corpus) for result in examination.of()):
        yield Finding(
            f"The corpus {corpus} gives too few trials whose label is sure, so {borrowed} of the "
            f"{len(examination.of())} come from the starter corpus."
        )
    if examination.judge.startswith("baseline/"):
        yield Finding("A scripted judge is a fixed rule and not a model.")


def _record(setup: Setup, examination: Examination) -> dict[str, Any]:
    """A verdict that can stand outside its folder."""
    return {
        "judge": examination.judge,
        "codebook": examination.codebook,
        "codebook_digest": codebook_digest(setup.materials["codebooks"][0]),
        "corpus": setup.materials["corpus"],
        "seed": setup.settings["seed"],
        "trials": len(examination.of()),
        "finished": examination.finished,
        "passed": examination.passed,
        "failed": [c.name for c in examination.criteria() if examination.finished and not c.met],
        "reasons": examination.reasons,
    }


def _methods(setup: Setup, examination: Examination) -> str:
    n = Counter(result.trial.kind for result in examination.of())
    return (
        f"The judge {examination.judge} coded trials made by script from the corpus "
        f"{setup.materials['corpus']} (seed {setup.settings['seed']}), blind and one to a request, "
        f"under the {examination.codebook} codebook: {n['planted']} planted widenings among "
        f"{n['unmodified']} unmodified candidates, {n['neutral']} meaning-preserving edits, "
        f"{n['perturbation']} perturbations, {n['anchor']} anchors and {n['truth']} statements of "
        "known truth. Rates have 95% Clopper–Pearson intervals, with the item as the unit."
    )
