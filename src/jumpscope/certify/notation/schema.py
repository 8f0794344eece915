"""The fields of an instance file, and the names in them. Imported late: pydantic is slow."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

from jumpscope.category import Arrow, Category, Equation, Table
from jumpscope.certify.notation.syntax import (
    NAME,
    PARALLEL,
    Names,
    Reader,
    checked_total,
    cycles_of,
    located,
    shortened,
    typed,
)
from jumpscope.errors import InputError, LimitError
from jumpscope.files import column_name

ElementName = Annotated[str, StringConstraints(min_length=1), Field(coerce_numbers_to_str=True)]


class Fields(BaseModel):
    """A TOML table whose keys may be in any letter case."""

    # A misspelt "constraints" must not pass for an instance without any.
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        fields = {column_name(key): value for key, value in table.items()}
        if len(fields) < len(table):
            raise _error("two keys differ only in letter case")
        cls.check_layout(fields)
        return fields

    @classmethod
    def check_layout(cls, fields: Mapping[str, Any]) -> None:
        """A chance to explain a misplaced key before the values are checked."""


class InstanceFile(Fields):
    bound: int = Field(ge=0, strict=True)
    hidden: list[str]
    equations: list[str] = []
    constraints: list[str] = []
    observed: dict[str, list[ElementName]] = {}
    arrows: dict[str, str] = {}
    data: dict[str, dict[str, ElementName]] = {}
    meta: dict[str, Any] = {}

    @classmethod
    def check_layout(cls, fields: Mapping[str, Any]) -> None:
        for key, value in fields.items():
            if key in ("stage", "probes"):
                raise _error(f"[{key}] makes this a chain file; use `jumpscope chain certify`")
            if key not in cls.model_fields:
                raise _error(f"unknown key {key!r}; the keys are {', '.join(cls.model_fields)}")
            for inner in ("bound", "hidden", "equations", "constraints"):
                if isinstance(value, dict) and isinstance(value.get(inner), list | int):
                    if key == "meta" and inner in fields:
                        continue
                    raise _error(f'"{inner}" is inside [{key}]; move it above the first [table]')

    def resolved(self) -> tuple[Category, dict[str, tuple[str, ...]], dict[str, Table]]:
        """The category, the observed elements and the data, with every name and type checked."""
        observed = {x: tuple(names) for x, names in self.observed.items()}
        objects = _objects(observed, self.hidden)
        known = frozenset(objects)
        arrows = {name: _arrow(name, text, known) for name, text in self.arrows.items()}
        equations = _equations(self.equations, Names(known, arrows, observed))
        data = {name: _table(name, rows, arrows, observed) for name, rows in self.data.items()}
        return Category(objects, arrows, equations), observed, data


def _error(message: str) -> PydanticCustomError:
    return PydanticCustomError("layout", "{message}", {"message": message})


def _check_name(name: str, what: str) -> None:
    if not NAME.fullmatch(name):
        raise InputError(
            f'{what} "{shortened(name)}": a name cannot be empty or hold spaces or any of '
            ';^(),=!<>[]"'
        )


def _check_distinct(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(f'{what} "{shortened(name)}" is listed twice')
        seen.add(name)


def _objects(observed: Mapping[str, tuple[str, ...]], hidden: list[str]) -> tuple[str, ...]:
    _check_distinct(hidden, "hidden object")
    for x in (*observed, *hidden):
        _check_name(x, "object")
    for x in hidden:
        if x in observed:
            raise InputError(f'object "{x}" is both hidden and observed')
    for x, names in observed.items():
        _check_distinct(names, f"observed.{x}: element")
    return (*observed, *hidden)


def _arrow(name: str, text: str, objects: frozenset[str]) -> Arrow:
    _check_name(name, "arrow")
    if name == "id":
        raise InputError('arrow "id": that name stands for the identity; choose another')
    ends = [end.strip() for end in text.replace("→", "->").split("->")]
    if len(ends) != 2:
        raise InputError(f'arrow "{name}": write "SOURCE -> TARGET", not "{shortened(text)}"')
    for end in ends:
        if end not in objects:
            raise InputError(f'arrow "{name}": "{shortened(end)}" is neither hidden nor observed')
    return Arrow(*ends)


def _equations(texts: list[str], names: Names) -> tuple[Equation, ...]:
    """Equations too long to spell out are read last, when the others may have shortened them."""
    equations: dict[int, Equation] = {}
    postponed, total = [], 0
    for index, text in enumerate(texts):
        try:
            equations[index] = _equation(text, names)
        except LimitError:
            postponed.append(index)
        total = checked_total(total, equations.get(index, ()))
    names = replace(names, cycles=cycles_of(equations.values()))
    for index in postponed:
        equations[index] = _equation(texts[index], names)
        total = checked_total(total, equations[index])
    return tuple(equations[index] for index in range(len(texts)))


def _equation(text: str, names: Names) -> Equation:
    with located(f'equation "{shortened(text)}"'):
        reader = Reader(text, names)
        left, _, right = reader.path(), reader.one_of("="), reader.path()
        reader.finish()
        return Equation(*typed([left, right], PARALLEL))


def _table(
    name: str,
    rows: Mapping[str, str],
    arrows: Mapping[str, Arrow],
    observed: Mapping[str, tuple[str, ...]],
) -> Table:
    with located(f"data.{shortened(name)}"):
        if name not in arrows:
            raise InputError("there is no such arrow")
        source, target = arrows[name]
        for x in (source, target):
            if x not in observed:
                raise InputError(f"{x} is hidden; only arrows between observed objects have data")
        position = {element: index for index, element in enumerate(observed[target])}
        elements = set(observed[source])
        for element, value in rows.items():
            if element not in elements:
                raise InputError(f'{source} has no element "{shortened(element)}"')
            if value not in position:
                raise InputError(f'{target} has no element "{shortened(value)}"')
        for element in observed[source]:
            if element not in rows:
                raise InputError(f'no value is given for "{shortened(element)}"')
        return tuple(position[rows[element]] for element in observed[source])
