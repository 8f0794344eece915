"""Reading runs back: their answers, and their report with where those answers came from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from jumpscope.errors import InputError
from jumpscope.files import Row
from jumpscope.report.document import Block, Cell, Entry, Finding, Report, Section, Table
from jumpscope.runs.comparing import mixed_settings
from jumpscope.runs.experiment import Experiment, Graded, GradedRun, Setup
from jumpscope.runs.messages import Answer
from jumpscope.runs.store import REGISTRATION, Store, reading

Lookup = Callable[[str], Experiment[Any]]
Origins = defaultdict[tuple[str, str], Counter[str]]  # by run and model


def answer_rows(folder: Path, experiment_named: Lookup) -> Iterator[Row]:
    """Every stored answer, with the grade or codes that today's grader gives it."""
    with reading(folder) as store:
        experiment = experiment_named(store.experiment)
        for case in store.cases(store.setup()):
            graded = experiment.grade(case)
            for slot, answer in case.answers.items():
                request, reply = answer.request, answer.reply
                yield {
                    "id": answer.id,
                    "item": case.item.id,
                    **slot._asdict(),
                    "status": reply.status,
                    **graded.fields(slot),
                    "prompt": request.prompt,
                    "text": reply.text,
                    "finish_reason": reply.finish_reason,
                    **request.sampling._asdict(),
                    **reply.details.get("sent", {}),
                    "input_tokens": reply.input_tokens,
                    "output_tokens": reply.output_tokens,
                    "details": reply.details,
                }


def build_report(
    folders: Sequence[Path],
    experiment_named: Lookup,
    on_entry: Callable[[Entry], None] | None = None,
) -> Report:
    """The report on one run or several, in one pass that also hands out the browsable entries."""
    folders = list({folder.resolve(): folder for folder in folders}.values())
    with ExitStack() as stack:
        stores = [stack.enter_context(reading(folder)) for folder in folders]
        if len(names := {store.experiment for store in stores}) != 1:
            raise InputError(
                f"only runs of one experiment compare, not {' and '.join(sorted(names))}"
            )
        experiment = experiment_named(stores[0].experiment)
        origins: Origins = defaultdict(Counter)

        def stream(label: str, store: Store, setup: Setup) -> Iterator[Graded]:
            for case in store.cases(setup):
                for slot, answer in case.answers.items():
                    origins[label, slot.model][_origin(answer)] += 1
                graded = experiment.grade(case)
                if on_entry:
                    run = {"run": label} if len(stores) > 1 else {}
                    for entry in graded.entries():
                        on_entry(replace(entry, facets={**run, **entry.facets}))
                yield graded

        labelled = dict(zip(map(str, folders), stores, strict=True))
        setups = {label: store.setup() for label, store in labelled.items()}
        runs = [GradedRun(k, setup, stream(k, labelled[k], setup)) for k, setup in setups.items()]
        report = experiment.report(runs)
        provenance = _provenance(labelled, origins, mixed_settings(runs))
        report = replace(report, sections=[*report.sections, provenance])
        return _with_registrations(report, labelled, origins)


def _with_registrations(report: Report, stores: dict[str, Store], origins: Origins) -> Report:
    kept = {k: held for k, store in stores.items() if (held := store.attachment(REGISTRATION))}
    if not kept:
        return report
    from jumpscope.runs.registration import departures, registration_section

    found = {k: [*departures(stores[k]), *_shortfalls(k, stores[k], origins)] for k in kept}
    hashes = {label: held["sha256"] for label, held in kept.items()}
    records = [
        {"run": k, "sha256": hashes[k], "departures": [": ".join(each) for each in own]}
        for k, own in found.items()
    ]
    sections = [registration_section(hashes, found), *report.sections]
    return replace(report, sections=sections, extra={**report.extra, "registrations": records})


def _shortfalls(label: str, store: Store, origins: Origins) -> Iterator[tuple[str, str]]:
    """Where the answers are not those that the design calls for."""
    for model, usage in store.usage().items():
        if usage.unanswered:
            yield "answers", f"{model} has {usage.unanswered:,} requests unanswered"
        if count := _without_temperature(origins[label, model]):
            yield "sampling", f"{model} took no temperature for {count:,} answers"


_NO_TEMPERATURE = ", at the model's own temperature rather than the planned one"


def _origin(answer: Answer) -> str:
    details = answer.reply.details
    if "imported" in details:
        how = f"imported: {details['imported']}"
    elif answer.request.slot.model.startswith("baseline/"):
        return "computed by a baseline, not a language model"
    else:
        served = details.get("served_model")
        how = f"called, served as {served}" if served else "called"
    planned = answer.request.sampling.temperature
    as_planned = details.get("sent", {}).get("temperature", planned) == planned
    return how if as_planned else how + _NO_TEMPERATURE


def _without_temperature(origins: Counter[str]) -> int:
    return sum(count for origin, count in origins.items() if origin.endswith(_NO_TEMPERATURE))


def _provenance(stores: dict[str, Store], origins: Origins, cautions: list[Finding]) -> Section:
    findings: list[Block] = [*cautions]
    rows: list[list[Cell]] = []
    for label, store in stores.items():
        for model, usage in store.usage().items():
            counts = origins[label, model]
            how = "; ".join(f"{origin} ({count:,})" for origin, count in counts.most_common(10))
            tokens = [usage.input_tokens or None, usage.output_tokens or None]  # none reported
            rows.append([label, model, usage.answered, usage.unanswered, *tokens, how])
            if usage.unanswered:
                text = (
                    f"Unfinished: {model} has {usage.unanswered:,} requests unanswered in {label}."
                )
                findings.append(Finding(text, "warning"))
            if count := _without_temperature(counts):
                text = f"{model} took no temperature for {count:,} answers."
                findings.append(Finding(f"{text} They were sampled at its default.", "warning"))
    columns = ["run", "model", "answered", "unanswered", "input tokens", "output tokens", "origin"]
    note = "Tokens are as the server reported them. An imported answer's sampling is not known."
    table = Table("provenance", "Answers and tokens", columns, rows, note)
    return Section("Where the answers came from", [*findings, table])
