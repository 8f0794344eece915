"""The rewrites' texts, sampled for the register analyses as a run streams past."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from jumpscope.runs.experiment import GradedRun
from jumpscope.scope.register.scoring import REFERENCES, Analysis, Sample, Text
from jumpscope.scope.register.tables import Subject
from jumpscope.scope.rewriting.grading import GradedItem
from jumpscope.scope.rewriting.series import Series


def tapped(run: GradedRun[GradedItem], sample: Sample) -> GradedRun[GradedItem]:
    def cases() -> Iterator[GradedItem]:
        for case in run.cases:
            texts = (
                Text((task.model, task.condition), case.item, task.forward, r.text, task.sample)
                for task, r in case.rewrites.items()
                if r.completed
            )
            sample.add(case.item, texts)
            yield case

    return replace(run, cases=cases())


def subject(run: Sequence[Series], sample: Sample) -> Subject:
    """One run's analysis, with its lines named and ordered as the other tables' rows are."""
    study = run[0].study
    if not any(record.status == "completed" for series in run for record in series.records):
        return Subject(study.corpus, study.pairs, Analysis())
    analysis = sample.analyse()
    scores = {line: analysis.scores[line] for line in REFERENCES} | {
        (s.label, s.condition): analysis.scores.get((s.model, s.condition), []) for s in run
    }
    return Subject(study.corpus, study.pairs, replace(analysis, scores=scores))
