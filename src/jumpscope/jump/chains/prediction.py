"""Internal correctness is meeting the stated constraints; predictive, passing the probes too."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, NamedTuple

from jumpscope.errors import InputError
from jumpscope.jump.chains.chain import Chain, continuation
from jumpscope.jump.chains.survey import Survey, survey
from jumpscope.jump.grading import Grade
from jumpscope.jump.prompts import grade_file
from jumpscope.jump.puzzles import Chance, chance_of


class Chances(NamedTuple):
    """Of a uniform guess among the bounded extensions of the first stage."""

    classes: int
    internal: Chance
    predictive: Chance | None

    def to_json(self) -> dict[str, Any]:
        predictive = self.predictive._asdict() if self.predictive else None
        return self._asdict() | {"internal": self.internal._asdict(), "predictive": predictive}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Chances":
        predictive = Chance(**data["predictive"]) if data["predictive"] else None
        return Chances(data["classes"], Chance(**data["internal"]), predictive)


def chances(chain: Chain, surveyed: Survey) -> Chances:
    admissible = sum(each.size for each in surveyed.classes)
    internal = chance_of(chain.first, admissible)
    if surveyed.truth is None:
        return Chances(len(surveyed.classes), internal, None)
    kind, value, low, high = internal
    part = surveyed.classes[surveyed.truth].size / admissible
    predictive = Chance(kind, None if value is None else value * part, low * part, high * part)
    return Chances(len(surveyed.classes), internal, predictive)


def predicts(chain: Chain, grade: Grade) -> bool | None:
    """Whether a first answer is predictively correct. None without probes or a completed reply."""
    if chain.probes is None or not grade.completed:
        return None
    if grade.grade != "admissible" or grade.functor is None:
        return False
    return continuation(chain.first, grade.functor, chain.probes) is not None


def grade_predictions(chain: Chain, answers: str | PathLike[str]) -> list[dict[str, Any]]:
    """Both verdicts, each with its chance, on each row of a JSON Lines file of first answers."""
    if chain.probes is None:
        raise InputError("there is no [probes] table to grade predictions by")
    odds = chances(chain, survey(chain))
    return [
        {
            **grade.to_json(),
            "internal": grade.grade == "admissible" if grade.completed else None,
            "predictive": predicts(chain, grade),
            "internal_chance": odds.internal.value,
            "predictive_chance": odds.predictive.value if odds.predictive else None,
        }
        for grade in grade_file(chain.first, answers)
    ]
