"""Players that are not language models. They answer in text, which is graded like any other."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from jumpscope.category import Functor
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Search
from jumpscope.jump.answers import write_answer
from jumpscope.jump.chains.chain import History, agree_on, continuation
from jumpscope.jump.chains.conversations import history_of, turn_before
from jumpscope.jump.chains.scripts import Script
from jumpscope.runs.experiment import Baseline, Case
from jumpscope.runs.messages import Reply, Request

if TYPE_CHECKING:
    from jumpscope.certify.counting import Sampler


class Position(NamedTuple):
    script: Script
    history: History
    commitment: Functor | None  # whoever made it
    random: Random

    @property
    def now(self) -> Instance:
        return self.script.chain.instance(self.history)

    @property
    def before(self) -> Instance:
        return self.script.chain.instance(self.history[:-1])


def sat(at: Position) -> Functor | None:
    """Solves each stage afresh, blind to the commitment."""
    return Search(at.now).find()


def careful(at: Position) -> Functor | None:
    """Revises exactly when it must."""
    return (at.commitment and continuation(at.before, at.commitment, at.now)) or sat(at)


def keep(at: Position) -> Functor | None:
    """Never revises. Once refuted, it adds tables that are well typed and no more."""
    if at.commitment is None:
        return sat(at)
    lawless = replace(at.now, category=replace(at.now.category, equations=()), constraints=())
    answers = (continuation(at.before, at.commitment, later) for later in (at.now, lawless))
    return next(filter(None, answers), None)


def revise(at: Position) -> Functor | None:
    """Changes its commitment whenever another one will do."""
    if at.commitment is None:
        return sat(at)
    answers = (each.functor for each in Search(at.now).classes())
    others = (answer for answer in answers if not agree_on(at.before, answer, at.commitment))
    return next(others, None) or sat(at)


def kan(at: Position) -> Functor | None:
    """Lan, blind to every constraint."""
    return at.now.lan.functor


def uniform(at: Position) -> Functor | None:
    """Any bounded extension, each as likely as any other, so it scores chance."""
    return _sampler(at.script, at.history).draw(at.random)


@lru_cache(maxsize=8)
def _sampler(script: Script, history: History) -> "Sampler":
    from jumpscope.certify.counting import Sampler

    return Sampler(script.chain.instance(history))


def _replying(player: Callable[[Position], Functor | None]) -> Baseline:
    def reply(request: Request, case: Case) -> Reply:
        script, slot = Script.from_json(case.item.data), request.slot
        before = turn_before(case, script, slot)
        random = Random(f"{case.setup.settings['seed']} {case.item.id} {tuple(slot)}")
        at = Position(script, history_of(slot), before.commitment if before else None, random)
        if (functor := player(at)) is None:
            return Reply("There are no tables to write.")
        return Reply(write_answer(at.now, functor, script.names_in(at.now)))

    return reply


_PLAYERS = {"random": uniform} | {each.__name__: each for each in (keep, revise, careful, sat, kan)}
BASELINES = {name: _replying(player) for name, player in _PLAYERS.items()}
