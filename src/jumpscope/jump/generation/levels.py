"""What each level of difficulty is made of, and what a user chooses."""

from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

from jumpscope.errors import InputError
from jumpscope.jump.generation.shapes import Network, Tree
from jumpscope.jump.generation.shapes.sketch import Span

Split = Literal["all", "train", "test"]


@dataclass(frozen=True)
class Level:
    version: int  # raised by any change that alters which puzzle a seed gives
    shape: Tree | Network
    longest: int  # arrows in a path of a constraint
    preferred: int  # constraints on paths of about this length are tried first
    bits: Span  # log2 of one over chance
    constraints: Span  # not counting those that only entail the bound
    counting_work: int  # categories whose extensions take more to count are passed over
    conflicts: int = 40_000  # and so are those that cost the solver more on one question
    trial_conflicts: int | None = None  # a lower limit, for the questions that come first
    search: Span | None = None  # the solver's conflicts in showing that no other answer exists
    basic: bool = False  # small enough, and plainly enough worded, for any brute-force check
    guarded: bool = False  # shortcuts and propagation must fail


_SMALL = (
    *("none", "C2", "C3", "C4", "idempotent", "settling", "flipping"),
    *("V4", "S3", "left zeros", "right zeros"),
)
_LARGE = ("C3", "C4", "C5", "C6", "flipping", "V4", "S3", "D4", "A4")
_SELDOM = ("none",) * 6 + ("C2", "C3", "C4", "idempotent", "settling", "flipping")

SMALL_TREE = Tree(
    hidden=(2, 2), bound=(3, 4), extra_arrows=(0, 2), outputs=(0, 2), loops=_SMALL, tied=0.3
)

LEVELS = {
    1: Level(
        version=1,
        shape=Tree(
            hidden=(1, 2), bound=(3, 4), extra_arrows=(0, 1), outputs=(0, 1), loops=_SMALL, tied=0.4
        ),
        longest=3,
        preferred=1,
        bits=(2, 17),
        constraints=(2, 7),
        counting_work=50_000,
        basic=True,
    ),
    2: Level(
        version=1,
        shape=SMALL_TREE,
        longest=3,
        preferred=2,
        bits=(10, 24),
        constraints=(6, 12),
        counting_work=50_000,
    ),
    3: Level(
        version=1,
        shape=Tree(
            hidden=(2, 3),
            bound=(5, 5),
            extra_arrows=(1, 2),
            outputs=(0, 1),
            loops=(*_LARGE, "C2", "settling", "none"),
            tied=0.2,
        ),
        longest=5,
        preferred=4,
        bits=(26, 36),
        constraints=(14, 21),
        counting_work=300_000,
        guarded=True,
    ),
    4: Level(
        version=2,
        shape=Network(bound=4, inputs=4, width=(2, 5), loops=_SELDOM),
        longest=4,
        preferred=2,
        bits=(51, 58),
        constraints=(20, 50),
        counting_work=400_000,
        conflicts=20_000,
        trial_conflicts=6_000,
        search=(4_000, 20_000),
        guarded=True,
    ),
    5: Level(
        version=2,
        shape=Network(bound=4, inputs=4, width=(3, 5), loops=_SELDOM),
        longest=3,  # a path through a loop on the detour would nearly repeat one that skips it
        preferred=2,
        bits=(60, 70),
        constraints=(26, 50),
        counting_work=400_000,
        conflicts=50_000,
        trial_conflicts=12_000,
        search=(15_000, 100_000),
        guarded=True,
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

    @property
    def version(self) -> int:
        return LEVELS[self.level].version

    @property
    def supply(self) -> int:
        """The most puzzles that may be asked for. Near it, most of what is made is a repeat."""
        if self.level > 1:
            return 100_000
        return 1000 if self.lure == 1 and self.split != "test" else 200

    def random(self, *place: int) -> Random:
        """Python seeds from a string through SHA-512, so no two places share a stream."""
        return Random(f"{self.version} {self.level} {self.seed} {self.lure} {self.split} {place}")
