"""An instance and its constraints, restated as what is left to choose and what must hold."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from jumpscope.category import Arrow, Category, Equation, Functor, Path
from jumpscope.certify.constraints import (
    Constant,
    Constraint,
    Equal,
    Image,
    Injective,
    Not,
    Size,
    Surjective,
)
from jumpscope.certify.counting.endomaps import Law, Station
from jumpscope.certify.counting.operations import Agree, FullImage, Holds, Operation
from jumpscope.certify.instance import Instance
from jumpscope.errors import LimitError

MAX_BOUND = 1000
_LONGEST_DEFINITION = 32


class Requirement(NamedTuple):
    """`test` must accept the tables of `paths`.

    The first `columns` paths are parallel, and the test sees only which of their values are
    equal, in which rows: not the order of the rows, nor how often one is repeated.
    """

    test: Operation
    paths: tuple[Path, ...]
    columns: int = 0


@dataclass(frozen=True)
class Problem:
    category: Category
    given: Functor
    stations: Mapping[str, Station]
    loops: Mapping[str, list[str]]  # the endomaps of each hidden object, in its station's order
    arrows: Mapping[str, Arrow]  # the other arrows to choose
    definitions: Mapping[str, Path]  # arrows that equal a path of the rest
    requirements: list[Requirement]

    @property
    def largest(self) -> int:
        """The most elements that a hidden set can have."""
        return max((max(s.sizes, default=0) for s in self.stations.values()), default=0)


def check_bound(instance: Instance) -> None:
    if instance.bound > MAX_BOUND:
        raise LimitError(f"bound: counting takes a bound of at most {MAX_BOUND}; lower it")


def restate(instance: Instance, constraints: Iterable[Constraint]) -> Problem:
    check_bound(instance)
    equations, sizes, tests = _sorted_out(instance, constraints)
    definitions = _definitions(instance, equations)
    loops: dict[str, list[str]] = {x: [] for x in instance.hidden}
    arrows = {}
    for name, arrow in instance.category.arrows.items():
        if name in instance.data or name in definitions:
            continue
        if arrow.source == arrow.target and arrow.source in loops:
            loops[arrow.source].append(name)
        else:
            arrows[name] = arrow
    laws: dict[str, list[Law]] = {x: [] for x in instance.hidden}
    requirements = [
        test._replace(paths=tuple(_expanded(path, definitions) for path in test.paths))
        for test in tests
    ]
    for equation in equations:
        left, right = (_expanded(side, definitions) for side in equation)
        if left == right or _vacuous(left, instance.given):
            continue
        own = loops.get(left.source)
        if own and {*left.arrows, *right.arrows} <= {*own}:
            words = sorted(tuple(map(own.index, side.arrows)) for side in (left, right))
            laws[left.source].append((words[1], words[0]))
        else:
            requirements.append(Requirement(Agree(), (left, right), 2))
    stations = {x: Station(sizes[x], len(loops[x]), tuple(sorted(laws[x]))) for x in loops}
    category, given = instance.category, instance.given
    return Problem(category, given, stations, loops, arrows, definitions, requirements)


def _sorted_out(
    instance: Instance, constraints: Iterable[Constraint]
) -> tuple[list[Equation], dict[str, tuple[int, ...]], list[Requirement]]:
    """Constraints that are equations, or that restrict a size, act before anything is chosen."""
    equations = list(instance.category.equations)
    sizes = dict.fromkeys(instance.hidden, tuple(range(instance.bound + 1)))
    tests = []
    for constraint in constraints:
        wanted = True
        while isinstance(constraint, Not):
            constraint, wanted = constraint.inner, not wanted
        if isinstance(constraint, Equal) and constraint.equal == wanted:
            equations.append(Equation(constraint.left, constraint.right))
        elif isinstance(constraint, Size) and (x := constraint.object) in sizes:
            holds = constraint.holds
            sizes[x] = tuple(n for n in sizes[x] if holds(Functor({x: n}, {})) == wanted)
        else:
            tests.append(_requirement(constraint, wanted))
    return equations, sizes, tests


def _requirement(constraint: Constraint, wanted: bool) -> Requirement:
    if isinstance(constraint, Equal):
        return Requirement(Agree(False), constraint.paths, 2)
    if isinstance(constraint, Injective):
        path = constraint.path
        return Requirement(FullImage(wanted), (path, Path(path.source, path.source)), 1)
    paths = (*constraint.paths, *(Path(x, x) for x in constraint.objects))
    columns = 1 if isinstance(constraint, Image | Constant | Surjective) else 0
    return Requirement(Holds(_anonymous(constraint), wanted), paths, columns)


def _anonymous(constraint: Any) -> Any:
    """With names that depend only on position, equal steps at different stations look equal."""
    values = ((field.name, getattr(constraint, field.name)) for field in fields(constraint))
    paths = {
        name: Path(f"source of {name}", f"target of {name}", (name,))
        for name, value in values
        if isinstance(value, Path)
    }
    return replace(constraint, **paths)


def _definitions(instance: Instance, equations: list[Equation]) -> dict[str, Path]:
    """No definition uses a defined arrow, so that paths cannot grow exponentially."""
    definitions: dict[str, Path] = {}
    used: set[str] = set()
    for name, path in _candidates(equations):
        taken = name in instance.data or name in definitions or name in used
        if not taken and not any(arrow == name or arrow in definitions for arrow in path.arrows):
            definitions[name] = path
            used.update(path.arrows)
    return definitions


def _candidates(equations: list[Equation]) -> Iterator[tuple[str, Path]]:
    for equation in equations:
        for short, other in (equation, equation[::-1]):
            if len(short.arrows) == 1 and len(other.arrows) <= _LONGEST_DEFINITION:
                yield short.arrows[0], other


def _expanded(path: Path, definitions: Mapping[str, Path]) -> Path:
    if not definitions:
        return path
    parts = (definitions[a].arrows if a in definitions else (a,) for a in path.arrows)
    return path._replace(arrows=tuple(arrow for part in parts for arrow in part))


def _vacuous(side: Path, given: Functor) -> bool:
    return given.sizes.get(side.source) == 0 or given.sizes.get(side.target) == 1
