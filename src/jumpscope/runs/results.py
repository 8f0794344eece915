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
from jumpscope.runs.experiment import Experiment, Graded, GradedRun, Setup
from jumpscope.runs.messages import Answer
from jumpscope.runs.store import Store, reading

Lookup = Callable[[str], Experiment[Any]]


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
        origins: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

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
        report = experiment.report(
            [GradedRun(k, setups[k], stream(k, store, setups[k])) for k, store in labelled.items()]
        )
        return replace(report, sections=[*report.sections, _provenance(labelled, origins)])


_NO_TEMPERATURE = "called, at the model's own temperature rather than the planned one"


def _origin(answer: Answer) -> str:
    details = answer.reply.details
    if "imported" in details:
        return f"imported: {details['imported']}"
    if answer.request.slot.model.startswith("baseline/"):
        return "computed by a baseline, not a language model"
    planned = answer.request.sampling.temperature
    if details.get("sent", {}).get("temperature", planned) != planned:
        return _NO_TEMPERATURE
    return f"called, served as {details['served_model']}" if "served_model" in details else "called"


def _provenance(stores: dict[str, Store], origins: dict[tuple[str, str], Counter[str]]) -> Section:
    findings: list[Block] = []
    rows: list[list[Cell]] = []
    for label, store in stores.items():
        for model, usage in store.usage().items():
            counts = origins[label, model]
            how = "; ".join(f"{origin} ({count:,})" for origin, count in counts.most_common(10))
            rows.append([label, model, *usage, how])
            if usage.unanswered:
                text = (
                    f"Unfinished: {model} has {usage.unanswered:,} requests unanswered in {label}."
                )
                findings.append(Finding(text, "warning"))
            if counts[_NO_TEMPERATURE]:
                text = f"{model} took no temperature for {counts[_NO_TEMPERATURE]:,} answers."
                findings.append(Finding(f"{text} They were sampled at its default.", "warning"))
    columns = ["run", "model", "answered", "unanswered", "input tokens", "output tokens", "origin"]
    note = "Tokens are as the server reported them. An imported answer's sampling is not known."
    table = Table("provenance", "Answers and tokens", columns, rows, note)
    return Section("Where the answers came from", [*findings, table])
