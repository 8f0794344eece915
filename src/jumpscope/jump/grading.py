"""The grade of a reply. No renaming of hidden elements changes it."""

from dataclasses import dataclass
from typing import Literal

from jumpscope.category import Functor
from jumpscope.category.functor import broken_equation
from jumpscope.certify.instance import Instance
from jumpscope.jump.answers import AnswerReader, Malformed, Reading
from jumpscope.jump.naming import Naming
from jumpscope.runs.messages import Reply

GradeName = Literal[
    "admissible",
    "kan",
    "valid_other",
    "rule_violation",
    "malformed",
    "truncated",
    "empty",
    "refused",
]
NOT_COMPLETED = {
    "truncated": "the reply reached the token limit",
    "empty": "the reply has no text outside thinking blocks",
    "refused": "the provider signalled a refusal",
}
_KAN_NAMES = {(True, True): "both", (True, False): "lan", (False, True): "ran"}


@dataclass(frozen=True, slots=True)
class Grade:
    grade: GradeName
    reason: str
    kan: str | None = None  # "lan", "ran" or "both", whatever the grade
    functor: Functor | None = None  # the answer, if it obeys the equations and the data

    @property
    def completed(self) -> bool:
        return self.grade not in NOT_COMPLETED

    def to_json(self) -> dict[str, str | None]:
        return {"grade": self.grade, "reason": self.reason, "kan": self.kan}


class Grader:
    """Grades replies to one instance. Reasons use the names in the instance's file.

    >>> from jumpscope.jump.families import pointed_chain
    >>> grader = Grader(pointed_chain([2]))
    >>> grader.grade("b1 = {p}; f0: n1 -> p; t1: p -> p; f1: p -> s1").reason
    'both Kan extensions; breaks the constraint "t1 != id"'
    """

    def __init__(self, instance: Instance, naming: Naming | None = None) -> None:
        self._instance = instance
        self._reader = AnswerReader(instance, naming)

    def grade(self, text: str | None, finish_reason: str | None = "stop") -> Grade:
        reply = Reply(text or "", finish_reason)
        if (status := reply.status) != "completed":
            return Grade(status, NOT_COMPLETED[status])
        try:
            return grade_reading(self._instance, self._reader.read(reply.visible))
        except Malformed as fault:
            return Grade("malformed", str(fault))


def grade_reading(instance: Instance, reading: Reading) -> Grade:
    if reading.altered_data:
        return Grade("rule_violation", f'line "{reading.altered_data}" changes the data')
    return grade_functor(instance, reading.functor)


def grade_functor(instance: Instance, functor: Functor) -> Grade:
    """The grade of complete tables that agree with the data."""
    if equation := broken_equation(instance.category, functor):
        return Grade("rule_violation", f'breaks the equation "{equation}"')
    kan = _KAN_NAMES.get((instance.is_lan(functor), instance.is_ran(functor)))
    if not instance.within_bound(functor):
        x = max(instance.hidden, key=functor.size)
        failure: GradeName = "rule_violation"
        reason = f"{x} has {functor.size(x)} elements, past the bound of {instance.bound}"
    elif broken := next((c for c in instance.constraints if not c.holds(functor)), None):
        failure, reason = "valid_other", f'breaks the constraint "{broken}"'
    else:
        return Grade("admissible", "meets every equation and constraint", kan, functor)
    if kan is None:
        return Grade(failure, reason, None, functor)
    which = {"both": "both Kan extensions", "lan": "Lan", "ran": "Ran"}[kan]
    return Grade("kan", f"{which}; {reason}", kan, functor)
