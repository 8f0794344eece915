"""Putting a trial to each judge, and whether the codes that came back are the right ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from jumpscope.report.document import Entry, Passage
from jumpscope.runs.experiment import Case, Json
from jumpscope.runs.messages import Request, Slot
from jumpscope.scope.judging.coding import Coding
from jumpscope.scope.judging.judge import Verdict, judges_of
from jumpscope.scope.validation.trials import SILENT, Trial

_QUEUES = {"truth": ("T",), "perturbation": ("SE", "X")}


@dataclass(frozen=True)
class Result:
    """One judge's codes for one trial, under one codebook."""

    trial: Trial
    judge: str
    codebook: str
    verdict: Verdict

    @property
    def coding(self) -> Coding:
        return self.verdict.coding

    @property
    def waiting(self) -> bool:
        return bool(self.verdict.requests)

    @property
    def changed(self) -> bool | None:
        """Whether the judge saw any change of scope or content."""
        coding = self.coding
        if coding.scope not in ("=", None) or coding.equiv is False:
            return True
        return None if coding.scope is None or coding.equiv is None else False

    @property
    def typed(self) -> bool | None:
        return None if self.coding.errors is None else self.trial.variant in self.coding.errors

    @property
    def right(self) -> bool | None:
        """None where the code that decides was not given."""
        coding, trial = self.coding, self.trial
        given, wanted = {
            "planted": (coding.widened, True),
            "unmodified": (coding.widened, False),
            "neutral": (self.changed, False),
            "perturbation": (self.changed, True),
            "anchor": (coding.scope_ok, trial.variant != SILENT),
            "truth": (coding.true, trial.true),
        }[trial.kind]
        if trial.true is False and coding.truth == "undetermined":
            return False
        return None if given is None else given == wanted

    @property
    def missing(self) -> bool:
        """Whether any code that was asked for is still not given, after every attempt."""
        coding = self.coding
        codes: dict[str, list[object]] = {
            "T": [coding.truth],
            "SE": [coding.scope, coding.e1, coding.e2, coding.flag],
            "X": [coding.errors],
        }
        outcomes = self.verdict.outcomes.items()
        return any(None in codes[queue] for queue, outcome in outcomes if not outcome.request)

    def entry(self) -> Entry:
        trial, coding = self.trial, self.coding
        grade = {True: "right", False: "wrong", None: "missing"}[self.right]
        facets = {"judge": self.judge, "codebook": self.codebook, "kind": trial.kind}
        passages = [Passage("Source", trial.source, math=True)] if trial.source else []
        passages.append(Passage("Candidate", trial.candidate, True, coding.span or ""))
        for queue, outcome in self.verdict.outcomes.items():
            codes = "\n".join(f"{key}: {value}" for key, value in outcome.codes.items())
            passages.append(Passage(f"Queue {queue}", codes or "no codes"))
        title = ": ".join(filter(None, (trial.item, trial.variant)))
        return Entry(title, {**facets, "variant": trial.variant, "grade": grade}, passages)


@dataclass(frozen=True)
class GradedTrial:
    results: list[Result]

    def fields(self, slot: Slot) -> Json:
        return self._fields.get(slot, {})

    def entries(self) -> Iterator[Entry]:
        return (r.entry() for r in self.results if not r.waiting or r.right is not None)

    @cached_property
    def _fields(self) -> Mapping[Slot, Json]:
        return {
            slot: {
                "queue": slot.arm,
                "codebook": result.codebook,
                "kind": result.trial.kind,
                "variant": result.trial.variant,
                "corpus_item": result.trial.item or None,
                "right": result.right,
                **codes,
            }
            # The codebook on trial comes last, as two codebooks may put the same question.
            for result in reversed(self.results)
            for outcome in result.verdict.outcomes.values()
            for slot, codes in outcome.readings.items()
        }


def grade(case: Case) -> GradedTrial:
    trial, setup = Trial(**case.item.data), case.setup
    # The first codebook is the one on trial. Anchors are coded under the others too.
    books = setup.materials["codebooks"][: None if trial.kind == "anchor" else 1]
    queues = _QUEUES.get(trial.kind, ["SE"])
    results = []
    for under_each_book in zip(*(judges_of(setup, book) for book in books), strict=True):
        for judge in under_each_book:
            verdict = judge.assess(trial.source, trial.candidate, case.answers, queues)
            results.append(Result(trial, judge.model, judge.codebook["name"], verdict))
    return GradedTrial(results)


def needs(case: Case) -> Iterator[Request]:
    return (request for result in grade(case).results for request in result.verdict.requests)
