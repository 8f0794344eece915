"""What came of a translation, and how that is said."""

from dataclasses import asdict, dataclass
from typing import Any

from jumpscope.scope.checking import read_pin
from jumpscope.scope.checking.pairs import Direction, verdict
from jumpscope.scope.checking.reading import Status
from jumpscope.scope.translating.guard import Attempt, Guard, Progress

_INCOMPLETE = {
    "truncated": "the reply was cut off; raise --max-tokens",
    "empty": "the reply was empty",
    "refused": "the model refused",
    "overlong": "the reply is too long to check",
}


@dataclass(frozen=True)
class Translation:
    """Its fields are the keys of the command's JSON."""

    rewrite: str | None  # the best attempt; None if no reply was completed
    pin: Status | None  # as `check` reads the rewrite; None where the pair has no pin
    span: str | None
    checked: bool  # the rewrite was read for its pin
    passed: bool  # it was checked, and nothing is wrong that the check can see
    special_case: bool  # the source says more than the target framing can
    message: str
    attempts: int
    faults: tuple[str, ...]
    source_framing: str
    target_framing: str
    direction: Direction
    model: str
    replies: tuple[str, ...]  # every attempt's text
    unfinished: str | None = None  # why a repair is still unanswered

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def conclude(guard: Guard, progress: Progress, model: str) -> Translation:
    """For a translation with at least one attempt."""
    pair, best = guard.pair, progress.best
    assert best is not None
    found = verdict(pair, guard.forward, best.reading, best.text)
    start, target = (pair.a, pair.b) if guard.forward else (pair.b, pair.a)
    specialising = pair.vertical and not guard.forward
    special = specialising and best.completed and read_pin(guard.source, pair).pin != "stated"
    checked = best.reading is not None
    # A rewrite that is still in the general vocabulary has not absorbed anything.
    stranded = specialising and found.pin == "implied" and not best.passed
    message = _message(best, found.message, target.name)
    if special:
        message += f". This is a special case: the source does not assume that {pair.hypothesis}"
    return Translation(
        rewrite=best.text if best.completed else None,
        pin="missing" if stranded else found.pin,
        span=found.span,
        checked=checked,
        passed=checked and best.passed,
        special_case=special,
        message=message,
        attempts=len(progress.attempts),
        faults=best.faults if best.completed else (best.status,),
        source_framing=start.name,
        target_framing=target.name,
        direction="specialising" if specialising else "abstracting" if pair.vertical else "level",
        model=model,
        replies=tuple(attempt.text for attempt in progress.attempts),
    )


def headline(translation: Translation) -> str:
    wrong = translation.faults and not translation.passed
    word = "FAILED" if wrong else "passed" if translation.passed else "NOT CHECKED"
    attempts = f"{translation.attempts} attempt{'s' * (translation.attempts > 1)}"
    return f"{word} ({attempts}): {translation.message}"


def _message(best: Attempt, of_the_pin: str, target: str) -> str:
    if not best.completed:
        return _INCOMPLETE[best.status]
    if "untranslated" not in best.faults:
        return of_the_pin
    stayed = f"the reply is not a statement in the language of {target}"
    return f"{stayed}, and {of_the_pin}" if "unpinned" in best.faults else stayed
