"""What a reply asserts: "this set has these elements", "this arrow has these pairs"."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from jumpscope.jump.answers.cues import Cue

Pair = tuple[str, str]


class Weight(IntEnum):
    """How plainly something is asserted. Where two statements differ, the plainer one stands."""

    HINTED = 0  # perhaps no pair at all: the "b → b" of "t: b → b, p → q"
    SUPPOSED = 1  # "B = {p} would fail"
    MENTIONED = 2  # within a sentence
    DISPLAYED = 3  # on a line that holds nothing else


@dataclass(slots=True)
class Statement:
    name: str
    line: str
    is_set: bool = False
    elements: Sequence[str] | None = None  # None for a set that could not be read
    pairs: list[Pair] = field(default_factory=list)
    hinted: list[Pair] = field(default_factory=list)
    # Hints that may contradict a pair, if both their ends are elements: "n1 → p or q".
    rivals: list[Pair] = field(default_factory=list)
    weight: Weight = Weight.DISPLAYED
    is_rule: bool = False  # the pairs come from "t = id" or the like


class Prose(NamedTuple):
    sentence: str
    cue: Cue


Event = Statement | Prose | None  # None is a blank line
