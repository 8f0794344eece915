"""Chain files: an instance file, with `[[stage]]` tables or a `[probes]` table after it."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field

from jumpscope.certify.constraints import Size
from jumpscope.certify.instance import MAX_FILE_BYTES, Instance, check_instance, read_document
from jumpscope.certify.notation.schema import Fields
from jumpscope.certify.notation.syntax import located, shortened
from jumpscope.certify.sizes import loose_sets
from jumpscope.errors import InputError, LimitError
from jumpscope.files import parse_toml, read_text, validated
from jumpscope.jump.chains.chain import Chain, Outcome, Stage

MAX_STAGES = 20


class _Addition(Fields):
    bound: int | None = Field(None, strict=True)
    hidden: list[str] = Field(default_factory=list)
    equations: list[str] = Field(default_factory=list)
    constraints: list[str] = Field(default_factory=list)
    observed: dict[str, Any] = Field(default_factory=dict)
    arrows: dict[str, str] = Field(default_factory=dict)
    data: dict[str, Any] = Field(default_factory=dict)


class _Outcome(Fields):
    constraints: list[str]
    after: str | None = None


class _Stage(_Addition):
    outcomes: dict[str, _Outcome] = Field(default_factory=dict)


class _Probes(_Addition):
    classes: int | None = Field(None, ge=2, strict=True)


class _File(Fields):
    model_config = ConfigDict(extra="allow")  # the rest is the first stage's instance

    stage: list[dict[str, Any]] = Field(default_factory=list)
    probes: dict[str, Any] | None = None


def load_chain(path: str | PathLike[str]) -> Chain:
    """The chain in a TOML file. Raises `InputError` or `LimitError`, naming the place."""
    where = str(path)
    chain = read_chain(parse_toml(read_text(Path(path), MAX_FILE_BYTES), where), where)
    if not (chain.later or chain.probes):
        raise InputError(f"{where}: a plain instance; a chain needs a [[stage]] or [probes] table")
    with located(where):
        check_instance(chain.first)
        for number, stage in enumerate(chain.later, 2):
            with located(f"stage {number}"):
                check_instance(stage.setting)
        if chain.probes:
            with located("probes"):
                check_instance(chain.probes)
    return chain


def read_chain(document: Mapping[str, Any], where: str = "chain") -> Chain:
    """Names and types are checked, and nothing that takes a chase."""
    file = validated(_File, document, where)
    if len(file.stage) >= MAX_STAGES:
        raise LimitError(f"{where}: a chain may have at most {MAX_STAGES} stages")
    first = read_document(file.model_extra or {}, where)
    chain = Chain(first.to_document(), first)
    with located(where):
        for fields in file.stage:
            chain = with_stage(chain, fields)
        return chain if file.probes is None else with_probes(chain, file.probes)


def with_stage(chain: Chain, fields: Mapping[str, Any]) -> Chain:
    """`chain`, followed by the stage that a `[[stage]]` table describes."""
    where = f"stage {chain.length + 1}"
    stage = validated(_Stage, fields, where)
    so_far = [chain.first, *(each.setting for each in chain.later)]
    earlier = so_far[-1].with_constraints(c for each in so_far for c in each.constraints)
    setting = _extended(earlier, stage, where)
    known = {outcome.name for each in chain.later for outcome in each.outcomes}
    outcomes = []
    for name, outcome in stage.outcomes.items():
        with located(f'{where}: outcome "{shortened(name)}"'):
            if name in known:
                raise InputError("an earlier stage has an outcome of that name; choose another")
            if outcome.after is not None and outcome.after not in known:
                raise InputError(f'no earlier stage has an outcome "{shortened(outcome.after)}"')
            constraints = tuple(map(setting.parse_constraint, outcome.constraints))
        outcomes.append(Outcome(name, constraints, outcome.after))
    tables = [*chain.document.get("stage", ()), stage.model_dump(exclude_defaults=True)]
    added = Stage(setting, tuple(outcomes)) if outcomes else Stage(setting)
    document = {**chain.document, "stage": tables}
    return replace(chain, document=document, later=(*chain.later, added))


def with_probes(chain: Chain, fields: Mapping[str, Any]) -> Chain:
    """`chain`, with the held-out evidence that a `[probes]` table describes."""
    probes = validated(_Probes, fields, "probes")
    setting = _extended(chain.first, probes, "probes")
    return replace(
        chain,
        document={**chain.document, "probes": probes.model_dump(exclude_defaults=True)},
        probes=setting.with_constraints([*chain.first.constraints, *setting.constraints]),
        claimed_classes=probes.classes,
    )


def _extended(earlier: Instance, addition: _Addition, where: str) -> Instance:
    """Everything in both, but only the new constraints."""
    document = earlier.to_document()
    with located(where):
        _check_new(earlier, addition)
    for key in ("observed", "arrows", "data"):
        document[key] |= getattr(addition, key)
    document["hidden"] += addition.hidden
    document["equations"] += addition.equations
    document["bound"] = addition.bound or earlier.bound
    document["constraints"] = list(addition.constraints)
    if document["bound"] > earlier.bound:  # what was ruled out must stay ruled out
        document["constraints"] += [str(Size(x, "<=", earlier.bound)) for x in loose_sets(earlier)]
    return read_document(document, where)


def _check_new(earlier: Instance, addition: _Addition) -> None:
    category = earlier.category
    if addition.bound is not None and addition.bound < earlier.bound:
        raise InputError(f'the bound may only rise from {earlier.bound}; use "size(X) <= n"')
    for x in (*addition.hidden, *addition.observed):
        if x in category.objects:
            raise InputError(f'object "{x}" is in an earlier stage; list only what is new')
    for arrow in (*addition.arrows, *addition.data):
        if arrow in category.arrows:
            raise InputError(f'arrow "{arrow}" is in an earlier stage; list only what is new')
