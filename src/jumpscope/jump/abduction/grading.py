"""A proposal against the hidden constraints, by what it admits. No grade depends on a clock."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from jumpscope.certify.constraints import Constraint
from jumpscope.certify.instance import Instance
from jumpscope.certify.notation.syntax import shortened
from jumpscope.errors import InputError, LimitError
from jumpscope.jump.abduction.notation import leading
from jumpscope.jump.abduction.reading import proposed
from jumpscope.jump.abduction.space import mask_of, members
from jumpscope.jump.abduction.tasks import Task
from jumpscope.jump.abduction.vocabulary import form_of
from jumpscope.jump.answers import write_answer
from jumpscope.runs.messages import Reply

MAX_CONSTRAINTS = 100
MAX_CONSTRAINT_TEXT = 2_000  # characters
MAX_ARROWS = 2_000  # in all its paths, with powers spelled out

Kind = Literal[
    "equivalent",
    "fits_examples",
    "contradicts_examples",
    "malformed",
    "ill_typed",
    "too_large",
    "truncated",
    "empty",
    "refused",
]
KINDS: tuple[Kind, ...] = get_args(Kind)

_SYNTAX_ERROR = re.compile(r'": (?:expected |there is no constraint )')


class _Malformed(InputError):
    """Not in the language at all, where an ill-typed constraint only misuses names."""


@dataclass(frozen=True)
class Grade:
    """The fields after `reason` are None unless the reply holds a proposal that can be read."""

    grade: Kind
    reason: str
    proposal: tuple[str, ...] | None = None
    length: int | None = None
    allowed: bool | None = None  # within the length and the vocabulary that the prompt states
    excludes_kan: bool | None = None
    jaccard: float | None = None  # over the labelled extensions of the classes not shown
    jaccard_classes: float | None = None
    wrongly_accepted: int | None = None  # labelled extensions, shown or not
    wrongly_rejected: int | None = None
    counterexample: str | None = None  # the tables of an extension on which the two differ

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def grade(task: Task, text: str, finish_reason: str | None = "stop") -> Grade:
    """The grade of one reply. The text is only ever parsed, never executed."""
    reply = Reply(text, finish_reason)
    status = reply.status
    if status != "completed":
        return Grade(status, f"the reply was {status}")
    try:
        constraints = _constraints(task.instance, reply.visible)
    except LimitError as error:
        return Grade("too_large", str(error))
    except InputError as error:
        return Grade("malformed" if isinstance(error, _Malformed) else "ill_typed", str(error))
    return grade_constraints(task, constraints)


def grade_constraints(task: Task, constraints: Sequence[Constraint]) -> Grade:
    """The grade of a proposal that has been parsed."""
    space, target = task.space, task.target
    admitted = space.admitted(constraints)
    differing, unseen = admitted ^ target, space.everything ^ task.shown
    overlap = space.overlap(admitted & unseen, target & unseen)
    # An example that it gets wrong is the plainest evidence; otherwise, the smallest extension.
    witness = next(members(differing & task.shown or differing), None)
    kind, reason = _verdict(task, constraints, witness)
    excesses = _excesses(task, constraints)
    return Grade(
        kind,
        "; ".join([reason, *excesses]),
        proposal=tuple(map(str, constraints)),
        length=len(constraints),
        allowed=not excesses,
        excludes_kan=not admitted & mask_of(task.kans),
        jaccard=overlap.extensions,
        jaccard_classes=overlap.classes,
        wrongly_accepted=space.count(differing & admitted),
        wrongly_rejected=space.count(differing & target),
        counterexample=None
        if witness is None
        else write_answer(task.instance, space.functors[witness]),
    )


def _constraints(instance: Instance, reply: str) -> list[Constraint]:
    elements = (name for names in instance.observed.values() for name in names)
    names = [*instance.category.objects, *instance.category.arrows, *elements]
    spelling = {name.lower(): name for name in names}
    if (texts := proposed(reply, spelling)) is None:
        raise _Malformed("the reply proposes no constraints")
    _limit(len(texts), MAX_CONSTRAINTS, "the proposal", "constraints")
    constraints, arrows = [], 0
    for text in texts:
        _limit(len(text), MAX_CONSTRAINT_TEXT, "a constraint", "characters")
        respelt = re.sub(r"\w+", lambda word: spelling.get(word[0].lower(), word[0].lower()), text)
        constraints.append(_parsed(instance, respelt))
        arrows += sum(len(path.arrows) for path in constraints[-1].paths)
        _limit(arrows, MAX_ARROWS, "the proposal", "arrows in its paths")
    return list(dict.fromkeys(constraints))


def _parsed(instance: Instance, text: str) -> Constraint:
    try:
        return instance.parse_constraint(text)
    except InputError as error:
        if _SYNTAX_ERROR.search(str(error)):
            raise _Malformed(error) from None
        if leading(text)[1]:  # the parser took a word of prose for a name
            raise _Malformed(f'"{shortened(text)}" is not in the constraint language') from None
        raise


def _limit(amount: int, limit: int, what: str, units: str) -> None:
    if amount > limit:
        raise LimitError(f"{what} has more than {limit:,} {units}")


def _verdict(
    task: Task, constraints: Sequence[Constraint], witness: int | None
) -> tuple[Kind, str]:
    if witness is None:
        return "equivalent", "it admits exactly what the hidden constraints admit"
    functor = task.space.functors[witness]
    if broken := task.instance.broken_constraints(functor):
        fault = f"it accepts the counterexample, which breaks the hidden {broken[0]}"
    else:
        culprit = next(each for each in constraints if not each.holds(functor))
        fault = f"its {culprit} rejects the counterexample, which the hidden constraints accept"
    if witness in task.examples:
        return "contradicts_examples", f"{fault}, and which was shown"
    return "fits_examples", fault


def _excesses(task: Task, constraints: Sequence[Constraint]) -> list[str]:
    foreign = sorted({form_of(each) for each in constraints} - set(task.forms))
    excesses = [f"{form} is not among the allowed forms" for form in foreign]
    if len(constraints) > task.length:
        excesses.append(f"it has {len(constraints)} constraints, and the limit is {task.length}")
    return excesses
