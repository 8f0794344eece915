"""What a setting, an answer and a puzzle must be like to be kept."""

from jumpscope.category import Functor
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Search
from jumpscope.jump import shortcuts
from jumpscope.jump.generation.fingerprints import split_of
from jumpscope.jump.generation.levels import Recipe
from jumpscope.jump.generation.planting import Ground
from jumpscope.jump.generation.shapes import Network
from jumpscope.jump.grading import grade_functor
from jumpscope.jump.kans import fitting_kans, kan_is_smallest
from jumpscope.jump.prompts import prompt

MAX_BASIC_EXTENSIONS = 100_000
MAX_WORDS = 2400


def suits(ground: Ground, recipe: Recipe, index: int) -> bool:
    setting = ground.setting
    # In a network, a Kan extension that is large enough to lure is never the smallest.
    one_kind = recipe.lure > 1 and isinstance(ground.level.shape, Network)
    if kan_is_smallest(setting) != (index % 2 == 1 and not one_kind):
        return False
    if index % 2 == 0 and setting.lan.sizes == setting.ran.sizes:
        return False
    kan = next(iter(fitting_kans(setting).values()))
    if recipe.lure > 1 and any(2 * kan.sizes[x] < setting.bound for x in setting.hidden):
        return False  # too small to pass for the answer
    return recipe.split == "all" or recipe.split == split_of(ground.category)


def is_rare_enough(ground: Ground, answer: Functor, lure: int) -> bool:
    level, total = ground.level, ground.extensions.total
    if level.basic and total > MAX_BASIC_EXTENSIONS:
        return False
    fewest, most = level.bits
    if lure == 3 and level.search:
        # Kan meets few exact counts, and probes alone need larger tables for as much search.
        fewest, most = fewest * 5 // 4, most * 5 // 4
    elif lure == 3:
        # What is true of Kan too says less, so as many constraints single out a less rare answer.
        fewest, most = fewest * 4 // 5, most * 4 // 5
    return fewest <= (total // ground.setting.orbit_size(answer)).bit_length() <= most


def conflicts(instance: Instance, answer: Functor, most: int) -> int:
    """The solver's work in showing that there is no other answer. Well past `most`, it gives up."""
    search = Search(instance, max_conflicts=most)
    search.find(excluding=[answer])
    return search.effort.conflicts


def is_short(instance: Instance) -> bool:
    return len(prompt(instance).split()) <= MAX_WORDS


def has_shortcut(instance: Instance, answer: Functor) -> bool:
    if all(answer.sizes[x] == n for x, n in shortcuts.allowed_sizes(instance).items()):
        return True  # `largest` solves exactly these
    guesses = (
        guess(instance) for guess in (shortcuts.smallest, shortcuts.pattern, shortcuts.greedy)
    )
    return any(guess and grade_functor(instance, guess).grade == "admissible" for guess in guesses)
