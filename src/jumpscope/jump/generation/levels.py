"""What each level of difficulty is made of, and what a user chooses."""

from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

from jumpscope.errors import InputError

VERSION = 1  # raised by any change that alters which puzzle a seed gives

Span = tuple[int, int]  # both ends included
Split = Literal["all", "train", "test"]


@dataclass(frozen=True)
class Level:
    hidden: Span  # hidden objects
    bound: Span
    extra_arrows: Span  # into hidden objects, beyond one for each
    outputs: Span  # observed objects that hidden ones lead to
    loops: tuple[str, ...]  # the monoids that may act on a hidden set
    tied: float  # how often an equation ties an arrow to the loops at its ends
    longest: int  # arrows in a path of a constraint
    preferred: int  # constraints on paths of about this length are tried first
    bits: Span  # log2 of one over chance
    constraints: Span  # not counting those that only entail the bound
    counting_work: int  # categories whose extensions take more to count are passed over
    conflicts: int = 40_000  # and so are those that cost the solver more on one question
    basic: bool = False  # small enough, and plainly enough worded, for any brute-force check
    guarded: bool = False  # shortcuts and propagation must fail
    generic: bool = False  # one coupled search: long orbits, and constraints with no foothold


_SMALL = (
    *("none", "C2", "C3", "C4", "idempotent", "settling", "flipping"),
    *("V4", "S3", "left zeros", "right zeros"),
)
_LARGE = ("C3", "C4", "C5", "C6", "flipping", "V4", "S3", "D4", "A4")

LEVELS = {
    1: Level(
        hidden=(1, 2),
        bound=(3, 4),
        extra_arrows=(0, 1),
        outputs=(0, 1),
        loops=_SMALL,
        tied=0.4,
        longest=3,
        preferred=1,
        bits=(2, 17),
        constraints=(2, 7),
        counting_work=50_000,
        basic=True,
    ),
    2: Level(
        hidden=(2, 2),
        bound=(3, 4),
        extra_arrows=(0, 2),
        outputs=(0, 2),
        loops=_SMALL,
        tied=0.3,
        longest=3,
        preferred=2,
        bits=(10, 24),
        constraints=(6, 12),
        counting_work=50_000,
    ),
    3: Level(
        hidden=(2, 3),
        bound=(5, 5),
        extra_arrows=(1, 2),
        outputs=(0, 1),
        loops=(*_LARGE, "C2", "settling", "none"),
        tied=0.2,
        longest=5,
        preferred=4,
        bits=(26, 36),
        constraints=(14, 21),
        counting_work=300_000,
        guarded=True,
    ),
    4: Level(
        hidden=(3, 3),
        bound=(5, 5),
        extra_arrows=(1, 2),
        outputs=(0, 1),
        loops=_LARGE,
        tied=0.0,
        longest=6,
        preferred=5,
        bits=(35, 45),
        constraints=(21, 32),
        counting_work=600_000,
        guarded=True,
    ),
    5: Level(
        hidden=(2, 2),
        bound=(7, 7),
        extra_arrows=(2, 2),
        outputs=(1, 1),
        loops=("C5", "C6", "C6"),
        tied=0.0,
        longest=8,
        preferred=4,
        bits=(46, 64),
        constraints=(24, 48),
        counting_work=1_500_000,
        conflicts=100_000,
        guarded=True,
        generic=True,
    ),
}
LURES = (1, 2, 3)


@dataclass(frozen=True)
class Recipe:
    """An endless sequence of puzzles. Train and test share no category."""

    level: int = 2
    seed: int = 0
    lure: int = 1
    split: Split = "all"

    def __post_init__(self) -> None:
        choices = {"level": tuple(LEVELS), "lure": LURES, "split": get_args(Split)}
        for option, allowed in choices.items():
            if (value := getattr(self, option)) not in allowed:
                listed = ", ".join(map(str, allowed))
                raise InputError(f"there is no {option} {value}; choose from {listed}")
        if self.lure > 1 and LEVELS[self.level].generic:
            raise InputError(
                f"level {self.level} has only lure 1: a Kan extension large enough to pass for its"
                " answer needs more rules and constraints than a prompt has room for"
            )

    @property
    def supply(self) -> int:
        """The most puzzles that may be asked for. Near it, most of what is made is a repeat."""
        if self.level > 1:
            return 100_000
        return 1000 if self.lure == 1 and self.split != "test" else 200

    def random(self, *place: int) -> Random:
        """Python seeds from a string through SHA-512, so no two places share a stream."""
        return Random(f"{VERSION} {self.level} {self.seed} {self.lure} {self.split} {place}")
