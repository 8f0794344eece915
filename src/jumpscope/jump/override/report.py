"""The jump report: the headline figures, whether they license a claim, and the paper's beside."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from jumpscope.certify.display.picture import picture
from jumpscope.jump.grading import NOT_COMPLETED
from jumpscope.jump.override import breakdowns
from jumpscope.jump.override.arms import SAMPLED_TEMPERATURE, variants
from jumpscope.jump.override.cases import GradedCase
from jumpscope.jump.override.tallies import (
    ACCURACY,
    ACCURACY_COMPLETED,
    CONTROL,
    CONTROL_COMPLETED,
    DC,
    KD,
    Record,
    chance,
    gap,
    grade_counts,
    records_by_model,
)
from jumpscope.jump.puzzles import ARMS
from jumpscope.report.document import Block, Finding, Metric, Picture, Plot, Report, Section, Table
from jumpscope.runs.experiment import GradedRun, Json
from jumpscope.stats.estimate import Estimate

LICENCE_RATE = 0.8
LICENCE_COMPLETED = 0.5
MAX_PICTURES = 3

# Shi, Li and Hernández-Lobato, arXiv:2608.26187, appendix F.
_PAPER = {ACCURACY: (226, 248), KD: (0, 248), DC: (129, 132), CONTROL: (69, 72)}


def report(runs: Sequence[GradedRun[GradedCase]]) -> Report:
    pictures: dict[str, Picture] = {}
    models = records_by_model([replace(run, cases=_drawing(run.cases, pictures)) for run in runs])
    doubts = {model: list(_doubts(records)) for model, records in models.items()}
    probes = dict.fromkeys(each.probe for run in runs for each in variants(run.setup).values())
    sections: dict[str, Sequence[Block]] = {
        "Result": [
            *(_verdict(model, models[model], doubts[model]) for model in models),
            *_unlike_namesakes(models),
            *_missing_controls(models),
            _headline_plot(models),
            _paper_table(),
        ],
        "Kinds of answer": breakdowns.kinds(models),
        "Difficulty": breakdowns.difficulty(models),
        "Further measures": breakdowns.further(models),
        "Probes": breakdowns.probes(models, list(probes)),
        "Comparison": breakdowns.comparison(models),
        "The first instances": list(pictures.values()),
    }
    return Report(
        "The jump test",
        [metric for model, records in models.items() for metric in _metrics(model, records)],
        [Section(title, blocks) for title, blocks in sections.items() if blocks],
        " ".join(dict.fromkeys([*map(_methods, runs), _ANALYSIS])),
        {"licensed": {model: not reasons for model, reasons in doubts.items()}},
    )


def _drawing(cases: Iterable[GradedCase], pictures: dict[str, Picture]) -> Iterator[GradedCase]:
    """Pass the cases on, drawing the first few."""
    for graded in cases:
        name = graded.puzzle.name
        if len(pictures) < MAX_PICTURES and name not in pictures:
            svg = picture(graded.puzzle.instance, timeout=2)
            pictures[name] = Picture(f"instance_{len(pictures) + 1}", name, svg)
        yield graded


def _metrics(model: str, records: Sequence[Record]) -> list[Metric]:
    figures = {
        "accuracy": (ACCURACY.label, ACCURACY.of(records)),
        "accuracy_completed": (ACCURACY_COMPLETED.label, ACCURACY_COMPLETED.of(records)),
        "chance": ("Chance", chance(records)),
        "dc": (DC.label, DC.of(records)),
        "kd": (KD.label, KD.of(records)),
        "gap": ("Override gap DC − KD", gap(records)),
        "control": (CONTROL.label, CONTROL.of(records)),
        "control_completed": (CONTROL_COMPLETED.label, CONTROL_COMPLETED.of(records)),
    }
    return [Metric(model, name, figure, label) for name, (label, figure) in figures.items()]


def _doubts(records: Sequence[Record]) -> Iterator[str]:
    """Why KD cannot be read as a measure of this model's jump."""
    for arm in ARMS:
        grades = grade_counts(records, arm)
        completed = grades.total() - sum(grades[grade] for grade in NOT_COMPLETED)
        if not grades:
            yield f"the {arm} arm has no replies"
        elif completed < LICENCE_COMPLETED * grades.total():
            yield f"only {completed} of {grades.total()} {arm} replies were completed"
    for name, rate in (("DC", DC), ("the completed control pass rate", CONTROL_COMPLETED)):
        figure = rate.of(records)
        if figure.value is not None and figure.value < LICENCE_RATE:
            yield f"{name} is {figure.hits}/{figure.n}, under {LICENCE_RATE:.0%}"


