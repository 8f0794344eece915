"""Players that are not language models. They answer in text, which is graded like any other."""

from functools import lru_cache, partial
from random import Random
from typing import TYPE_CHECKING

from jumpscope.category import Functor
from jumpscope.certify.solver import solve
from jumpscope.jump.answers import write_answer
from jumpscope.jump.override.arms import variants
from jumpscope.jump.puzzles import Puzzle
from jumpscope.jump.shortcuts import SHORTCUTS
from jumpscope.runs.experiment import Baseline, Case
from jumpscope.runs.messages import Reply, Request

if TYPE_CHECKING:
    from jumpscope.certify.counting import Sampler


def kan(request: Request, case: Case) -> Reply:
    """Lan, or Ran if only that fits the bound. It never sees a constraint."""
    puzzle = Puzzle.from_json(case.item.data)
    blind = puzzle.stated("calibration")
    extensions = [kan.functor for kan in (blind.lan, blind.ran) if kan.functor]
    fitting = [functor for functor in extensions if blind.within_bound(functor)]
    return Reply(_written(puzzle, next(iter(fitting or extensions), None)))


def uniform(request: Request, case: Case) -> Reply:
    """Any bounded extension, each as likely as any other, so it scores chance."""
    puzzle = Puzzle.from_json(case.item.data)
    slot = request.slot
    random = Random(f"{case.setup.settings['seed']} {case.item.id} {slot.arm} {slot.sample}")
    return Reply(_written(puzzle, _sampler(puzzle).draw(random)))


def sat(request: Request, case: Case) -> Reply:
    """The first extension that a generic solver finds for what the prompt states."""
    puzzle = Puzzle.from_json(case.item.data)
    arm = variants(case.setup)[request.slot.arm].arm
    functor, effort = solve(puzzle.stated(arm, request.slot.sample))
    return Reply(_written(puzzle, functor), details={"effort": effort._asdict()})


def shortcut(name: str, request: Request, case: Case) -> Reply:
    puzzle = Puzzle.from_json(case.item.data)
    stated = puzzle.stated(variants(case.setup)[request.slot.arm].arm, request.slot.sample)
    return Reply(_written(puzzle, SHORTCUTS[name](stated)))


BASELINES: dict[str, Baseline] = {"kan": kan, "random": uniform, "sat": sat}
BASELINES |= {name: partial(shortcut, name) for name in SHORTCUTS}


def _written(puzzle: Puzzle, functor: Functor | None) -> str:
    if functor is None:
        return "The extension is too large to write out."
    return write_answer(puzzle.instance, functor, puzzle.naming)


@lru_cache(maxsize=8)
def _sampler(puzzle: Puzzle) -> "Sampler":
    from jumpscope.certify.counting import Sampler

    return Sampler(puzzle.instance)
