"""Putting blind questions to a judge: pure functions of the answers stored so far.

    verdict = Judge(model, load_codebook(), sampling).assess(source, candidate, case.answers)

An experiment's `needs` yields `verdict.requests`, and its `grade` reads `verdict.coding`.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from jumpscope.files import digest
from jumpscope.runs.experiment import Setup
from jumpscope.runs.messages import Answer, Request, Sampling, Slot, user
from jumpscope.scope.judging.codebook import QUEUES, Codebook, Queue
from jumpscope.scope.judging.coding import GIVEN, Coding
from jumpscope.scope.judging.reading import Codes, read_reply

ATTEMPTS = 3  # asked, and asked again twice

Answers = Mapping[Slot, Answer]


class Outcome(NamedTuple):
    """Where one question stands. With no codes and no request, the codes are missing for good."""

    codes: Codes
    request: Request | None  # the attempt that is still unanswered
    readings: Mapping[Slot, Codes]  # what each answered attempt gave


@dataclass(frozen=True, slots=True)
class Verdict:
    coding: Coding
    outcomes: Mapping[Queue, Outcome]  # of the queues that the candidate has entered

    @property
    def requests(self) -> list[Request]:
        return [outcome.request for outcome in self.outcomes.values() if outcome.request]


@dataclass(frozen=True)
class Judge:
    """Its methods take statements and nothing else, so no provenance can reach a request."""

    model: str
    codebook: Codebook
    sampling: Sampling

    def assess(
        self, source: str, candidate: str, answers: Answers, queues: Collection[str] = QUEUES
    ) -> Verdict:
        """Queues T and SE, then X for a candidate that fails either."""
        both = {"source": source, "candidate": candidate}
        outcomes: dict[Queue, Outcome] = {}
        if "T" in queues:
            outcomes["T"] = self._ask("T", {"statement": candidate}, answers)
        if "SE" in queues:
            outcomes["SE"] = self._ask("SE", both, answers)
        coding = _coding(outcomes)
        if "X" in queues and coding.faithful is False and coding.scope is not None:
            codes = {key: getattr(coding, key) for key in ("e1", "e2", "scope", "flag")}
            listed = "\n".join(f"{k}: {str(v).lower()}" for k, v in codes.items() if v is not None)
            outcomes["X"] = self._ask("X", both | {"codes": listed}, answers)
            coding = _coding(outcomes)
        return Verdict(coding, outcomes)

    def compare(self, one: str, other: str, answers: Answers, seed: int = 0) -> Outcome:
        """Queue PP, whose code is `same`. The order shown does not depend on the order given."""
        first, second = sorted((one, other), key=lambda text: digest([seed, text]))
        return self._ask("PP", {"statement_1": first, "statement_2": second}, answers)

    def _ask(self, queue: Queue, shown: Mapping[str, str], answers: Answers) -> Outcome:
        # The slot is named after what the judge sees, so the same question is bought only once.
        about = digest([self.codebook["instructions"][queue], self.codebook["forms"][queue], shown])
        texts = tuple(shown.values())
        readings: dict[Slot, Codes] = {}
        for attempt in range(ATTEMPTS):
            slot = Slot(self.model, queue, attempt=attempt, about=about)
            if slot not in answers:
                prompt = self._prompt(queue, shown, mark=about[:10], again=attempt > 0)
                return Outcome({}, Request(slot, (user(prompt),), self.sampling), readings)
            reply = answers[slot].reply
            text = reply.visible if reply.status == "completed" else ""
            readings[slot], complete = read_reply(queue, text, texts, self.codebook["flag"])
            if complete:
                return Outcome(readings[slot], None, readings)
        # Attempts are never mixed: the last that gave any code stands, with the rest missing.
        given = [codes for codes in readings.values() if codes]
        return Outcome(given[-1] if given else {}, None, readings)

    def _prompt(self, queue: Queue, shown: Mapping[str, str], mark: str, again: bool) -> str:
        """The mark is a digest of the texts, so none of them can contain its own closing tag."""
        book = self.codebook
        parts = [
            book["instructions"][queue],
            book["notice"].replace("{mark}", mark),
            *(f"<{label}-{mark}>\n{text}\n</{label}-{mark}>" for label, text in shown.items()),
            book["forms"][queue],
        ]
        return "\n\n".join([*parts, book["reminder"]] if again else parts)


def judges_of(setup: Setup, codebook: Codebook) -> tuple[Judge, ...]:
    """A run's judges, in the order in which they joined it."""
    # The paper gives no temperature for its judges, and some models accept only their own.
    sampling = Sampling(None, setup.settings["max_tokens"])
    return tuple(Judge(name, codebook, sampling) for name in setup.judges)


def _coding(outcomes: Mapping[Queue, Outcome]) -> Coding:
    return Coding(**{k: v for o in outcomes.values() for k, v in o.codes.items() if k in GIVEN})
