"""Puzzle number i of a recipe: sample a setting, plant an answer, isolate it, and check it."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from jumpscope.category import Functor
from jumpscope.certify.decision import decide
from jumpscope.certify.instance import Instance
from jumpscope.certify.integrity import Propagation, propagation
from jumpscope.errors import LimitError
from jumpscope.jump import shortcuts
from jumpscope.jump.generation import screening
from jumpscope.jump.generation.fingerprints import functor_fingerprint, split_of
from jumpscope.jump.generation.levels import LEVELS, Recipe
from jumpscope.jump.generation.lure import Lure
from jumpscope.jump.generation.planting import Ground, sample_ground
from jumpscope.jump.generation.selection import control_instance, jump_instance
from jumpscope.jump.kans import fitting_kans, kan_count, kan_is_smallest
from jumpscope.jump.naming import nonce_naming
from jumpscope.jump.puzzles import Chance, Control, Puzzle, Tags, usual_tags

MAX_ATTEMPTS = 100_000


@dataclass(frozen=True)
class Generated:
    """A certified jump instance, its certified control, and the `[meta]` table of its file."""

    instance: Instance
    control: Instance
    meta: dict[str, Any]

    @property
    def name(self) -> str:
        return name_of(Recipe(**self.meta["recipe"]), self.meta["index"])

    @property
    def tags(self) -> Tags:
        return dict(self.meta["tags"])

    def puzzle(self, seed: int = 0) -> Puzzle:
        """Ready to ask and grade, under the nonce names of `seed`. Nothing is certified again."""
        meta, counts = self.meta, self.meta["counts"]

        def chance(part: str, whole: str) -> Chance:
            value = counts[part] / int(counts[whole])
            return Chance("exact", value, value, value)

        return Puzzle(
            self.name,
            self.instance,
            nonce_naming(self.instance, seed),
            (Control(meta["control"], self.control),),
            chance=chance("admissible", "extensions"),
            tight_chance=chance("admissible", "extensions_at_tightest_bound"),
            kan_chance=chance("kan", "extensions"),
            tags={**self.tags, **usual_tags(self.instance)},
        )


def name_of(recipe: Recipe, index: int) -> str:
    return f"level{recipe.level}-lure{recipe.lure}-{index:05}"


def generate_one(recipe: Recipe, index: int) -> Generated:
    """It depends on nothing but its arguments. At an even index, no Kan extension is the smallest
    extension, and Lan and Ran differ in size; at an odd index, one of them is the smallest, except
    in a network from lure 2.

    >>> generate_one(Recipe(level=1, seed=7), 3).name
    'level1-lure1-00003'
    """
    for attempt in range(MAX_ATTEMPTS):
        with suppress(LimitError):  # too much work to count or to isolate
            if made := _attempt(recipe, index, recipe.random(index, attempt)):
                return made
    raise LimitError(f"{name_of(recipe, index)}: none of {MAX_ATTEMPTS:,} settings gave a puzzle")


def _attempt(recipe: Recipe, index: int, random: Random) -> Generated | None:
    level = LEVELS[recipe.level]
    ground = sample_ground(level, random)
    if not screening.suits(ground, recipe, index):
        return None
    lures = [Lure(ground.setting, kan) for kan in fitting_kans(ground.setting).values()]
    for answer in ground.answers():
        if not screening.is_rare_enough(ground, answer, recipe.lure):
            return None
        instance = jump_instance(ground, answer, lures[0], recipe.lure)
        if (
            not instance
            or max(lure.strength(instance.constraints) for lure in lures) != recipe.lure
        ):
            continue
        conflicts = None
        if level.search:
            conflicts = screening.conflicts(instance, answer, level.search[1])
            if not level.search[0] <= conflicts <= level.search[1]:
                return None
        control = control_instance(ground, instance, lures[0].kan)
        if not control or not all(map(screening.is_short, (instance, control))):
            continue
        solved = propagation(instance)
        if level.guarded and (solved.lookahead_solves or screening.has_shortcut(instance, answer)):
            continue
        meta: dict[str, Any] = {"version": level.version, "recipe": asdict(recipe), "index": index}
        meta["tags"] = {"level": recipe.level, "lure": recipe.lure}
        if level.version > 1:  # so that a report says which kind of this level it scored
            meta["tags"]["generator version"] = level.version
        meta["control"] = _certified(instance, control)
        findings = _findings(ground, instance, answer, solved, conflicts)
        return Generated(instance, control, meta | findings)
    return None


def _certified(instance: Instance, control: Instance) -> str:
    """The control's target. The general certifier starts afresh, and must agree."""
    jump, matched = decide(instance), decide(control)
    if (jump.verdict, matched.verdict) != ("jump", "control"):
        raise RuntimeError(f"the certifier disagrees: {jump.reason}; {matched.reason}")
    return matched.kan[0] if len(matched.kan) == 1 else "both"


def _findings(
    ground: Ground, instance: Instance, answer: Functor, solved: Propagation, conflicts: int | None
) -> dict[str, Any]:
    tightest = max(answer.sizes[x] for x in instance.hidden)
    counts = {
        # Text, since a whole number in TOML has at most 64 bits.
        "extensions": str(ground.extensions.total),
        "extensions_at_tightest_bound": str(ground.count_up_to(tightest)),
        "admissible": instance.orbit_size(answer),
        "kan": kan_count(instance),
    }
    integrity: dict[str, Any] = {
        "floor_met_by_all": all(map(ground.floor.is_met, instance.constraints)),
        "alone": [ground.floor.evidence(constraint) for constraint in instance.constraints],
        "propagation_solves": solved.solves,
        "lookahead_solves": solved.lookahead_solves,
        "shortcuts_defeated": list(shortcuts.SHORTCUTS) if ground.level.guarded else [],
    }
    if conflicts is not None:
        integrity["conflicts"] = conflicts
    return {
        "split": split_of(ground.category),
        "category": ground.category,
        "fingerprint": ground.category + functor_fingerprint(ground.homs, answer),
        "kan_is_smallest": kan_is_smallest(instance),
        "lan_and_ran_differ_in_size": instance.lan.sizes != instance.ran.sizes,
        "counts": counts,
        "integrity": integrity,
    }
