"""The options of `run jump` and `run scope` that a harness can pass on, by the same names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

from jumpscope.errors import InputError
from jumpscope.files import column_name, validated
from jumpscope.runs.experiment import Plan

T = TypeVar("T")
Several = Annotated[list[T], BeforeValidator(lambda x: x if isinstance(x, list | tuple) else [x])]


class _Options(BaseModel):
    """Only the options given are passed on, so the defaults are the plans' own."""

    model_config = ConfigDict(extra="forbid")

    seed: int | None = None
    max_tokens: int | None = None


class JumpOptions(_Options):
    suite: str | None = None
    instances: Path | None = None
    level: Several[int] | None = None
    count: int | None = None
    lure: Several[int] | None = None
    split: Literal["all", "train", "test"] | None = None
    jobs: int | None = None
    story: str | Path | None = None
    jump_samples: int | None = None
    calibration_samples: int | None = None
    control_samples: int | None = None


class ScopeOptions(_Options):
    corpus: str | Path | None = None
    subset: Several[str] | None = None
    limit: int | None = None
    framings: Several[Path] | None = None
    screen: Path | None = None
    condition: str | Path | None = None
    samples: int | None = None
    temperature: float | None = None
    codebook: str | Path | None = None
    queue: Several[str] | None = None


def jump_plan(options: Mapping[str, Any]) -> Plan:
    from jumpscope.jump.generation import Order
    from jumpscope.jump.override.experiment import plan

    given = _given(JumpOptions, options, "jump")
    names = {"level": "levels", "count": "count", "lure": "lures", "split": "split", "jobs": "jobs"}
    order = {field: given.pop(name) for name, field in names.items() if name in given}
    if order and "levels" not in order:
        raise InputError("count, lure, split and jobs are for new puzzles; give a level too")
    return plan(generated=Order(**order) if order else None, **given)


def scope_plan(options: Mapping[str, Any]) -> Plan:
    from jumpscope.scope.rewriting.conditions import GUARDED
    from jumpscope.scope.rewriting.experiment import plan

    given = _given(ScopeOptions, options, "scope")
    if "subset" in given:
        given["subset"] = ",".join(given["subset"])
    names = {"condition": "conditions", "queue": "queues"}
    result = plan(**{names.get(name, name): value for name, value in given.items()})
    if GUARDED in dict(result.materials["conditions"]):
        raise InputError("the guarded condition takes several turns; use `jumpscope run scope`")
    return result


PLANS = {"jump": jump_plan, "scope": scope_plan}


def _given(schema: type[BaseModel], options: Mapping[str, Any], where: str) -> dict[str, Any]:
    named = {column_name(name): value for name, value in options.items()}
    if unknown := sorted(named.keys() - schema.model_fields.keys()):
        known = ", ".join(schema.model_fields)
        raise InputError(f'{where}: there is no option "{unknown[0]}"; choose from {known}')
    return validated(schema, named, where).model_dump(exclude_none=True)
