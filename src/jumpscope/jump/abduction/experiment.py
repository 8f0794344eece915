"""Abduction as an experiment, and the plan that a user's choices make of it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from jumpscope.errors import InputError, LimitError
from jumpscope.jump.abduction.baselines import BASELINES
from jumpscope.jump.abduction.cases import grade, needs
from jumpscope.jump.abduction.generation import LEVELS, generate
from jumpscope.jump.abduction.prompts import shipped_materials
from jumpscope.jump.abduction.report import report
from jumpscope.runs.experiment import Experiment, Item, Plan

DEFAULT_LEVELS = (1, 2, 3, 4)
MAX_TASKS = 5_000
MAX_SAMPLES = 1_000

EXPERIMENT = Experiment("abduce", needs, grade, report, BASELINES)


def plan(
    count: int = 12,
    levels: Sequence[int] = DEFAULT_LEVELS,
    *,
    seed: int = 0,
    samples: int = 1,
    max_tokens: int = 32_000,
) -> Plan:
    """`count` tasks from `seed`, each to be answered `samples` times by every model.

    The tasks take the `levels` in turn. A level, from 1 to 5, is the number of hidden constraints.
    They are generated, and their examples proved sufficient, when a run folder is started.
    """
    chosen = sorted(set(levels or DEFAULT_LEVELS))
    if unknown := [level for level in chosen if level not in LEVELS]:
        raise InputError(f"there is no level {unknown[0]}; choose from 1 to {max(LEVELS)}")
    for option, value in {"count": count, "samples": samples, "max-tokens": max_tokens}.items():
        if value < 1:
            raise InputError(f"--{option} must be at least 1")
    for option, value, most in (("count", count, MAX_TASKS), ("samples", samples, MAX_SAMPLES)):
        if value > most:
            raise LimitError(f"--{option} must be at most {most:,}")

    def items() -> Iterator[Item]:
        for number, task in enumerate(islice(generate(chosen, seed), count), 1):
            yield Item(f"task-{number:04}", task.to_json())

    settings = {
        "count": count,
        "level": chosen,
        "seed": seed,
        "samples": samples,
        "max_tokens": max_tokens,
    }
    return Plan(EXPERIMENT, settings, shipped_materials(), items)
