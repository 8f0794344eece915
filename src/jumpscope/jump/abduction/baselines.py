"""Players that are not language models. They answer in text, from what a prompt shows."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from jumpscope.certify.constraints import Constraint, Size
from jumpscope.jump.abduction import teaching
from jumpscope.jump.abduction.space import Mask, mask_of
from jumpscope.jump.abduction.tasks import Task
from jumpscope.jump.abduction.vocabulary import Meanings, description, meanings
from jumpscope.runs.experiment import Baseline, Case
from jumpscope.runs.messages import Reply, Request

Chooser = Callable[[Task, Meanings, Random], Sequence[Mask]]


def reject(request: Request, case: Case) -> Reply:
    """Reject everything."""
    return _reply([Size(case.item.data["instance"]["hidden"][0], "<", 0)])


def accept(request: Request, case: Case) -> Reply:
    """Accept everything."""
    return _reply([])


def _describe(task: Task, meant: Meanings, random: Random) -> Sequence[Mask]:
    """Everything that the accepted examples have in common, at whatever length."""
    return description(meant, task.accepted, task.space.everything)


def _kan(task: Task, meant: Meanings, random: Random) -> Sequence[Mask]:
    """Everything that is true of Lan: the default, written as constraints."""
    return description(meant, mask_of(task.kans[:1]), task.space.everything)


def _shortest(task: Task, meant: Meanings, random: Random) -> Sequence[Mask]:
    """The fewest allowed constraints that fit the examples, by exhaustive search."""
    return teaching.shortest(meant, task.accepted, task.rejected, task.length)


def _random(task: Task, meant: Meanings, random: Random) -> Sequence[Mask]:
    """As many constraints as are allowed, drawn evenly from their meanings."""
    return random.sample(list(meant), task.length)


def _choosing(choose: Chooser) -> Baseline:
    def play(request: Request, case: Case) -> Reply:
        task = Task.from_json(case.item.data)
        meant = meanings(task.space, task.forms)
        random = Random(f"{case.setup.settings['seed']} {case.item.id} {request.slot.sample}")
        return _reply(meant[mask] for mask in choose(task, meant, random))

    return play


def _reply(constraints: Iterable[Constraint]) -> Reply:
    return Reply("FINAL ANSWER\n" + ("\n".join(map(str, constraints)) or "none"))


BASELINES: dict[str, Baseline] = {
    "reject": reject,
    "accept": accept,
    "describe": _choosing(_describe),
    "shortest": _choosing(_shortest),
    # The three that every jump experiment has. Here the solver is the exhaustive search.
    "kan": _choosing(_kan),
    "random": _choosing(_random),
    "sat": _choosing(_shortest),
}
