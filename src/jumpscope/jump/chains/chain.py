"""A chain, the instance that it poses at each point, and what a commitment leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from jumpscope.category import Functor
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Search

History = tuple[int, ...]  # the position of the outcome shown at stage 2, 3, ...


class Outcome(NamedTuple):
    name: str = ""
    constraints: tuple[Constraint, ...] = ()
    after: str | None = None  # the earlier outcome that must have been shown


class Stage(NamedTuple):
    setting: Instance  # all the objects, arrows and equations so far; this stage's constraints
    outcomes: tuple[Outcome, ...] = (Outcome(),)


@dataclass(frozen=True, eq=False)
class Chain:
    document: Mapping[str, Any]  # the contents of its file
    first: Instance
    later: tuple[Stage, ...] = ()
    probes: Instance | None = None  # the first stage, with the held-out evidence added
    claimed_classes: int | None = None

    @property
    def length(self) -> int:
        return 1 + len(self.later)

    def instance(self, history: History = ()) -> Instance:
        """The original data with all the evidence of `history`. No commitment plays a part."""
        if not history:
            return self.first
        constraints = list(self.first.constraints)
        for stage, position in zip(self.later, history, strict=False):
            constraints += [*stage.setting.constraints, *stage.outcomes[position].constraints]
        return self.later[len(history) - 1].setting.with_constraints(constraints)

    def names(self, history: History) -> list[str]:
        shown = zip(self.later, history, strict=False)
        return [stage.outcomes[position].name for stage, position in shown]

    def next_histories(self, history: History) -> list[History]:
        """Each way to go one stage further, satisfiable or not."""
        if len(history) == len(self.later):
            return []
        allowed = {None, *self.names(history)}
        outcomes = self.later[len(history)].outcomes
        return [(*history, i) for i, outcome in enumerate(outcomes) if outcome.after in allowed]

    def to_toml(self) -> str:
        import tomli_w

        return tomli_w.dumps(self.document)


def successor(earlier: Instance, commitment: Functor, later: Instance) -> Instance:
    """`later`, with what `commitment` says of the objects and arrows of `earlier` as data."""
    observed = {x: tuple(f"{x}_{i}" for i in range(commitment.sizes[x])) for x in earlier.hidden}
    data = {arrow: commitment.tables[arrow] for arrow in earlier.category.arrows}
    return replace(
        later,
        hidden=tuple(x for x in later.hidden if x not in observed),
        observed={**later.observed, **observed},
        data={**later.data, **data},
    )


def continuation(
    earlier: Instance, commitment: Functor, later: Instance, deadline: float | None = None
) -> Functor | None:
    """An admissible answer to `later` that contains the commitment, unless that is refuted."""
    return Search(successor(earlier, commitment, later), deadline=deadline).find()


def agree_on(earlier: Instance, first: Functor, second: Functor) -> bool:
    """Whether two answers say the same of `earlier`, up to renaming."""
    if any(first.sizes[x] != second.sizes[x] for x in earlier.hidden):
        return False
    return earlier.canonical_form(first) == earlier.canonical_form(second)
