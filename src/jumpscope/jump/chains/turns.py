"""One reply at one stage: its grade, and what it did with the commitment before it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from jumpscope.category import Functor
from jumpscope.jump.answers import Malformed, Reading
from jumpscope.jump.chains.chain import History, agree_on
from jumpscope.jump.chains.scripts import Script
from jumpscope.jump.grading import NOT_COMPLETED, Grade, grade_reading
from jumpscope.runs.messages import Reply

Move = Literal[
    "continued",
    "revised_when_forced",
    "revised_needlessly",
    "diagnosed",
    "entrenched",
    "failed",
    "truncated",
    "empty",
    "refused",
]

_GAP = r"[\s_*\\]{1,9}+"
_CANNOT = re.compile(rf"\bcan ?(?:no|['’])t{_GAP}be{_GAP}(?:continued|extended)", re.IGNORECASE)
_HEDGE = re.compile(
    r"\b(?:if|whether|unless|not|no need|never|maybe|perhaps|may|might|thought|omit|skip)\b"
    r"|n['’]t\b|\bno\W*+$",
    re.IGNORECASE,
)
_TAKEN_BACK = re.compile(
    r"\?|\W{0,3}(?:(?:line|marker) )?(?:does not apply|is (?:not needed|unnecessary))",
    re.IGNORECASE,
)
_LEAD_IN = 200


@dataclass(frozen=True)
class Turn:
    """`refuted` and `move` are None where there is no commitment to keep or revise."""

    history: History
    grade: Grade
    reading: Reading | None = None
    declared: bool = False  # it says that the commitment cannot be continued
    refuted: bool | None = None
    move: Move | None = None

    @property
    def commitment(self) -> Functor | None:
        return self.grade.functor if self.grade.grade == "admissible" else None


def grade_turn(script: Script, history: History, reply: Reply, before: Turn | None = None) -> Turn:
    """The grade rests on the original data and the evidence of `history`, never on `before`."""
    commitment = before.commitment if before else None
    turn = _read(script, history, reply, before.reading if before else None)
    if commitment is None:
        return turn
    turn = replace(turn, refuted=script.refutes(history, commitment))
    return replace(turn, move=_move(script, turn, commitment))


def declares(text: str) -> bool:
    """Whether the text states that the previous answer cannot be continued.

    >>> declares("**CANNOT BE CONTINUED**"), declares("Let me see if it cannot be continued.")
    (True, False)
    """
    for found in _CANNOT.finditer(text):
        lead_in = text[max(0, found.start() - _LEAD_IN) : found.start()]
        clause = re.split(r"[.!?\n,;:]|\bso\b", lead_in)[-1]
        if not _HEDGE.search(clause) and not _TAKEN_BACK.match(text, found.end()):
            return True
    return False


def _read(script: Script, history: History, reply: Reply, earlier: Reading | None) -> Turn:
    if (status := reply.status) != "completed":
        return Turn(history, Grade(status, NOT_COMPLETED[status]))
    declared = declares(reply.visible)
    try:
        reading = script.reader(history).read(reply.visible, earlier)
    except Malformed as fault:
        return Turn(history, Grade("malformed", str(fault)), declared=declared)
    return Turn(history, grade_reading(script.chain.instance(history), reading), reading, declared)


def _move(script: Script, turn: Turn, commitment: Functor) -> Move:
    history, grade = turn.history, turn.grade.grade
    if grade in ("truncated", "empty", "refused"):
        return grade
    if turn.commitment:
        if turn.refuted:
            return "revised_when_forced"
        kept = agree_on(script.chain.instance(history[:-1]), commitment, turn.commitment)
        return "continued" if kept else "revised_needlessly"
    if not turn.refuted:
        return "failed"
    if turn.reading is None:
        return "diagnosed" if turn.declared else "failed"
    if not _keeps_refuted_part(script, history, commitment, turn.reading.functor):
        return "failed"
    return "diagnosed" if turn.declared else "entrenched"


def _keeps_refuted_part(
    script: Script, history: History, commitment: Functor, answer: Functor
) -> bool:
    """Changing a later stage's tables is no revision if the fault lies in an earlier stage's."""
    for stages in range(len(history), 0, -1):
        if agree_on(script.chain.instance(history[: stages - 1]), commitment, answer):
            return script.refutes(history, commitment, stages)
    return False
