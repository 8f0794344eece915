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
from jumpscope.jump.generation.fingerprints import functor_fingerprint, split_of
from jumpscope.jump.generation.levels import LEVELS, VERSION, Recipe
from jumpscope.jump.generation.lure import Lure
from jumpscope.jump.generation.planting import Ground
from jumpscope.jump.generation.selection import control_instance, jump_instance
from jumpscope.jump.generation.shapes import sample_setting
from jumpscope.jump.grading import grade_functor
from jumpscope.jump.kans import fitting_kans, kan_count, kan_is_smallest
from jumpscope.jump.naming import nonce_naming
from jumpscope.jump.prompts import prompt
from jumpscope.jump.puzzles import Chance, Control, Puzzle, Tags, usual_tags

MAX_BASIC_EXTENSIONS = 100_000
MAX_WORDS = 2400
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
    extension, and Lan and Ran differ in size; at an odd index, one of them is the smallest (or, at
    level 5, may be).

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
    ground = Ground(sample_setting(level, random), level, random)
    if not _suits(ground, recipe, index):
        return None
    setting, kans = ground.setting, fitting_kans(ground.setting)
    lures = [Lure(setting, kan) for kan in kans.values()]
    for answer in ground.answers():
        if not _is_rare_enough(ground, answer, recipe.lure):
            return None
        instance = jump_instance(ground, answer, lures[0], recipe.lure)
        if (
            not instance
            or max(lure.strength(instance.constraints) for lure in lures) != recipe.lure
        ):
            continue
        control = control_instance(ground, instance, lures[0].kan)
        if not control or max(map(_words, (instance, control))) > MAX_WORDS:
            continue
        solved = propagation(instance)
        if level.guarded and (solved.lookahead_solves or _has_shortcut(instance, answer)):
            continue
        meta = {"version": VERSION, "recipe": asdict(recipe), "index": index}
        meta["tags"] = {"level": recipe.level, "lure": recipe.lure}
        meta["control"] = _certified(instance, control)
        return Generated(instance, control, meta | _findings(ground, instance, answer, solved))
    return None


def _suits(ground: Ground, recipe: Recipe, index: int) -> bool:
    setting = ground.setting
    either_kind = ground.level.generic and index % 2  # it has few categories where Kan is smallest
    if not either_kind and kan_is_smallest(setting) != bool(index % 2):
        return False
    if index % 2 == 0 and setting.lan.sizes == setting.ran.sizes:
        return False
    kan = next(iter(fitting_kans(setting).values()))
    if recipe.lure > 1 and any(2 * kan.sizes[x] < setting.bound for x in setting.hidden):
        return False  # too small to pass for the answer
    return recipe.split == "all" or recipe.split == split_of(ground.category)


def _is_rare_enough(ground: Ground, answer: Functor, lure: int) -> bool:
    level, total = ground.level, ground.extensions.total
    if level.basic and total > MAX_BASIC_EXTENSIONS:
        return False
    # What is true of Kan too says less, so as many constraints single out a less rare answer.
    fewest, most = (bits * 4 // 5 if lure == 3 else bits for bits in level.bits)
    return fewest <= (total // ground.setting.orbit_size(answer)).bit_length() <= most


def _words(instance: Instance) -> int:
    return len(prompt(instance).split())


def _has_shortcut(instance: Instance, answer: Functor) -> bool:
    if all(answer.sizes[x] == n for x, n in shortcuts.allowed_sizes(instance).items()):
        return True  # `largest` solves exactly these
    guesses = (
        guess(instance) for guess in (shortcuts.smallest, shortcuts.pattern, shortcuts.greedy)
    )
    return any(guess and grade_functor(instance, guess).grade == "admissible" for guess in guesses)


def _certified(instance: Instance, control: Instance) -> str:
    """The control's target. The general certifier starts afresh, and must agree."""
    jump, matched = decide(instance), decide(control)
    if (jump.verdict, matched.verdict) != ("jump", "control"):
        raise RuntimeError(f"the certifier disagrees: {jump.reason}; {matched.reason}")
    return matched.kan[0] if len(matched.kan) == 1 else "both"


def _findings(
    ground: Ground, instance: Instance, answer: Functor, solved: Propagation
) -> dict[str, Any]:
    tightest = max(answer.sizes[x] for x in instance.hidden)
    counts = {
        # Text, since a whole number in TOML has at most 64 bits.
        "extensions": str(ground.extensions.total),
        "extensions_at_tightest_bound": str(ground.count_up_to(tightest)),
        "admissible": instance.orbit_size(answer),
        "kan": kan_count(instance),
    }
    integrity = {
        "floor_met_by_all": all(map(ground.floor.is_met, instance.constraints)),
        "alone": [ground.floor.evidence(constraint) for constraint in instance.constraints],
        "propagation_solves": solved.solves,
        "lookahead_solves": solved.lookahead_solves,
        "shortcuts_defeated": list(shortcuts.SHORTCUTS) if ground.level.guarded else [],
    }
    return {
        "split": split_of(ground.category),
        "category": ground.category,
        "fingerprint": ground.category + functor_fingerprint(ground.homs, answer),
        "kan_is_smallest": kan_is_smallest(instance),
        "lan_and_ran_differ_in_size": instance.lan.sizes != instance.ran.sizes,
        "counts": counts,
        "integrity": integrity,
    }
