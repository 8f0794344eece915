"""An instance: a finite category, data on its observed part, a bound and constraints."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path as File
from typing import Any

from jumpscope.category import Arrow, Category, Equation, Functor, Table
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.constraints.language import read_constraint
from jumpscope.certify.syntax import NAME, PARALLEL, Names, Reader, shortened, typed
from jumpscope.errors import InputError, JumpscopeError, LimitError
from jumpscope.files import parse_toml, read_text, validated

MAX_FILE_BYTES = 2**24


@dataclass(frozen=True)
class Instance:
    """`observed` names the elements of each observed set; `data` and functors use their positions.

    An arrow between observed objects may lack data if the equations make it equal to a path that
    has some.
    """

    category: Category
    bound: int
    hidden: tuple[str, ...]
    observed: Mapping[str, tuple[str, ...]]
    data: Mapping[str, Table]
    constraints: tuple[Constraint, ...] = ()

    def with_constraints(self, constraints: Iterable[Constraint]) -> "Instance":
        return replace(self, constraints=tuple(constraints))

    def with_bound(self, bound: int) -> "Instance":
        return replace(self, bound=bound)

    @cached_property
    def given(self) -> Functor:
        """The data, as a functor on the observed part."""
        return Functor({x: len(names) for x, names in self.observed.items()}, self.data)

    @cached_property
    def names(self) -> Names:
        category = self.category
        cycles = _cycles(category.equations)
        return Names(frozenset(category.objects), category.arrows, self.observed, cycles)

    def parse_constraint(self, text: str) -> Constraint:
        with located(f'constraint "{shortened(text)}"'):
            return read_constraint(text, self.names)

    def broken_constraints(self, functor: Functor) -> list[Constraint]:
        return [constraint for constraint in self.constraints if not constraint.holds(functor)]

    def within_bound(self, functor: Functor) -> bool:
        return all(functor.sizes[x] <= self.bound for x in self.hidden)

    def to_document(self) -> dict[str, Any]:
        """The contents of the instance's file, as plain data for TOML or JSON."""
        arrows = self.category.arrows
        return {
            "bound": self.bound,
            "hidden": list(self.hidden),
            "equations": [str(equation) for equation in self.category.equations],
            "constraints": [str(constraint) for constraint in self.constraints],
            "observed": {x: list(names) for x, names in self.observed.items()},
            "arrows": {name: f"{source} -> {target}" for name, (source, target) in arrows.items()},
            "data": {
                name: {
                    element: self.observed[arrows[name].target][value]
                    for element, value in zip(
                        self.observed[arrows[name].source], table, strict=True
                    )
                }
                for name, table in self.data.items()
            },
        }

    def to_toml(self, meta: Mapping[str, Any] | None = None) -> str:
        """The instance's file. `meta` becomes a `[meta]` table, which loading ignores."""
        import tomli_w

        return tomli_w.dumps(self.to_document() | ({"meta": meta} if meta else {}))


def load_instance(path: str | PathLike[str]) -> Instance:
    """The instance in a TOML file. Raises `InputError` or `LimitError`, naming the place."""
    return parse_instance(read_text(File(path), MAX_FILE_BYTES), str(path))


def parse_instance(text: str, where: str = "instance") -> Instance:
    return instance_from_document(parse_toml(text, where), where)


def instance_from_document(document: Mapping[str, Any], where: str = "instance") -> Instance:
    """The inverse of `Instance.to_document`, with every check that a file gets."""
    from jumpscope.certify.schema import InstanceFile

    file = validated(InstanceFile, document, where)
    with located(where):
        observed = {x: tuple(names) for x, names in file.observed.items()}
        objects = _objects(observed, file.hidden)
        known = frozenset(objects)
        arrows = {name: _arrow(name, text, known) for name, text in file.arrows.items()}
        equations = _equations(file.equations, Names(known, arrows, observed))
        data = {name: _table(name, rows, arrows, observed) for name, rows in file.data.items()}
        category = Category(objects, arrows, equations)
        instance = Instance(category, file.bound, tuple(file.hidden), observed, data)
        return instance.with_constraints(map(instance.parse_constraint, file.constraints))


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where` in front of any error raised inside."""
    try:
        yield
    except JumpscopeError as error:
        raise type(error)(f"{where}: {error}") from None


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
    postponed = []
    for index, text in enumerate(texts):
        try:
            equations[index] = _equation(text, names)
        except LimitError:
            postponed.append(index)
    names = replace(names, cycles=_cycles(equations.values()))
    equations |= {index: _equation(texts[index], names) for index in postponed}
    return tuple(equations[index] for index in range(len(texts)))


def _equation(text: str, names: Names) -> Equation:
    with located(f'equation "{shortened(text)}"'):
        reader = Reader(text, names)
        left, _, right = reader.path(), reader.one_of("="), reader.path()
        reader.finish()
        return Equation(*typed([left, right], PARALLEL))


def _cycles(equations: Iterable[Equation]) -> dict[str, tuple[int, int]]:
    cycles: dict[str, tuple[int, int]] = {}
    for left, right in equations:
        arrows = {*left.arrows, *right.arrows}
        short, long = sorted((len(left.arrows), len(right.arrows)))
        if len(arrows) == 1 and short < long:
            arrow, cycle = arrows.pop(), (short, long - short)
            cycles[arrow] = min(cycle, cycles.get(arrow, cycle), key=sum)
    return cycles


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
