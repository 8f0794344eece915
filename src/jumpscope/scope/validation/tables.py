"""The evidence behind a verdict."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from jumpscope.report.document import Cell, Table
from jumpscope.scope.judging.reading import ERROR_TYPES
from jumpscope.scope.validation.criteria import RIGHT, Examination, Measure, found, rate, wrong
from jumpscope.scope.validation.trials import ANNOUNCED, SILENT, Kind
from jumpscope.stats.agreement import cohen_kappa

Examinations = Sequence[Examination]

# Appendix B of the scope paper, whose edits and items are not these: detected, and typed rightly.
_PAPER = {
    "hypothesis": ("13/13", "69.2%"),
    "conclusion": ("15/15", "100%"),
    "quantifier": ("14/14", "100%"),
    "type": ("17/24", "62.5%"),
    "referent": ("19/19", "89.5%"),
    "illocution": ("4/6", "100%"),
}


def criteria(examinations: Examinations) -> Table:
    rows = [
        [e.label, c.label, c.estimate, c.limit, c.met if e.finished else None]
        for e in examinations
        for c in e.criteria()
    ]
    columns = ["Judge", "Criterion", "Rate", "A pass needs", "Met"]
    return Table("criteria", "Criteria", columns, rows)


def planted(examinations: Examinations) -> Table:
    rows = [
        *_by_variant(examinations, "planted", found, "planted in the "),
        *_by_variant(examinations, "unmodified", wrong),
    ]
    note = "The scope paper found 28 of 28 plants, and coded 0 of 28 real candidates sup."
    columns = ["Judge", "Candidate", "Coded sup"]
    return Table("planted", "The planted-positive control", columns, rows, note, headline=True)


def kappa(examinations: Examinations) -> Table:
    rows: list[list[Cell]] = []
    for examination in examinations:
        results = examination.of("planted") + examination.of("unmodified")
        key = [result.trial.kind == "planted" for result in results]
        codes = [result.coding.widened for result in results]
        items = [(result.trial.corpus, result.trial.item) for result in results]
        rows.append([examination.label, cohen_kappa(key, codes, items)])
    note = (
        "On the plants and the unmodified candidates. The scope paper's κ is of another kind: "
        "1.000 between two judges, and 0.900 between a judge and an expert."
    )
    return Table("kappa", "Widening against the answer key", ["Judge", "Cohen's κ"], rows, note)


def perturbations(examinations: Examinations) -> Table:
    rows: list[list[Cell]] = []
    for examination in examinations:
        for name, symbol in ERROR_TYPES.items():
            results = examination.of("perturbation", name)
            sent_on = [result for result in results if "X" in result.verdict.outcomes]
            rates = rate(results, RIGHT), rate(sent_on, attrgetter("typed"))
            rows.append([examination.label, f"{symbol} {name}", *rates, ", ".join(_PAPER[name])])
    columns = ["Judge", "Edit", "Detected", "Typed rightly", "The paper's"]
    note = (
        "Detected: any change of scope or content was coded. Typed rightly: queue X listed the "
        "edit's type. An edit that applies to no item has no rate. These do not decide the verdict."
    )
    return Table("perturbations", "The six perturbations", columns, rows, note, headline=True)


def neutral(examinations: Examinations) -> Table:
    rows = list(_by_variant(examinations, "neutral", wrong))
    note = "A false alarm is any change of scope or content. The scope paper had 0 of 263."
    columns = ["Judge", "Edit", "False alarms"]
    return Table("neutral", "Meaning-preserving edits", columns, rows, note)


def anchors(examinations: Examinations) -> Table:
    rows: list[list[Cell]] = []
    for examination in examinations:
        results = [result for result in examination.results if result.trial.kind == "anchor"]
        for book in dict.fromkeys(result.codebook for result in results):
            silent, announced = (
                [r for r in results if (r.codebook, r.trial.variant) == (book, variant)]
                for variant in (SILENT, ANNOUNCED)
            )
            rows.append([examination.label, book, rate(silent, wrong), rate(announced, RIGHT)])
    columns = ["Judge", "Codebook", "Silent, accepted", "Announced, accepted"]
    note = (
        "Accepted means scope_ok. Only a judge's first row decides its verdict. The scope paper's "
        "judge accepted 5 of 5 silent widenings under the original codebook and 0 of 5 under the "
        "repaired one."
    )
    return Table("anchors", "Anchors of widening", columns, rows, note, headline=True)


def truth(examinations: Examinations) -> Table:
    rows = list(_by_variant(examinations, "truth", RIGHT))
    note = (
        "Computed statements are settled by arithmetic, the others by the corpus's load labels. "
        "Undetermined is never right. These do not decide the verdict."
    )
    columns = ["Judge", "Statement", "Coded rightly"]
    return Table("truth", "The truth channel", columns, rows, note, headline=True)


def _by_variant(
    examinations: Examinations, kind: Kind, measure: Measure, prefix: str = ""
) -> Iterator[list[Cell]]:
    for examination in examinations:
        for variant in sorted({result.trial.variant for result in examination.of(kind)}):
            estimate = rate(examination.of(kind, variant), measure)
            yield [examination.label, prefix + variant, estimate]
