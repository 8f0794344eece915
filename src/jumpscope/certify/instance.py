"""An instance: a finite category, data on its observed part, a bound and constraints."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path as File
from typing import Any, Literal

from jumpscope.category import Category, Functor, Table
from jumpscope.category.chase import MAX_STEPS
from jumpscope.category.isomorphism import Canonical, Form, canonical
from jumpscope.category.kan import Kan, left_kan, right_kan
from jumpscope.category.wellformed import check_finite, data_clash, path_without_data
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.constraints.language import read_constraint
from jumpscope.certify.notation.syntax import Names, checked_total, cycles_of, located, shortened
from jumpscope.errors import InputError, LimitError
from jumpscope.files import parse_toml, read_text, validated

MAX_FILE_BYTES = 2**24

Side = Literal["lan", "ran"]
SIDES: tuple[Side, ...] = ("lan", "ran")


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
        other = self._sharing_caches(replace(self, constraints=tuple(constraints)))
        vars(other).pop("entailed", None)
        return other

    def with_bound(self, bound: int) -> "Instance":
        return self._sharing_caches(replace(self, bound=bound))

    def _sharing_caches(self, other: "Instance") -> "Instance":
        """Nothing that is cached depends on the bound, and only `entailed` on the constraints."""
        vars(other).update(vars(self) | vars(other))
        return other

    @cached_property
    def entailed(self) -> dict[str, Any]:
        """A place to keep what has been derived from the constraints, whatever the bound."""
        return {}

    @cached_property
    def given(self) -> Functor:
        """The data, as a functor on the observed part."""
        return Functor({x: len(names) for x, names in self.observed.items()}, self.data)

    @cached_property
    def names(self) -> Names:
        category = self.category
        cycles = cycles_of(category.equations)
        return Names(frozenset(category.objects), category.arrows, self.observed, cycles)

    @cached_property
    def lan(self) -> Kan:
        return left_kan(self.category, self.given)

    @cached_property
    def ran(self) -> Kan:
        return right_kan(self.category, self.given)

    def kan(self, side: Side) -> Kan:
        return self.lan if side == "lan" else self.ran

    def canonical(self, functor: Functor) -> Canonical:
        return canonical(self.category, functor, self.hidden)

    def canonical_form(self, functor: Functor) -> Form:
        """Equal for two extensions exactly when one is a renaming of the other."""
        return self.canonical(functor).form

    def orbit_size(self, functor: Functor) -> int:
        """The number of labelled extensions in the class of `functor`."""
        return self.canonical(functor).orbit_size

    def is_lan(self, functor: Functor) -> bool:
        return self.is_kan(functor, "lan")

    def is_ran(self, functor: Functor) -> bool:
        return self.is_kan(functor, "ran")

    def is_kan(self, functor: Functor, side: Side) -> bool:
        """Whether complete tables are that Kan extension up to renaming, whatever the bound."""
        kan = self.kan(side)
        if any(kan.sizes[x] not in (None, functor.sizes[x]) for x in self.hidden):
            return False
        if kan.functor is None:
            raise LimitError(f"{side.title()} is too large to compare an extension with")
        if side not in self._kan_forms:
            self._kan_forms[side] = self.canonical_form(kan.functor)
        return functor == kan.functor or self.canonical_form(functor) == self._kan_forms[side]

    @cached_property
    def _kan_forms(self) -> dict[Side, Form]:
        return {}

    @cached_property
    def unsupported(self) -> tuple[str, ...]:
        """The hidden objects that no path from an observed object reaches."""
        reached = self.category.reachable(self.observed)
        return tuple(x for x in self.hidden if x not in reached)

    def parse_constraint(self, text: str) -> Constraint:
        with located(f'constraint "{shortened(text)}"'):
            return read_constraint(text, self.names)

    def broken_constraints(self, functor: Functor) -> list[Constraint]:
        return [constraint for constraint in self.constraints if not constraint.holds(functor)]

    def within_bound(self, functor: Functor) -> bool:
        return all(functor.sizes[x] <= self.bound for x in self.hidden)

    def _repr_svg_(self) -> str:
        from jumpscope.certify.display.picture import picture

        return picture(self)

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
    instance = read_document(document, where)
    with located(where):
        check_instance(instance)
    return instance


def check_instance(instance: Instance, max_steps: int = MAX_STEPS) -> None:
    """Refuse an infinite category, an observed part that is not full, or lawless data.

    An infinite category can use up all of `max_steps`, which by default takes seconds.
    """
    category = instance.category
    check_finite(category, max_steps)
    if path := path_without_data(category, instance.observed, instance.data):
        raise InputError(
            f'path "{shortened(str(path))}" goes {path.source} -> {path.target} between observed '
            "objects but equals no path of arrows that have data; give it data, or an equation"
        )
    if clash := data_clash(category, instance.given):
        first, second = (instance.observed[clash.object][index] for index in clash.elements)
        raise InputError(
            f'equation "{shortened(str(clash.equation))}": the data break it: "{shortened(first)}" '
            f'and "{shortened(second)}" would have to be the same element of {clash.object}'
        )


def read_document(document: Mapping[str, Any], where: str) -> Instance:
    """Names and types are checked, and nothing that takes a chase."""
    from jumpscope.certify.notation.schema import InstanceFile

    file = validated(InstanceFile, document, where)
    with located(where):
        category, observed, data = file.resolved()
        instance = Instance(category, file.bound, tuple(file.hidden), observed, data)
        constraints, total = [], 0
        for text in file.constraints:
            constraints.append(instance.parse_constraint(text))
            total = checked_total(total, constraints[-1].paths)
        return instance.with_constraints(constraints)