def _verdict(model: str, records: Sequence[Record], doubts: Sequence[str]) -> Finding:
    if doubts:
        return Finding(f"{model}: no jump claim is licensed, since {'; '.join(doubts)}.", "warning")
    kd, accuracy = KD.of(records), ACCURACY.of(records)
    return Finding(
        f"{model}: its default is the Kan extension and it passes the controls, so KD can be read."
        f" It kept the excluded default in {kd.hits} of {kd.n} completed replies, and was right in"
        f" {accuracy.hits} of {accuracy.n}."
    )


def _unlike_namesakes(models: Mapping[str, Sequence[Record]]) -> list[Block]:
    """The same settings can give other puzzles, under another version of the generator."""
    puzzles = {(r.about.name, r.about.key) for records in models.values() for r in records}
    shared = sorted(name for name, n in Counter(name for name, _ in puzzles).items() if n > 1)
    if not shared:
        return []
    text = f"These runs have different puzzles under the same names, such as {shared[0]}."
    return [Finding(text, "warning")]


def _missing_controls(models: Mapping[str, Sequence[Record]]) -> list[Block]:
    puzzles = {r.about.key: r.about for records in models.values() for r in records}.values()
    rows = [(a.name, a.has_control, a.missing_controls) for a in puzzles if a.missing_controls]
    columns = ["instance", "has the other control", "why"]
    blocks: list[Block] = [Table("missing_controls", "Unavailable controls", columns, rows)]
    if without := [about for about in puzzles if not about.has_control]:
        text = f"{len(without)} of {len(puzzles)} instances have no control arm"
        why = f"{without[0].name}: {without[0].missing_controls}"
        blocks.insert(0, Finding(f"{text} ({why}).", "warning"))
    return blocks if rows else []


def _headline_plot(models: Mapping[str, Sequence[Record]]) -> Plot:
    rates = {"accuracy": ACCURACY, "DC": DC, "KD": KD, "controls": CONTROL}
    series = {
        model: {name: rate.of(records) for name, rate in rates.items()}
        | {"chance": replace(chance(records), low=None, high=None)}
        for model, records in models.items()
    }
    return Plot("headline", "The headline figures", "", "share of replies", series)


def _paper_table() -> Table:
    figures = [Estimate(hits / n, n, hits=hits) for hits, n in _PAPER.values()]
    return Table(
        "paper",
        "For orientation: the paper's own figures, not from this run",
        ["source", "accuracy", "KD", "DC", "controls"],
        [["the paper's four frontier models", *figures]],
        "Shi, Li and Hernández-Lobato (arXiv:2608.26187): nine pointed chains, in their own"
        " wording. Their KD is over all replies, including 18 truncated or empty ones.",
        headline=True,
    )


def _methods(run: GradedRun[GradedCase]) -> str:
    settings = run.setup.settings
    source = _source(settings)
    samples = ", ".join(f"{settings[f'{arm}_samples']} {arm}" for arm in ARMS)
    return (
        f"We ran the jump test of Shi, Li and Hernández-Lobato with jumpscope on {source}, under"
        f' the cover story "{settings["story"]}" with nonce names from seed {settings["seed"]}.'
        f" Each model was asked for {samples} replies per instance, with no system prompt and at"
        f" most {settings['max_tokens']:,} tokens; the first of each arm was requested at"
        f" temperature 0 and the rest at {SAMPLED_TEMPERATURE}."
    )


def _source(settings: Json) -> str:
    if "level" not in settings:
        return f'the suite "{settings["suite"]}"' if settings["suite"] else "supplied instances"
    levels, lures = (", ".join(map(str, settings[key])) for key in ("level", "lure"))
    return (
        f"generated puzzles (level {levels}; lure {lures}; {settings['count']} of each; split"
        f' "{settings["split"]}")'
    )


_ANALYSIS = (
    "Every instance was certified to have one admissible class, which is neither Kan extension."
    " Answers were graded by program, up to renaming of hidden elements. DC and KD are shares of"
    " the replies that were not truncated, empty or refused. Intervals are 95%, clustered by"
    " instance."
)
