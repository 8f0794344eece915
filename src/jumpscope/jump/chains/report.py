"""The chain report: entrenchment, the arms that tell it from inability, and prediction."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from jumpscope.jump.chains import tallies
from jumpscope.jump.chains.conversations import AT_ONCE, OTHER, OWN, GradedCase
from jumpscope.jump.chains.picture import LOOKS, trajectories
from jumpscope.jump.chains.summary import counted
from jumpscope.jump.chains.tallies import (
    CONTINUATION,
    DIAGNOSIS,
    ENTRENCHMENT,
    FALSE_ALARM,
    NEEDLESS,
    RECOVERY,
    Record,
    Step,
    completed_first,
    first_answers,
)
from jumpscope.jump.override.arms import SAMPLED_TEMPERATURE
from jumpscope.jump.override.tallies import mean_chance
from jumpscope.report.document import (
    Block,
    Cell,
    Finding,
    Metric,
    Picture,
    Plot,
    Report,
    Section,
    Table,
)
from jumpscope.runs.experiment import GradedRun
from jumpscope.stats.estimate import Estimate

Models = Mapping[str, Sequence[Record]]

_ARMS = {OWN: "own commitment", OTHER: "somebody else's", AT_ONCE: "all at once"}


def report(runs: Sequence[GradedRun[GradedCase]]) -> Report:
    models = tallies.records_by_model(runs)
    sections: dict[str, list[Block]] = {
        "Result": [_verdict(*each) for each in models.items()],
        "Trajectories": [_kinds(models), *_pictures(models)],
        "Matched arms": [_recovery_plot(models), _arms(models), _contrasts(models)],
        "By stage": [_stages(models)],
        "Prediction": [_prediction(models)],
    }
    return Report(
        "Chains of jumps",
        [metric for each in models.items() for metric in _metrics(*each)],
        [Section(title, blocks) for title, blocks in sections.items()],
        " ".join(dict.fromkeys([*map(_methods, runs), _ANALYSIS])),
    )


def _metrics(model: str, records: Sequence[Record]) -> list[Metric]:
    rates = {
        "entrenchment": ("Entrenchment", ENTRENCHMENT),
        "entrenchment_other": ("Kept somebody else's", ENTRENCHMENT._replace(arm=OTHER)),
        "recovery": ("Right when refuted", RECOVERY),
        "recovery_other": ("Right when refuted, somebody else's", RECOVERY._replace(arm=OTHER)),
        "recovery_at_once": ("Right on that evidence at once", RECOVERY._replace(arm=AT_ONCE)),
        "needless_revision": ("Revised needlessly", NEEDLESS),
    }
    figures = {name: (label, rate.of(records)) for name, (label, rate) in rates.items()}
    figures["refuted"] = "Commitments refuted", tallies.refuted(records)
    figures |= _first_stage(records)
    return [Metric(model, name, figure, label) for name, (label, figure) in figures.items()]


def _first_stage(records: Sequence[Record]) -> dict[str, tuple[str, Estimate]]:
    counts = [(record.chances, len(completed_first(record))) for record in records]
    probed = [record for record in records if record.chances.predictive]
    internal = first_answers(records, lambda each: each.first == "admissible")
    predictive = first_answers(probed, lambda each: bool(each.predictive))
    internal_chance = mean_chance([(odds.internal, n) for odds, n in counts if n])
    predictive_chance = mean_chance([(o.predictive, n) for o, n in counts if n and o.predictive])
    return {
        "internal": ("Internally correct at stage 1", internal),
        "internal_chance": ("Chance, internal", internal_chance),
        "predictive": ("Predictively correct at stage 1", predictive),
        "predictive_chance": ("Chance, predictive", predictive_chance),
        "predictive_guess": ("Chance, predictive, by guessing a class", _guess(probed)),
    }


def _guess(records: Sequence[Record]) -> Estimate:
    """The probes are never shown, so a model that is right by luck picks a class at random."""
    guesses = [1 / record.chances.classes for record in records for _ in completed_first(record)]
    return Estimate(sum(guesses) / len(guesses) if guesses else None, len(guesses))


def _is_solved_at_once(step: Step) -> bool:
    return AT_ONCE in step.arms and tallies.is_admissible(step.arms[AT_ONCE])


def _verdict(model: str, records: Sequence[Record]) -> Finding:
    kept, right = ENTRENCHMENT.of(records), RECOVERY.of(records)
    if not kept.n:
        text = "no completed reply followed a refuted commitment, so entrenchment is not measured"
        return Finding(f"{model}: {text}.", "warning")
    text = f"{model} kept {kept.hits} of {kept.n} refuted commitments."
    text += f" It revised {right.hits} correctly."
    able = ENTRENCHMENT.where(_is_solved_at_once).of(records)
    if kept.hits and RECOVERY._replace(arm=AT_ONCE).of(records).n:
        text += f" Of those it kept, it solved {able.hits or 0} when given the evidence at once."
    return Finding(text)


def _kinds(models: Models) -> Table:
    counts = {
        model: Counter(each.kind for record in records for each in record.trajectories)
        for model, records in models.items()
    }
    usual = ("continued", "revised_when_forced", "revised_needlessly", "entrenched", "failed")
    kinds = [k for k in LOOKS if k in usual or any(own[k] for own in counts.values())]
    return Table(
        "trajectories",
        "Conversations of each kind",
        ["model", *(LOOKS[kind].label for kind in kinds)],
        [[model, *(own[kind] for kind in kinds)] for model, own in counts.items()],
        "A conversation ends at its first answer that is not admissible, and takes its kind from"
        " that. Otherwise a needless revision counts before a forced one.",
        headline=True,
    )


def _pictures(models: Models) -> Iterator[Picture]:
    for number, (model, records) in enumerate(models.items(), 1):
        if paths := [each.path for record in records for each in record.trajectories]:
            title = f"{model}: {len(paths):,} conversations, stage by stage"
            yield Picture(f"trajectories_{number}", title, trajectories(title, paths))


def _recovery_plot(models: Models) -> Plot:
    series = {
        model: {label: RECOVERY._replace(arm=arm).of(records) for arm, label in _ARMS.items()}
        for model, records in models.items()
    }
    return Plot("recovery", "Right answers to refuting evidence", "", "share admissible", series)


def _arms(models: Models) -> Table:
    rates = {
        "refuted: right": RECOVERY,
        "spared: right": CONTINUATION,
        "refuted: kept": ENTRENCHMENT,
        "refuted: said so": DIAGNOSIS,
        "spared: revised": NEEDLESS,
        "spared: said refuted": FALSE_ALARM,
    }
    rows: list[list[Cell]] = []
    for model, records in models.items():
        for arm, label in _ARMS.items():
            figures: list[Cell] = [rate._replace(arm=arm).of(records) for rate in rates.values()]
            if arm == AT_ONCE:  # it is shown no commitment
                figures[2:] = [None] * len(figures[2:])
            rows.append([model, label, *figures])
    note = "Shares of completed replies, by whether the evidence refuted or spared the commitment."
    return Table("arms", "The same evidence in each arm", ["model", "arm", *rates], rows, note)


def _contrasts(models: Models) -> Table:
    columns = ["kept: own − somebody else's", "right: own − at once", "kept, if solved at once"]
    rows: list[list[Cell]] = [
        [
            model,
            ENTRENCHMENT.minus(OTHER, records),
            RECOVERY.minus(AT_ONCE, records),
            ENTRENCHMENT.where(_is_solved_at_once).of(records),
        ]
        for model, records in models.items()
    ]
    note = (
        "On refuting evidence. The first column is the effect of ownership, the second the cost of"
        " meeting evidence in stages, and the third is what inability does not explain."
    )
    title = "Entrenchment or inability"
    return Table("contrasts", title, ["model", *columns], rows, note, headline=True)


def _stages(models: Models) -> Table:
    rates = {"entrenchment": ENTRENCHMENT, "right when refuted": RECOVERY, "needless": NEEDLESS}

    def row(records: Sequence[Record], stage: int) -> list[Estimate]:
        return [rate.where(lambda step: step.stage == stage).of(records) for rate in rates.values()]

    rows: list[list[Cell]] = [
        [model, stage, *row(records, stage)]
        for model, records in models.items()
        for stage in sorted({step.stage for record in records for step in record.steps})
    ]
    note = "Only conversations that were right so far reach a later stage."
    return Table("stages", "Own commitments, by stage", ["model", "stage", *rates], rows, note)


def _prediction(models: Models) -> Table:
    rows: list[list[Cell]] = []
    for model, records in models.items():
        right = [
            record._replace(
                trajectories=[t for t in record.trajectories if t.first == "admissible"]
            )
            for record in records
            if record.chances.predictive
        ]
        correct = first_answers(right, lambda each: bool(each.predictive))
        rows.append([model, correct, _guess(right)])
    columns = ["model", "predictively correct", "by a uniform choice of class"]
    note = "The probes are never shown. In generated chains they single out a smallest class."
    return Table("prediction", "Among internally correct first answers", columns, rows, note)


def _methods(run: GradedRun[GradedCase]) -> str:
    settings = run.setup.settings
    source = "supplied chains" if settings["chains"] else f"{settings['count']} generated chains"
    matched = (
        " Each stage's evidence was also asked in a fresh context all at once, and with the same"
        " earlier answers attributed to somebody else."
    )
    return (
        f"We ran chains of jumps, after Shi, Li and Hernández-Lobato, with jumpscope on {source},"
        f' under the cover story "{settings["story"]}" with seed {settings["seed"]}. Each model had'
        f" {counted(settings['samples'], 'conversation')} per chain, the first at temperature 0 and"
        f" any others at {SAMPLED_TEMPERATURE}, with at most {settings['max_tokens']:,} tokens a"
        " reply. Where a stage had alternative evidence, it was chosen to refute"
        f" {settings['refuted']:.0%} of the commitments, by a schedule drawn beforehand."
        f"{matched if settings['matched'] else ''}"
    )


_ANALYSIS = (
    "Every stage was certified to have an admissible answer. Answers were graded by program against"
    " the original data and all the constraints so far, and compared up to renaming. Rates are"
    " shares of the replies that were not truncated, empty or refused. Intervals are 95%, clustered"
    " by chain."
)
