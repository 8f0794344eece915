"""A puzzle: a certified jump instance with its names, controls and chance, storable as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, Literal, NamedTuple, get_args

from jumpscope.certify.clock import after
from jumpscope.certify.controls import matched_controls
from jumpscope.certify.decision import Decision, decide
from jumpscope.certify.instance import Instance, read_document
from jumpscope.certify.notation.syntax import located
from jumpscope.errors import InputError, LimitError
from jumpscope.jump.grading import Grade, Grader
from jumpscope.jump.kans import kan_count, kan_is_smallest
from jumpscope.jump.naming import Naming, nonce_naming
from jumpscope.jump.wording import DEFAULT_STORY, Story, Words, find_story, shipped_template

Arm = Literal["jump", "calibration", "control"]
ARMS: tuple[Arm, ...] = get_args(Arm)
Tags = Mapping[str, str | int | float | bool]

CERTIFYING_SECONDS = 120
COUNTING_SECONDS = 10


class Control(NamedTuple):
    target: str  # "lan", "ran" or "both"
    instance: Instance


class Chance(NamedTuple):
    """Admissible extensions among all bounded ones. Bounds have no value."""

    kind: str  # "exact", or else "estimate" or "bounds" if counting ran out of time
    value: float | None
    low: float
    high: float

    def scaled(self, tables: int, instead_of: int) -> "Chance":
        """The chance of another number of tables among the same extensions."""

        def times(share: float) -> float:
            return float(min(Fraction(share) * tables / instead_of, Fraction(1)))

        value = None if self.value is None else times(self.value)
        return Chance(self.kind, value, times(self.low), times(self.high))


_UNKNOWN = Chance("bounds", None, 0.0, 1.0)


@dataclass(frozen=True, eq=False)
class Puzzle:
    """Where Lan and Ran each have a control, the control arm's samples take them in turn."""

    name: str
    instance: Instance
    naming: Naming
    controls: tuple[Control, ...] = ()
    missing_controls: str = ""  # why a Kan extension has none
    chance: Chance = _UNKNOWN
    tight_chance: Chance = _UNKNOWN  # at the smallest bound that holds the answer
    kan_chance: Chance = _UNKNOWN  # of drawing Lan or Ran, to set beside DC
    tags: Tags = field(default_factory=dict)  # what the report is broken down by

    def stated(self, arm: Arm, sample: int = 0) -> Instance:
        """The instance as the arm's prompt states it."""
        if arm not in ARMS:
            raise InputError(f'there is no arm "{arm}"; choose from {", ".join(ARMS)}')
        if arm != "control":
            return self.instance if arm == "jump" else self.instance.with_constraints(())
        if not self.controls:
            raise InputError(f"{self.name} has no control: {self.missing_controls}")
        return self.controls[sample % len(self.controls)].instance

    def prompt(
        self,
        arm: Arm = "jump",
        sample: int = 0,
        *,
        story: str | Story = DEFAULT_STORY,
        scratchpad: bool = False,
        template: Mapping[str, Any] | None = None,
    ) -> str:
        words = Words(self.instance, self.naming, find_story(story), template or shipped_template())
        requirements = words.requirements(self.stated(arm, sample).constraints)
        if arm == "calibration":
            requirements = words.filler(words.requirements(self.instance.constraints))
        return words.prompt(requirements, scratchpad=scratchpad)

    def grade(
        self,
        text: str | None,
        arm: Arm = "jump",
        sample: int = 0,
        *,
        finish_reason: str | None = "stop",
    ) -> Grade:
        """As in the paper, a calibration answer gets the grade it would get in the jump arm."""
        instance = self.stated("jump" if arm == "calibration" else arm, sample)
        if id(instance) not in self._graders:
            self._graders[id(instance)] = Grader(instance, self.naming)
        return self._graders[id(instance)].grade(text, finish_reason)

    @cached_property
    def _graders(self) -> dict[int, Grader]:
        return {}

    def to_json(self) -> dict[str, Any]:
        controls = [
            {"target": target, "constraints": list(map(str, instance.constraints))}
            for target, instance in self.controls
        ]
        return {
            "name": self.name,
            "instance": self.instance.to_document(),
            "naming": self.naming._asdict(),
            "controls": controls,
            "missing_controls": self.missing_controls,
            "chance": self.chance._asdict(),
            "tight_chance": self.tight_chance._asdict(),
            "kan_chance": self.kan_chance._asdict(),
            "tags": dict(self.tags),
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Puzzle":
        """The inverse of `to_json`. It certifies nothing again, and is cached."""
        return _stored_puzzle(json.dumps(data))


@lru_cache(maxsize=256)
def _stored_puzzle(text: str) -> Puzzle:
    data = json.loads(text)
    instance = read_document(data["instance"], data["name"])
    controls = tuple(
        Control(
            c["target"], instance.with_constraints(map(instance.parse_constraint, c["constraints"]))
        )
        for c in data["controls"]
    )
    rebuilt = {"instance": instance, "naming": Naming(**data["naming"]), "controls": controls}
    chances = {key: Chance(**value) for key, value in data.items() if key.endswith("chance")}
    return Puzzle(**data | rebuilt | chances)


def make_puzzle(
    instance: Instance,
    name: str = "instance",
    *,
    seed: int = 0,
    control: Instance | None = None,
    tags: Tags | None = None,
) -> Puzzle:
    """Certify `instance` as a jump, and `control` as its control. Without one, they are built."""
    with located(name):
        answer = _certified(instance, "jump").found[0]
        controls, missing = (
            ([given_control(control, instance)], "") if control else controls_of(instance)
        )
    tight = instance.with_bound(max(answer.functor.sizes[x] for x in instance.hidden))
    chance = chance_of(instance, answer.size)
    return Puzzle(
        name,
        instance,
        nonce_naming(instance, seed),
        tuple(controls),
        missing,
        chance,
        chance if tight.bound == instance.bound else chance_of(tight, answer.size),
        chance.scaled(kan_count(instance), answer.size),
        {**usual_tags(instance), **(tags or {})},
    )


def usual_tags(instance: Instance) -> dict[str, str | float]:
    kind = {True: "yes", False: "no", None: "unknown"}[kan_is_smallest(instance)]
    return {"hidden sets": len(instance.hidden), "Kan is smallest": kind}


def controls_of(instance: Instance) -> tuple[list[Control], str]:
    """The matched controls that exist, and why any other does not."""
    matched = matched_controls(instance, deadline=after(CERTIFYING_SECONDS))
    controls = [
        Control(each.side if len(matched) > 1 else "both", each.instance)
        for each in matched
        if each.instance
    ]
    return controls, "; ".join(dict.fromkeys(each.reason for each in matched if each.reason))


def digest(*parts: Instance | Mapping[str, Any] | Sequence[Any] | str | None) -> str:
    """A short name for some content, the same on every machine."""
    text = json.dumps(parts, sort_keys=True, default=Instance.to_document)
    return sha256(text.encode()).hexdigest()[:16]


def _certified(instance: Instance, verdict: str) -> Decision:
    decision = decide(instance, deadline=after(CERTIFYING_SECONDS))
    if decision.verdict == "unknown":
        raise LimitError(f"could not be certified in {CERTIFYING_SECONDS} s: {decision.reason}")
    if decision.verdict != verdict:
        raise InputError(
            f"the verdict is {decision.verdict}, not {verdict}: {decision.reason};"
            " see `jumpscope certify`"
        )
    return decision


def given_control(control: Instance, instance: Instance) -> Control:
    def setting(each: Instance) -> dict[str, Any]:
        document = each.with_constraints(()).to_document()
        return document | {key: set(document[key]) for key in ("hidden", "equations")}

    with located("its control"):
        ours, theirs = setting(instance), setting(control)
        if differing := [key for key in ours if ours[key] != theirs[key]]:
            raise InputError(f'differs in "{differing[0]}"; only the constraints may differ')
        sides = _certified(control, "control").kan
    target = sides[0] if len(sides) == 1 else "both"
    return Control(target, instance.with_constraints(control.constraints))


def chance_of(instance: Instance, admissible: int) -> Chance:
    # Counting needs NumPy, which prompts and grades do not.
    from jumpscope.certify.certification import counted
    from jumpscope.certify.figures import exactly, share

    ratio = share(exactly(admissible), counted(instance, (), after(COUNTING_SECONDS), seed=0))
    if ratio is None:
        return _UNKNOWN
    figures = ratio.to_json()
    value = figures["high"] if ratio.kind == "exact" else figures["value"]  # never rounded to 0
    return Chance(ratio.kind, value, figures["low"], figures["high"])
