"""Chains as an experiment, and the plan that a user's choices make of it."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from random import Random

from jumpscope.certify.notation.syntax import located
from jumpscope.errors import InputError, LimitError
from jumpscope.jump.chains.baselines import BASELINES
from jumpscope.jump.chains.chain import Chain
from jumpscope.jump.chains.conversations import grade, needs
from jumpscope.jump.chains.files import load_chain
from jumpscope.jump.chains.generation import DEFAULT_LENGTHS, check_recipe, generate_chains
from jumpscope.jump.chains.prediction import chances
from jumpscope.jump.chains.prompts import chain_template
from jumpscope.jump.chains.report import report
from jumpscope.jump.chains.scripts import Script
from jumpscope.jump.chains.survey import survey
from jumpscope.jump.naming import nonce_naming
from jumpscope.jump.override.experiment import story_name
from jumpscope.jump.puzzles import digest
from jumpscope.jump.sources import toml_files
from jumpscope.jump.wording import DEFAULT_STORY, Story, find_story
from jumpscope.runs.experiment import Experiment, Item, Plan

DEFAULT_COUNT = 12
MAX_SAMPLES = 1_000

EXPERIMENT = Experiment("chain", needs, grade, report, BASELINES)


def plan(
    chains: str | PathLike[str] | Mapping[str, Chain] | None = None,
    *,
    count: int | None = None,
    stages: Sequence[int] = (),
    refuted: float = 0.5,
    samples: int = 1,
    matched: bool = True,
    story: str | PathLike[str] | Story = DEFAULT_STORY,
    max_tokens: int = 12_000,
    seed: int = 0,
) -> Plan:
    """Conversations in which a model commits, meets new evidence, and may go on or revise.

    `chains` is a file, a folder, or chains by name. Without it, `count` chains (by default 12) are
    generated from `seed`, taking the lengths in `stages` in turn. Each is certified before
    anything is sent, and is put to each model `samples` times.

    At each later stage, the evidence refutes the share `refuted` of the commitments, whichever they
    are, as far as the chains have outcomes to choose from. With `matched`, the same evidence is
    also asked all at once, and with the same commitment as somebody else's.
    """
    _check_numbers(refuted, samples, max_tokens)
    if chains is not None and (count is not None or stages):
        raise InputError("--count and --stages are for generated chains, not for --chains")
    given = None if chains is None else _loaded(chains)
    count, stages = DEFAULT_COUNT if count is None else count, stages or DEFAULT_LENGTHS
    check_recipe(count, stages)

    def items() -> Iterator[Item]:
        named = given or dict(generate_chains(count, stages, seed))
        aims = _aims(named, refuted, samples, Random(f"refuted {seed}"))
        for name, chain in named.items():
            with located(name):
                surveyed = survey(chain)
            naming = nonce_naming(chain.later[-1].setting if chain.later else chain.first, seed)
            histories, odds = list(surveyed.points), chances(chain, surveyed)
            yield Item(name, Script(name, chain, naming, histories, aims[name], odds).to_json())

    settings = {
        "chains": given and digest({name: chain.document for name, chain in given.items()}),
        "count": None if given else count,
        "stages": None if given else list(stages),
        "refuted": refuted,
        "samples": samples,
        "matched": matched,
        "story": story_name(story),
        "max_tokens": max_tokens,
        "seed": seed,
    }
    materials = {"template": chain_template(), "story": find_story(story).model_dump()}
    return Plan(EXPERIMENT, settings, materials, items)


def _loaded(chains: str | PathLike[str] | Mapping[str, Chain]) -> Mapping[str, Chain]:
    if not isinstance(chains, Mapping):
        return {path.name: load_chain(path) for path in toml_files(chains)}
    if not chains:
        raise InputError("there are no chains to run")
    return chains


def _aims(
    chains: Mapping[str, Chain], share: float, samples: int, random: Random
) -> dict[str, list[list[bool]]]:
    """Which commitments to refute: the exact share at each stage, dealt out before any is made."""
    aims = {name: [[False] * len(c.later) for _ in range(samples)] for name, c in chains.items()}
    dealt = 0
    for stage in range(max(len(chain.later) for chain in chains.values())):
        rows = [
            row
            for name, chain in chains.items()
            if stage < len(chain.later) and len(chain.later[stage].outcomes) > 1
            for row in aims[name]
        ]
        for row in sorted(rows, key=lambda _: random.random()):
            row[stage] = int((dealt + 1) * share + 0.5) > int(dealt * share + 0.5)
            dealt += 1
    return aims


def _check_numbers(refuted: float, samples: int, max_tokens: int) -> None:
    if not 0 <= refuted <= 1:
        raise InputError("--refuted must be a share from 0 to 1")
    if min(samples, max_tokens) < 1:
        raise InputError("--samples and --max-tokens must be at least 1")
    if samples > MAX_SAMPLES:
        raise LimitError(f"--samples must be at most {MAX_SAMPLES:,}")
